"""Campaigns: their channels, GMs and settings."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from sqlalchemy import delete, select

from campaign import limits
from campaign.errors import NotAllowed
from campaign.models import GM, Campaign, Channel, Draft
from campaign.people import forgetting
from campaign.table import Table
from campaign.values import AskGM, Mention, Pace
from rules.errors import Refusal
from rules.lots import Ties
from rules.strands import Details, Retries
from rules.words import fold, series


@dataclass(frozen=True)
class Settings:
    details: Details
    retries: Retries
    ties: Ties
    fours_gap: int
    development_cost: int
    portent_cost: int
    ask_gm: AskGM
    gm_channel: int | None


@dataclass(frozen=True)
class Overview:
    name: str | None
    date: str
    pace: Pace
    gms: tuple[Mention, ...]
    channel_ids: tuple[int, ...]
    """Empty when it is the only campaign, which every channel uses."""
    settings: Settings


def settings(table: Table) -> Settings:
    return Settings(**{f.name: getattr(table.campaign, f.name) for f in fields(Settings)})


def show(table: Table) -> Overview:
    campaign = table.campaign
    tied = table.db.scalars(select(Channel.id).where(Channel.campaign_id == campaign.id))
    channel_ids = tuple(tied) if len(table.campaigns) > 1 else ()
    date = table.date(table.today)
    return Overview(campaign.name, date, campaign.pace, table.gms, channel_ids, settings(table))


def configure(table: Table, changes: Mapping[str, object]) -> Overview:
    """`changes` holds fields of `Settings`."""
    table.require_gm()
    for setting, value in changes.items():
        setattr(table.campaign, setting, value)
    return show(table)


def create(table: Table, typed: str) -> Overview:
    if not table.caller.manages_server:
        raise Refusal("Only someone with Manage Server can start a campaign.")
    name = limits.tidy_name(typed)
    if _named(table, name):
        raise Refusal(f"There is already a campaign called {name}. Join it with /campaign use.")
    limits.check_count(len(table.campaigns) + 1, limits.CAMPAIGNS, "A server", "campaigns")
    unnamed = next((campaign for campaign in table.campaigns if campaign.name is None), None)
    campaign = unnamed or table.start_campaign()
    campaign.name = name
    return _tie(table, campaign)


def use(table: Table, typed: str) -> Overview:
    campaign = _named(table, typed)
    if campaign is None:
        known = names(table, "")
        advice = f"There is {series(known)}." if known else "Start one with /campaign create."
        raise Refusal(f"No campaign is called “{typed}”. {advice}")
    if not (table.caller.manages_server or table.runs(campaign)):
        raise Refusal("Only that campaign's GM, or someone with Manage Server, can do that.")
    return _tie(table, campaign)


def names(table: Table, typed: str) -> list[str]:
    return [c.name for c in table.campaigns if c.name and fold(typed) in fold(c.name)]


def appoint(table: Table, who: Mention, *, remove: bool = False) -> Overview:
    """Manage Server is enough for this, though it shows no secrets by itself."""
    if not (table.caller.manages_server or table.is_gm):
        raise NotAllowed(
            "Only a GM, or someone with Manage Server, can do that.", table.whom_to_ask
        )
    gms = table.campaign.gms
    existing = next((gm for gm in gms if gm.discord_id == who.id), None)
    if bool(existing) != remove:
        raise Refusal("They are a GM already." if existing else "They are not a GM here.")
    if existing:
        gms.remove(existing)
    else:
        gms.append(GM(discord_id=who.id, is_role=who.is_role))
    return show(table)


def remove(table: Table) -> str:
    table.require_gm()
    campaign = table.campaign
    name = campaign.name or "this server's campaign"
    table.confirm(
        f"delete campaign {campaign.id}",
        f"Delete {name}, with all its characters, strands, journals and rolls? "
        "This can't be undone. /campaign export saves a copy first.",
    )
    table.db.execute(delete(Campaign).where(Campaign.id == campaign.id))
    table.db.execute(delete(Draft))  # They may quote it, and are quick to make again.
    forgetting.forget_unused(table)
    return name


def _named(table: Table, typed: str) -> Campaign | None:
    return next((c for c in table.campaigns if c.name and fold(c.name) == fold(typed)), None)


def _tie(table: Table, campaign: Campaign) -> Overview:
    tie = table.db.get(Channel, table.caller.channel_id)
    if tie and tie.campaign_id != campaign.id:
        old = table.db.get_one(Campaign, tie.campaign_id)
        table.note(f"It used to play {old.name}, which is kept. /campaign use goes back to it.")
    table.db.merge(Channel(id=table.caller.channel_id, campaign_id=campaign.id))
    table.campaign = campaign
    return show(table)
