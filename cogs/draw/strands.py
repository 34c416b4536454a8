"""Strands in words, and the GM's views of them."""

from collections.abc import Mapping
from dataclasses import replace

from discord import ButtonStyle

from campaign import limits
from campaign.sorte.answers import Answered, Asked, Ruling
from campaign.sorte.questions import Told
from campaign.sorte.strands import Listed, Listing
from campaign.sorte.truth import Described, Truth
from campaign.values import Mention, Page
from cogs.kit.ids import Id
from cogs.kit.replies import Button, Field, Form, Post, Reply, page_buttons
from cogs.kit.text import aside, bold, dotted, lines, mention, paragraphs, plain, tally
from rules.strands import FLAVORS, Direction, Importance, Suit, direction_sentence
from rules.words import counted, series

SUIT_COLOURS = {
    Suit.CUPS: 0x4C9BE8,
    Suit.COINS: 0xE8C547,
    Suit.SWORDS: 0xE0524D,
    Suit.RODS: 0x4DB870,
}
IMPORTANCE = {
    Importance.TOP: "one of the three most important",
    Importance.VERY: "very important",
    Importance.MODERATE: "moderately important",
    Importance.LESS: "less important",
}


def strand(suit: Suit, first: str, second: str) -> str:
    return f"**{suit.title()}** between {bold(first)} and {bold(second)}"


def details(
    suit: Suit, first: str, second: str, known: Described, dates: Mapping[str, str] | None = None
) -> list[str]:
    """A line for each thing that is known. `dates` says, by field, when it was seen."""
    first, second, said = plain(first), plain(second), {}
    if known.direction:
        said["direction"] = f"{direction_sentence(suit, known.direction, first, second)}."
    if known.flavor:
        said["flavor"] = f"Flavor: {plain(known.flavor)}"
    if known.age is not None:
        years = counted(known.age, "year")
        said["age"] = f"Age: about {years}" if known.age else "Age: under a year"
    if known.importance_first:
        said["importance_first"] = f"To {first} it is {IMPORTANCE[known.importance_first]}."
    if known.importance_second:
        said["importance_second"] = f"To {second} it is {IMPORTANCE[known.importance_second]}."
    when = {field: f" (seen {date})" for field, date in (dates or {}).items()}
    return [line + when.get(field, "") for field, line in said.items()]


def truth(truth: Truth) -> str:
    head = strand(truth.suit, truth.first, truth.second)
    if not truth.present:
        return f"{head}: {'not recorded' if truth.present is None else 'no such strand'}."
    return lines(head, *details(truth.suit, truth.first, truth.second, truth.described))


def pings(told: tuple[Told, ...]) -> list[Post]:
    """Each says only that there is something to look at."""
    posts = []
    for one in told:
        player, look = Mention(one.player_id), Button("Look", Id.LOOK.with_(one.reading_id))
        text = f"{mention(player)}, the GM has something for you."
        posts.append(Post(Reply(text, rows=[[look]], pings=[player]), one.channel_id))
    return posts


def listing(listing: Listing) -> Reply:
    page = listing.strands
    title = f"**Strands**{f' of {bold(listing.person)}' if listing.person else ''}"
    if not page.total:
        return Reply(f"{title}: none recorded. Add one with `/strand set`, or wait to be asked.")
    buttons = page_buttons(page, Id.STRANDS, listing.person_id)
    return Reply(
        dotted(title, tally(page, "record")), paragraphs(map(_listed, page.items)), [buttons]
    )


def pending(page: Page[Asked]) -> Reply:
    if not page.total:
        return Reply("No questions are open.")
    numbered = list(enumerate(page.items, 1))
    body = paragraphs(f"**{number}.** {_asked(asked)}" for number, asked in numbered)
    answers = [Button(f"Answer {n}", Id.QUESTIONS.with_(asked.reading_id)) for n, asked in numbered]
    return Reply(tally(page, "open question"), body, [answers, page_buttons(page, Id.PENDING)])


def questions(asked: tuple[Asked, ...], content: str = "What is there?") -> Reply:
    rows = [_answer_buttons(one, named=len(asked) > 1) for one in asked]
    return Reply(content, paragraphs(map(_asked, asked)), rows)


def answered(answered: Answered) -> Reply:
    reply = questions(answered.still_asked, f"Recorded. {truth(answered.truth)}")
    still = lines("**Still waiting**", reply.body) if reply.body else ""
    body = paragraphs([_lost(answered.was, answered.truth), still])
    return replace(reply, body=body).then(*pings(answered.told))


def answer_form(asked: Asked) -> Form:
    """What she earned. Under `ask_gm: always`, all the rest too, to bring it up to date."""
    suit, first, second = asked.truth.suit, asked.truth.first, asked.truth.second
    directions = {d.value: direction_sentence(suit, d, first, second) for d in Direction}
    ranks = {rank.value: words.capitalize() for rank, words in IMPORTANCE.items()}
    usual = f"Such as {series(FLAVORS[suit][:4], 'or')}"
    fields = [
        Field("direction", "Direction", options=directions),
        Field("flavor", "Flavor", usual, most=limits.LABEL),
        Field("age", "Age", "About how many years it has lasted", most=5),
        Field("importance_first", f"Importance to {first}", options=ranks),
        Field("importance_second", f"Importance to {second}", options=ranks),
    ]
    known = {name: str(v) for name, v in vars(asked.truth.described).items() if v is not None}
    filled = [
        replace(field, value=known.get(field.id), required=field.id in asked.earned)
        for field in fields
        if asked.always or field.id in asked.earned
    ]
    return Form(f"{suit.title()}: {first} and {second}", Id.ANSWER.with_(asked.reading_id), filled)


def _lost(was: Truth, now: Truth) -> str:
    """A cut clears the details. Showing them one last time lets a slip be put right."""
    lost = [] if now.present else details(was.suit, was.first, was.second, was.described)
    return lines("**It was**", *lost) if lost else ""


def _listed(listed: Listed) -> str:
    knowers = [
        f"{plain(name)} ({', '.join(seen)})" if seen else plain(name)
        for name, seen in listed.known_by.items()
    ]
    return lines(truth(listed.truth), aside(f"Known to {series(knowers)}") if knowers else "")


def _asked(asked: Asked) -> str:
    earned = dict.fromkeys(field.partition("_")[0] for field in asked.earned)
    wants = f"its {series(earned)}" if earned else "only whether it is there"
    who = series(map(plain, asked.streghe))
    return lines(truth(asked.truth), aside(f"{who} earned {wants}."))


def _answer_buttons(asked: Asked, *, named: bool) -> list[Button]:
    suit = f" ({asked.truth.suit.title()})" if named else ""
    form = Id.ANSWER_FORM.with_(asked.reading_id)
    there, none, recorded = (Id.RULE.with_(asked.reading_id, ruling) for ruling in Ruling)
    if asked.always:
        stands = asked.truth.present is not None and not (asked.truth.present and asked.unrecorded)
        return [
            Button(f"As recorded{suit}", recorded, ButtonStyle.primary, enabled=stands),
            Button(f"Change{suit}", form),
            Button(f"None{suit}", none),
        ]
    label = "Describe it" if asked.earned else "It is there"
    return [
        Button(f"{label}{suit}", form if asked.earned else there, ButtonStyle.primary),
        Button(f"No such strand{suit}", none),
    ]
