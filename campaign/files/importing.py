"""Bringing a file into a campaign: first a preview, then all of it or nothing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import islice

from campaign.files.sheets import changes, planning, saving, snapshot
from campaign.files.sheets.cells import key_of
from campaign.files.sheets.changes import Changes
from campaign.files.sheets.rows import Sheets
from campaign.files.sheets.snapshot import Snapshot
from campaign.files.whole import replacing
from campaign.files.whole.replacing import Replacement
from campaign.files.whole.staging import Staged
from campaign.sorte.questions import Told
from campaign.table import Table
from rules.words import near_miss

_NAMES_COMPARED = 25  # Each is compared with the whole cast.


@dataclass(frozen=True)
class Outcome:
    effect: tuple[Changes, ...] | Replacement | None
    """None when the campaign is as the file has it already."""
    notes: Sequence[str]
    topic: str = ""
    """What the caller must confirm. It changes with the effect, which is then shown afresh."""
    done: bool = False
    told: tuple[Told, ...] = ()


def bring_in(table: Table, contents: Sheets | Staged, channel_ids: Collection[int]) -> Outcome:
    """Changes nothing until the caller has confirmed. `channel_ids` are this server's."""
    table.require_gm()
    if isinstance(contents, Sheets):
        return _sheets(table, contents)
    notes = replacing.adapt(table, contents, channel_ids)
    if (replacement := replacing.compare(table, contents)) is None:
        return Outcome(None, notes)
    outcome = Outcome(replacement, notes, _topic(table, [repr(replacement)]))
    if outcome.topic not in table.caller.answers:
        return outcome
    replacing.replace(table, contents)
    return replace(outcome, done=True)


def _sheets(table: Table, sheets: Sheets) -> Outcome:
    grants = any(row.target for row in sheets.alterances)
    before = snapshot.take(table, strands=bool(sheets.strands), grants=grants)
    after = planning.plan(sheets, before)
    if not (effect := changes.between(before, after)):
        return Outcome(None, sheets.notes)
    topic = _topic(table, (line for one in effect for line in (*one.added, *one.changed)))
    if topic not in table.caller.answers:
        return Outcome(effect, [*sheets.notes, *_doubts(sheets, before, after)], topic)
    return Outcome(effect, (), topic, done=True, told=saving.save(table, before, after))


def _doubts(sheets: Sheets, before: Snapshot, after: Snapshot) -> Iterator[str]:
    if any(row.npc is after.cast[key_of(row.name)].played for row in sheets.cast):
        yield "A table never changes who plays whom. Do that with /character edit."
    known = [person.name for person in before.cast.values()]
    new = (person.name for key, person in after.cast.items() if key not in before.cast)
    for name in islice(new, _NAMES_COMPARED):
        first_names = (other for other in known if other.lower().startswith(f"{name.lower()} "))
        if close := next(first_names, None) or near_miss(name, known):
            yield f"{name} would be someone new. If you meant {close}, correct the file."


def _topic(table: Table, lines: Iterable[str]) -> str:
    digest = blake2b(digest_size=16)
    for line in lines:
        digest.update(f"{line}\n".encode())
    return f"import {table.campaign.id} {digest.hexdigest()}"
