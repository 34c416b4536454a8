"""Characters, with their macros, points and edits."""

from typing import Annotated

from pydantic import Field

from campaign.core import limits, phrases
from campaign.core.change_kinds import ChangeKind
from campaign.core.phrases import Phrase
from campaign.names import registry
from rules import notation, strands
from rules.points import Points
from transfer.archive import fields
from transfer.archive.fields import Id, Moment, line_of, require
from transfer.archive.records import Record


class Character(Record):
    id: Id
    name: fields.Name
    player_id: fields.DiscordId | None = None
    unlisted: bool = True
    mastery: strands.Mastery | None = None
    stats: fields.Stats = Field(default_factory=dict)
    named_after_id: fields.DiscordId | None = None
    weapons: fields.Weapons = ()
    notes: fields.Notes = ""
    about: fields.About = ""
    secret: fields.Secret = ""
    arcana: fields.Arcana | None = None

    def check(self) -> None:
        registry.check_unlisted(self.unlisted, played=bool(self.player_id))


class ActiveCharacter(Record):
    member_id: fields.DiscordId
    character_id: Id


class Acquaintance(Record):
    character_id: Id
    person_id: Id
    familiarity: strands.Familiarity | None = None
    named_at: Moment
    spelling: fields.Name | None = None


def _check_phrase(phrase: Phrase) -> None:
    wording = phrases.by_kind().get(phrase.kind)
    if wording is None or isinstance(wording, ChangeKind):
        raise ValueError(f"“{phrase.kind[: limits.NAME]}” is no kind of entry that Moirai logs.")
    require(len(phrase.values) == len(wording.blanks), f"It needs {len(wording.blanks)} values.")
    for holds, value in zip(wording.blanks.values(), phrase.values, strict=True):
        if isinstance(value, str):
            require(
                value == limits.tidy(value, "A value", limits.TEXT), "Write each value on one line."
            )
        else:
            is_number = isinstance(value, int | None) and holds != "person"
            require(is_number, "A value is text, a whole number or null, and a name is text.")


class Edit(Record):
    character_id: Id
    member_id: fields.DiscordId | None = None
    at: Moment
    parts: tuple[Phrase, ...] = ()
    text: Annotated[str, line_of(20 * limits.TEXT)] = ""  # One edit may name every stat.

    def check(self) -> None:
        for part in self.parts:
            _check_phrase(part)


class Macro(Record):
    character_id: Id
    name: fields.Name
    dice: Annotated[str, line_of(notation.MOST_CHARACTERS)]


class LedgerEntry(Record):
    character_id: Id
    kind: Points
    amount: Annotated[int, Field(ge=-(10**9), le=10**9)]
    resets: bool = False
    cause: Phrase | None = None
    reason: fields.Text = ""
    roll_id: Id | None = None
    at: Moment
    announced: bool = False
    closed_channel_id: fields.DiscordId | None = None

    def check(self) -> None:
        # Voiding a reading deletes these entries, which must never take points away.
        is_spending = self.amount < 0 and not self.resets
        require(is_spending or not self.roll_id, "An entry for a roll is something spent on it.")
        if self.cause:
            _check_phrase(self.cause)
