"""A GM and two players use random commands and buttons, and undo at random.

Each feature adds its commands to `commands`. What an undo should do is worked out from copies of
the file, so it owes nothing to the change log. After each action, every public card must show
what a fresh one would.
"""

import json
import os
import re
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from campaign.core.models.policies import models, policy_of
from tests.support.game import BUTTON, MENU, Shown
from tests.support.probes import confirm
from tests.undo.fresh_cards import cards_checker

SEEDS = range(60 if os.environ.get("MOIRAI_LONG_TESTS") else 3)
STEPS = 250
PUT_BACK = {
    table: model.__table__.primary_key.columns.keys()
    for table, model in models().items()
    if policy_of(table).undone and not policy_of(table).holds_throws
}
NAMED = (
    r"rests on it: .+ Undo that first|has since (made a roll|named|been resolved)|There is a new"
    r"|is no longer there|The same (Check|fight|roll)"
)
PEOPLE = ["Francesca", "Marco", "Vito", "Gianina"]
SKIPPED = (
    "Undo",
    "Cancel",
    "Next",
    "Previous",
    "Void it",
    "Void all",
)  # Undoing has a move of its own.


def commands(game, pick):
    gm, player = game.gm, pick([game.ann, game.ben])
    first, second = pick([(a, b) for a in PEOPLE for b in PEOPLE if a < b])[:: pick([1, -1])]
    pair = {"first": first, "second": second, "suit": pick(["cups", "cups", "rods"])}
    search = {"target": first, "other": second, "suit": pair["suit"]}
    who, kind = pick(["Gianina", "Tomas"]), pick(["story", "drama"])
    mark = {"target": who, "alterance": pick(["Gills", "Horns"])}
    table = f"first,second,suit,flavor\n{first},{second},cups,{pick('abc')}\n".encode()
    return [
        *[(player, "readstrand", search)] * 5,
        (player, "readstrand", search | {"suit": "all"}),
        (player, "readstrand", {"target": first, "everyone": True, "suit": pair["suit"]}),
        (player, "readstrand", {"target": first, "suit": "arcana"}),
        (player, "journal", {"person": first}),
        (
            pick([gm, player]),
            "character edit",
            {"character": first, "arcana": pick(["none", "Rash"])},
        ),
        (gm, "scene start", {"people": f"{first}, {second}"}),
        (gm, "scene add", {"people": "Francesca, Marco"}),
        (gm, "scene remove", {"people": first}),
        (gm, "scene end", {}),
        (gm, "check", {"attribute": "survival", "visibility": pick(["public", "secret", "blind"])}),
        (gm, "expose", {"who": "party", "amount": pick([10, 3, -3])}),
        (gm, "alterance design", {"name": mark["alterance"]}),
        (gm, "party", {}),
        (gm, "fight start", {"people": f"party, {first}"}),
        (gm, "fight add", {"people": second}),
        (gm, "fight remove", {"people": first}),
        (gm, "fight show", {}),
        (gm, "fight end", {}),
        *[(player, "attack", {"target": pick([first, who]), "raises": pick([0, 1])})] * 2,
        (gm, "attack", {"target": who, "character": "Marco"}),
        (gm, "wound", {"target": f"party, {first}", "amount": 3}),
        (pick([gm, player]), "wound", {"target": who, "amount": pick([3, 30])}),
        (pick([gm, player]), "heal", {"target": who, "dramatic": 1, "flesh": 9}),
        (player, "roll", {"dice": "wits+cups", "visibility": pick(["public", "secret"])}),
        (player, "castlots", {"attribute": "wits"}),
        (player, "character edit", {"stats": pick(["wits 4", "cups 222", "side step 1"])}),
        (player, "character edit", {"character": who, "player": pick([game.ann, game.ben]).actor}),
        (player, "character create", {"name": pick(["Rosa", "Vito"]), "stats": "wits 2"}),
        (player, "character use", {"character": who}),
        (player, "character delete", {"character": "Rosa"}),
        (player, "familiarity", {"person": first, "level": pick(["daily", "once"])}),
        (player, "macro save", {"name": "lunge", "dice": pick(["5k3", "4k2"])}),
        (player, "macro delete", {"name": "lunge"}),
        (player, "points spend", {"kind": kind}),
        (player, "points convert", {"into": "portent"}),
        (player, "alterance describe", {"alterance": mark["alterance"], "appearance": pick("xy")}),
        (player, "journal", {}),
        (player, "inbox", {}),
        *[(gm, "inbox", {})] * 2,
        (gm, "history", {}),
        *[(gm, "recap", {})] * 2,
        (gm, "points award", {"target": f"party, {first}", "kind": kind}),
        (gm, "strand set", pair | {"flavor": pick("abc"), "importance_first": "top"}),
        (gm, "strand cut", pair),
        (gm, "strand reveal", pair | {"strega": who}),
        (gm, "character edit", {"character": first, "stats": pick(["sidestep 2", "side step 3"])}),
        (gm, "character edit", {"character": pick([first, who]), "secret": pick("xy")}),
        (player, "character edit", {"about": pick(["a cousin", "a spy"]), "notes": pick("xy")}),
        (gm, "character delete", {"character": pick(PEOPLE[:3])}),
        (gm, "character edit", {"character": first, "name": pick([*PEOPLE, "Lucia"])}),
        (gm, "character edit", {"character": "Lucia", "name": first}),
        (gm, "character edit", {"character": first, "unlisted": pick([True, False])}),
        (gm, "character merge", {"character": "Lucia", "into": first}),
        (gm, "roll", {"dice": "5k3", "character": first}),
        (gm, "castlots", {"attribute": "wits", "character": first}),
        (gm, "check", {"attribute": "wits", "who": f"party, {first}"}),
        (gm, "character merge", {"character": first, "into": second}),
        (gm, "points award", {"target": who, "kind": kind, "amount": pick([1, 2, -1])}),
        (gm, "points refill", {"amount": 2}),
        (gm, "alter", {"target": who, "name": mark["alterance"], "bonus": "diving"}),
        (gm, "alter", {"target": who, "name": "Horns", "grants": "goring", "onset": "gradual"}),
        (gm, "alterance advance", mark),
        (gm, "alterance edit", mark | {"penalty": pick("pq")}),
        (gm, "alterance remove", mark),
        (gm, "calendar advance", {"amount": pick(["1 day", "-1 day", "1 year"])}),
        (gm, "campaign settings", {"ask_gm": pick(["always", "unrecorded"])}),
        (gm, "campaign import", {"file": ("strands.csv", table)}),
    ]


class Play:
    def __init__(self, game, db, chance, check_cards):
        self.game = game
        self.db = db
        self.chance = chance
        self.pick = chance.choice
        self.check_cards = check_cards
        self.changes = {}  # The campaign before and after each change that has not been undone.
        self.screens = []  # Every message so far, as someone has it on screen.
        self.outcomes = Counter()
        self.now = self.campaign()

    def campaign(self):
        """Every row, by its table and primary key."""
        rows = {}
        for table, keys in PUT_BACK.items():
            for row in self.db.execute(f"SELECT * FROM {table}"):
                rows[table, *(row[key] for key in keys)] = dict(row)
        return rows

    def logged(self):
        return {row["id"] for row in self.db.execute("SELECT id FROM changes")}

    async def do(self, action):
        before = self.now
        logged = self.logged()
        answer = await action
        self.now = self.campaign()
        self.outcomes["cards checked"] += self.check_cards(after=answer)
        for change_id in self.logged() - logged:
            self.changes[change_id] = before, self.now
        if isinstance(answer, Shown):
            fields = {
                name: self.pick(field["options"])["value"] if "options" in field else "3"
                for name, field in answer.fields.items()
            }
            return await self.do(answer.fill(**fields))
        if answer.gone:  # A fight's card has moved.
            answer = answer.posts[-1]
        public = [
            post.by(self.game.gm.actor) for post in (answer, *answer.posts) if not post.private
        ]
        visible = [post for post in answer.posts if post.stored.visible_to(post.actor.id)]
        self.screens = [*self.screens, *visible, *public, answer]
        for label in ("Confirm", "Go on"):
            if any(button.startswith(label) for button in answer.buttons):
                return await self.do(answer.press(label))
        return answer

    async def step(self):
        screens = self.screens_in_reach()
        menus = [(screen, menu) for screen in screens for menu in screen.controls(MENU)]
        buttons = [
            (screen, label)
            for screen in screens
            for label in screen.buttons
            if not label.startswith(SKIPPED)
        ]
        luck = self.chance.random()
        if luck < 0.01:
            await self.forget_a_player()
        elif luck < 0.2 and self.changes:
            await self.undo()
        elif luck < 0.3 and menus:
            screen, menu = self.pick(menus)
            value = self.pick(menu["options"])["value"]
            select = screen.actor.select(screen.message, [value], custom_id=menu["custom_id"])
            await self.do(self.game.watch(screen.actor, select))
        elif luck < 0.6 and buttons:
            screen, label = self.pick(buttons)
            click = screen.actor.click(screen.message, label=label)
            await self.do(self.game.watch(screen.actor, click))
        else:
            person, name, options = self.pick(commands(self.game, self.pick))
            await self.do(person(name, **options))

    def screens_in_reach(self):
        """The latest few, and two of any age."""
        old = self.chance.sample(self.screens, min(2, len(self.screens)))
        return [screen for screen in (*old, *self.screens[-6:]) if not screen.gone]

    async def forget_a_player(self):
        """The GM then hands their characters back, so that play can go on."""
        player = self.pick([self.game.ann, self.game.ben])
        played = self.game.sql("SELECT name FROM characters WHERE player_id = ?", player.id)
        await self.do(player("forgetme"))
        assert str(player.id) not in "".join(self.db.iterdump())
        self.changes = {
            change_id: tuple(without_member(rows, player.id) for rows in before_and_after)
            for change_id, before_and_after in self.changes.items()
        }
        for (name,) in played:
            await self.do(self.game.gm("character edit", character=name, player=player.actor))

    async def undo(self):
        person = self.pick([self.game.gm, self.game.gm, self.game.ann, self.game.ben])
        preview = await person("undo")
        if preview.controls(MENU) and self.chance.random() < 0.6:
            value = self.pick(preview.controls(MENU)[0]["options"][:8])["value"]
            await person.actor.select(preview.message, [value])
        assert self.campaign() == self.now, "a preview changes nothing"
        if preview.buttons[:1] and preview.buttons[0].startswith("Void"):
            await self.void_and_undo(preview)
            return
        if "Confirm" not in preview.buttons:
            allowed = NAMED if person is self.game.gm else f"{NAMED}|Ask a GM|nothing of yours"
            assert re.search(allowed, preview.text), preview
            self.outcomes["refused"] += 1
            return
        before, after = self.changes.pop(change_shown(preview))
        was = self.now
        assert "Undone" in await self.do(preview.press("Confirm"))
        expected = reverted(was, before, after)
        differing = keys_that_differ(expected, self.now)
        if person is not self.game.gm:
            differing -= of_unlisted_npcs(expected, self.now)
        assert not differing, preview
        assert_no_cheating(was, self.now, before)
        self.outcomes["undone at once" if was == after else "undone later"] += 1

    async def void_and_undo(self, preview):
        before, after = self.changes.pop(change_shown(preview))
        expected = reverted(self.now, before, after)
        assert "Voided" in await self.do(preview.press("Void"))
        differing = keys_that_differ(expected, self.now)
        readings = {key for key in differing if key[0] == "readings"}
        assert readings
        assert all(self.now[key]["voided"] for key in readings)
        assert {key[0] for key in differing - readings} <= {"ledger"}  # A void refunds Drama dice.


def keys_that_differ(expected, rows):
    def compared(row):
        return row and row | {"unseen": None}  # An undo is news to whoever it touches.

    return {k for k in expected | rows if compared(expected.get(k)) != compared(rows.get(k))}


def of_unlisted_npcs(expected, rows):
    """A player's undo may keep a hero as an NPC, or letter one, rather than give away a secret."""
    unlisted = {key[1] for key, row in rows.items() if key[0] == "characters" and row["unlisted"]}
    columns = {"characters": "id", "edits": "character_id", "acquaintances": "person_id"}
    return {
        key
        for key, row in (expected | rows).items()
        if key[0] in columns and row[columns[key[0]]] in unlisted
    }


def change_shown(preview):
    first_button = preview.controls(BUTTON)[0]
    return int(first_button["custom_id"].split(":")[1])


def without_member(rows, member_id):
    """A row that has the member in its key goes. Any other stays, and no longer names them."""
    return {
        key: {column: None if value == member_id else value for column, value in row.items()}
        for key, row in rows.items()
        if member_id not in key
    }


def reverted(now, before, after):
    """`now`, with whatever differs between `before` and `after` as it was in `before`."""
    rows = dict(now)
    for key in before.keys() | after.keys():
        old, new = before.get(key), after.get(key)
        if old is None:
            del rows[key]
        elif new is None:
            rows[key] = old
        elif old != new:
            rows[key] = rows[key] | {c: value for c, value in old.items() if value != new[c]}
    return rows


def assert_no_cheating(was, now, before):
    for key, row in was.items():
        if key[0] == "rolls":
            assert thrown(now[key]) == thrown(row), "a throw stands"
        if key[0] == "ledger" and row["roll_id"]:
            assert key in now, "a Drama die stays spent"
    assert second_tries(now) <= second_tries(was) | second_tries(before)  # A merge can make some.
    balances = Counter()
    for _, entry in sorted((key, row) for key, row in now.items() if key[0] == "ledger"):
        account = entry["character_id"], entry["kind"]
        balances[account] = entry["amount"] + (0 if entry["resets"] else balances[account])
        assert balances[account] >= 0, "a point is not both spent and taken back"


def thrown(roll):
    return roll["dice"], roll["repeated"], roll["lots"] and json.loads(roll["lots"])["cast"]


def second_tries(rows):
    """The readings that repeat a strega's try of the same day, which `retries: daily` forbids."""
    tries, repeats = set(), set()
    for key, r in sorted((key, row) for key, row in rows.items() if key[0] == "readings"):
        search = r["strega_id"], frozenset((r["target_id"], r["other_id"])), r["suit"], r["day"]
        if not (r["voided"] or r["revealed"]):
            repeats |= {key} if search in tries else set()
            tries.add(search)
    return repeats


async def exported(game):
    [file] = (await game.gm("campaign export")).message.attachments
    return await file.read()


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play(sorte, seed):
    sorte.dice.seed(seed)
    await sorte.ben("character edit", stats="wits 4, cups 3, rods 2, arcana 2", mastery="atropos")
    await sorte.ann("character edit", stats="brawn 2, resolve 2, panache 3")
    for name in ("Gianina", "Tomas", "Marco"):
        sheet = "brawn 2, finesse 2, wits 3, resolve 2, attack 2"
        await sorte.gm("character edit", character=name, stats=sheet)
    await sorte.gm("campaign settings", retries="daily")
    sorte.sql("DELETE FROM changes")
    with closing(sqlite3.connect(sorte.file)) as db, cards_checker(sorte) as check_cards:
        db.row_factory = sqlite3.Row
        play = Play(sorte, db, Random(seed), check_cards)
        for _ in range(STEPS):
            await play.step()
        await play.forget_a_player()
    assert (+play.outcomes).keys() >= {"refused", "undone at once", "undone later", "cards checked"}

    first = await exported(sorte)
    await confirm(sorte.gm("campaign delete"))
    assert "Imported" in await confirm(sorte.gm("campaign import", file=("c.json", first)))
    assert await exported(sorte) == first
