"""/strand set and /strand cut."""

from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import lookup
from campaign.sorte import change_kinds
from campaign.sorte.answers import answering
from campaign.sorte.answers.answering import AnswerResult
from campaign.sorte.truth import records
from campaign.sorte.truth.state import CUT, StrandDetails
from rules.strands import Suit


@undoable
def record(
    ctx: Context, first_name: str, second_name: str, suit: Suit, new: StrandDetails | None
) -> AnswerResult:
    """Set a strand or, with None, cut it."""
    require_gm(ctx)
    first = lookup.find_or_make(ctx, first_name)
    second = lookup.find_or_make(ctx, second_name)
    return record_between(ctx, first, second, suit, new)


def record_between(
    ctx: Context,
    first: Character,
    second: Character,
    suit: Suit,
    new: StrandDetails | None,
    *,
    is_whole: bool = False,
) -> AnswerResult:
    """For a GM's undoable action. If `new` is the whole strand, what it leaves out is cleared."""
    was = records.view(ctx, first, second, suit)
    if new is None:
        records.change(ctx, first.id, second.id, suit, CUT)
        kind = change_kinds.CUT_STRAND
    else:
        old = records.between(ctx, first.id, second.id, suit)
        if old and is_whole:
            records.change(ctx, first.id, second.id, suit, old.state.keeping(new.known))
        records.set_strand(ctx, first, second, suit, new)
        kind = change_kinds.RECORD
    describe(ctx, kind.of(suit=suit, first=first.name, second=second.name))
    return answering.pass_on(ctx, first, second, was)
