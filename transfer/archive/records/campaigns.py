"""A campaign, its players, and its logs of scenes and sessions."""

from typing import Annotated

from pydantic import Field

from campaign.core import limits
from campaign.core.models import Happened
from campaign.core.settings import AskGM, Games, Pace
from rules import strands
from rules.alterances import EXPOSURE_LIMIT
from rules.calendar import LAST_YEAR, YEAR
from rules.lots import Ties
from transfer.archive import fields
from transfer.archive.fields import Id, Moment, line_of, require
from transfer.archive.records import Record

_LARGEST_STORED_ID = 10**15  # A fight is logged by its id, and a restore makes ids long.


class Campaign(Record):
    name: fields.Name | None
    first_date: fields.Day
    day: fields.Day
    day_set_at: Moment
    moves: fields.Count
    pace: Pace
    details: strands.Details
    retries: strands.Retries
    ties: Ties
    fours_gap: Annotated[int, Field(ge=0, le=1_000)]
    development_cost: fields.Cost
    portent_cost: fields.Cost
    ask_gm: AskGM
    gm_channel: fields.DiscordId | None = None
    games: Games = Games.BOTH
    exposure_limit: Annotated[int, Field(ge=0, le=1_000)] = EXPOSURE_LIMIT
    session_ended_at: Moment | None = None

    def check(self) -> None:
        # At real-time pace the date can run a little past the last year that a GM may set.
        year = (self.first_date + self.day) // YEAR
        require(1 <= year <= LAST_YEAR + 100, f"The calendar runs from the year 1 to {LAST_YEAR}.")


class Player(Record):
    id: fields.DiscordId
    name: Annotated[str, line_of(limits.NAME)]
    handle: Annotated[str, line_of(limits.NAME)]


class Scene(Record):
    id: Id
    channel_id: fields.DiscordId
    name: Annotated[str, line_of(limits.NAME)] = ""


class Presence(Record):
    scene_id: Id
    character_id: Id


class LoggedScene(Record):
    id: Id
    scene_id: Id | None = None
    name: Annotated[str, line_of(limits.NAME)] = ""
    closed_channel_id: fields.DiscordId | None = None
    day: fields.Day
    at: Moment


class Stay(Record):
    logged_scene_id: Id
    character_id: Id
    came: fields.Count
    went: fields.Count | None = None
    day: fields.Day
    at: Moment
    hidden: bool = False

    def check(self) -> None:
        require(self.went is None or self.went >= self.came, "Nobody goes before they come.")


class Happening(Record):
    at: Moment
    kind: Happened
    public: bool = False
    closed_channel_id: fields.DiscordId | None = None
    number: Annotated[int, Field(ge=-_LARGEST_STORED_ID, le=_LARGEST_STORED_ID)] = 0
    character_id: Id | None = None
    alterance_id: Id | None = None

    def check(self) -> None:
        is_in_range = self.kind is Happened.FOUGHT or abs(self.number) <= fields.LONGEST_SPAN
        require(is_in_range, "Its number is too large.")


class GameSession(Record):
    number: Id
    since: Moment
    until: Moment
    first_day: fields.Day
    last_day: fields.Day
    summary: fields.Label = ""
    ends_story: bool = False

    def check(self) -> None:
        require(self.since <= self.until, "A session can't end before it begins.")
