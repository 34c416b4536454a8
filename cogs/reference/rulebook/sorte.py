"""Reading strands, and the calendar that dates a find."""

from collections.abc import Iterable

from cogs.reference.topics import RULING, page
from rules import calendar, strands
from rules import roll_and_keep as rk
from rules.phrasing import counted, series


def _seen_at_once() -> Iterable[str]:
    for mastery, details in strands.SEEN_AT_ONCE.items():
        seen = f"its {series(details)}" if details else "nothing more"
        yield f"**{mastery.title()}**: {seen}"


def _detail_tn(detail: strands.Detail) -> int:
    return strands.detail_target(rk.Pool(1, 1), detail).tn


PAGES = (
    page(
        "Suits",
        "A strega sees strands, the relationships between people. Each has a suit, "
        "and each suit is also a Knack. Rods are also called Staves.",
        (
            f"**{suit.title()}** ({strands.COLOUR[suit]}): {strands.ABOUT[suit]}. From A to B "
            f"means that {strands.direction_sentence(suit, strands.Direction.FORWARD, 'A', 'B')}. "
            f"Usual flavors: {'; '.join(strands.FLAVORS[suit])}."
            for suit in strands.Suit
        ),
        f"{RULING} two people share at most one strand of each suit.",
        keywords="cups coins swords rods staves strands sorte strega",
    ),
    page(
        "Finding a strand",
        "A strega picks two people and a suit, and rolls Wits + that suit's Knack, keeping Wits. "
        "If she succeeds, she sees whether such a strand joins them. It is easiest with both in "
        "the room. One may be away, and then it depends on how often she sees them:",
        [
            f"**TN {strands.BOTH_PRESENT_TN}**: both are in the room",
            *(
                f"**TN {tn}**, {level}: {strands.WHO_THAT_IS[level]}"
                for level, tn in strands.FAMILIARITY_TN.items()
            ),
        ],
        f"Famous means a Reputation above {strands.FAMOUS_ABOVE}.",
        f"{RULING} she must have at least one of the two in sight. She may be one of them herself. "
        "With no rank in the Knack she rolls unskilled, which adds "
        f"{rk.UNSKILLED_PENALTY} to the TN after everything else. A failure tells her nothing, "
        "not even whether there is a strand. She may try again at once, unless the campaign "
        "allows only one try a game day.",
        settings=("retries", "ask_gm"),
        keywords="familiarity readstrand reputation tn",
    ),
    page(
        "Scenes and sweeps",
        "A scene says who is in the room. For a strega in it, anyone else is absent. She may say "
        "otherwise, and the GM sees that she did.",
        "A sweep reads one person against several others, or in all four suits, with one command. "
        "Each strand has its own roll and TN, and its own line in her journal.",
        f"{RULING} a sweep is only many single searches asked for at once, and changes no roll, "
        "TN or discount. The dice go person by person, and suit by suit within each. The whole "
        "sweep counts as her latest roll, so she may spend a Drama die on any failure in it.",
        keywords="scene sweep everyone room absent grid",
    ),
    page(
        "The discount",
        "A strand is easier to find a second time. If she has found it within the past year, the "
        f"TN drops by {strands.DISCOUNT}, but never below {strands.LOWEST_TN}. It must be the same "
        "strega, the same two people and the same suit. Each new find starts the year again. Her "
        "own journal decides it, so a strand that has since been cut still gives it.",
        f"{RULING} the year is game time. A find {calendar.YEAR} days ago counts; one "
        f"{calendar.YEAR + 1} days ago does not, nor one dated after today. A strand that the GM "
        "reveals counts as found.",
    ),
    page(
        "Masteries and details",
        "On finding a strand, a strega learns that it is there and its suit, and by her mastery:",
        _seen_at_once(),
        "Once she has found it, she may roll Wits + Knack again for a detail:",
        (
            f"**{detail.title()}**: TN {_detail_tn(detail)} ({counted(raises, 'Raise')})"
            for detail, raises in strands.DETAIL_RAISES.items()
        ),
        f"Importance belongs to each end. Nobody has more than {strands.MOST_TOP_STRANDS} top "
        "strands. The base game may show her more of them: the GM gives that with "
        "`/strand reveal`.",
        f"{RULING} masteries add up. Distance and the discount play no part in a detail roll. She "
        "learns importance for the reading's target. She has one try at each detail, until the "
        "game date changes (at real-time pace, for 24 hours or until the GM moves the date). A "
        "roll gives that one detail, unless the campaign lets it give the easier ones too.",
        settings=("details",),
        keywords="clotho lachesis atropos apprentice adept direction flavor age importance",
    ),
    page(
        "The hunt",
        "A strega can work out someone's most important strands by reading the importance of one "
        "after another. On a sweep's grid, and in her journal of one person, one press rolls for a "
        "detail of every open find that lacks it.",
        f"{RULING} that is only many single rolls, made in the order of the finds. Rolls in a row "
        "for the same detail of one person's strands all count as her latest roll, so she may "
        "spend a Drama die on any failure among them.",
        keywords="hunt top three several",
    ),
    page(
        "Arcana",
        f"Arcana is a strega's fifth Knack. At TN {strands.ARCANA_TN} she sees whether a person "
        "has an Arcana, which is a Virtue or a Hubris, and which one. The GM writes its name.",
        f"{RULING} she rolls Wits + Arcana, keeping Wits, and the person must be in sight. There "
        "is no discount and no detail. As with a suit, she rolls unskilled if she has no rank in "
        "it, a failure tells her nothing, and the campaign may allow only one try a game day.",
        settings=("retries", "ask_gm"),
        keywords="virtue hubris",
    ),
    page(
        "The calendar",
        f"The Théan year has twelve months of {calendar.MONTH} days "
        f"({', '.join(calendar.MONTHS[:-1])}), then the {calendar.MONTHS[-1]}.",
        f"{RULING} the Mass is always {calendar.MASS} days, so a year is {calendar.YEAR}. "
        f"Play starts on {calendar.format_date(calendar.FIRST_DAY_OF_PLAY)}.",
        keywords="date months",
    ),
)
