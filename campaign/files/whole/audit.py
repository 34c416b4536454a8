"""The rules that span several records of an export."""

from collections import Counter
from collections.abc import Iterator

from sqlalchemy import Connection, func, select, union_all

from campaign import limits
from campaign.files.faults import Fault, Faults
from campaign.files.whole.sections import LISTS, NUMBERED, counts
from campaign.files.whole.staging import STAGED
from campaign.models import Alterance, Campaign, Character, LedgerEntry, Macro, Strand
from rules.points import Points
from rules.strands import MOST_TOP_STRANDS, Importance


def audit(sql: Connection) -> None:
    faults = Faults()
    if sql.scalar(select(Campaign.id)) is None:
        faults.add(Fault("The settings and date are missing.", "campaign"))
    # Each check may rely on those before it.
    for check in (_references, _sizes, _balances):
        faults.check()
        for fault in check(sql):
            faults.add(fault)
    faults.check()


def _references(sql: Connection) -> Iterator[Fault]:
    names = {section.table.name: name for name, section in LISTS.items()}
    for table, row_id, parent, _ in sql.exec_driver_sql("PRAGMA foreign_key_check"):
        problem = f"refers to something that is not among the {names[parent]}."
        if table in NUMBERED:
            yield Fault(f"The one with id {row_id} {problem}", names[table])
        else:
            yield Fault(f"This {problem}", names[table], row_id)


def _sizes(sql: Connection) -> Iterator[Fault]:
    held = counts(sql, STAGED)
    sizes = {
        "characters": limits.CHARACTERS,
        "strands": limits.STRANDS,
        "catalogue": limits.CATALOGUE,
    }
    for name, most in sizes.items():
        if held[name] > most:
            yield Fault(f"A campaign holds at most {most:,}, and this has {held[name]:,}.", name)
    top_ends = union_all(
        select(Strand.first_id).where(Strand.importance_first == Importance.TOP),
        select(Strand.second_id).where(Strand.importance_second == Importance.TOP),
    ).subquery()
    for owner, most, things in (
        (top_ends.c.first_id, MOST_TOP_STRANDS, "top strands"),
        (Alterance.__table__.c.character_id, limits.ALTERANCES, "Alterances"),
        (Macro.__table__.c.character_id, limits.MACROS, "macros"),
    ):
        owners = select(Character.name, func.count()).where(owner == Character.id)
        for name, count in sql.execute(owners.group_by(Character.id).having(func.count() > most)):
            yield Fault(f"{name} has {count} {things}. The most is {most}.")


def _balances(sql: Connection) -> Iterator[Fault]:
    held: Counter[tuple[int, Points]] = Counter()
    for entry in sql.execute(select(LedgerEntry).order_by(LedgerEntry.id)):
        account = entry.character_id, entry.kind
        held[account] = entry.amount + (0 if entry.resets else held[account])
        if held[account] < 0:
            yield Fault("This takes the balance below zero.", "ledger", entry.id, "amount")
            held[account] = 0
