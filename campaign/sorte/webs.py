"""Which strands go in a picture: a strega's journal or, for a GM, the truth."""

from dataclasses import dataclass

from campaign import drafts
from campaign.models import Character, Reading, Strand
from campaign.people import naming
from campaign.sorte import journals, strands
from campaign.table import Table
from campaign.values import Finding
from rules.errors import Refusal
from rules.strands import Direction, Suit


@dataclass(frozen=True)
class Web:
    strega_id: int | None
    """None for the truth, which is never shared."""
    strega: str | None
    centre_id: int | None
    centre: str | None
    date: str
    strands: list[tuple[str, str, Suit, Direction | None]]


def show(table: Table, character: str | None, person: str | None) -> Web:
    strega = None if character is None and table.is_gm else naming.acting(table, character)
    return _web(table, strega, naming.find(table, person) if person else None)


def share(table: Table, strega_id: int, centre_id: int | None, message_id: int) -> Web:
    strega = table.fetch(Character, strega_id)
    table.require_control(strega)
    drafts.press_once(table, message_id)
    return _web(table, strega, table.fetch(Character, centre_id) if centre_id else None)


def _web(table: Table, strega: Character | None, centre: Character | None) -> Web:
    of_whom = f" of {centre.name}" if centre else ""
    if strega:
        lines = [
            (known.first.name, known.second.name, known.suit, known.described.direction)
            for known in journals.knowledge(table, Reading.strega_id == strega.id)
            if known.finding is Finding.FOUND
        ]
        advice = f"{strega.name} has found no strands{of_whom} yet. Look for one with /readstrand."
    else:
        table.require_gm()
        rows = table.db.execute(strands.recorded(table).where(Strand.present))
        lines = [(row.first, row.second, row.suit, row.direction) for row in rows]
        advice = f"No strands{of_whom} are recorded yet. Add one with /strand set."
    if not any(centre is None or centre.name in line[:2] for line in lines):
        raise Refusal(advice)
    return Web(
        strega.id if strega else None,
        strega.name if strega else None,
        centre.id if centre else None,
        centre.name if centre else None,
        table.date(table.today),
        lines,
    )
