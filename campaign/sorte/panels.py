"""The private panel on which a strega sets up a reading."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import select

from campaign import drafts, limits
from campaign.models import Acquaintance, Character
from campaign.people import naming
from campaign.sorte import readings, searches, sights
from campaign.sorte.readings import Read
from campaign.sorte.searches import Search
from campaign.sorte.sights import Offer
from campaign.table import Table
from rules.errors import Refusal
from rules.strands import Absent, Familiarity, Suit


@dataclass(frozen=True)
class Choices:
    strega_id: int
    target_id: int
    other_id: int
    absent: Absent
    familiarity: Familiarity | None
    suit: Suit | None


@dataclass(frozen=True)
class Panel:
    draft_id: int
    strega: str
    target: str
    other: str
    people: tuple[str, ...]
    """Whom to offer as the other person: herself, then those she named most recently."""
    absent: Absent
    absentee: str | None
    familiarity: Familiarity | None
    suit: Suit | None
    offers: Mapping[Suit, Offer]
    """Empty while the TN is unknown, or while there is an `obstacle`."""
    obstacle: str | None


def start(
    table: Table,
    names: tuple[str | None, str, str | None],
    suit: Suit | None,
    absent: Absent,
    familiarity: Familiarity | None,
) -> Panel:
    """`names` are the strega's, the target's and the other's, as typed."""
    searches.check_in_sight(absent)
    strega = searches.acting_strega(table, names[0])
    sights.pool_of(strega, Suit.CUPS)  # No choice on the panel could make up for having no Wits.
    target = _name(table, strega, names[1])
    other = strega if names[2] is None else _name(table, strega, names[2])
    return _show(table, Choices(strega.id, target.id, other.id, absent, familiarity, suit), None)


def choose_other(table: Table, draft_id: int, typed: str) -> Panel:
    choices, strega = _load(table, draft_id)
    other = _name(table, strega, typed)
    familiarity = None if choices.absent is Absent.OTHER else choices.familiarity
    choices = replace(choices, other_id=other.id, familiarity=familiarity)
    if not table.caller.answers:
        return _show(table, choices, draft_id)
    # This panel takes the question's place. The old one, naming someone else, must not roll.
    drafts.use_up(table, draft_id)
    return _show(table, choices, None)


def choose_absent(table: Table, draft_id: int, absent: Absent) -> Panel:
    choices, _ = _load(table, draft_id)
    return _show(table, replace(choices, absent=absent, familiarity=None), draft_id)


def choose_familiarity(table: Table, draft_id: int, familiarity: Familiarity) -> Panel:
    choices, _ = _load(table, draft_id)
    return _show(table, replace(choices, familiarity=familiarity), draft_id)


def roll(table: Table, draft_id: int, suit: Suit) -> Read:
    choices, _ = _load(table, draft_id)
    drafts.use_up(table, draft_id)
    search = Search(*_people(table, choices), choices.absent)
    return readings.read(table, search, suit, choices.familiarity)


def _load(table: Table, draft_id: int) -> tuple[Choices, Character]:
    choices = drafts.load(table, draft_id, Choices)
    strega = table.fetch(Character, choices.strega_id)
    table.require_control(strega)
    if not strega.mastery:
        raise Refusal(f"{strega.name} is no longer a strega.")
    return choices, strega


def _people(table: Table, choices: Choices) -> tuple[Character, Character, Character]:
    strega = table.fetch(Character, choices.strega_id)
    return (
        strega,
        table.fetch(Character, choices.target_id),
        table.fetch(Character, choices.other_id),
    )


def _name(table: Table, strega: Character, typed: str) -> Character:
    person = naming.find_or_make(table, typed)
    if person is not strega:
        naming.introduce(table, strega, person)
    return person


def _show(table: Table, choices: Choices, draft_id: int | None) -> Panel:
    strega, target, other = _people(table, choices)
    absentee, familiarity, obstacle = None, None, None
    offers: dict[Suit, Offer] = {}
    try:
        search = Search(strega, target, other, choices.absent)
        if absentee := search.absentee:
            known = naming.introduce(table, strega, absentee)
            familiarity = choices.familiarity or known
        if familiarity or not absentee:
            offers = _offers(table, search, familiarity)
    except Refusal as refusal:
        obstacle = str(refusal)
    return Panel(
        drafts.save(table, choices, draft_id),
        strega.name,
        target.name,
        other.name,
        _recent_people(table, strega, target, other),
        choices.absent,
        absentee.name if absentee else None,
        familiarity,
        choices.suit,
        offers,
        obstacle,
    )


def _offers(table: Table, search: Search, familiarity: Familiarity | None) -> dict[Suit, Offer]:
    offers = {}
    for suit, past in searches.pasts(table, search).items():
        pool, target = searches.aim(search, suit, familiarity, past)
        offers[suit] = Offer(pool, target.tn, searches.may_try(table, past))
    return offers


def _recent_people(
    table: Table, strega: Character, target: Character, other: Character
) -> tuple[str, ...]:
    recent = table.db.scalars(
        select(Character.name)
        .join(Acquaintance, Acquaintance.person_id == Character.id)
        .where(Acquaintance.character_id == strega.id)
        .order_by(Acquaintance.named_at.desc())
        .limit(limits.SUGGESTIONS)
    )
    names = dict.fromkeys([strega.name, other.name, *recent, *naming.suggestions(table, "")])
    return tuple(name for name in names if name != target.name)[: limits.SUGGESTIONS]
