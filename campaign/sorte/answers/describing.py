"""A GM's answer to a `DetailsQuestion`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from campaign.core import nudges
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import check_previewed, fingerprint
from campaign.sorte import change_kinds
from campaign.sorte.answers import asking, detail_questions
from campaign.sorte.answers.asking import Asked
from campaign.sorte.answers.detail_questions import AskedDetail
from campaign.sorte.answers.strand_questions import ANSWERED_ALREADY
from campaign.sorte.facts import Fact
from campaign.sorte.models import Reading
from campaign.sorte.readings import questions, settling
from campaign.sorte.truth import records
from campaign.sorte.truth.state import StrandDetails
from rules.errors import Refusal
from rules.strands import Detail, Importance


@dataclass(frozen=True)
class GivenDetail:
    """One row of the form."""

    reading_id: int
    detail: Detail
    value: object


@dataclass(frozen=True)
class Described:
    person: str
    answered: tuple[AskedDetail, ...]  # With what is recorded now.
    still_asked: Asked


@dataclass(frozen=True)
class FindsAnswered:
    """For the nudge of a strega's player, when no one reading or sweep shows all the answers."""

    strega_id: int
    person_id: int


@undoable
def answer(ctx: Context, person_id: int, given: Sequence[GivenDetail]) -> Described:
    person = ctx.fetch(Character, person_id)
    waiting = {reading.id: reading for reading in detail_questions.still_waiting(ctx, person)}
    wanted = [row for row in given if _waits(waiting.get(row.reading_id), row.detail)]
    if not wanted:
        raise Refusal(ANSWERED_ALREADY)
    if len(wanted) < len(given):
        ctx.note("Part of that form had been settled meanwhile, and stays as it is.")

    # Top places are taken last, since the same form may free one.
    for row in sorted(wanted, key=lambda row: row.value is Importance.TOP):
        reading = waiting[row.reading_id]
        new = StrandDetails.of({Fact.shown_by(row.detail): row.value})
        records.set_strand(ctx, reading.target, reading.other, reading.strand_suit, new)
    readings = [waiting[row.reading_id] for row in wanted]
    still_asked = _pass_on(ctx, person, readings, list(waiting.values()))
    answered = [
        AskedDetail(row.reading_id, row.detail, records.view_for(ctx, waiting[row.reading_id]))
        for row in wanted
    ]
    return Described(person.name, tuple(answered), still_asked)


@undoable
def answer_as_recorded(ctx: Context, person_id: int, previewed: str) -> Described:
    """`previewed` is the question's fingerprint, so that this covers nothing asked since."""
    question = detail_questions.about(ctx, person_id)
    check_previewed(previewed, fingerprint(question), question)
    waiting = questions.waiting_for_details(ctx, person_id)
    still_asked = _pass_on(ctx, ctx.fetch(Character, person_id), waiting, waiting)
    answered = tuple(row for row in question.rows if row.recorded is not None)
    return Described(question.person, answered, still_asked)


def _waits(reading: Reading | None, detail: Detail) -> bool:
    return reading is not None and detail in questions.waiting_details(reading)


def _pass_on(
    ctx: Context, person: Character, answered: Sequence[Reading], waiting: Sequence[Reading]
) -> Asked:
    """Settle the strands of `answered`, for all of `waiting`. Returns what is to be asked next."""
    waited_for = {reading: questions.waiting_details(reading) for reading in waiting}
    for reading in answered:
        settling.settle_strand(ctx, reading.target_id, reading.other_id, reading.strand_suit)
    told = [find for find in waiting if questions.waiting_details(find) != waited_for[find]]
    _point_to_journals(ctx, person, told)
    describe(ctx, change_kinds.ANSWER_DETAILS.of(person=person.name))
    return asking.about_details(ctx, person.id) or asking.after(ctx, answered[-1])


def _point_to_journals(ctx: Context, person: Character, told: Sequence[Reading]) -> None:
    by_strega = defaultdict(list)
    for reading in told:
        by_strega[reading.strega].append(reading)
    for strega, readings in by_strega.items():
        sweep_ids = {reading.sweep_id for reading in readings}
        are_of_one_sweep = len(sweep_ids) == 1 and None not in sweep_ids
        if strega.player_id and len(readings) > 1 and not are_of_one_sweep:
            news = FindsAnswered(strega.id, person.id)
            nudges.tell(ctx, strega.player_id, news, readings[-1].channel_id)
