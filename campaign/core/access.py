"""Who is a GM, and who may act for a character."""

from campaign.core.context import Context
from campaign.core.errors import NotAllowed
from campaign.core.models import GM, Character
from campaign.core.users import Mention
from rules.errors import Refusal


def gms(ctx: Context) -> tuple[Mention, ...]:
    return tuple(Mention(gm.discord_id, gm.is_role) for gm in ctx.campaign.gms)


def gms_or_owner(ctx: Context) -> tuple[Mention, ...]:
    if ctx.campaign.gms or not ctx.caller.owner_id:
        return gms(ctx)
    return (Mention(ctx.caller.owner_id),)


def is_gm_or_would_be(ctx: Context) -> bool:
    """Whether `require_gm` would let the caller through."""
    return ctx.is_gm or (ctx.caller.manages_server and not ctx.campaign.gms)


def require_gm(ctx: Context) -> None:
    """While a campaign names no GM, the first manager to act as one becomes it."""
    if not ctx.campaign.gms:
        if not (ctx.caller.manages_server and ctx.can_store()):
            raise NotAllowed(
                "Only a GM can do that, and this campaign has none yet. "
                "Anyone with Manage Server can name one with /campaign gm.",
                gms_or_owner(ctx),
            )
        ctx.campaign.gms.append(GM(discord_id=ctx.user_id, is_role=False))
        name = ctx.caller.user.name
        ctx.note(f"{name} is now this campaign's GM. Change that with /campaign gm.")
    if not ctx.is_gm:
        raise NotAllowed("Only a GM can do that.", gms(ctx))
    remember_role_holder(ctx)
    if len(ctx.campaigns) > 1 and ctx.owner_of_channel() is not ctx.campaign:
        ctx.note(f"Campaign: {ctx.campaign.name}")


def remember_role_holder(ctx: Context) -> None:
    """A role can't be sent a private message, so its latest acting holder is."""
    for gm in ctx.campaign.gms:
        acts_by_role = gm.is_role and gm.discord_id in ctx.caller.role_ids
        if acts_by_role and gm.holder_id != ctx.user_id and ctx.can_store():
            gm.holder_id = ctx.user_id


def controls(ctx: Context, character: Character) -> bool:
    return character.player_id == ctx.user_id or ctx.is_gm


def require_control(ctx: Context, character: Character) -> None:
    # The character may be unlisted, so the refusal names nobody.
    if not controls(ctx, character):
        raise not_allowed(ctx, "Only that character's player or a GM can do that.")


def not_allowed(ctx: Context, text: str) -> Refusal:
    """A refusal of something that a GM could do, which says so if there is no GM."""
    return Refusal(text if ctx.campaign.gms else f"{text} There is no GM yet: see /campaign gm.")
