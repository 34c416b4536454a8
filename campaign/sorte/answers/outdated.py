"""Where a strega's journal disagrees with the record."""

from dataclasses import dataclass

from campaign.core.context import Context
from campaign.sorte.facts import Fact
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import knowledge
from campaign.sorte.readings.knowledge import Knowledge
from campaign.sorte.truth import records
from rules.strands import Suit


@dataclass(frozen=True)
class OutdatedJournal:
    strega: str
    reading_id: int  # The strega's latest of the strand.


def journals(
    ctx: Context, first_id: int, second_id: int, suit: Suit
) -> tuple[OutdatedJournal, ...]:
    return tuple(
        OutdatedJournal(known.strega.name, known.latest.id)
        for known in knowledge.of_strand(ctx, first_id, second_id, suit)
        if facts(ctx, known)
    )


def facts(ctx: Context, known: Knowledge) -> dict[Fact, Reading]:
    """What the journal has that is not so now, with the reading that each comes from."""
    record = records.between(ctx, known.first.id, known.second.id, known.latest.strand_suit)
    if record is None or known.finding is Finding.WAITING:
        return {}
    state = record.state
    if state.present != (known.finding is Finding.FOUND):
        return {Fact.PRESENT: known.latest}

    recorded = state.details(ctx.today).known
    outdated = {}
    for fact, seen in known.sightings.items():
        if fact not in recorded:
            continue
        if fact is Fact.AGE:
            # An age was right if the strand has been that old at some time since the reading.
            ages = recorded[fact], state.details(seen.reading.day).known[fact]
            is_right = min(ages) <= seen.value <= max(ages)
        else:
            is_right = seen.value == recorded[fact]
        if not is_right:
            outdated[fact] = seen.reading
    return outdated
