"""Random play, against a simple model of the journal and the discount."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from campaign.campaigns import calendar
from campaign.characters import editing, merging
from campaign.characters.editing import SheetChanges
from campaign.core.caller import Caller
from campaign.core.context import Context
from campaign.core.errors import Prompt
from campaign.core.users import Identity
from campaign.names import members
from campaign.sorte.answers import answering, asking, voiding
from campaign.sorte.journals import listing, webs
from campaign.sorte.models import Reading
from campaign.sorte.panels import starting
from campaign.sorte.panels.starting import ReadingOptions
from campaign.sorte.readings import knowledge
from campaign.sorte.strands import recording
from campaign.sorte.truth.state import StrandDetails
from rules.strands import Absent, Direction, Familiarity, Mastery, Suit
from storage.folder import DataFolder
from storage.pool import DatabasePool
from tests.support.dice import LoadedDice

GM = Identity(1, "Marta", "marta")
STREGHE = {"Gianina": Mastery.CLOTHO, "Lucia": Mastery.ATROPOS}
PEOPLE = ("Francesca", "Marco", "Vito")
# What a 5k3 needs to fall as, to miss TN 15, to meet only that, and to meet TN 20.
FACES = {14: (8, 5, 1, 1, 1), 15: (9, 5, 1, 1, 1), 20: (9, 9, 2, 1, 1)}
SUITS = (Suit.CUPS, Suit.RODS)
FLAVORS = ("hot", "cold", "old", None)  # None is no strand.


@dataclass(frozen=True)
class Bond:
    source: str
    flavor: str


@dataclass
class Try:
    id: int
    strega: str
    pair: tuple[str, str]
    suit: Suit
    day: int
    finding: str
    saw: Bond | None = None

    @property
    def strand(self):
        return frozenset(self.pair), self.suit


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner, self.dice = TemporaryDirectory(), asyncio.Runner(), LoadedDice()
        self.databases = DatabasePool(DataFolder(Path(self.folder.name)))
        self.today, self.tries = 0, []
        self.truth = {}
        """A `Bond` for a strand that is there, and None for one that is cut."""
        self.ids = {}
        for name, mastery in STREGHE.items():
            self.ids[name] = self.make(name, stats="wits 3, cups 2, rods 2", mastery=mastery)
        for name in PEOPLE:
            self.make(name)

    def teardown(self):
        self.runner.run(self.databases.close())
        self.runner.close()
        self.folder.cleanup()

    def do(self, action, *arguments, answered=None):
        now = datetime(2025, 1, 1, tzinfo=UTC)
        caller = Caller(user=GM, now=now, channel_id=1, manages_server=True, answers=answered or {})

        def work(db):
            ctx = Context(db, caller, self.dice)
            members.remember(ctx, GM)
            return action(ctx, *arguments)

        return self.runner.run(self.databases.write(1, work))

    def make(self, name, **changes):
        return self.do(editing.create, name, SheetChanges(npc=True, **changes)).sheet.id

    def waiting(self):
        return [one for one in self.tries if one.finding == "waiting"]

    def settle(self):
        for one in self.waiting():
            if one.strand in self.truth:
                one.saw = self.truth[one.strand]
                one.finding = "found" if one.saw else "nothing"

    def days_left(self, strega, strand):
        finds = [t.day for t in self.hers(strega, strand) if t.finding == "found"]
        left = [day + 365 - self.today for day in finds if day <= self.today <= day + 365]
        return max(left, default=None)

    def hers(self, strega, strand):
        return [t for t in self.tries if (t.strega, t.strand) == (strega, strand)]

    def told(self):
        return [one for one in self.tries if one.finding != "failed"]

    def probe(self, earlier):
        """A roll that fails changes no journal, and shows the TN."""
        self.read(earlier.strega, earlier.pair, earlier.suit, 14)

    @initialize(chance=st.randoms(use_true_random=True))
    def begin(self, chance):
        self.chance = chance
        for _ in range(3):
            self.set_or_cut()

    # One rule that picks evenly. With a rule for each move, a few short games would leave most out.
    @rule()
    def play(self):
        moves = [self.search, self.search, self.set_or_cut]
        if self.told():
            moves += [self.search_again, self.move_the_date, self.void, self.merge]
        if self.waiting():
            moves += [self.answer]
        move = self.pick(moves)
        note(move.__name__)
        move()

    def pick(self, things):
        return self.chance.choice(list(things))

    def any_pair(self):
        return tuple(self.chance.sample(PEOPLE, 2))

    def search(self):
        self.read(self.pick(STREGHE), self.any_pair(), self.pick(SUITS), self.pick([14, 20, 20]))

    def search_again(self):
        earlier = self.pick(self.told())
        self.read(earlier.strega, earlier.pair[::-1], earlier.suit, self.pick([15, 20]))

    def read(self, strega, pair, suit, total):
        tn = 20 if self.days_left(strega, (frozenset(pair), suit)) is None else 15
        self.dice.load(*FACES[total])
        options = ReadingOptions(*pair, suit, Absent.OTHER, Familiarity.DAILY, strega)
        view = self.do(starting.start, options).view
        finding = "waiting" if total >= tn else "failed"
        self.tries.append(Try(view.reading_id, strega, pair, suit, self.today, finding))
        self.settle()
        assert view.rolls[0].dice.plan.target.tn == tn
        assert view.finding == self.tries[-1].finding

    def move_the_date(self):
        earlier = self.pick(self.told())
        stops = self.pick([(365, 366), (-1, 0), (366, 365), (200,)])
        for day in (earlier.day + days_after for days_after in stops):
            self.do(calendar.advance, f"{day - self.today} days")
            self.today = day
            self.probe(earlier)

    def set_or_cut(self):
        pair, suit, flavor = self.any_pair(), self.pick(SUITS), self.pick(FLAVORS)
        self.do(recording.record, *pair, suit, flavor and StrandDetails(Direction.FORWARD, flavor))
        self.truth[frozenset(pair), suit] = flavor and Bond(pair[0], flavor)
        self.settle()

    def answer(self):
        asked, flavor = self.pick(self.waiting()), self.pick(FLAVORS)
        given = StrandDetails(Direction.BACKWARD, flavor) if flavor else answering.QuickAnswer.NONE
        self.do(answering.answer, asked.id, given)
        self.truth[asked.strand] = flavor and Bond(asked.pair[1], flavor)
        self.settle()

    def void(self):
        voided = self.pick(self.told())
        self.do(voiding.void, voided.id)
        self.tries.remove(voided)
        self.probe(voided)

    def merge(self):
        old, kept = self.any_pair()
        with pytest.raises(Prompt) as asked:
            self.do(merging.merge, old, kept)
        self.do(merging.merge, old, kept, answered={asked.value.topic: min(asked.value.options)})
        self.make(old)  # Someone new takes the name, and must inherit nothing.

        def renamed(name):
            return kept if name == old else name

        def moved(bond):
            return bond and Bond(renamed(bond.source), bond.flavor)

        self.truth = {
            (frozenset(map(renamed, people)), suit): moved(bond)
            for (people, suit), bond in self.truth.items()
            if old in people and kept not in people
        } | {strand: bond for strand, bond in self.truth.items() if old not in strand[0]}
        self.tries = [one for one in self.tries if set(one.pair) != {old, kept}]
        for one in self.tries:
            one.pair, one.saw = tuple(map(renamed, one.pair)), moved(one.saw)
        self.settle()
        for people, suit in self.truth:
            if kept in people:
                self.read("Lucia", tuple(sorted(people)), suit, 20)

    @invariant()
    def each_journal_is_what_she_saw(self):
        for strega in STREGHE:
            tried = {one.strand for one in self.told() if one.strega == strega}
            assert self.journal(strega) == {s: self.expected(strega, s) for s in tried}

    @invariant()
    def each_web_is_what_her_journal_has_found(self):
        def found(ctx, strega):
            return [
                (known.first.name, known.second.name, known.suit, known.described.direction)
                for known in knowledge.matching(ctx, Reading.strega_id == self.ids[strega])
                if known.finding == "found"
            ]

        for strega in STREGHE:
            if lines := self.do(found, strega):
                assert self.do(webs.show, self.ids[strega], None).strands == lines

    @invariant()
    def each_waiting_strand_is_one_question(self):
        assert self.do(asking.pending).total == len({one.strand for one in self.waiting()})

    def expected(self, strega, strand):
        told = [t for t in self.hers(strega, strand) if t.finding in ("found", "nothing")]
        seen = [t.saw for t in told if t.saw and STREGHE[strega] is Mastery.ATROPOS]
        finding = told[-1].finding if told else "waiting"
        left = self.days_left(strega, strand)
        until = None if left is None else self.do(Context.date, self.today + left)
        return finding, seen[-1] if seen else None, until

    def journal(self, strega):
        entries, page, pages = {}, 0, 1
        while page < pages:
            shown = self.do(listing.show, self.ids[strega], None, page)
            page, pages = page + 1, shown.entries.pages
            for entry in (*shown.entries.items, *shown.unfound):
                ends = {Direction.FORWARD: entry.first, Direction.BACKWARD: entry.second}
                known = entry.described
                saw = known.direction and Bond(ends[known.direction], known.flavor)
                strand = frozenset((entry.first, entry.second)), entry.suit
                entries[strand] = entry.finding, saw, entry.discount_until
        return entries


TestPlay = Play.TestCase
TestPlay.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=5,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
)
