"""Applying stats as someone typed them to a sheet, and asking where they are ambiguous."""

from collections.abc import Mapping, Sequence

from campaign.core import limits
from campaign.core.context import Context
from campaign.core.prompts import ask
from rules.errors import Refusal
from rules.matching import near_miss
from rules.stat_blocks.lines import unreadable
from rules.stat_blocks.reading import StatBlock, read_block
from rules.stat_names import meaning, titled
from rules.stats import KNOWN_STATS, How, StatChange, checked_stat, spellings_on_sheet

_SHORTEST_TYPO = 3


def read(typed: str | None) -> StatBlock:
    """A command's `stats`. Words that are no stat are more likely a slip there than a note."""
    block = read_block(typed or "")
    if block.unread:
        raise Refusal(block.unread[0].why)
    if block.notes:
        raise unreadable(block.notes[0])
    if block.left_out:
        raise unreadable(block.left_out[0])
    if block.headings and block == StatBlock(headings=block.headings):
        raise unreadable(block.headings[0])
    return block


def applied(
    ctx: Context,
    old: Mapping[str, int],
    changes: Mapping[str, StatChange],
    *,
    asks_about_typos: bool,
) -> dict[str, int]:
    stats = dict(old)
    known = (*KNOWN_STATS, *old)
    spellings = spellings_on_sheet(changes, old)
    limits.STATS.check(len(changes))  # Before any question is asked.
    for name, change in changes.items():
        stat = limits.tidy_name(spellings[name], "A stat's name")
        close = _likely_meant(stat, known)
        if close and asks_about_typos:
            options = {close: titled(close), stat: f"Keep {stat}"}
            stat = ask(ctx, f"stat {stat}", f"Did you mean {titled(close)} by “{stat}”?", options)
        elif close:
            ctx.note(
                f"“{stat}” was saved as a stat of its own. "
                f"If you meant {titled(close)}, correct it with Edit on the sheet."
            )
        stats[stat] = new_value(ctx, stat, stats.get(stat, 0), change)
    limits.STATS.check(len(stats))
    return stats


def new_value(ctx: Context, stat: str, old: int, change: StatChange) -> int:
    if change.how is How.SET or (change.how is How.SIGNED and not old):
        return change.amount
    if change.how is How.SIGNED and not _means_to_adjust(ctx, stat, old, change.amount):
        return change.amount
    return checked_stat(stat, old + change.amount)


def _likely_meant(stat: str, known: Sequence[str]) -> str | None:
    if stat in known or meaning(stat) is not None or len(stat) < _SHORTEST_TYPO:
        return None
    return near_miss(stat, known)


def _means_to_adjust(ctx: Context, stat: str, old: int, amount: int) -> bool:
    adjusting = f"Add {amount}" if amount >= 0 else f"Take off {-amount}"
    options = {"add": f"{adjusting}: {old + amount}", "set": f"Set to {amount}"}
    question = (
        f"{titled(stat)} is {old}. Adjust it, or set it? Next time, write +=, -= or = to say which."
    )
    return ask(ctx, f"adjust {stat}", question, options) == "add"
