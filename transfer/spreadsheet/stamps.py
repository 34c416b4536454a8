"""The hidden cell in each row of an exported workbook, which tells an edit from something new."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from campaign.core.prompts import fingerprint
from rules.strands import Suit
from transfer.spreadsheet.columns import PageField


@dataclass(frozen=True, slots=True)
class Stamp:
    """What a row was about, and what it held, when it was exported."""

    campaign: str  # Its `mark`.
    names: tuple[str, ...]  # A character's, a strand's two people's, or an Alterance's.
    ids: tuple[int, ...] = ()  # Of those people.
    suit: Suit | None = None
    filled: tuple[str, ...] = ()  # The roles of the cells that could be cleared.
    stats: tuple[str, ...] = ()  # Those in columns of their own.
    listed_stats: tuple[str, ...] = ()
    words: Mapping[PageField, str] = field(default_factory=dict)  # A fingerprint of each.

    def had_words(self, page_field: PageField, text: str) -> bool:
        return self.words.get(page_field, fingerprint("")) == fingerprint(text)


_JSON = TypeAdapter(Stamp)


def mark(server_id: int, campaign_id: int) -> str:
    """Ids mean something only in the campaign that has this mark."""
    return fingerprint(server_id, campaign_id)


def as_cell(stamp: Stamp) -> str:
    return _JSON.dump_json(stamp, exclude_defaults=True).decode()


def read(cell: str) -> Stamp | None:
    """A row whose stamp has been typed over is read like any other table's."""
    try:
        return _JSON.validate_json(cell)
    except ValidationError:
        return None
