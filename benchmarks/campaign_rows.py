"""The rows that long play would leave in a campaign of a given size."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import product
from random import Random
from typing import Any

from benchmarks.session_rows import add_sessions
from benchmarks.wire.payloads import OWNER_ID
from campaign.alterances.designs import columns_of
from campaign.alterances.models import Alterance
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.core import changes, limits, words
from campaign.core.change_kinds import CHANGED
from campaign.core.lots import StoredLots
from campaign.core.models import GM, Campaign, Change, Character, Edit, Member, Roll
from campaign.core.visibility import CHOOSABLE, Visibility
from campaign.fights.models import Attack
from campaign.names.models import Acquaintance, ActiveCharacter
from campaign.points.models import LedgerEntry
from campaign.scenes.models import LoggedScene, Stay
from campaign.sorte.findings import Finding
from campaign.sorte.models import Glimpse, Reading, Share, Strand, Sweep
from rules import strands
from rules.alterances import AlteranceType, Design, Effect, EffectKind, Onset
from rules.attacks import Blow, Stage, Strike
from rules.calendar import YEAR
from rules.lots import EVERY_CAST, FOURS_GAP, Ties
from rules.points import Points
from rules.roll_and_keep import Pool, Target, Trait
from rules.rolls import Plan, Rolled
from rules.strands import Absent, Direction, Familiarity, Importance, Mastery, Suit
from rules.weapons import FISTS
from rules.words import fold
from storage.changelog import RowChange
from storage.columns import Base

GM_ID = OWNER_ID
PLAYER_IDS = range(2001, 2006)
"""Each plays one character, in order. The first two are stregas."""
PLAYER_ID = PLAYER_IDS[0]
DUELLISTS = (4, 5)
"""The characters who can fight, by id. No wounds knock them out."""
ALTERANCE = "Iron Sinews"
RARE_ROLE = "confessor"
"""Only one person's about line has this word."""

_STREGAS = 2
_TODAY = 400
_SHARE_OF_READINGS = 0.3
_SHEET = {"wits": 4, "panache": 3, "prowess": 4, "survival": 3} | {suit.value: 4 for suit in Suit}
_DUELLING = {"brawn": 3, "finesse": 3, "resolve": 9_999, "attack": 3}
_PUNCH = Strike(tn=20, raises=0, effect=Blow(FISTS, Pool(3, 1), brawn=3))
_PEOPLE_SWEPT = 7
_READINGS_IN_A_SWEEP = _PEOPLE_SWEPT * len(Suit)
_SUITS = list(Suit)
_SYLLABLES = ("ba", "ce", "do", "fi", "gia", "lu", "ma", "ni", "pe", "ro", "sa", "ti", "vi", "zo")
# No name starts like any of these words.
_ROLES = ("courtier", "duellist", "merchant", "notary", "smuggler", "steward", "widow")
_HOUSES = ("Bernoulli", "Caligari", "Falisci", "Mondavi", "Vestini")
_ROLLS_IN_A_SCENE = 100
_NPCS_IN_A_SCENE = 5

StrandKey = tuple[int, int, Suit]  # Two people, by id, and a suit.
Find = tuple[str, str, Suit]  # The same, by name.


@dataclass(frozen=True)
class Size:
    characters: int
    strands: int
    rolls: int
    full_sheets: bool = False
    """Whether each player's sheet has as many stats as a sheet can."""

    @property
    def readings(self) -> int:
        return round(self.rolls * _SHARE_OF_READINGS)

    def times(self, factor: int) -> "Size":
        return replace(
            self,
            characters=self.characters * factor,
            strands=self.strands * factor,
            rolls=self.rolls * factor,
        )


class Story:
    """The rows of one campaign. All of it grows with the size, even what waits for the GM."""

    def __init__(self, size: Size) -> None:
        self.rows: defaultdict[type[Base], list[dict[str, Any]]] = defaultdict(list)
        self.finds: list[Find] = []
        self._size = size
        self._rng = Random(0)
        self._now = datetime.now(UTC)
        self._names = dict(enumerate(_names(self._rng, size.characters), 1))
        self._met: dict[tuple[int, int], datetime] = {}
        self._add_people()
        self._strands = self._add_strands(size.strands)
        self._play()
        for (strega, person), at in sorted(self._met.items()):
            known = {"familiarity": Familiarity.WEEKLY, "named_at": at}
            self._add(Acquaintance, character_id=strega, person_id=person, **known)
        self._log_changes()
        self._log_scenes()
        add_sessions(self.rows, Random(0))

    @property
    def known_names(self) -> list[str]:
        """Those whom the first player can name."""
        cast = self.rows[Character]
        return [
            person["name"]
            for person in cast
            if not person["unlisted"] or (1, person["id"]) in self._met
        ]

    @property
    def listed_npcs(self) -> list[dict[str, Any]]:
        return [npc for npc in self.rows[Character] if not (npc["unlisted"] or npc["player_id"])]

    @property
    def _at(self) -> datetime:
        return self._now - timedelta(minutes=self._size.rolls - len(self.rows[Roll]))

    @property
    def _day(self) -> int:
        return len(self.rows[Roll]) * _TODAY // self._size.rolls

    def _add(self, model: type[Base], **values: Any) -> int:
        """Returns the row's number, which is its id unless it is given another."""
        self.rows[model].append(values)
        return len(self.rows[model])

    def _add_people(self) -> None:
        self._add(Campaign, id=1, day=_TODAY, day_set_at=self._now)
        self._add(GM, discord_id=GM_ID, is_role=False)
        for user_id in (GM_ID, *PLAYER_IDS):
            self._add(Member, id=user_id, name=f"user{user_id}", handle=f"user{user_id}")
        players = dict(enumerate(PLAYER_IDS, 1))
        sheet = _full_sheet() if self._size.full_sheets else _SHEET
        for person, name in self._names.items():
            about = _about(person)
            self._add(
                Character,
                id=person,
                name=name,
                key=fold(name),
                about=about,
                about_key=words.about_key(about),
                player_id=players.get(person),
                unlisted=person not in players and person % 2 == 0,
                mastery=Mastery.LACHESIS if person <= _STREGAS else None,
                stats=sheet if person in players else {},
            )
        if not self._size.full_sheets:
            for person in DUELLISTS:
                self.rows[Character][person - 1]["stats"] = sheet | _DUELLING
        for person, user_id in players.items():
            self._add(ActiveCharacter, member_id=user_id, character_id=person)
            self._alter(person, ALTERANCE, "to feats of strength")
            self._alter(person, "Owl Eyes", "to seeing in the dark")

    def _alter(self, person: int, name: str, bonus: str) -> None:
        design = Design(name, AlteranceType.GIFT, (Effect(EffectKind.BONUS, bonus),))
        self._add(
            Alterance,
            character_id=person,
            **columns_of(design),
            onset=next(iter(Onset)),
            pronounced=True,
            announced=True,
        )

    def _add_strands(self, count: int) -> dict[StrandKey, bool]:
        """Whether each recorded strand is there. A tenth have been cut."""
        rng = self._rng
        people = range(1, len(self._names) + 1)
        recorded: dict[StrandKey, bool] = {}
        while len(recorded) < count:
            first, second = sorted(rng.sample(people, 2))
            recorded[first, second, rng.choice(_SUITS)] = rng.random() < 0.9
        for (first, second, suit), present in sorted(recorded.items()):
            details = {
                "direction": rng.choice(list(Direction)),
                "flavor": rng.choice(strands.FLAVORS[suit]),
                "born_day": -rng.randrange(20 * YEAR),
                "importance_first": Importance.MODERATE,
                "importance_second": Importance.LESS,
            }
            ends = {"first_id": first, "second_id": second, "suit": suit, "present": present}
            self._add(Strand, **ends, **(details if present else {}))
        return recorded

    def _play(self) -> None:
        """Half of the readings are in sweeps, and a tenth of the rolls answer a called Check."""
        size = self._size
        rng = self._rng
        recorded = list(self._strands)
        sweeps = size.readings // 2 // _READINGS_IN_A_SWEEP
        single_readings = size.readings - sweeps * _READINGS_IN_A_SWEEP
        called_checks = size.rolls // 10 // len(PLAYER_IDS)
        other_rolls = size.rolls - size.readings - called_checks * len(PLAYER_IDS)

        def read_one_strand() -> None:
            self._read(rng.randint(1, _STREGAS), rng.choice(recorded))

        events: list[Callable[[], None]] = []
        events += [self._sweep] * sweeps
        events += [read_one_strand] * single_readings
        events += [self._call] * called_checks
        events += [self._roll] * other_rolls
        events += [self._points] * (size.rolls // 30)
        events += [self._edit] * (size.rolls // 50)
        rng.shuffle(events)
        for event in events:
            event()
        self._points()  # So that even the smallest campaign has an award to undo.

    def _sweep(self) -> None:
        strega = self._rng.randint(1, _STREGAS)
        sweep_id = self._add(Sweep)
        target, *others = self._rng.sample(range(1, len(self._names) + 1), _PEOPLE_SWEPT + 1)
        for other, suit in product(others, Suit):
            self._read(strega, (target, other, suit), sweep_id, waits=sweep_id % 50 == 0)

    def _read(
        self, strega: int, strand: StrandKey, sweep_id: int | None = None, waits: bool = False
    ) -> None:
        """A quarter fail. One in fifty waits for the GM, to be found or for a detail.

        One find in five is shared.
        """
        target, other, suit = strand
        day = self._day
        dice = self._rng.choice(_searches())
        is_there = self._strands.get((min(target, other), max(target, other), suit))
        finding = Finding.FOUND if is_there else Finding.NOTHING
        if waits and is_there is None:
            finding = Finding.WAITING
        reading_id = self._add(
            Reading,
            strega_id=strega,
            target_id=target,
            other_id=other,
            suit=suit,
            absent=Absent.NOBODY,
            day=day,
            finding=finding if dice.succeeded else Finding.FAILED,
            opened_at=self._at,
            opened_day=day,
            opened_move=0,
            sweep_id=sweep_id,
        )
        self._log(strega, Visibility.SECRET, dice=dice, reading_id=reading_id)
        self._met |= {(strega, person): self._at for person in (target, other) if person != strega}
        if dice.succeeded and finding is Finding.FOUND:
            seen = None if reading_id % 50 == 0 else "mutual"
            self._add(Glimpse, reading_id=reading_id, detail="direction", value=seen)
            if reading_id % 5 == 1:
                told = {"details": (strands.Detail.DIRECTION,), "names_unlisted": False}
                self._add(Share, reading_id=reading_id, day=day, at=self._at, **told)
            if strega == 1 and strega not in (target, other) and _TODAY - day <= YEAR:
                self.finds.append((self._names[target], self._names[other], suit))

    def _roll(self) -> None:
        """One Check in twenty has no Difficulty, and the GM has dismissed most of those."""
        rng = self._rng
        person = rng.randint(1, len(PLAYER_IDS))
        if rng.random() < 0.5:
            roll_id = self._log(person, Visibility.PUBLIC, dice=rng.choice(_pools()))
            if person in DUELLISTS:
                self._attack(person, roll_id)
            return
        lots = rng.choice(_checks())
        if rng.random() < 0.05:
            lots = replace(lots, difficulty=None, dismissed=rng.random() < 0.9)
        [visibility] = rng.choices(CHOOSABLE, weights=(18, 1, 1))
        self._log(person, visibility, lots=lots)

    def _attack(self, attacker: int, roll_id: int) -> None:
        [defender] = set(DUELLISTS) - {attacker}
        sides = {"attacker_id": attacker, "defender_id": defender}
        self._add(Attack, at=self._at, **sides, strike=_PUNCH, stage=Stage.MISSED, roll_id=roll_id)

    def _call(self) -> None:
        shown = dict.fromkeys(("show_difficulty", "attack", "opposed"), False)
        called = {"attribute": "prowess", "difficulty": 3, "label": ""}
        check_id = self._add(CalledCheck, **called, **shown, visibility=Visibility.PUBLIC)
        for person in range(1, len(PLAYER_IDS) + 1):
            roll_id = self._log(
                person, Visibility.PUBLIC, lots=self._rng.choice(_checks(called=True))
            )
            self._add(
                CalledCharacter, check_id=check_id, character_id=person, shifts=(), roll_id=roll_id
            )

    def _points(self) -> None:
        """Each player has her Drama dice refilled, and earns a Story Point."""
        for person in range(1, len(PLAYER_IDS) + 1):
            for kind, amount in ((Points.DRAMA, 3), (Points.STORY, 1)):
                entry = {"kind": kind, "amount": amount, "resets": kind is Points.DRAMA}
                entry["announced"] = kind is Points.STORY
                self._add(LedgerEntry, character_id=person, at=self._at, **entry)

    def _edit(self) -> None:
        person = self._rng.randint(1, len(self._names))
        parts = (CHANGED.of(what="wits", before=3, after=4),)
        self._add(Edit, character_id=person, member_id=GM_ID, at=self._at, parts=parts)

    def _log_scenes(self) -> None:
        """Each has the whole party in it, and a few listed NPCs."""
        rng = Random(0)
        heroes = range(1, len(PLAYER_IDS) + 1)
        npcs = [npc["id"] for npc in self.listed_npcs]
        for roll in self.rows[Roll][::_ROLLS_IN_A_SCENE]:
            when = {"day": _TODAY, "at": roll["at"]}
            scene_id = self._add(LoggedScene, name="A ball", **when)
            for person in (*heroes, *rng.sample(npcs, min(_NPCS_IN_A_SCENE, len(npcs)))):
                stay = {"logged_scene_id": scene_id, "character_id": person, "came": 1}
                self._add(Stay, **stay, hidden=False, **when)

    def _log_changes(self) -> None:
        """The latest awards can be undone. Of the older ones, the log has those that were."""
        ledger = enumerate(self.rows[LedgerEntry], 1)
        awards = [(number, entry) for number, entry in ledger if not entry["resets"]]
        for index, (number, entry) in enumerate(awards):
            age = len(awards) - index
            is_kept = age <= changes.MOST_KEPT
            if is_kept or age % 20 == 0:
                at = f"{entry['at']:%Y-%m-%d %H:%M:%S.%f}"
                row = entry | {"id": number, "at": at, "reason": "", "roll_id": None}
                self._add(
                    Change,
                    member_id=GM_ID,
                    by_gm=True,
                    at=entry["at"],
                    kind="award",
                    subjects=(self._names[entry["character_id"]], Points.STORY.worded(1)),
                    only_gm_undoes=False,
                    told=(),
                    last_roll_id=self._size.rolls,
                    last_reading_id=self._size.readings,
                    undone_by_id=None if is_kept else GM_ID,
                    undone_at=None if is_kept else entry["at"],
                    rows=[RowChange("ledger", None, row)] if is_kept else [],
                )

    def _log(self, person: int, visibility: Visibility, **result: Any) -> int:
        return self._add(
            Roll,
            character_id=person,
            member_id=PLAYER_IDS[person - 1],
            at=self._at,
            visibility=visibility,
            **result,
        )


@cache
def _searches() -> list[Rolled]:
    rng = Random(0)
    return [Plan(Pool(8, 4), target=Target.of(29)).roll(rng) for _ in range(100)]


@cache
def _pools() -> list[Rolled]:
    rng = Random(0)
    return [Plan(Pool(5, 3)).roll(rng) for _ in range(100)]


@cache
def _checks(*, called: bool = False) -> list[StoredLots]:
    return [
        StoredLots(
            cast,
            attribute="prowess",
            training=4,
            difficulty=3,
            attack=False,
            ties=Ties.SUCCEED,
            fours_gap=FOURS_GAP,
            resolved=called,
            called=called,
        )
        for cast in EVERY_CAST
    ]


@cache
def knacks() -> list[str]:
    """Those that fill a sheet, beside its Traits and the usual stats."""
    room = limits.STATS.most - len(_SHEET.keys() | set(Trait))
    return [name.lower() for name in _names(Random(1), room)]


def _about(person: int) -> str:
    is_first_listed_npc = person == len(PLAYER_IDS) + 2
    role = RARE_ROLE if is_first_listed_npc else _ROLES[person % len(_ROLES)]
    return f"a {role} of House {_HOUSES[person % len(_HOUSES)]}"


def _full_sheet() -> dict[str, int]:
    return {trait.value: 3 for trait in Trait} | _SHEET | dict.fromkeys(knacks(), 2)


def _names(rng: Random, count: int) -> list[str]:
    names = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)]
    picks = (divmod(pick, len(names)) for pick in rng.sample(range(len(names) ** 2), count))
    return [f"{names[given]} {names[family]}" for given, family in picks]
