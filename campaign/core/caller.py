"""Who is acting, and where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from campaign.core.models import Campaign
from campaign.core.users import Identity


class ChannelAccess:
    """Who can read the server's channels. These are the answers when Discord can't be asked."""

    def closed_channel_id(self) -> int | None:
        """The channel or private thread that the caller is in, unless everyone can read it."""
        return None

    def caller_can_read(self, channel_id: int) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Caller:
    user: Identity
    now: datetime
    channel_id: int
    thread_id: int | None = None  # In a thread or forum post, whose parent is `channel_id`.
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    owner_id: int | None = None
    channels: ChannelAccess = field(default_factory=ChannelAccess)
    answers: Mapping[str, str] = field(default_factory=dict)
    """The caller's answers to this action's prompts, by topic."""
    looked_up: Mapping[int | str, Sequence[Identity]] = field(default_factory=dict)
    """The members whom Discord has given for an id, or for the start of a name."""

    def is_gm_of(self, campaign: Campaign) -> bool:
        return campaign.has_gm(self.user.id, self.role_ids)
