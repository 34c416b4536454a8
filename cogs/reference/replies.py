"""The answers to /rules and /help."""

import re
from collections.abc import Mapping
from dataclasses import replace

from campaign.campaigns.management import Settings
from campaign.core.settings import Games
from cogs.campaigns.settings import in_words
from cogs.dispatch.messages import Button, Menu, Reply, custom_id
from cogs.dispatch.text import bullet, lines, paragraphs
from cogs.dispatch.tips import TIPS, ForPlayers, ForTheGM
from cogs.reference.help import FIRST_STEP, MAIN_COMMANDS
from cogs.reference.rulebook import TOPICS
from cogs.reference.topics import Topic

_COMMAND = re.compile(r"`/([a-z ]+)`")
_LIST_ITEM = re.compile(r"^- ", re.MULTILINE)
_FOR_PLAYERS = Button("For players", custom_id("help", 0))
_FOR_THE_GM = Button("For the GM", custom_id("help", 1))


def rules(topic: Topic | None, settings: Settings) -> Reply:
    menu = _topics_menu(topic, settings.games)
    if topic is None:
        content = "**The rules.** Choose a topic. Where the books are silent, our ruling is marked."
        return Reply(content, rows=[menu])
    text = _LIST_ITEM.sub(bullet(""), topic.text_for(settings.games))
    body = paragraphs([*text.split("\n\n"), _in_this_campaign(topic, settings)])
    return Reply(f"**{topic.title}**", body, [menu])


def main_commands(games: Games, command_ids: Mapping[str, int]) -> Reply:
    text = paragraphs([lines(*MAIN_COMMANDS[games]), FIRST_STEP])
    content = lines(
        "**Moirai**: the three main commands", _with_pressable_commands(text, command_ids)
    )
    return Reply(content, rows=[[_FOR_PLAYERS, _FOR_THE_GM]])


def guide(games: Games, command_ids: Mapping[str, int], *, for_gm: bool) -> Reply:
    if for_gm:
        title = "**Moirai**: first steps for the GM"
        sections = [_section(heading, games) for heading in ForTheGM]
        other_guide = _FOR_PLAYERS
    else:
        title = "**Moirai**: first steps for players"
        sections = [_section(heading, games) for heading in ForPlayers]
        other_guide = _FOR_THE_GM
    text = _with_pressable_commands("\n\n".join(filter(None, sections)), command_ids)
    # Not in an embed, where some clients show a command's mention as raw text.
    return Reply(lines(title, text), rows=[[other_guide]])


def _topics_menu(shown: Topic | None, games: Games) -> Menu:
    titles = [topic.title for topic in TOPICS if games.includes(topic.game) or topic is shown]
    options = {title: title for title in titles}
    chosen = [shown.title] if shown else []
    return Menu("Choose a topic", custom_id("rules"), options, chosen)


def _in_this_campaign(topic: Topic, settings: Settings) -> str | None:
    """The settings that bear on the topic. One game's page has them even if it is not played."""
    if topic.game is not Games.BOTH:
        settings = replace(settings, games=Games.BOTH)
    worded = in_words(settings)
    items = [bullet(worded[name]) for name in topic.settings if name in worded]
    return lines("**In this campaign**", *items) if items else None


def _section(heading: ForPlayers | ForTheGM, games: Games) -> str | None:
    tips = [tip for tip in TIPS if tip.heading is heading and games.includes(tip.game)]
    if not tips:
        return None
    tips.sort(key=lambda tip: not tip.leads)
    return lines(f"**{heading}**", *(tip.text for tip in tips))


def _with_pressable_commands(text: str, command_ids: Mapping[str, int]) -> str:
    def mention(match: re.Match[str]) -> str:
        name = match[1]
        command_id = command_ids.get(name.split()[0])
        return f"</{name}:{command_id}>" if command_id else match[0]

    return _COMMAND.sub(mention, text)
