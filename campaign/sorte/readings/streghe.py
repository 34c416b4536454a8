"""Which strega a command means, and the dice that she reads with."""

from dataclasses import replace

from campaign.core.advice import how_to_add
from campaign.core.context import Context
from campaign.core.errors import Prompt, PromptStyle
from campaign.core.models import Character
from campaign.core.prompts import ask
from campaign.names import lookup, members
from rules.errors import Refusal
from rules.roll_and_keep import Pool, Trait, knack_pool
from rules.sheets import Stats
from rules.strands import SEEN_AT_ONCE, Detail, Knack, Mastery


def acting(ctx: Context, typed: str | None) -> Character:
    character = strega_or_acting(ctx, typed)
    if character and character.mastery:
        return character
    if character and typed is not None:
        raise Refusal(f"{character.name} is no strega. Give them a mastery with /character edit.")
    raise Prompt(
        "new strega",
        "Only a strega can read strands, and you don't have one yet. It takes one form.",
        {"": "Make my strega"},
        PromptStyle.STREGA_FORM,
    )


def strega_or_acting(ctx: Context, typed: str | int | None) -> Character | None:
    """The character named or active. If the active one is no strega, the caller's strega."""
    character = lookup.acting_if_any(ctx, typed)
    if typed is not None or (character and character.mastery):
        return character
    streghe = [played for played in members.played_by(ctx, ctx.user_id) if played.mastery]
    if len(streghe) > 1:
        question = "Your active character is no strega. Which of yours do you mean?"
        names = {strega.name: strega.name for strega in streghe}
        return lookup.acting(ctx, ask(ctx, "strega", question, names))
    return streghe[0] if streghe else character


def still_a_strega(character: Character) -> Character:
    if not character.mastery:
        raise Refusal(f"{character.name} is no longer a strega.")
    return character


def has_wits(strega: Character) -> bool:
    return Stats.of(strega.stats).rank(Trait.WITS) >= 1


def require_wits(strega: Character) -> None:
    if not has_wits(strega):
        raise Refusal(f"{strega.name} needs Wits. {how_to_add(strega, [Trait.WITS])}.")


def pool_of(strega: Character, knack: Knack) -> Pool:
    require_wits(strega)
    sheet = Stats.of(strega.stats)
    pool = knack_pool(sheet.require(Trait.WITS), sheet.rank(knack))
    return replace(pool, explodes=False) if strega.is_crippled else pool


def seen_at_once(strega: Character) -> tuple[Detail, ...]:
    return SEEN_AT_ONCE[strega.mastery or Mastery.CLOTHO]


def note_if_crippled(ctx: Context, strega: Character) -> None:
    """For an answer that shows her chances, or her results without their dice."""
    if strega.is_crippled:
        ctx.note(f"{strega.name} is Crippled, so her dice don't explode.")
