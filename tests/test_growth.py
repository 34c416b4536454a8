"""A page costs what it shows. These count SQLite's work, since time belongs to the benchmark."""

from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

import pytest
from sqlalchemy import event, func, select

from benchmarks.campaign_rows import DUELLISTS, GM_ID, PLAYER_ID, RARE_ROLE, Size
from benchmarks.seeding import write
from campaign.attacks import answering, striking
from campaign.attacks.striking import TypedAttack
from campaign.characters import pages, party, roster
from campaign.core import paging
from campaign.core.caller import Caller
from campaign.core.context import Context
from campaign.core.models import Character, Edit, Roll
from campaign.core.users import Identity
from campaign.core.visibility import Visibility
from campaign.dice import rolls
from campaign.fights import management, wound_checks, wounds
from campaign.history import listing as history
from campaign.history.logs import Log, Only
from campaign.inbox import listing as inbox
from campaign.names import abouts
from campaign.points import accounts
from campaign.recap import telling
from campaign.sorte.answers import asking
from campaign.sorte.journals import listing as journals
from campaign.sorte.journals import webs
from campaign.sorte.models import Reading, Share
from campaign.sorte.panels import starting
from campaign.sorte.panels.starting import ReadingOptions
from campaign.sorte.strands import listing as strands
from campaign.sorte.strands import of_person
from campaign.undo import undoing
from cogs.dispatch.text import tally
from rules.rolls import RollRequest
from rules.strands import Absent
from storage import schema
from storage.connection import Session, adopt

SIZE = Size(characters=200, strands=1_500, rolls=8_000)
TIMES = 4


@dataclass
class Cost:
    statements: int = 0
    steps: int = 0
    objects: int = 0


class Seeded:
    def __init__(self, size):
        self.size, self._raw = size, schema.open_blank()
        self._sql = adopt(self._raw)
        with self._sql.begin(), Session(self._sql) as db:
            self.knows = write(size, db)

    def close(self):
        self._sql.close()

    def do(self, user, action, *arguments):
        """Rolls back afterwards, and leaves what it took in `cost`."""
        cost = self.cost = Cost()

        def count(what, amount):
            vars(cost)[what] += amount

        caller = Caller(user=Identity(user, "user", "user"), now=datetime.now(UTC), channel_id=1)
        with Session(self._sql) as db:
            for way in ("loaded_as_persistent", "detached_to_persistent"):
                event.listen(db, way, lambda *_: count("objects", 1))
            self._raw.execute("BEGIN")
            self._raw.set_trace_callback(lambda _: count("statements", 1))
            self._raw.set_progress_handler(lambda: count("steps", 10), 10)
            done = action(Context(db, caller, Random(0)), *arguments)
        self._raw.rollback()
        return done


@pytest.fixture(scope="module")
def small():
    with closing(Seeded(SIZE)) as seeded:
        yield seeded


@pytest.fixture(scope="module")
def large():
    with closing(Seeded(SIZE.times(TIMES))) as seeded:
        yield seeded


def middle_of_history(ctx, only=None):
    logs = {Log.ROLLS: Roll, Log.EDITS: Edit}
    position = {log: ctx.db.scalar(select(func.max(model.id))) // 2 for log, model in logs.items()}
    assert history.show(ctx, None, only, position, -1).next_position


def strands_on_a_page(ctx):
    """Of someone of whom another strega has shared a find."""
    theirs = select(Reading.target_id).join(Share).where(Reading.strega_id != 1)
    person_id = ctx.db.scalar(theirs.where(Reading.target_id > 10).limit(1))
    shown = of_person.show(ctx, ctx.db.get(Character, person_id))
    assert shown.total


def first_reading(ctx):
    return ctx.db.scalar(select(func.min(Reading.id)).where(Reading.strega_id == 1))


def an_attack_in_a_fight(ctx):
    duellists = [ctx.db.get(Character, person_id).name for person_id in DUELLISTS]
    attacker = management.start(ctx, ", ".join(duellists)).up.name
    [defender] = set(duellists) - {attacker}
    hit = striking.attack(ctx, TypedAttack(target=defender, character=attacker, tn=0)).attack
    assert answering.take(ctx, hit.id, None).table.landing.check


def a_wound_check(ctx):
    wounds.wound(ctx, ctx.db.get(Character, DUELLISTS[0]).name, 9, False)
    wound_checks.check(ctx, DUELLISTS[0])


# The first number is how many steps each new roll may add, with the play that goes with it. What
# is left is counting in an index. Reading even one table of the log would add five or more.
@pytest.mark.parametrize(
    ("steps", "user", "action", "arguments"),
    [
        (0.2, PLAYER_ID, history.show, [None]),
        (0.2, PLAYER_ID, history.show, [1]),
        (0.5, GM_ID, history.show, [None]),
        (0.2, GM_ID, middle_of_history, []),
        (0.2, PLAYER_ID, middle_of_history, [Only.READINGS]),
        (0.2, PLAYER_ID, telling.show, []),
        (0.2, GM_ID, telling.show, []),
        (0.2, PLAYER_ID, telling.show, [2]),
        (0.2, PLAYER_ID, journals.show, [None, None]),
        (0.3, PLAYER_ID, journals.show, [None, 20]),
        (0.2, PLAYER_ID, inbox.show, []),
        (0.5, GM_ID, inbox.show, []),
        (0.2, GM_ID, asking.pending, []),
        (0.7, GM_ID, strands.list_strands, [None]),
        (0.1, GM_ID, strands_on_a_page, []),
        (0.1, PLAYER_ID, strands_on_a_page, []),
        (0.5, PLAYER_ID, accounts.show, [None]),
        (0.7, PLAYER_ID, roster.show, []),
        (0.5, PLAYER_ID, party.show, [None]),
        (0.1, PLAYER_ID, pages.show, [7]),
        (0.1, PLAYER_ID, pages.show, [2]),
        (0.3, GM_ID, pages.show, [1]),
        (0.01, PLAYER_ID, abouts.described_as, [RARE_ROLE, 25]),
        (0.01, GM_ID, abouts.described_as, ["house", 25]),
        (1.2, GM_ID, undoing.preview, []),
        (0.1, PLAYER_ID, lambda ctx: starting.after(ctx, first_reading(ctx)), []),
        (0.2, GM_ID, management.start, ["party"]),
        (0.2, GM_ID, an_attack_in_a_fight, []),
        (0.2, GM_ID, a_wound_check, []),
        (0.01, PLAYER_ID, rolls.roll, [RollRequest("wits+cups"), None, None, Visibility.PUBLIC]),
    ],
    ids=lambda one: f"{one.__module__}.{one.__name__}" if callable(one) else None,
)
def test_a_larger_campaign_costs_little_more(small, large, steps, user, action, arguments):
    for seeded in (small, large):
        seeded.do(user, action, *arguments)
    assert (
        large.cost.statements <= small.cost.statements + 8
    )  # The two pages hold different things.
    assert large.cost.objects <= small.cost.objects + 40
    assert large.cost.steps <= small.cost.steps + steps * (large.size.rolls - small.size.rolls)


@pytest.mark.parametrize("user", [PLAYER_ID, GM_ID])
def test_a_web_loads_plain_rows(large, user):
    assert len(large.do(user, webs.show, None, None).strands) > 500
    assert large.cost.statements < 10 > large.cost.objects


def test_a_reading_takes_few_statements(large):
    target, other, suit = large.knows.finds[-1]
    result = large.do(PLAYER_ID, starting.start, ReadingOptions(target, other, suit, Absent.OTHER))
    assert result.view.finding == "found"
    assert large.cost.statements <= 18
    assert large.cost.steps < 2_000


def journal_page(seeded, number):
    return seeded.do(PLAYER_ID, journals.show, None, None, number).entries


def test_a_long_log_is_counted_only_so_far_and_its_pages_are_the_same(small, monkeypatch):
    assert tally(journal_page(small, 1), "entry", "entries") == "more than 500 entries · page 2"
    numbers = (0, 1, 49, 50, 60, 125, 10**6)
    counted_so_far = [journal_page(small, number) for number in numbers]
    monkeypatch.setattr(paging, "MOST_COUNTED", 10**9)
    for number, page in zip(numbers, counted_so_far, strict=True):
        whole = journal_page(small, number)
        assert (page.items, page.number) == (whole.items, whole.number)
        assert (page.number + 1 < page.pages) == (whole.number + 1 < whole.pages)
        assert page.more_than < whole.total if page.more_than else page.total == whole.total


def test_the_pages_of_strands_run_on_from_those_that_are_there_to_those_cut(small):
    def sizes(number):
        listed = small.do(GM_ID, strands.list_strands, None, number)
        assert listed.strands.total == present
        return len(listed.strands.items), len(listed.not_there)

    present = len(small.do(GM_ID, webs.show, None, None).strands)
    number, rest = divmod(present, strands.PAGE)
    assert rest
    assert sizes(number - 1) == (strands.PAGE, 0)
    assert sizes(number) == (rest, 16)
    assert sizes(number + 1) == (0, 16)
    assert sizes(10**6) == (0, (SIZE.strands - present - 1) % 16 + 1)
