"""What an action works with: one transaction, its caller and its campaign."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random
from typing import Any, Protocol, TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.core.caller import Caller
from campaign.core.errors import NeedsWrite, PromptStyle, WhichCampaign
from campaign.core.models import Campaign, Change, Channel, Notice
from campaign.core.news import Nudge
from campaign.core.settings import Pace
from rules.errors import Refusal
from storage.prepared import PreparedModels, load_related


class InCampaign(Protocol):
    """A stored row that belongs to one campaign."""

    @property
    def campaign_id(self) -> Any: ...


Stored = TypeVar("Stored", bound=InCampaign)

_CAMPAIGNS = PreparedModels(select(Campaign).order_by(Campaign.id))


class Mode(Enum):
    READ = auto()
    READ_OR_WRITE = auto()  # A read that is run again as a write if it must change something.
    WRITE = auto()
    SCRATCH = auto()  # A write to a database that is then thrown away, as in a DM.


class GMTask(ABC):
    """Something that a player has left for a GM to do."""

    @abstractmethod
    def waits(self, ctx: "Context") -> bool: ...


@dataclass(frozen=True)
class StaleCard:
    """A public card that may no longer show how its subject stands."""

    kind: str
    subject_id: int
    message_id: int | None
    is_urgent: bool  # Whether people are waiting for it, rather than it being an old one.

    @property
    def key(self) -> tuple[str, int]:
        return self.kind, self.subject_id


@dataclass
class Effects:
    """What an action did besides its result. The dispatcher adds it to any answer."""

    notes: list[str] = field(default_factory=list)
    nudges: list[Nudge] = field(default_factory=list)
    pinged_gms_about: "GMTask | None" = None  # In public. It counts towards the caller's limit.
    notices: list[Notice] = field(default_factory=list)
    strangers: set[str] = field(default_factory=set)  # Whom a player has named for the first time.
    change_id: int | None = None  # What an Undo button would take back.
    stale_cards: list[StaleCard] = field(default_factory=list)
    moves_reminders: bool = False  # The next may now be due sooner.


@dataclass
class Context:
    db: Session
    caller: Caller
    rng: Random
    mode: Mode = Mode.WRITE
    back_up: Callable[[str], object] = lambda _reason: None
    effects: Effects = field(default_factory=Effects)
    change: Change | None = None  # Being recorded, in an `undoable` action.
    # Not `cached_property`: before Python 3.12 it has one lock, which all servers would share.
    _campaigns: list[Campaign] | None = None
    _campaign: Campaign | None = None

    @property
    def now(self) -> datetime:
        return self.caller.now

    @property
    def log_time(self) -> datetime:
        """For a row that a recap reads. It is in no ended session, whatever the clock says."""
        ended_at = self.campaign.session_ended_at
        return max(self.now, ended_at + timedelta.resolution) if ended_at else self.now

    @property
    def user_id(self) -> int:
        return self.caller.user.id

    @property
    def here(self) -> int:
        return self.caller.thread_id or self.caller.channel_id

    @property
    def is_gm(self) -> bool:
        return self.caller.is_gm_of(self.campaign)

    @property
    def in_gm_channel(self) -> bool:
        return self.campaign.gm_channel in (self.caller.channel_id, self.here)

    @property
    def today(self) -> int:
        campaign = self.campaign
        if campaign.pace is Pace.REALTIME:
            return campaign.day + max((self.now - campaign.day_set_at).days, 0)
        return campaign.day

    def date(self, day: int) -> str:
        return self.campaign.games.date(self.campaign.first_date + day)

    def closed_channel_id(self, channel_id: int | None = None) -> int | None:
        """For a log of what is posted there, or else here. None if everyone can read it.

        Discord says only who can read the caller's own channel, so any other counts as closed.
        """
        if channel_id in (None, self.here) and not self.in_gm_channel:
            return self.caller.channels.closed_channel_id()
        return channel_id or self.here

    def note(self, text: str) -> None:
        if text not in self.effects.notes:
            self.effects.notes.append(text)

    def switch_to_write(self) -> None:
        """Call this just before a change that a read may lead to. The action then starts again."""
        if self.mode is Mode.READ_OR_WRITE:
            raise NeedsWrite

    def can_store(self) -> bool:
        """Whether a change would be kept, after switching to a write if that is possible."""
        self.switch_to_write()
        return self.mode is Mode.WRITE

    def fetch(self, model: type[Stored], row_id: int) -> Stored:
        """The row that a button names. Its campaign counts, wherever the button was pressed."""
        row = self.db.get(model, row_id)
        if row is None:
            thing = getattr(model, "noun", model.__name__.lower())
            raise Refusal(f"That {thing} is gone: it has since been deleted.")
        if not (self._campaign and self._campaign.id == row.campaign_id):
            self.campaign = self.db.get_one(Campaign, row.campaign_id)
        return row

    @property
    def campaigns(self) -> list[Campaign]:
        if self._campaigns is None:
            self._campaigns = _CAMPAIGNS.all(self.db, {})
            load_related(self.db, self._campaigns, Campaign.gms)
        return self._campaigns

    @property
    def campaign(self) -> Campaign:
        """This channel's campaign, unless `fetch` has chosen another."""
        self._campaign = self._campaign or self._campaign_of_channel()
        return self._campaign

    @campaign.setter
    def campaign(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @property
    def has_campaign(self) -> bool:
        """Whether the action has settled on one yet."""
        return self._campaign is not None

    def choose_campaign(self, campaign_id: int | None) -> None:
        """The campaign that a button or a draft names, if it names one that still exists."""
        for campaign in self.campaigns:
            if campaign.id == campaign_id:
                self._campaign = campaign

    def start_campaign(self) -> Campaign:
        columns = Campaign.__table__.columns
        defaults = {column.name: column.default.arg for column in columns if column.default}
        campaign = Campaign(day_set_at=self.now, gms=[], **defaults)
        if self.mode in (Mode.WRITE, Mode.SCRATCH):  # A read only sees what it would be.
            self.db.add(campaign)
            self.db.flush()
        self.campaigns.append(campaign)
        return campaign

    def owner_of_channel(self) -> Campaign | None:
        """The campaign that this channel is tied to, or else the only one whose GMs use it."""
        if tie := self.db.get(Channel, self.caller.channel_id):
            return self.db.get_one(Campaign, tie.campaign_id)
        owners = [owner for owner in self.campaigns if owner.gm_channel == self.caller.channel_id]
        return owners[0] if len(owners) == 1 else None

    def _campaign_of_channel(self) -> Campaign:
        if len(self.campaigns) <= 1:
            return self.campaigns[0] if self.campaigns else self.start_campaign()
        if owner := self.owner_of_channel():
            return owner
        chosen = self.caller.answers.get("campaign")
        by_id = {str(campaign.id): campaign for campaign in self.campaigns}
        if chosen not in by_id:
            raise WhichCampaign(
                "campaign",
                "Which campaign is this for? A GM can tie this channel to one with /campaign use.",
                {key: campaign.name or "" for key, campaign in by_id.items()},
                PromptStyle.MENU,
            )
        return by_id[chosen]
