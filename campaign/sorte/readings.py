"""Rolling to find a strand, and all that can follow: details, Drama dice, Look, Share and Void."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select

from campaign.dice import drama, log
from campaign.models import Character, LedgerEntry, Reading, Roll
from campaign.people import naming
from campaign.sorte import questions, searches, sights, truth
from campaign.sorte.searches import Search
from campaign.sorte.sights import Sight
from campaign.sorte.truth import Truth
from campaign.table import Table
from campaign.values import Finding, Mention, Pace, Visibility
from rules import strands
from rules.errors import Refusal
from rules.roll_and_keep import Pool, Target
from rules.rolls import Plan
from rules.strands import Absent, Detail, Familiarity, Suit

_STALE_DATE = timedelta(weeks=1)


@dataclass(frozen=True)
class Notice:
    """All that the table hears of a search."""

    strega: str
    repeat: bool


@dataclass(frozen=True)
class Oversight:
    """What a GM sees of a reading, besides what she does."""

    truth: Truth
    familiarity: Familiarity | None
    today: str
    date_is_stale: bool


@dataclass(frozen=True)
class Read:
    sight: Sight
    notice: Notice | None
    ask: tuple[Mention, ...] | None
    """Whom to ping, when this roll has raised a new question."""
    gm_channel: int | None
    oversight: Oversight | None
    """An NPC's reading leaves no notice to look at, so the GM gets this at once."""


def read_named(
    table: Table,
    names: tuple[str | None, str, str],
    suit: Suit,
    absent: Absent,
    familiarity: Familiarity | None,
) -> Read:
    """`names` are the strega's, the target's and the other's, as typed."""
    searches.check_in_sight(absent)
    strega = searches.acting_strega(table, names[0])
    target, other = (naming.find_or_make(table, typed) for typed in names[1:])
    return read(table, Search(strega, target, other, absent), suit, familiarity)


def read(table: Table, search: Search, suit: Suit, familiarity: Familiarity | None) -> Read:
    strega = search.strega
    familiarity = searches.familiarity_for(table, search, familiarity)
    past = searches.pasts(table, search)[suit]
    if not searches.may_try(table, past):
        raise Refusal(
            "She has looked for that strand today, and this campaign allows one try a game day. "
            "A GM can void the try, or move the date on."
        )
    pool, target = searches.aim(search, suit, familiarity, past)
    reading = begin(table, search, suit, Finding.FAILED)
    reading.familiarity = familiarity
    roll = _roll(table, reading, None, pool, target)
    notice = Notice(strega.name, past.tried_today) if strega.player_id else None
    return _follow(table, reading, roll, notice)


def begin(table: Table, search: Search, suit: Suit, finding: Finding) -> Reading:
    reading = Reading(
        campaign_id=table.campaign.id,
        strega=search.strega,
        target=search.target,
        other=search.other,
        suit=suit,
        absent=search.absent,
        day=table.today,
        finding=finding,
        channel_id=_her_channel(table, search.strega),
        glimpses=[],
        rolls=[],
    )
    questions.open_now(table, reading)
    table.db.add(reading)
    return reading


def study(table: Table, reading_id: int, detail: Detail) -> Read:
    reading = _her_reading(table, reading_id)
    offer = sights.offers(table, reading).get(detail)
    if offer is None:
        raise Refusal("That find has closed. She must find the strand again with /readstrand.")
    if not offer.available:
        raise Refusal(f"She has had her try at its {detail}. Finding it again gives her another.")
    roll = _roll(table, reading, detail, offer.pool, strands.detail_target(offer.pool, detail))
    return _follow(table, reading, roll)


def spend_drama(table: Table, roll_id: int, spent: int) -> Read:
    roll = table.fetch(Roll, roll_id)
    reading = _her_reading(table, roll.reading_id or 0)
    if not questions.is_open(table, reading) or (roll.dice and roll.dice.succeeded):
        raise Refusal("That roll is settled, and a Drama die can no longer help it.")
    drama.spend(table, roll, spent)
    return _follow(table, reading, roll)


def look(table: Table, reading_id: int) -> tuple[Sight, Oversight | None]:
    reading = table.fetch(Reading, reading_id)
    if not table.controls(reading.strega):
        raise Refusal("You see nothing. Only she and the GM can look.")
    return sights.of(table, reading), _oversight(table, reading) if table.is_gm else None


def share(table: Table, reading_id: int) -> Sight:
    reading = _her_reading(table, reading_id)
    if reading.finding not in (Finding.FOUND, Finding.NOTHING):
        raise Refusal("She has seen nothing to share.")
    return sights.of(table, reading)


def void(table: Table, reading_id: int) -> Sight:
    """The log keeps a voided reading, but nothing derives from it any more."""
    reading = table.fetch(Reading, reading_id)
    table.require_gm()
    if reading.voided:
        raise Refusal("That reading is void already.")
    reading.voided = True
    spent_on_it = LedgerEntry.roll_id.in_([roll.id for roll in reading.rolls])
    table.db.execute(delete(LedgerEntry).where(spent_on_it))
    return sights.of(table, reading)


def _roll(
    table: Table, reading: Reading, detail: Detail | None, pool: Pool, target: Target
) -> Roll:
    strega, suit = reading.strega, reading.suit
    sources = (f"Wits {strega.stats['wits']}", f"{suit.title()} {strega.stats.get(suit, 0)}")
    rolled = Plan(pool, target=target, sources=sources).roll(table.rng)
    roll = log.new_roll(table, strega, Visibility.SECRET)
    roll.dice, roll.detail = rolled, detail
    reading.rolls.append(roll)
    return roll


def _follow(table: Table, reading: Reading, roll: Roll, notice: Notice | None = None) -> Read:
    """Give her whatever the roll has earned."""
    table.db.flush()
    ask = None
    if roll.dice and roll.dice.succeeded:
        if roll.detail:
            earned = strands.details_earned(roll.detail, table.campaign.details)
        else:
            earned = strands.SEEN_AT_ONCE[reading.strega.mastery or strands.Mastery.CLOTHO]
        if questions.earn(table, reading, earned):
            ask = table.whom_to_ask
    oversight = None if reading.strega.player_id else _oversight(table, reading)
    return Read(sights.of(table, reading), notice, ask, table.campaign.gm_channel, oversight)


def _oversight(table: Table, reading: Reading) -> Oversight:
    campaign = table.campaign
    stale = campaign.pace is Pace.MANUAL and table.now - campaign.day_set_at >= _STALE_DATE
    strand = truth.view(table, reading.target, reading.other, reading.suit)
    return Oversight(strand, reading.familiarity, table.date(table.today), stale)


def _her_channel(table: Table, strega: Character) -> int:
    """Where to ping her: here or, from the GMs' own channel, where she last read."""
    here = table.caller.thread_id or table.caller.channel_id
    if not table.backstage:
        return here
    hers = select(Reading.channel_id).where(
        Reading.strega_id == strega.id, Reading.channel_id != here
    )
    return table.db.scalar(hers.order_by(Reading.id.desc()).limit(1)) or here


def _her_reading(table: Table, reading_id: int) -> Reading:
    reading = table.fetch(Reading, reading_id)
    table.require_control(reading.strega)
    if reading.voided:
        raise Refusal("A GM has voided that reading.")
    return reading
