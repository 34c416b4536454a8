"""A GM's answer to a question, and what is left to do once a strand is recorded."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.sorte import change_kinds
from campaign.sorte.answers import asking, outdated, strand_questions
from campaign.sorte.answers.asking import Asked
from campaign.sorte.answers.outdated import OutdatedJournal
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import questions, settling
from campaign.sorte.truth import records
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import CUT, StrandDetails


class QuickAnswer(StrEnum):
    """The answers that take one press."""

    THERE = "there"
    NONE = "none"
    AS_RECORDED = "recorded"


@dataclass(frozen=True, kw_only=True)
class AnswerResult:
    was: StrandView
    truth: StrandView
    outdated: tuple[OutdatedJournal, ...]
    still_asked: Asked  # What else is waiting on the same pair, or sweep.
    reading_id: int | None  # The reading that this answered, which can be corrected.


@undoable
def answer(ctx: Context, reading_id: int, given: StrandDetails | QuickAnswer) -> AnswerResult:
    was = strand_questions.about(ctx, reading_id).truth  # This refuses a second press.
    reading = ctx.fetch(Reading, reading_id)
    target = reading.target
    other = reading.other
    suit = reading.strand_suit
    if given is QuickAnswer.NONE:
        records.change(ctx, target.id, other.id, suit, CUT)
        _take_back_half_answered_finds(ctx, reading)
    elif given is QuickAnswer.THERE:
        records.set_strand(ctx, target, other, suit, StrandDetails())
    elif isinstance(given, StrandDetails):
        records.set_strand(ctx, target, other, suit, given)
    describe(ctx, change_kinds.ANSWER.of(suit=suit, first=target.name, second=other.name))
    return pass_on(ctx, target, other, was, reading)


def pass_on(
    ctx: Context,
    first: Character,
    second: Character,
    was: StrandView,
    answered: Reading | None = None,
) -> AnswerResult:
    """Pass a strand that was just recorded on to the readings that wait for it."""
    settling.settle_strand(ctx, first.id, second.id, was.suit)
    if answered:
        still_asked = asking.after(ctx, answered)
    else:
        still_asked = asking.between(ctx, first.id, second.id)
    return AnswerResult(
        was=was,
        truth=records.view(ctx, first, second, was.suit),
        outdated=outdated.journals(ctx, first.id, second.id, was.suit),
        still_asked=still_asked,
        reading_id=answered.id if answered else None,
    )


def _take_back_half_answered_finds(ctx: Context, answered: Reading) -> None:
    """A GM who ticks a strand, is asked to describe it and says "No such strand" means just that.

    Once the strega has rolled for a detail, the find stands, and the strand has since gone.
    """
    for reading in questions.waiting_readings(ctx, questions.of_same_strand(answered)):
        if not any(roll.detail for roll in reading.rolls):
            reading.finding = Finding.WAITING
