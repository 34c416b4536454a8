"""What a player does, with a check that each answer is the one being measured."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from benchmarks.campaign_rows import ALTERANCE, DUELLISTS, GM_ID, knacks
from benchmarks.figures import WrongAnswer, expect
from benchmarks.seeding import Seeded
from benchmarks.wire.exchange import Exchange
from benchmarks.wire.messages import Message
from benchmarks.wire.users import User
from cogs.dispatch.admission import Busy
from rules.strands import Suit
from rules.words import fold
from storage.folder import DataFolder

_DISCOUNT = re.compile(r"against TN 20.*she sees .* weekly \(25\) and found .* \(−5\)", re.DOTALL)
_BUSY = str(Busy())


class TurnedAway(WrongAnswer):
    """The bot was too busy. For autocomplete, that shows as no suggestions."""


@dataclass
class Player:
    """Each move returns when the bot has nothing more to send."""

    user: User
    knows: Seeded
    rng: Random
    rolls: int = 0
    """How many rolls the player has been shown, all of which should be stored."""
    hits: list[tuple["Player", Message]] = field(default_factory=list)
    """The attacks that wait for an answer. Players who share this list answer each other's."""

    @property
    def file(self) -> Path:
        return DataFolder(self.user.discord.data_dir).file(self.user.server_id)

    @property
    def gm(self) -> User:
        return replace(self.user, id=GM_ID)

    async def cast_lots(self) -> Exchange:
        exchange = await self.user.run(
            "castlots", attribute="prowess", difficulty=self.rng.randint(2, 7), shift=ALTERANCE
        )
        shown = await _answer(exchange, public=True)
        expect(f"(Prowess 4, {ALTERANCE} +1)" in shown.text, "a Check with its shift", shown)
        self.rolls += 1
        return exchange

    async def roll(self) -> Exchange:
        exchange = await self.user.run("roll", dice="wits+cups", tn=20)
        shown = await _answer(exchange, public=True)
        expect("rolls 8k4" in shown.text, "a roll from the sheet", shown)
        self.rolls += 1
        return exchange

    async def read_strand(self) -> Exchange:
        target, other, suit = self.rng.choice(self.knows.finds)
        earlier = len(self.user.channel.posts)
        exchange = await self.user.run(
            "readstrand", target=target, other=other, suit=suit, absent="other"
        )
        shown = await _answer(exchange)
        expect(shown.private and _DISCOUNT.search(shown.text), "a discounted reading", shown)
        await self.user.channel.shows("studies the strands", skip=earlier)
        self.rolls += 1
        return exchange

    async def find_strand(self) -> Exchange:
        """Read until the roll succeeds, since a failure does less work."""
        for _ in range(20):
            exchange = await self.read_strand()
            shown = exchange.messages[0]
            if "Success" in shown.text:
                expect(shown.button("Flavor"), "a find, with its details on offer", shown)
                return exchange
        raise WrongAnswer(f"Expected to find a strand, and last got {exchange!r}")

    async def sweep(self) -> Exchange:
        """One person against seven, in four suits."""
        target, *others = self.rng.sample(self.knows.names, 8)
        earlier = len(self.user.channel.posts)
        exchange = await self.user.run(
            "readstrand", target=target, other=", ".join(others), suit="all"
        )
        shown = await _answer(exchange)
        expect(shown.private and all(name in shown.text for name in others), "a grid", shown)
        await self.user.channel.shows("studies the strands", skip=earlier)
        self.rolls += len(others) * len(Suit)
        return exchange

    async def fight(self) -> Exchange:
        """One step of an attack: Take it if a hit is waiting, and otherwise a new hit."""
        if not self.hits:
            return await self._attack()
        player, card = self.hits.pop()
        exchange = await player.gm.press(card, "Take it")
        try:
            shown = await _answer(exchange)
        except TurnedAway:
            self.hits.append((player, card))
            raise
        expect("Wound Check" in shown.text, "damage and a Wound Check", shown)
        player.rolls += 2
        return exchange

    async def _attack(self) -> Exchange:
        attacker, defender = (self.knows.names[number - 1] for number in DUELLISTS)
        exchange = await self.gm.run("attack", target=defender, character=attacker, tn=0)
        shown = await _answer(exchange)
        expect(shown.button("Take it"), "a hit", shown)
        self.rolls += 1
        self.hits.append((self, shown))
        return exchange

    async def type_name(self) -> Exchange:
        name = self.rng.choice(self.knows.names)
        typed = name[: self.rng.randint(1, 8)]
        exchange = await self.user.type("readstrand", target=typed)
        await exchange.acknowledged()
        if not exchange.choices:
            raise TurnedAway
        all_fit = all(fold(typed) in fold(choice) for choice in exchange.choices or ())
        expect(all_fit, f"only names that hold {typed}", exchange.choices)
        return exchange

    async def type_knack(self) -> Exchange:
        """For a player with a full sheet."""
        knack = self.rng.choice(knacks())
        typed = knack[: self.rng.randint(1, 4)]
        exchange = await self.user.type("roll", dice=typed)
        await exchange.acknowledged()
        pools = [choice for choice in exchange.choices or () if " + " in choice]
        expect(pools, f"some pool with a Knack that starts with {typed}", exchange.choices)
        all_fit = all(f" {typed}" in f" {pool.lower()}" for pool in pools)
        expect(all_fit, f"only pools with a word that starts with {typed}", exchange.choices)
        return exchange

    async def open_journal(self) -> Exchange:
        return await self._look("journal", "**Journal**")

    async def open_history(self) -> Exchange:
        return await self._look("history", "**History**")

    async def open_recap(self) -> Exchange:
        return await self._look("recap", "**Session ")

    async def open_page(self) -> Exchange:
        person = self.rng.choice(self.knows.listed_npcs)
        return await self._look("character sheet", person, character=person)

    async def draw_web(self) -> Exchange:
        return await self._look("web", "The strands")

    async def _look(self, command: str, heading: str, **options: str) -> Exchange:
        exchange = await self.user.run(command, **options)
        shown = await _answer(exchange)
        expect(heading in shown.text, f"an answer to /{command}", shown)
        return exchange


async def _answer(exchange: Exchange, *, public: bool = False) -> Message:
    def refusals() -> list[Message]:
        return [message for message in exchange.messages if _BUSY in message.text]

    await exchange.acknowledged()
    await exchange.until(lambda: refusals() or (exchange.public if public else exchange.messages))
    if refusals():
        raise TurnedAway
    return exchange.public[0] if public else exchange.messages[0]
