"""A game with slips and corrections ends as one in which the GM answered rightly at first.

Each suit between Francesca and Marco has one slip. The two games make the same random choices.
"""

import re
from dataclasses import dataclass, replace
from random import Random

import pytest

from tests.support.game import BUTTON
from tests.support.probes import confirm, pages
from tests.support.sorte import DETAILS, load, look, offered, study

SEEDS = [0, 1, 2, 3, 26, 41]  # The last two correct a reading from before a change of story.
PAIR = ("Francesca", "Marco")
KNACKS = "wits 3, cups 2, coins 2, swords 2, rods 2"
VALUES = {
    "direction": ["Francesca", "Marco", "mutual"],  # From whom it runs.
    "flavor": ["hot", "cold", "old"],
    "age": [3, 12, 30],  # When the game began.
    "Francesca": ["very", "moderate", "less"],  # Its importance to each.
    "Marco": ["very", "moderate", "less"],
}


@dataclass(frozen=True)
class Tale:
    """What is so of one strand, and what the GM says. None is no strand."""

    suit: str
    truth: dict | None
    said: dict | None


class Table:
    def __init__(self, game, seed, *, slips):
        self.game = game
        self.chance = Random(seed)
        self.slips = slips
        self.years = 0
        self.players = {"Gianina": game.ann, "Lucia": game.ben}
        self.readings = []

    async def play(self, suit):
        self.tale = self.any_slip(suit)
        self.readings.clear()
        await self.find()
        await self.some_turns(4)
        mistaken = self.tale
        last_mistaken = self.readings[-1]
        story_moves_on = self.chance.random() < 0.3
        if story_moves_on:
            await self.move_the_story_on()
            await self.some_turns(1)
        way = self.chance.choice(["look", "record", "journal"])
        gap = self.chance.choice([self.expire_the_undo_log, self.export_and_import])

        if self.slips and (story_moves_on or way == "look"):
            await self.expire_the_undo_log()
            await self.correct(await self.open_as_gm(last_mistaken), mistaken)
        elif self.slips:
            await gap()
            await (self.correct_by_record() if way == "record" else self.correct_by_journal())
        self.tale = replace(self.tale, said=self.tale.truth)
        await self.some_turns(self.chance.choice([0, 0, 1]))

    def any_strand(self, *unlike):
        taken = [strand for strand in unlike if strand]
        return {
            name: self.chance.choice([v for v in values if all(s[name] != v for s in taken)])
            for name, values in VALUES.items()
        }

    def any_slip(self, suit):
        truth = self.any_strand()
        slip = self.chance.choice(["there", "not there", "details"])
        if slip == "details":
            return Tale(suit, truth, self.any_strand(truth))
        return Tale(suit, None, truth) if slip == "there" else Tale(suit, truth, None)

    @property
    def answer(self):
        return self.tale.said if self.slips else self.tale.truth

    async def some_turns(self, count):
        turns = [self.find, self.find, self.sweep, self.fail, self.pass_a_year]
        for _ in range(count):
            await self.chance.choice(turns)()

    async def search(self, total):
        player = self.chance.choice(list(self.players.values()))
        target, other = self.chance.sample(PAIR, 2)
        load(self.game, total)
        return await player("readstrand", target=target, other=other, suit=self.tale.suit)

    async def fail(self):
        await self.search(5)

    async def find(self):
        reading = await self.search(45)
        self.readings.append(reading)
        await self.answer_questions()
        details = self.chance.sample(DETAILS, 2)
        if self.tale.said:  # A strega who is told of no strand can roll for no detail.
            player = self.game.ann if reading.actor is self.game.ann.actor else self.game.ben
            seen = await look(player, reading)
            for detail in details:
                if detail in offered(seen):
                    seen = await study(seen, detail)
            await self.answer_questions()

    async def sweep(self):
        player = self.chance.choice(list(self.players.values()))
        self.game.dice.left.clear()
        self.game.dice.load(*[9] * 10)
        options = {"target": "Francesca", "other": "Marco, Tomas", "suit": self.tale.suit}
        self.readings.append(await player("readstrand", **options))
        await self.answer_questions()

    async def pass_a_year(self):
        await self.game.gm("calendar advance", amount="365 days")
        self.years += 1

    async def move_the_story_on(self):
        both_have_it = self.tale.truth and self.tale.said
        strand = self.any_strand(self.tale.truth, self.tale.said)
        if self.tale.said and not both_have_it:
            strand = None
        self.tale = replace(self.tale, truth=strand, said=strand)
        await self.record(strand)

    async def record(self, strand):
        which = {"first": PAIR[0], "second": PAIR[1], "suit": self.tale.suit}
        if strand is None:
            return await self.game.gm("strand cut", **which)
        return await self.game.gm("strand set", **which, **self.options(strand, PAIR))

    def options(self, strand, pair):
        directions = {pair[0]: "forward", pair[1]: "backward", "mutual": "mutual"}
        return {
            "direction": directions[strand["direction"]],
            "flavor": strand["flavor"],
            "age": strand["age"] + self.years,
            "importance_first": strand[pair[0]],
            "importance_second": strand[pair[1]],
        }

    async def answer_questions(self):
        while (pending := await self.game.gm("strand pending")).buttons:
            question = await pending.press("Answer 1")
            if not question.options:
                await self.say(question, self.answer)
            elif self.answer and any("Marco" in option for option in question.options):
                await question.choose("Marco")
            else:
                await question.press("None of these")

    async def say(self, question, strand, wrongly_said=None):
        if strand is None:
            return await question.press("No such strand")
        if "It is there" in question.buttons:
            return await question.press("It is there")
        if "Describe it" not in question.buttons:
            return await self.choose(question, strand)
        form = await question.press("Describe it")
        options = self.options(strand, form.title.split(": ")[1].split(" and "))
        if wrongly_said and "age" in form.fields:  # It is the age as it was told, some years ago.
            options["age"] = int(form.value("age")) + strand["age"] - wrongly_said["age"]
        return await form.fill(**{name: str(options[name]) for name in form.fields})

    async def choose(self, question, strand):
        """A question of one choice has a button for each value."""
        first, second = re.search(r"(?:join|between) (\w+) and (\w+)", question.text).groups()
        options = self.options(strand, [first, second])
        for button in question.controls(BUTTON):
            *_, fact, value = button["custom_id"].split(":")
            if button["custom_id"].startswith("choice:") and options[fact] == value:
                return await question.press(button["label"])
        raise AssertionError(f"{options} among {question.buttons}")

    async def open_as_gm(self, reading):
        seen = await look(self.game.gm, reading)
        return await seen.choose("Marco") if seen.options else seen

    async def correct(self, seen, mistaken):
        await self.say(await seen.press("Correct"), mistaken.truth, mistaken.said)

    async def correct_by_record(self):
        seen = await self.record(self.tale.truth)
        while journals := [label for label in seen.buttons if label.endswith("journal")]:
            seen = await seen.press(journals[0])

    async def correct_by_journal(self):
        strega = "Gianina" if self.readings[-1].actor is self.game.ann.actor else "Lucia"
        journal = await self.game.gm("journal", character=strega, person="Marco")
        await self.correct(await journal.choose(f"{self.tale.suit.title()}: "), self.tale)

    async def expire_the_undo_log(self):
        self.game.sql("DELETE FROM changes")

    async def export_and_import(self):
        await restore(self.game, await exported(self.game))

    async def journals_and_tns(self):
        seen = []
        for player in self.players.values():
            seen += await pages(await player("journal"))
            panel = await player("readstrand", target="Francesca", other="Marco", absent="other")
            seen += panel.buttons
        return seen


async def exported(game):
    [file] = (await game.gm("campaign export")).message.attachments
    return await file.read()


async def restore(game, export):
    await game.gm("calendar advance", amount="1 day")  # Or there may be nothing to import.
    await confirm(game.gm("campaign import", file=("campaign.json", export)))


@pytest.mark.rates(commands_per_minute=1000)
@pytest.mark.parametrize("seed", SEEDS)
async def test_corrections_leave_what_right_answers_would_have(sorte, seed):
    await sorte.ann("character edit", stats=KNACKS)
    await sorte.ben("character create", name="Lucia", stats=KNACKS, mastery="atropos")
    for player in (sorte.ann, sorte.ben):
        await player("familiarity", person="Marco", level="daily")
    start = await exported(sorte)

    async def played(*, slips):
        await restore(sorte, start)
        table = Table(sorte, seed, slips=slips)
        for suit in ("cups", "rods"):
            await table.play(suit)
        return await table.journals_and_tns()

    assert await played(slips=True) == await played(slips=False)
