"""/strand list."""

from collections.abc import Sequence

from campaign.sorte.strands.listing import StrandEntry, StrandList
from cogs.dispatch.messages import Reply, page_buttons
from cogs.dispatch.text import aside, bold, dotted, lines, page_number, paragraphs, plain
from cogs.sorte import wording
from cogs.sorte.strands import edit_replies, forms
from cogs.sorte.strands.forms import Origin
from rules.phrasing import counted, series


def listing(listing: StrandList) -> Reply:
    page = listing.strands
    title = f"**{counted(page.total, 'strand')}**" if page.total else "**No strands**"
    buttons = page_buttons(page, "strands", listing.person_id)
    if listing.person_id and listing.person:
        title = f"{title} of {bold(listing.person)}"
        buttons.append(edit_replies.add_button(listing.person_id))
        buttons.append(wording.page_button(listing.person_id, listing.person))
    if not (page.total or listing.not_there):
        advice = "Add one with `/strand set`, or wait to be asked."
        return Reply(f"{title} recorded yet. {advice}", rows=[buttons])

    on_page = (entry.strand for entry in (*page.items, *listing.not_there))
    return Reply(
        dotted(title, page_number(page)),
        paragraphs([*map(_entry, page.items), _not_there(listing.not_there)]),
        [forms.menu(on_page, Origin(listing.person_id, page.number)), buttons],
    )


def _entry(entry: StrandEntry) -> str:
    notes = []
    if entry.known_by:
        streghe = [
            f"{plain(name)} ({', '.join(details)})" if details else plain(name)
            for name, details in entry.known_by.items()
        ]
        notes.append(f"Known to {series(streghe)}")
    if entry.outdated:
        notes.append(_outdated(entry))
    return lines(wording.described(entry.strand.truth), aside(dotted(*notes)) if notes else None)


def _not_there(entries: Sequence[StrandEntry]) -> str:
    suits_by_pair: dict[str, list[str]] = {}
    for entry in entries:
        truth = entry.strand.truth
        suit = truth.suit.title()
        suits = suits_by_pair.setdefault(f"{plain(truth.first)} and {plain(truth.second)}", [])
        suits.append(f"{suit} ({_outdated(entry)})" if entry.outdated else suit)
    pairs = [f"{pair}: {', '.join(suits)}" for pair, suits in suits_by_pair.items()]
    return f"**No such strand** · {dotted(*pairs)}" if pairs else ""


def _outdated(entry: StrandEntry) -> str:
    return f"Journal out of date: {series(map(plain, entry.outdated))}"
