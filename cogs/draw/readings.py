"""A strega's views: the panel, a reading, her journal and her web."""

from collections.abc import Mapping
from dataclasses import replace

from discord import ButtonStyle

from campaign import limits
from campaign.sorte.journals import Entry, Journal
from campaign.sorte.panels import Panel
from campaign.sorte.readings import Oversight, Read
from campaign.sorte.sights import Offer, Sight
from campaign.sorte.truth import Described
from campaign.sorte.webs import Web
from campaign.values import Finding
from cogs.draw import dice, strands
from cogs.kit.ids import Id
from cogs.kit.replies import GREY, Button, Field, File, Form, Menu, Post, Reply, Row, page_buttons
from cogs.kit.text import (
    aside,
    bold,
    dotted,
    lines,
    mentions,
    paragraphs,
    percent,
    plain,
    small,
    tally,
)
from cogs.picture import Picture
from rules.rolls import Rolled
from rules.strands import MOST_TOP_STRANDS, WHO_THAT_IS, Absent, Detail, Mastery, Suit
from rules.words import counted, series

_STALE_DATE = "The game date has stood for over a week. Move it with `/calendar advance`."


def strega_form(draft_id: int, name: str) -> Form:
    ranks = zip(Mastery, ("Apprentice", "Adept", "Master"), strict=True)
    masteries = {mastery.value: f"{mastery.title()} ({rank})" for mastery, rank in ranks}
    fields = [
        Field("name", "Her name", value=name, most=limits.NAME),
        Field("mastery", "Mastery", options=masteries),
        Field("wits", "Wits", "A number, such as 3", most=2),
        Field("knacks", "Knacks", "Such as: cups 2, coins 1, swords 1, rods 1", required=False),
    ]
    return Form("Your strega", Id.STREGA.with_(draft_id), fields)


def panel(panel: Panel) -> Reply:
    draft_id = panel.draft_id
    absences = {
        Absent.NOBODY.value: "Both are in sight",
        Absent.TARGET.value: f"{panel.target} is absent",
        Absent.OTHER.value: f"{panel.other} is absent",
    }
    people = {name: f"Other person: {name}" for name in panel.people}
    rows: list[Row] = [
        Menu("The other person", Id.PANEL_OTHER.with_(draft_id), people, [panel.other]),
        Menu("Who is absent", Id.PANEL_ABSENT.with_(draft_id), absences, [panel.absent]),
    ]
    prompt = "Press a suit to roll."
    if panel.absentee:
        ask = f"How often does she see {panel.absentee}?"
        levels = {level.value: f"Familiarity: {level}" for level in WHO_THAT_IS}
        hints = {level.value: who for level, who in WHO_THAT_IS.items()}
        control = Id.PANEL_FAMILIARITY.with_(draft_id)
        rows.append(Menu(ask, control, levels, [panel.familiarity], hints=hints))
        prompt = prompt if panel.familiarity else plain(ask)
    rows.append([_suit_button(panel, suit) for suit in Suit])
    rows.append([Button("Type another name", Id.PANEL_NAME_FORM.with_(draft_id))])
    other = "herself" if panel.other == panel.strega else bold(panel.other)
    head = f"{bold(panel.strega)} looks between {bold(panel.target)} and {other}."
    return Reply(lines(head, plain(panel.obstacle) if panel.obstacle else prompt), rows=rows)


def name_form(draft_id: int) -> Form:
    field = Field("name", "The other person's name", most=limits.NAME)
    return Form("Read a strand", Id.PANEL_NAME.with_(draft_id), [field])


def read(read: Read) -> Reply:
    """Her private answer, then what the channel gets."""
    reading_id, posts = read.sight.reading_id, []
    if notice := read.notice:
        text = (
            f"{bold(notice.strega)} studies the strands{' again (a repeat try)' * notice.repeat}."
        )
        posts.append(Reply(text, rows=[[Button("Look", Id.LOOK.with_(reading_id))]]))
    if read.ask is not None:
        text = f"{mentions(read.ask) or 'GM'}: the strands have a question for you."
        answer = Button("Answer", Id.QUESTIONS.with_(reading_id), ButtonStyle.primary)
        posts.append(Reply(text, rows=[[answer]], pings=read.ask))
    return sight(read.sight).then(*(Post(post, read.gm_channel) for post in posts))


def sight(sight: Sight) -> Reply:
    strand = strands.strand(sight.suit, sight.target, sight.other)
    if sight.voided:
        return Reply(f"A GM has voided this reading of {strand}.")
    if sight.rolls:
        detail, rolled = sight.rolls[-1]
        headline = lines(strand, _outcome(detail, rolled))
    else:
        headline = f"The GM reveals {strand}."
    absentee = {Absent.TARGET: sight.target, Absent.OTHER: sight.other}.get(sight.absent)
    setting = dotted(plain(sight.strega), sight.date, absentee and f"{plain(absentee)} absent")
    body = paragraphs(_roll(detail, rolled) for detail, rolled in sight.rolls)
    return Reply(
        lines(headline, *_learned(sight)),
        lines(body, aside(setting)),
        [_detail_buttons(sight.reading_id, sight.offers), _extra_buttons(sight)],
        strands.SUIT_COLOURS[sight.suit] if sight.finding is Finding.FOUND else GREY,
    )


def overseen(seen: Sight, oversight: Oversight) -> Reply:
    reply = sight(seen)
    if seen.voided:
        return reply
    claimed = oversight.familiarity
    gm_only = lines(
        f"The truth: {strands.truth(oversight.truth)}",
        claimed and f"She claims the familiarity **{claimed}** ({WHO_THAT_IS[claimed]}).",
        f"Today is {oversight.today}.",
        _STALE_DATE * oversight.date_is_stale,
    )
    buttons = [Button("Void", Id.VOID.with_(seen.reading_id), ButtonStyle.danger)]
    if seen.finding is Finding.WAITING or seen.waiting:
        buttons.insert(
            0, Button("Answer", Id.QUESTIONS.with_(seen.reading_id), ButtonStyle.primary)
        )
    rows = [_detail_buttons(seen.reading_id, seen.offers), [*_extra_buttons(seen), *buttons]]
    return replace(reply, body=paragraphs([reply.body, gm_only]), rows=rows)


def shared(sight: Sight) -> Reply:
    strand = strands.strand(sight.suit, sight.target, sight.other)
    known = strands.details(sight.suit, sight.target, sight.other, sight.learned)
    if sight.finding is Finding.NOTHING or sight.gone:
        return Reply(f"{bold(sight.strega)} sees no {strand}.", private=False)
    return Reply(lines(f"{bold(sight.strega)} sees {strand}.", *known), private=False)


def journal(journal: Journal) -> Reply:
    page = journal.entries
    title = f"**Journal** of {bold(journal.strega)}"
    title += f", on {bold(journal.person)}" if journal.person else ""
    if not page.total:
        return Reply(f"{title}: nothing yet. Look for a strand with `/readstrand`.")
    numbered = list(enumerate(page.items, 1))
    tops = [
        aside(f"She knows {count} of {plain(name)}'s top {MOST_TOP_STRANDS} strands.")
        for name, count in journal.top_strands.items()
    ]
    body = paragraphs([*(f"**{n}.** {_entry(entry)}" for n, entry in numbered), lines(*tops)])
    rows = [
        _detail_buttons(
            entry.reading_id, {d: o for d, o in entry.offers.items() if o.available}, f" (no. {n})"
        )
        for n, entry in numbered
    ]
    rows.append(page_buttons(page, Id.JOURNAL, journal.strega_id, journal.person_id))
    return Reply(dotted(title, tally(page, "entry", "entries")), body, rows)


def web_title(web: Web) -> str:
    return f"The strands as {web.strega} has seen them" if web.strega else "The strands as they are"


def web(web: Web, picture: Picture, *, shared: bool = False) -> Reply:
    notes = (small(plain(note.replace("`", ""))) for note in picture.notes)
    may_share = web.strega_id and not shared
    rows = (
        [[Button("Share", Id.WEB_SHARE.with_(web.strega_id, web.centre_id))]] if may_share else []
    )
    files = [File("web.png", picture.png, picture.alt)]
    return Reply(lines(bold(web_title(web)), *notes), rows=rows, files=files, private=not shared)


def _suit_button(panel: Panel, suit: Suit) -> Button:
    offer = panel.offers.get(suit)
    label = dotted(suit.title(), str(offer.pool), _prospect(offer)) if offer else suit.title()
    if offer and not offer.available:
        label = dotted(suit.title(), "tried today")
    style = ButtonStyle.primary if panel.suit in (None, suit) else ButtonStyle.secondary
    enabled = offer.available if offer else not panel.obstacle
    return Button(label, Id.PANEL_ROLL.with_(panel.draft_id, suit), style, enabled)


def _detail_buttons(reading_id: int, offers: Mapping[Detail, Offer], of: str = "") -> list[Button]:
    return [
        Button(
            dotted(f"{detail.title()}{of}", _prospect(offer)),
            Id.DETAIL.with_(reading_id, detail),
            enabled=offer.available,
        )
        for detail, offer in offers.items()
    ]


def _extra_buttons(sight: Sight) -> list[Button]:
    buttons = []
    if offer := sight.drama:
        control = Id.READING_DRAMA.with_(offer.roll_id, offer.spent)
        buttons.append(Button("Drama", control, ButtonStyle.primary))
    if sight.finding in (Finding.FOUND, Finding.NOTHING):
        buttons.append(Button("Share", Id.SHARE.with_(sight.reading_id)))
    return buttons


def _prospect(offer: Offer) -> str:
    return f"TN {offer.tn} · {percent(offer.chance)}"


def _outcome(detail: Detail | None, rolled: Rolled) -> str:
    verdict = "**Success**" if rolled.succeeded else "**Failure**"
    at = f" at its {detail}" if detail else ""
    against = f" against TN {rolled.plan.target.tn}" if rolled.plan.target else ""
    return f"{verdict}{at}: {rolled.throws[0].total}{against}."


def _roll(detail: Detail | None, rolled: Rolled) -> str:
    if detail is None or rolled.plan.target is None:
        return dice.shown(rolled.plan, rolled.throws)
    head = f"{detail.title()}: {dice.faces(rolled.throws[0])}"
    return lines(head, dice.working(rolled.plan.target))


def _learned(sight: Sight) -> list[str]:
    asked = "The GM has been asked" if sight.gm_asked else "The GM has yet to record it"
    match sight.finding:
        case Finding.FAILED:
            return ["She can't tell whether there is such a strand."]
        case Finding.WAITING:
            return [f"{asked}. The answer will be in her journal."]
        case Finding.NOTHING:
            return ["There is no such strand."]
    said = strands.details(sight.suit, sight.target, sight.other, sight.learned)
    if sight.waiting:
        said.append(f"She has earned its {series(sight.waiting)}. {asked}.")
    if sight.gone:
        return [*said, "The strand has since gone."]
    return said if sight.learned != Described() else ["The strand is there.", *said]


def _entry(entry: Entry) -> str:
    head = strands.strand(entry.suit, entry.first, entry.second)
    known = strands.details(
        entry.suit, entry.first, entry.second, entry.described, entry.seen_earlier
    )
    if entry.finding is Finding.NOTHING:
        head += ": no such strand." + " Before, she saw:" * bool(known)
    left = entry.discount_days_left
    discount = None
    if left is not None:
        discount = f"discount for {counted(left, 'more day')}" if left else "discount ends today"
    footnote = dotted(entry.date, discount, "waiting for the GM" * entry.waiting)
    return lines(head, *known, aside(footnote))
