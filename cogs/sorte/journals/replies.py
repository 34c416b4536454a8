"""A character's journal."""

from collections.abc import Callable, Sequence

from campaign.sorte.findings import Finding
from campaign.sorte.journals.heard import Word
from campaign.sorte.journals.listing import Journal, JournalEntry
from campaign.sorte.truth.arcana import ArcanaView
from cogs.dispatch.messages import Button, Menu, Reply, Row, custom_id, page_buttons
from cogs.dispatch.text import aside, bold, bullet, dotted, lines, paragraphs, plain, tally
from cogs.sorte import wording
from rules.phrasing import series, signed
from rules.strands import ARCANA, DISCOUNT, MOST_TOP_STRANDS, Knack, Suit


def journal(journal: Journal) -> Reply:
    page = journal.entries
    title = f"**Journal** of {bold(journal.strega)}"
    if journal.person:
        title = f"{title}, on {bold(journal.person)}"
    if not page.total and journal.is_strega:
        return Reply(f"{title}: nothing yet. Look for a strand with `/readstrand`.")
    if not page.total:
        return Reply(f"{title}: nothing yet. What a strega Shares will be here.")

    top_strands = [
        aside(f"She knows {count} of {plain(name)}'s top {MOST_TOP_STRANDS} strands.")
        for name, count in journal.top_strands.items()
    ]
    not_there = [entry for entry in journal.unfound if entry.finding is Finding.NOTHING]
    waiting = [entry for entry in journal.unfound if entry.finding is Finding.WAITING]
    body = [
        *map(_entry, page.items),
        lines(*top_strands),
        *map(_word, journal.words),
        _by_pair("**Not there**: she saw no such strand", not_there, _none_of),
        _by_pair("**Still waiting for the GM**", waiting, series),
    ]
    return Reply(dotted(title, tally(page, "entry", "entries")), paragraphs(body), _rows(journal))


def way_back(strega_id: int, person_id: int | None, page: int) -> Button:
    return Button(wording.BACK_TO_JOURNAL, custom_id("journal", strega_id, person_id, page))


def whose_word(word: Word) -> str:
    return f"{plain(word.strega)}'s word, {word.date}"


def _word(word: Word) -> str:
    return lines(wording.described(word.strand), aside(whose_word(word)))


def _entry(entry: JournalEntry) -> str:
    if entry.suit is ARCANA:
        return _arcana_entry(entry)
    strand = wording.strand(entry.suit, entry.first, entry.second)
    details = wording.details(
        entry.suit, entry.first, entry.second, entry.described, entry.seen_earlier
    )
    if entry.finding is not Finding.NOTHING:
        head = strand
    elif details:
        head = f"{strand}: no such strand. Before, she saw:"
    else:
        head = f"{strand}: no such strand."
    footnotes = [f"Seen {entry.date}"]
    if entry.discount_until:
        footnotes.append(f"{signed(-DISCOUNT)} TN until {entry.discount_until}")
    if entry.waiting:
        footnotes.append("waiting for the GM")
    return lines(head, *details, aside(dotted(*footnotes)))


def _arcana_entry(entry: JournalEntry) -> str:
    if entry.arcana is None:
        return lines(wording.strand(ARCANA, entry.first, entry.second), aside("Waiting for the GM"))
    footnote = dotted(f"Seen {entry.date}", "waiting for the GM" if entry.waiting else None)
    return lines(wording.described(ArcanaView(entry.first, entry.arcana)), aside(footnote))


def _by_pair(
    heading: str, entries: Sequence[JournalEntry], word_suits: Callable[[list[str]], str]
) -> str:
    """A line for each pair of people, on which the suits that share a date stand together."""
    pairs: dict[frozenset[str], list[JournalEntry]] = {}
    for entry in entries:
        pairs.setdefault(frozenset((entry.first, entry.second)), []).append(entry)
    said = []
    for newest_first in pairs.values():
        suits_by_date: dict[str, set[Knack]] = {}
        for entry in reversed(newest_first):
            suits_by_date.setdefault(entry.date, set()).add(entry.suit)
        dated = "; ".join(
            f"{word_suits([suit.title() for suit in Suit if suit in suits])} ({date})"
            for date, suits in suits_by_date.items()
        )
        newest = newest_first[0]
        said.append(bullet(f"{plain(newest.first)} and {plain(newest.second)}: {dated}"))
    return lines(heading, *said) if said else ""


def _none_of(suits: list[str]) -> str:
    return f"no {series(suits, 'or')}"


def _rows(journal: Journal) -> list[Row]:
    page = journal.entries
    place = journal.strega_id, journal.person_id
    buttons = page_buttons(page, "journal", *place)
    if journal.plays_strega and any(entry.finding is Finding.FOUND for entry in page.items):
        buttons.append(Button("Share these", custom_id("journal_share", *place, page.number)))
    if journal.person_id and journal.person:
        buttons.append(wording.page_button(journal.person_id, journal.person))
    return [_menu(journal), wording.hunt_buttons(journal.hunt), buttons]


def _menu(journal: Journal) -> Menu:
    entries = {str(entry.reading_id): entry for entry in (*journal.entries.items, *journal.unfound)}
    return Menu(
        "Open a strand",
        custom_id("journal_open", journal.strega_id, journal.person_id, journal.entries.number),
        {
            value: wording.strand_label(entry.suit, entry.first, entry.second)
            for value, entry in entries.items()
        },
        hints={value: _hint(entry) for value, entry in entries.items()},
    )


def _hint(entry: JournalEntry) -> str:
    if details := [detail for detail, offer in entry.offers.items() if offer.available]:
        return f"She can still roll for its {series(details, 'or')}"
    if entry.waiting:
        return "Waiting for the GM"
    return "Not there" if entry.finding is Finding.NOTHING else f"Seen {entry.date}"
