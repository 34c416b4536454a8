"""Rewriting readings as if they had been told rightly at first. Their rolls stay."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from campaign.core.context import Context
from campaign.core.news import News
from campaign.sorte.answers.tellings import Telling
from campaign.sorte.facts import Fact
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import knowledge, open_finds, rolling, settling
from campaign.sorte.truth.records import Record
from rules.strands import Detail


def retell(ctx: Context, mistaken: Iterable[Telling], right: Record, first_id: int) -> None:
    """Tell each of these again from `right`, which has this one of the strand's people first."""
    for telling in mistaken:
        reading = telling.reading
        record = right if reading.target_id == first_id else right.flipped()
        if telling.glimpse:
            settling.fill_in(telling.glimpse, record, reading.day)
        else:
            _retell_finding(ctx, reading, record)


def details_earned(ctx: Context, reading: Reading) -> list[Detail]:
    """A reading that found nothing keeps no glimpses, so its details follow from its rolls."""
    if reading.finding is Finding.FOUND:
        return [glimpse.detail for glimpse in reading.glimpses]
    rolled_for = [roll.detail for roll in reading.rolls if roll.dice and roll.dice.succeeded]
    return [
        detail
        for success in (None, *rolled_for)
        for detail in rolling.details_earned(ctx, reading, success)
    ]


@contextmanager
def telling_players(ctx: Context, readings: Sequence[Reading]) -> Iterator[list[Reading]]:
    """After the block, the list holds the readings that it changed, whose players are told."""
    findings = {reading: reading.finding for reading in readings}
    shown = {reading: _shown_by(reading) for reading in readings}
    changed: list[Reading] = []
    yield changed
    changed += [reading for reading in readings if _shown_by(reading) != shown[reading]]
    for reading in changed:
        reading.corrected = True
    # One correction is one piece of news, and reopens one find, however many readings it mends.
    latest_by_strega = {reading.strega_id: reading for reading in changed}
    for reading in latest_by_strega.values():
        is_new_finding = reading.finding is not findings[reading]
        if is_new_finding:
            open_finds.open_now(ctx, reading)
        settling.tell_player(ctx, reading, News.CORRECTED, new_finding=is_new_finding)


def _shown_by(reading: Reading) -> object:
    return reading.finding, reading.strand_has_gone, knowledge.learned(reading), reading.arcana


def _retell_finding(ctx: Context, reading: Reading, record: Record) -> None:
    reading.version = record.version_of(Fact.PRESENT)
    if not record.state.present:
        reading.finding = Finding.NOTHING
        reading.glimpses.clear()
        return
    settling.add_glimpses(reading, details_earned(ctx, reading))
    reading.finding = Finding.FOUND
    for glimpse in reading.glimpses:
        settling.fill_in(glimpse, record, reading.day)
