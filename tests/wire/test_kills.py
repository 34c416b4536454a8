"""`kill -9` under load: whatever was answered is there, and nothing is half made."""

import asyncio
import os
import re
import shutil
import signal
from collections import Counter, defaultdict
from itertools import count
from random import Random

import psutil
import pytest
from pydantic import TypeAdapter

from benchmarks import stored
from benchmarks.campaign_rows import DUELLISTS, PLAYER_IDS
from benchmarks.seeding import SMALL, seed
from benchmarks.wire.payloads import server_id
from rules.rolls import Rolled
from tests.wire import forking
from tests.wire.tables import Table

KILLS = int(os.environ.get("MOIRAI_KILLS", 3))
KILLS_PER_FOLDER = 10  # Every file is read after each kill, so the files must not grow for ever.
OLD_SERVERS = 2
SWEPT = 7
THUG = "brawn 2, finesse 2, attack 2"
ROLLED = TypeAdapter(Rolled)
HALF_A_READING = """
    SELECT id FROM readings WHERE id NOT IN (SELECT reading_id FROM rolls WHERE reading_id)
    OR finding = 'found' AND id NOT IN (SELECT reading_id FROM glimpses)
"""


class Evening:
    """One server's play, without a pause. It remembers all that was sent, answered or not."""

    def __init__(self, table, rng):
        self.table, self._rng = table, rng
        self.sent = defaultdict(dict)
        self._labels = (f"{number:04}" for number in count())

    async def _send(self, kind, label, sending):
        self.sent[kind][label] = exchange = await sending
        return await exchange.shows()

    async def roll(self):
        for label in self._labels:
            await self._send("roll", label, self.table.roll(label))

    async def read_and_sweep(self):
        ann, knows = self.table.ann, self.table.player.knows
        for label in self._labels:
            target, other, suit = self._rng.choice(knows.finds)
            reading = ann.run("readstrand", target=target, other=other, suit=suit)
            await self._send("reading", label, reading)
            target, *others = self._rng.sample(knows.names, SWEPT + 1)
            sweep = ann.run("readstrand", target=target, other=", ".join(others), suit="all")
            await self._send("sweep", label, sweep)

    async def call_checks(self):
        gm = self.table.gm
        for label in self._labels:
            earlier = len(gm.channel.posts)
            call = gm.run("check", attribute="prowess", difficulty=3, label=f"call {label}")
            await self._send("call", label, call)
            card = await gm.channel.shows(f"call {label}", skip=earlier)
            await self._send("cast", label, self.table.ann.press(card, "Cast"))
            await self._send("rest", label, gm.press(card, "Roll the rest"))

    async def change_and_undo(self):
        """Each change makes two people and a strand. Some are left, and the rest undone."""
        gm = self.table.gm
        for label in self._labels:
            first, second = (f"New {self._rng.randbytes(12).hex()} {label}" for _ in range(2))
            change = gm.run("strand set", first=first, second=second, suit="cups", flavor=label)
            done = await self._send("change", label, change)
            if self._rng.random() < 0.7:
                await self._send("undo", label, gm.press(done, "Undo"))

    async def attack(self):
        """Each is by someone new, since a kill may leave the last one's attack unanswered."""
        gm = self.table.gm
        defender = self.table.player.knows.names[DUELLISTS[0] - 1]
        for label in self._labels:
            name = f"Thug {label}"
            making = gm.run("character create", name=name, stats=THUG, npc=True)
            await self._send("thug", label, making)
            attack = gm.run("attack", target=defender, character=name, tn=0)
            hit = await self._send("attack", label, attack)
            await self._send("take", label, gm.press(hit, "Take it"))

    def answered(self, kind):
        return {label: one.messages[0] for label, one in self.sent[kind].items() if one.messages}

    def committed(self, file):
        """The labels of the events that the file says it has handled, which all answers must be."""
        handled = {event for (event,) in stored.rows(file, "SELECT id FROM handled")}
        done = defaultdict(set)
        for kind, sent in self.sent.items():
            done[kind] = {label for label, one in sent.items() if int(one.event["id"]) in handled}
            assert self.answered(kind).keys() <= done[kind], kind
        return done


@pytest.mark.parametrize("first", range(0, KILLS, KILLS_PER_FOLDER))
async def test_a_kill_loses_no_answered_change_and_leaves_none_half_made(
    discord, tmp_path_factory, first
):
    rng, kills = Random(first), min(KILLS - first, KILLS_PER_FOLDER)
    seeded = await seed(discord.data_dir, {server_id(n): SMALL for n in range(OLD_SERVERS)})
    old = [Evening(Table(discord, *server), rng) for server in seeded.items()]
    evenings = list(old)
    wreck = tmp_path_factory.mktemp("wreck") / "data"

    parent = await discord.start(module=forking.__name__)
    for kill in range(kills):
        playing = [
            asyncio.create_task(play())
            for one in old
            for play in (
                one.roll,
                one.read_and_sweep,
                one.call_checks,
                one.change_and_undo,
                one.attack,
            )
        ]
        # Counted in answers, so that a slow machine too is killed in the middle of play.
        goal = answers(evenings).total() + rng.randint(1, 70)
        while answers(evenings).total() < goal and not any(task.done() for task in playing):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        # A new server joins at the last moment, so that some kills find its file half made.
        evenings.append(Evening(Table(discord, server_id(OLD_SERVERS + kill)), rng))
        playing.append(asyncio.create_task(evenings[-1].roll()))
        await asyncio.sleep(rng.uniform(0, 0.2))
        await kill_bot(parent)
        assert all(task.cancel() for task in playing), f"Play had stopped: {playing}"
        assert " ERROR " not in parent.output

        # Look at a copy, so that it is the next bot that recovers the files themselves.
        shutil.copytree(discord.data_dir, wreck)
        check(wreck, evenings)
        shutil.rmtree(wreck)
        await restart_bot(parent, discord.gateway)

    for evening in evenings:
        await evening.table.settle()
    check(discord.data_dir, evenings)
    print(f"{kills} kills, with these answered: {dict(answers(evenings))}")


async def kill_bot(parent):
    ended = parent.output.count(forking.ENDED)
    [bot] = psutil.Process(parent.pid).children()
    bot.kill()
    await parent.until(lambda: parent.output.count(forking.ENDED) > ended)


async def restart_bot(parent, gateway):
    sessions = len(gateway.sessions)
    os.kill(parent.pid, signal.SIGUSR1)
    await gateway.until(lambda: len(gateway.sessions) > sessions)


def answers(evenings):
    return Counter(kind for one in evenings for kind in one.sent for _ in one.answered(kind))


def check(folder, evenings):
    for file in folder.rglob("*.sqlite3"):
        assert stored.rows(file, "PRAGMA integrity_check") == [("ok",)]
        assert stored.rows(file, "PRAGMA foreign_key_check") == []
        assert stored.rows(file, HALF_A_READING) == []
    for evening in evenings:
        file = folder / evening.table.file.name
        if not file.exists():
            assert not evening.answered("roll")
            continue
        done = evening.committed(file)
        check_rolls(file, done, evening.answered("roll"))
        check_readings(file, done)
        check_calls(file, done)
        check_changes(file, done)
        check_attacks(file, done)


def check_rolls(file, done, answered):
    rows = stored.rows(file, "SELECT label, dice FROM rolls WHERE label GLOB '[0-9]*'")
    assert sorted(label for label, _ in rows) == sorted(done["roll"])
    totals = {label: ROLLED.validate_json(dice).throws[0].total for label, dice in rows}
    for label, message in answered.items():
        assert totals[label] == int(re.search(r"= (\d+)", message.text)[1])


def check_readings(file, done):
    """Seeded readings were made in no channel."""
    query = "SELECT sweep_id, count(*) FROM readings WHERE channel_id GROUP BY sweep_id"
    sizes = dict(stored.rows(file, query))
    assert sizes.pop(None, 0) == len(done["reading"])
    assert list(sizes.values()) == [4 * SWEPT] * len(done["sweep"])
    empty = "SELECT id FROM sweeps EXCEPT SELECT sweep_id FROM readings"
    assert stored.rows(file, empty) == []


def check_calls(file, done):
    query = """
        SELECT substr(label, 6), count(check_id), count(roll_id),
            (SELECT count(*) FROM rolls WHERE label = called_checks.label)
        FROM called_checks LEFT JOIN calls ON check_id = id WHERE label <> '' GROUP BY id
    """
    party = len(PLAYER_IDS)
    cast = {one: party if one in done["rest"] else int(one in done["cast"]) for one in done["call"]}
    assert sorted(stored.rows(file, query)) == sorted((one, party, n, n) for one, n in cast.items())


def check_changes(file, done):
    def labels(query):
        return sorted(label for (label,) in stored.rows(file, query))

    standing = sorted(done["change"] - done["undo"])
    people = "SELECT substr(name, -4) FROM characters WHERE name LIKE 'New %'"
    assert labels(people) == sorted(standing * 2)
    assert labels("SELECT flavor FROM strands WHERE flavor GLOB '[0-9]*'") == standing
    logged = "SELECT substr(subjects, -6, 4) FROM changes WHERE subjects LIKE '%\"New %'"
    assert labels(f"{logged} AND undone_at IS NULL") == standing
    assert labels(f"{logged} AND undone_at IS NOT NULL") == sorted(done["undo"])


def check_attacks(file, done):
    """Seeded attacks are the heroes', and have no labelled rolls."""
    query = """
        SELECT substr(name, -4), stage, damage_id IS NOT NULL, check_id IS NOT NULL
        FROM attacks JOIN characters ON characters.id = attacker_id WHERE name LIKE 'Thug %'
    """
    landed = [(label, "landed", 1, 1) for label in done["take"]]
    waiting = [(label, "hit", 0, 0) for label in done["attack"] - done["take"]]
    assert sorted(stored.rows(file, query)) == sorted(landed + waiting)
    rolls = Counter(label for (label,) in stored.rows(file, "SELECT label FROM rolls"))
    assert rolls["Attack"] == len(done["attack"])
    assert rolls["Damage"] == rolls["Wound Check"] == len(done["take"])
