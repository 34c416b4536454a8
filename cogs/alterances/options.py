"""Options that name an Alterance or an effect, and those that give effects."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from discord import app_commands

from campaign.alterances import bearers, catalogue, editing
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import DisciplineChoice, Suggested
from rules.alterances import Effect, effects_of

CatalogueName = Annotated[str, Suggested(catalogue.suggestions)]
TargetsAlterance = Annotated[str, Suggested(bearers.suggestions, "target")]
OwnAlterance = Annotated[str, Suggested(bearers.suggestions, "character")]
EffectText = Annotated[str, Suggested(editing.effect_suggestions, "target", "alterance")]


def _effects(
    bonus: str | None = None,
    bonus_discipline: DisciplineChoice | None = None,
    penalty: str | None = None,
    penalty_discipline: DisciplineChoice | None = None,
    grants: str | None = None,
    removes: str | None = None,
    eases: str | None = None,
    worsens: str | None = None,
) -> tuple[Effect, ...]:
    texts = bonus, penalty, grants, removes, eases, worsens
    return effects_of(texts, bonus_discipline, penalty_discipline)


_EFFECT_OPTIONS = inspect.signature(_effects).parameters
_describe_effects = app_commands.describe(
    bonus="The narrow scope of a +1 Tier Shift, such as tracking by scent",
    bonus_discipline="Limits the bonus to one Discipline",
    penalty="The narrow scope of a −1 Tier Shift",
    penalty_discipline="Limits the penalty to one Discipline",
    grants="A capability gained",
    removes="A capability lost",
    eases="A limit that gets better, and its new value",
    worsens="A limit that gets worse, and its new value",
)


def with_effect_options(method: Callable[..., Awaitable[Reply]]) -> Callable[..., Awaitable[Reply]]:
    """Puts the eight options that give effects in the place of a command's `effects` parameter."""

    @functools.wraps(method)
    async def gathering(*args: object, **options: Any) -> Reply:
        given = {name: options.pop(name) for name in _EFFECT_OPTIONS if name in options}
        return await method(*args, effects=_effects(**given), **options)

    signature = inspect.signature(method)
    parameters = list(signature.parameters.values())
    place = list(signature.parameters).index("effects")
    parameters[place : place + 1] = _EFFECT_OPTIONS.values()
    vars(gathering)["__signature__"] = signature.replace(parameters=parameters)
    gathering.__annotations__ = method.__annotations__ | _effects.__annotations__
    return _describe_effects(gathering)
