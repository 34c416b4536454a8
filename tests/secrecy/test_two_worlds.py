"""The same commands in two worlds with different secrets look the same from outside.

The worlds differ in their dice, their strands, their unlisted names, their exposure, their quiet
Alterances, sheets, secrets and GM's answers. What the players can only do in one of them,
such as rolling for a detail, they do there too.
"""

import json
import re
from random import Random

import pytest

from cogs.dispatch.messages import Button, Post, Reply
from cogs.sorte.readings import replies
from tests.support.game import Shown
from tests.support.nudges import close_dms, everyone_leaves
from tests.support.prepared import new_game, start_from

STEPS = 30
PEOPLE = ["Francesca", "Marco", "Tomas", "Gianina"]
STRANGERS = ["Ottavio", "Ubaldo", "Livia"]
SUITS = ["cups", "coins", "swords", "rods"]
FORM_ANSWERS = {
    "direction": "mutual",
    "flavor": "romantic",
    "age": "3",
    "importance_first": "less",
    "importance_second": "less",
    "importance": "less",
    "arcana": "Rash",
}
ROW_ID = "0123456789_"  # It comes first in the fields of a form about several strands.
HER_NEXT_STEPS = ("Go on", "Flavor", "Age", "Importance", "Direction", "Drama")
GMS_NEXT_STEPS = (
    *("Answer", "It is", "No such", "Describe", "None of", "Correct", "Void", "Undo"),
    *("Very important", "Name it", "No Arcana"),
)


class World:
    """`script` makes the same choices in both worlds, and `fate` makes different ones."""

    def __init__(self, game, script_seed, fate_seed):
        self.game, self.script, self.fate = game, Random(script_seed), Random(fate_seed)
        self.notices = []
        game.dice.randint = self.fate.randint

    async def play(self):
        await self.plant_secrets()
        steps = [self.read] * 3 + [self.gm_answers] * 2 + [self.time_passes, self.ben_pries]
        steps += [self.npc_casts, self.read_arcana, self.hunt]
        for _ in range(STEPS):
            await self.script.choice(steps)()
        await self.ben_attacks()
        await (await self.game.ann("recap")).press("Share")
        await (await (await self.game.gm("recap")).press("End session")).fill(xp="1")

    async def plant_secrets(self):
        gm, fate = self.game.gm, self.fate
        await self.game.ann(
            "character edit", stats="wits 4, cups 3, coins 3, swords 3, rods 3, arcana 2"
        )
        for name in fate.sample(STRANGERS, 2):
            await gm("character create", name=name, unlisted=True)
        for _ in range(fate.randint(2, 8)):
            first, second = fate.sample(PEOPLE, 2)
            command = fate.choice(["strand set", "strand cut"])
            await gm(command, first=first, second=second, suit=fate.choice(SUITS))
        for person in fate.sample(["Francesca", "Marco", "Gianina"], 2):
            await gm("character edit", character=person, arcana=fate.choice(["none", "Proud"]))
        await gm("expose", who=fate.choice(["Tomas", "Gianina"]), amount=fate.randint(1, 20))
        await gm(
            "alter", target=fate.choice(["Gianina", "Marco"]), name="Hound's Nose", announce=False
        )
        await gm("points award", target="party")  # So that there is a recap to share.
        await gm("points award", target="Marco", amount=fate.randint(1, 5))
        await gm("character edit", character="Marco", stats=f"wits {fate.randint(1, 5)}")
        whose = fate.choice(["Francesca", "Marco", "Gianina"])
        await gm("character edit", character=whose, secret="a spy", notes="limps", arcana="Rash")
        await gm("character edit", character=fate.choice(PEOPLE), secret="a traitor")
        if fate.random() < 0.5:
            close_dms(gm)

    async def read(self):
        script = self.script
        target, other = script.sample(PEOPLE, 2)
        other = script.choice([other, other, script.choice(STRANGERS)])
        suit = script.choice([*SUITS, "all"])
        await self.follow(await self.game.ann("readstrand", target=target, other=other, suit=suit))

    async def read_arcana(self):
        # Not that of Tomas: once the GM has recorded it, Ben has it on his own sheet.
        target = self.script.choice(["Francesca", "Marco", "Gianina", *STRANGERS])
        await self.follow(await self.game.ann("readstrand", target=target, suit="arcana"))

    async def hunt(self):
        journal = await self.game.ann("journal", person=self.script.choice(PEOPLE))
        await self.wander(journal, HER_NEXT_STEPS)

    async def follow(self, seen):
        if any(label.startswith("Go on") for label in seen.buttons):
            seen = await seen.press("Go on")
        self.notices.append(seen.posts[0])
        await self.wander(seen, HER_NEXT_STEPS)

    async def gm_answers(self):
        if self.notices:
            looked = await self.game.gm.presses(self.script.choice(self.notices), "Look")
            asked = [post for post in looked.posts if post.buttons != ["Inbox"]]
            await self.wander(asked[0] if asked else looked, GMS_NEXT_STEPS)

    async def time_passes(self):
        await everyone_leaves(self.game)

    async def npc_casts(self):
        self.game.dice.randint = lambda _lowest, _highest: 2  # The table does see the Lot.
        await self.game.gm("castlots", attribute="wits", difficulty=9, character="Marco")
        self.game.dice.randint = self.fate.randint

    async def ben_pries(self):
        ben, script = self.game.ben, self.script
        name = script.choice(PEOPLE + STRANGERS)
        self.game.dice.randint = lambda lowest, _highest: lowest  # His own dice are no secret.
        await ben("roll", dice="5k3")
        self.game.dice.randint = self.fate.randint
        await ben(script.choice(["character sheet", "history"]), character=name)
        await ben(script.choice(["inbox", "history", "party", "character list", "luck"]))
        await (await ben("recap")).press("Share")
        if self.notices:
            await ben.presses(script.choice(self.notices), "Look")

    async def ben_attacks(self):
        """A miss and a hit, on an NPC who has failed a Wound Check in only some worlds."""
        game, fate = self.game, self.fate
        sheet = (
            f"brawn {fate.randint(1, 4)}, resolve {fate.randint(1, 3)}, parry {fate.randint(0, 4)}"
        )
        await game.gm("character edit", character="Marco", stats=sheet)
        await game.gm("points award", target="Marco", kind="drama", amount=fate.randint(1, 2))
        await game.gm("character edit", character="Tomas", stats="brawn 2, finesse 3, attack 2")
        await game.gm("points award", target="Tomas", kind="drama")
        for face in (1, 9):
            game.dice.randint = lambda _lowest, _highest, face=face: face
            attack = await game.ben("attack", target="Marco")
        await game.gm.presses(attack, "Take it")
        await game.ben("roll", dice="5k3")  # Its buttons hold the next id.
        await game.ben("history")

    async def wander(self, seen, wanted):
        """Press on through whatever this world happens to offer."""
        for _ in range(self.fate.randint(0, 3)):
            offered = [label for label in seen.buttons if label.startswith(wanted)]
            unique = [label for label in offered if _starts_only_itself(label, seen.buttons)]
            if not unique:
                return
            seen = await seen.press(self.fate.choice(unique))
            if isinstance(seen, Shown):
                seen = await seen.fill(
                    **{name: FORM_ANSWERS[name.lstrip(ROW_ID)] for name in seen.fields}
                )

    def seen_by_ben(self):
        """Every message on his screen: its words, its buttons with their ids, and its pings."""
        backend = self.game.env.backend
        channel_ids = self.game.channel.id, backend.get_dm_channel(self.game.ben.id).id
        return [
            _without_times(json.dumps([m.content, m.embeds, m.components, list(m.ping_user_ids)]))
            for channel_id in channel_ids
            for m in backend.messages[channel_id].values()
            if m.visible_to(self.game.ben.id)
        ]


def _starts_only_itself(label, labels):
    return sum(other.startswith(label) for other in labels) == 1


def _without_times(text):
    return re.sub(r"<t:\d+", "<t:", text)


@pytest.fixture
def two_worlds(tmp_path, sorte_file, quick_workers):
    async def play(seed):
        screens = []
        for fate in ("one", "other"):
            async with new_game(tmp_path / fate) as game:
                game.data_dir.mkdir(exist_ok=True)
                await start_from(game, sorte_file)
                world = World(game, seed, f"{fate} {seed}")
                await world.play()
                screens.append(world.seen_by_ben())
        return screens

    return play


@pytest.mark.parametrize("seed", range(4))
async def test_the_table_and_a_bystander_see_the_same(two_worlds, seed):
    one, other = await two_worlds(seed)
    assert sum("studies the strands" in message for message in one) >= 5
    assert one == other


async def test_it_notices_a_public_ping_for_a_question(two_worlds, monkeypatch):
    read = replies.read

    def with_the_leak(result):
        if not (result.view.waiting or result.view.finding == "waiting"):
            return read(result)
        ping = Reply("GM: the strands have a question.", rows=[[Button("Answer", "questions:1")]])
        return read(result).then(Post(ping))

    monkeypatch.setattr(replies, "read", with_the_leak)
    one, other = await two_worlds(0)
    assert one != other


async def test_it_notices_ids_that_count_the_hidden_rolls(two_worlds, monkeypatch):
    monkeypatch.setattr("campaign.core.ids._STEP", 1)
    one, other = await two_worlds(0)
    assert one != other
