"""With `games` set, nothing that any command leads to names the other game."""

import json
import re
from functools import partial

import pytest
from discord import AppCommandOptionType as Type

from tests.campaigns.test_games import LOTS, SORTE
from tests.secrecy.walk import Walk, _unpacked
from tests.support.probes import commands, confirm

# These still work, and speak their own game's words.
ONLY_OF = {
    "sorte": {
        "readstrand",
        "journal",
        "web",
        "strand",
        "familiarity",
        "fight",
        "attack",
        "wound",
        "heal",
        "points refill",
    },
    "lots": {"castlots", "alter", "alterance", "expose", "points convert"},
}
SHEETS = {
    "sorte": "brawn 2, finesse 2, wits 3, resolve 2, panache 2, cups 2",
    "lots": "prowess 3",
}
WORDS = {
    "dice": "2d6",
    "amount": "1 day",
    "date": "day 3",
    "name": "Pia",
    "alterance": "Hound's Nose",
    **dict.fromkeys(("target", "first", "character", "who", "people", "strega"), "Tomas"),
    **dict.fromkeys(("second", "into", "other"), "Marco"),
}
OWN_WORDS = {
    "sorte": {"attribute": "wits", "kind": "drama"},
    "lots": {"attribute": "prowess", "kind": "story"},
}
NONSENSE_IN = {"dice", "attribute", "stats", "date", "amount", "topic", "weapon"}
_SHOWN = ("content", "description", "label", "placeholder", "title", "filename")


def shown_in(payload):
    """The words that a client draws, without the ids and values that it only sends back."""
    if isinstance(payload, list):
        return [text for item in payload for text in shown_in(item)]
    if not isinstance(payload, dict):
        return []
    own = [payload[key] for key in _SHOWN if isinstance(payload.get(key), str)]
    return own + shown_in(list(payload.values()))


class WalkOfWords(Walk):
    def __init__(self, person, bystander, foreign):
        super().__init__(person, bystander)
        self.foreign = re.compile(rf".{{0,50}}(?:{foreign}).{{0,50}}", re.IGNORECASE)
        self.found = {}
        self.command = ""
        self.answers = 0

    async def use(self, name, options):
        start = self.save()
        self.command = name
        self._tried.clear()
        await self._follow(partial(self.actor.slash, self.person.channel, name, **options), [name])
        self.restore(start)

    async def answer(self, action):
        result, messages = await super().answer(action)
        self.answers += 1
        texts = shown_in(result.modal)
        for message in messages:
            texts += [message.content, *shown_in([message.embeds, message.components])]
            if self.command == "campaign import":  # Its templates. An export holds every field.
                files = (self.backend.cdn.get(file["url"]) for file in message.attachments)
                texts += map(_unpacked, files)
        self.note(texts)
        return result, messages

    def note(self, texts):
        for words in self.foreign.findall("\n".join(texts)):
            self.found.setdefault(words, self.command)


def ways_to_call(command, games, bystander):
    """With just what it needs, and with nonsense in each text option in turn."""
    by_type = {Type.integer: 1, Type.mentionable: bystander.actor, Type.user: bystander.actor}
    words = WORDS | OWN_WORDS[games]
    needed = {}
    for option in command.parameters:
        if option.required and option.choices:
            values = [choice.value for choice in option.choices]
            word = words.get(option.name)
            needed[option.name] = word if word in values else values[0]
        elif option.required:
            needed[option.name] = by_type.get(option.type) or words.get(option.name, "3")
    yield needed
    for option in command.parameters:
        if option.type is Type.string and not option.choices and option.name in NONSENSE_IN:
            yield needed | {option.name: "?"}


@pytest.mark.rates(commands_per_minute=10_000, files_per_minute=1_000)
@pytest.mark.parametrize(
    ("games", "other", "foreign"),
    [("lots", "sorte", SORTE), ("sorte", "lots", LOTS)],
    ids=["lots", "sorte"],
)
async def test_no_answer_form_template_or_page_names_the_other_game(game, games, other, foreign):
    await game.gm("campaign settings", games=games)
    await game.ann("character create", name="Tomas", stats=SHEETS[games])
    await confirm(game.gm("scene start", people="Marco"))
    await game.ann("roll", dice="2d6")
    await game.gm("check", attribute=OWN_WORDS[games]["attribute"])

    found = {}
    for person in (game.gm, game.ann):
        with WalkOfWords(person, game.ben, foreign) as walk:
            for name, command in commands(game).items():
                if ONLY_OF[other].isdisjoint([name, name.split()[0]]):
                    for options in ways_to_call(command, games, game.ben):
                        await walk.use(name, options)
            topics = await person.types("rules", "topic")
            walk.note(topics)
            for topic in topics:
                walk.command = f"rules {topic}"
                await walk.answer(partial(person.actor.slash, person.channel, "rules", topic=topic))
        assert walk.answers > len(commands(game)) > len(topics) > 0
        found |= walk.found
    assert not found, json.dumps(found, indent=1, ensure_ascii=False)
