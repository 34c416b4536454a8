"""Before the dice: who is looking, at whom, and against what TN."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select

from campaign.errors import Asking, Question
from campaign.models import Character, Reading
from campaign.people import characters, naming
from campaign.sorte import questions, sights
from campaign.table import Table
from campaign.values import Finding
from rules import strands
from rules.errors import Refusal
from rules.roll_and_keep import Pool, Target
from rules.strands import Absent, Familiarity, Retries, Suit

_EARLIER = select(Reading.suit, Reading.day, Reading.finding, Reading.revealed).where(
    questions.between(bindparam("first"), bindparam("second")),
    Reading.strega_id + 0 == bindparam("strega"),  # The sum keeps the planner on the pair's index.
    ~Reading.voided,
)


@dataclass(frozen=True)
class Search:
    """A strega and the two people at whom she is looking."""

    strega: Character
    target: Character
    other: Character
    absent: Absent

    def __post_init__(self) -> None:
        check_in_sight(self.absent)
        if self.target is self.other:
            raise Refusal("A strand joins two different people. Choose the other one.")
        if self.absentee is self.strega:
            raise Refusal(f"{self.strega.name} is never out of her own sight.")

    @property
    def absentee(self) -> Character | None:
        return {Absent.TARGET: self.target, Absent.OTHER: self.other}.get(self.absent)


@dataclass(frozen=True)
class Past:
    """What her own journal says of one strand. The truth plays no part in it."""

    found_days_ago: int | None
    tried_today: bool


def check_in_sight(absent: Absent) -> None:
    if absent is Absent.BOTH:
        raise Refusal("One of the two people may be out of her sight, never both.")


def acting_strega(table: Table, typed: str | None) -> Character:
    character = naming.acting_if_any(table, typed)
    if character and character.mastery:
        return character
    if character and typed is not None:
        raise Refusal(f"{character.name} is no strega. Give her a mastery with /character edit.")
    if hers := [c.name for c in naming.played_by(table, table.user_id) if c.mastery]:
        options = {name: name for name in hers}
        text = "Your active character is no strega. Who is reading?"
        return acting_strega(table, table.ask("strega", text, options))
    raise Question(
        "new strega",
        "Only a strega can read strands, and you don't have one yet. It takes one form.",
        {"": "Make my strega"},
        Asking.STREGA_FORM,
    )


def pasts(table: Table, search: Search) -> dict[Suit, Past]:
    ids = {"strega": search.strega.id, "first": search.target.id, "second": search.other.id}
    rows = table.db.execute(_EARLIER, ids).all()
    today = table.today
    return {
        suit: Past(
            strands.days_since_find(
                (r.day for r in rows if r.suit is suit and r.finding is Finding.FOUND), today
            ),
            any(r.suit is suit and r.day == today and not r.revealed for r in rows),
        )
        for suit in Suit
    }


def may_try(table: Table, past: Past) -> bool:
    return not past.tried_today or table.campaign.retries is Retries.FREE


def aim(
    search: Search, suit: Suit, familiarity: Familiarity | None, past: Past
) -> tuple[Pool, Target]:
    pool = sights.pool_of(search.strega, suit)
    reputation = search.absentee.stats.get("reputation") if search.absentee else None
    return pool, strands.finding_target(pool, familiarity, reputation, past.found_days_ago)


def set_familiarity(
    table: Table, character: str | None, person: str, level: Familiarity
) -> tuple[str, str]:
    strega = acting_strega(table, character)
    known = naming.find_or_make(table, person)
    if known is strega:
        raise Refusal(f"{strega.name} is never out of her own sight. Name someone else.")
    naming.introduce(table, strega, known, level)
    characters.log_edit(table, strega, f"familiarity with {known.name} → {level}")
    return strega.name, known.name


def familiarity_for(
    table: Table, search: Search, claimed: Familiarity | None
) -> Familiarity | None:
    """How well she knows the absent one, which is remembered, or asked if it is not known."""
    strega, absentee = search.strega, search.absentee
    for person in (search.target, search.other):
        if person not in (strega, absentee):
            naming.introduce(table, strega, person)
    if absentee is None:
        if claimed:
            table.note("Familiarity counts only for someone absent, and nobody was.")
        return None
    if level := naming.introduce(table, strega, absentee, claimed):
        return level
    options = {f.value: f"{f.title()}: {who}" for f, who in strands.WHO_THAT_IS.items()}
    text = f"How often does {strega.name} see {absentee.name}?"
    answer = table.ask(f"familiarity {absentee.key}", text, options, Asking.MENU)
    return naming.introduce(table, strega, absentee, Familiarity(answer))
