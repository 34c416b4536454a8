"""The kinds of option that commands share. Each reaches its cog as a plain, storable value."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Annotated, Any

import discord
from discord import AppCommandOptionType as OptionType
from discord import ChannelType
from discord.app_commands import Choice, Range, Transformer

from campaign.core import limits
from campaign.core.users import Identity, Mention
from campaign.core.visibility import CHOOSABLE, Visibility
from campaign.lots import checks
from campaign.names import autocomplete
from cogs.dispatch.directory import identity
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.rendering import CHOICE, clip, size
from cogs.dispatch.uploads import Upload
from rules.alterances import AlteranceType, Exposure
from rules.lots import Discipline
from rules.matching import containing
from rules.stats import LARGEST_STAT
from rules.strands import WHO_THAT_IS, Familiarity, Suit


class OneOf(Transformer):
    """A choice among members of an enum, each with an optional gloss, or label in its place."""

    def __init__(
        self,
        members: Iterable[StrEnum],
        glosses: Mapping[Any, str] | None = None,
        labels: Mapping[Any, str] | None = None,
    ) -> None:
        self._members = {member.value: member for member in members}
        self._labels = {value: f"{value} ({gloss})" for value, gloss in (glosses or {}).items()}
        self._labels |= labels or {}

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=self._labels.get(value, value), value=value) for value in self._members]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> StrEnum:
        return self._members[value]


class Suggested(Transformer):
    """Text with autocomplete: what an action suggests, then what `also` does, with no campaign.

    The action gets the text so far, then the values of the `context` options. With `echo`,
    the text itself comes first, so that a phone never shows "no options match" for free text.
    """

    def __init__(
        self,
        action: Callable[..., list[str]] | None = None,
        *context: str,
        also: Callable[[str], list[str]] = lambda _: [],
        otherwise: Callable[[str], list[str]] = lambda _: [],
        echo: bool = False,
    ) -> None:
        self._action = action
        self._context = context
        self._also = also
        self._otherwise = otherwise  # If the action has nothing, as in a DM.
        self._echo = echo

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: Any, /
    ) -> list[Choice[Any]]:
        found = []
        if self._action:
            dispatcher: Dispatcher = vars(interaction.client)["dispatcher"]
            context = (getattr(interaction.namespace, option) for option in self._context)
            found = await dispatcher.suggest(interaction, self._action, value, *context)
        found = (found or self._otherwise(value)) + self._also(value)
        if self._echo and value.strip() and size(value) <= CHOICE:
            found.insert(0, value.strip())
        # Label and value are the same, because clients sometimes send the one for the other.
        texts = dict.fromkeys(clip(text, CHOICE) for text in found)
        return [Choice(name=text, value=text) for text in texts][: limits.SUGGESTIONS]


@dataclass(frozen=True)
class Who:
    """A user or role, with what a campaign needs to know of it."""

    mention: Mention
    user: Identity | None
    is_bot: bool = False
    is_everyone: bool = False
    pingable: bool = True


class Converted(Transformer):
    """An option that Discord gives as an object, which `convert` turns into a plain value."""

    def __init__(
        self, type_: OptionType, convert: Callable[[Any, discord.Interaction], object]
    ) -> None:
        self._type = type_
        self._convert = convert

    @property
    def type(self) -> OptionType:
        return self._type

    @property
    def channel_types(self) -> list[ChannelType]:
        kinds = [ChannelType.text, ChannelType.private_thread, ChannelType.public_thread]
        return kinds if self._type is OptionType.channel else []

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> object:
        return self._convert(value, interaction)


def _who(value: discord.abc.User | discord.Role, interaction: discord.Interaction) -> Who:
    if not isinstance(value, discord.Role):
        return Who(Mention(value.id), identity(value), is_bot=value.bot)
    pingable = value.mentionable or interaction.app_permissions.mention_everyone
    everyone = value.id == interaction.guild_id
    return Who(Mention(value.id, is_role=True), None, is_everyone=everyone, pingable=pingable)


Person = Annotated[str, Suggested(autocomplete.people)]
Attribute = Annotated[str, Suggested(checks.attributes, "character")]
PartyOrPeople = Annotated[
    str, Suggested(autocomplete.several_people, also=partial(containing, ["party"]))
]
OwnCharacter = Annotated[str, Suggested(autocomplete.own_characters)]
User = Annotated[Who, Converted(OptionType.user, _who)]
UserOrRole = Annotated[Who, Converted(OptionType.mentionable, _who)]
ChannelId = Annotated[int, Converted(OptionType.channel, lambda channel, _: channel.id)]
Attached = Annotated[
    Upload,
    Converted(OptionType.attachment, lambda file, _: Upload(file.url, file.filename, file.size)),
]

Tier = Annotated[int, Range[int, -LARGEST_STAT, LARGEST_STAT]]
Count = Annotated[int, Range[int, 0, 1_000]]
Amount = Annotated[int, Range[int, 1, 1_000]]

SuitChoice = Annotated[Suit, OneOf(Suit)]
FamiliarityChoice = Annotated[Familiarity, OneOf(Familiarity, WHO_THAT_IS)]
TypeChoice = Annotated[AlteranceType, OneOf(AlteranceType)]
DisciplineChoice = Annotated[Discipline, OneOf(Discipline)]
ExposureChoice = Annotated[Exposure, OneOf(Exposure)]
VisibilityChoice = Annotated[
    Visibility, OneOf(CHOOSABLE, {Visibility.SECRET: "you and GMs", Visibility.BLIND: "GMs only"})
]
