"""A campaign's name, and the overview of its GMs, channels and settings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from campaign.campaigns.management import Overview, Settings
from campaign.core.settings import Games
from cogs.campaigns.calendar_replies import PACES
from cogs.campaigns.settings import in_words
from cogs.dispatch.messages import Reply
from cogs.dispatch.text import aside, bold, bullet, dotted, lines, mentions, paragraphs


def name(campaign: Overview) -> str:
    return bold(campaign.name) if campaign.name else "this server's campaign"


def overview(campaign: Overview) -> Reply:
    title = bold(campaign.name or "This server's campaign")
    gms = mentions(campaign.gms) or "none yet. Name one with `/campaign gm`."
    channels = ", ".join(f"<#{channel_id}>" for channel_id in campaign.channel_ids)
    content = lines(  # Mentions in an embed show as bare numbers on some clients.
        dotted(title, campaign.date),
        f"GM: {gms}",
        f"Channels: {channels}" if channels else "",
    )
    settings = lines(
        "**Settings**", *_bullets(campaign.settings), aside("`/campaign settings` changes these.")
    )
    return Reply(content, paragraphs([PACES[campaign.pace], settings]))


def configured(campaign: Overview, options: Iterable[str]) -> Reply:
    """Only the settings that were given, whichever game they are of."""
    of_either_game = in_words(replace(campaign.settings, games=Games.BOTH))
    sentences = of_either_game | in_words(campaign.settings)
    return Reply(lines(*(sentences[option] for option in options)))


def _bullets(settings: Settings) -> Iterator[str]:
    """A setting that is a choice ends with the word by which it is chosen."""
    for option, sentence in in_words(settings).items():
        value = getattr(settings, option)
        yield bullet(f"{sentence} ({value})" if isinstance(value, StrEnum) else sentence)
