"""The table as one caller sees it during one transaction: who they are, and what they may do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from campaign.errors import Asking, NotAllowed, Question, WhichCampaign
from campaign.models import GM, Alterance, Campaign, Channel, Character, Reading, Roll
from campaign.values import Identity, Mention, Pace
from rules.calendar import format_date
from rules.errors import Refusal

Row = TypeVar("Row", Alterance, Character, Reading, Roll)

_CAMPAIGNS = select(Campaign).options(joinedload(Campaign.gms)).order_by(Campaign.id)
_REMEMBER = (
    "INSERT INTO members (id, name, handle) VALUES (:id, :name, :handle) ON CONFLICT (id) "
    "DO UPDATE SET name = :name, handle = :handle WHERE name <> :name OR handle <> :handle"
)


@dataclass(frozen=True)
class Caller:
    user: Identity
    now: datetime
    channel_id: int
    thread_id: int | None = None
    """Set in a thread or forum post, whose parent is then `channel_id`."""
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    owner_id: int | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    """What the caller has answered to this action's questions, by topic."""
    strangers: Mapping[int | str, Identity | None] = field(default_factory=dict)
    """Mentioned members whom Discord has been asked about."""


@dataclass
class Table:
    db: Session
    caller: Caller
    rng: Random
    writable: bool = True
    kept: bool = True
    """False when the database is a throwaway, as in a DM."""
    notes: list[str] = field(default_factory=list)
    """Things that happened on the way, which the answer mentions."""
    # Not `cached_property`: before Python 3.12, its one lock would make every server take turns.
    _campaigns: list[Campaign] | None = None
    _campaign: Campaign | None = None

    def remember(self, user: Identity) -> None:
        self.db.connection().exec_driver_sql(_REMEMBER, vars(user))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    @property
    def now(self) -> datetime:
        return self.caller.now

    @property
    def user_id(self) -> int:
        return self.caller.user.id

    # Which campaign

    @property
    def campaigns(self) -> list[Campaign]:
        if self._campaigns is None:
            self._campaigns = list(self.db.scalars(_CAMPAIGNS).unique())
        return self._campaigns

    @property
    def campaign(self) -> Campaign:
        """This channel's campaign, unless `fetch` has already settled on another."""
        self._campaign = self._campaign or self._channels_campaign()
        return self._campaign

    @campaign.setter
    def campaign(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def _channels_campaign(self) -> Campaign:
        if not self.campaigns:
            return self.start_campaign()
        if len(self.campaigns) == 1:
            return self.campaigns[0]
        tie = self.db.get(Channel, self.caller.channel_id)
        owners = [c for c in self.campaigns if c.gm_channel == self.caller.channel_id]
        if len(owners) == 1 and not tie:
            return owners[0]
        chosen = str(tie.campaign_id) if tie else self.caller.answers.get("campaign")
        by_id = {str(campaign.id): campaign for campaign in self.campaigns}
        if chosen not in by_id:
            raise WhichCampaign(
                "campaign",
                "Which campaign is this for? A GM can tie this channel to one with /campaign use.",
                {key: campaign.name or "" for key, campaign in by_id.items()},
                Asking.MENU,
            )
        return by_id[chosen]

    def start_campaign(self) -> Campaign:
        campaign = Campaign(day_set_at=self.now, gms=[])
        if self.writable:
            self.db.add(campaign)
            self.db.flush()
        else:  # A reader sees what the campaign will be once something is written.
            for column in Campaign.__table__.columns:
                if column.default is not None:
                    setattr(campaign, column.name, column.default.arg)
        self.campaigns.append(campaign)
        return campaign

    def fetch(self, model: type[Row], row_id: int) -> Row:
        """The row that a button names. Its campaign counts, wherever the button was pressed."""
        row = self.db.get(model, row_id)
        if row is None:
            raise Refusal(f"That {model.__name__.lower()} is gone: it has since been deleted.")
        self.campaign = self.db.get_one(Campaign, row.campaign_id)
        return row

    @property
    def backstage(self) -> bool:
        """Whether the caller is in the GMs' own channel, where players see nothing."""
        gm_channel = self.campaign.gm_channel
        return gm_channel is not None and gm_channel in (
            self.caller.channel_id,
            self.caller.thread_id,
        )

    @property
    def today(self) -> int:
        campaign = self.campaign
        if campaign.pace is Pace.REALTIME:
            return campaign.day + max((self.now - campaign.day_set_at).days, 0)
        return campaign.day

    def date(self, day: int) -> str:
        return format_date(self.campaign.first_date + day)

    # Who may

    @property
    def is_gm(self) -> bool:
        return self.runs(self.campaign)

    def runs(self, campaign: Campaign) -> bool:
        return any(
            gm.discord_id in self.caller.role_ids if gm.is_role else gm.discord_id == self.user_id
            for gm in campaign.gms
        )

    @property
    def gms(self) -> tuple[Mention, ...]:
        return tuple(Mention(gm.discord_id, gm.is_role) for gm in self.campaign.gms)

    @property
    def whom_to_ask(self) -> tuple[Mention, ...]:
        owner = self.caller.owner_id
        return self.gms or ((Mention(owner),) if owner else ())

    def require_gm(self) -> None:
        """While a campaign names no GM, the first manager to act as one becomes it."""
        if not self.campaign.gms:
            if not (self.caller.manages_server and self.writable):
                raise NotAllowed(
                    "Only a GM can do that, and this campaign has none yet. "
                    "Anyone with Manage Server can name one with /campaign gm.",
                    self.whom_to_ask,
                )
            self.campaign.gms.append(GM(discord_id=self.user_id, is_role=False))
            name = self.caller.user.name
            self.note(f"{name} is now this campaign's GM. Change that with /campaign gm.")
        if not self.is_gm:
            raise NotAllowed("Only a GM can do that.", self.gms)
        if self.campaign.name:
            self.note(f"Campaign: {self.campaign.name}")

    def controls(self, character: Character) -> bool:
        return character.player_id == self.user_id or self.is_gm

    def require_control(self, character: Character) -> None:
        # A button can lead here with an unlisted character, so the refusal names nobody.
        if not self.controls(character):
            raise self.not_allowed("Only that character's player or a GM can do that.")

    def not_allowed(self, text: str) -> Refusal:
        """For what a GM could do, when trying it does not make a manager the GM."""
        return Refusal(text if self.gms else f"{text} There is no GM yet: see /campaign gm.")

    # Asking

    def ask(
        self, topic: str, text: str, options: Mapping[str, str], asking: Asking = Asking.BUTTONS
    ) -> str:
        """The caller's answer. If there is none yet, the action stops here and they are asked."""
        if topic not in self.caller.answers:
            raise Question(topic, text, options, asking)
        return self.caller.answers[topic]

    def confirm(self, topic: str, text: str) -> None:
        """Put ids in `topic`, so that a name which now means someone else is asked about again."""
        self.ask(topic, text, {"yes": "Confirm"}, Asking.CONFIRM)
