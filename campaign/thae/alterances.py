"""An Alterance's life: granted, described, pronounced, edited and removed."""

from dataclasses import dataclass, replace

from campaign import limits
from campaign.models import Alterance, Character
from campaign.people import naming
from campaign.table import Table
from campaign.thae import bearers, catalogue
from campaign.thae.bearers import Borne
from rules.alterances import AlteranceType, Design, Effect, Exposure, Onset, type_of
from rules.errors import Refusal
from rules.words import fold, near_miss, series


@dataclass(frozen=True)
class Wording:
    """What a GM has written of an Alterance. None leaves a thing to the catalogue, or as it is."""

    name: str | None = None
    type: AlteranceType | None = None
    effects: tuple[Effect, ...] = ()
    appearance: str | None = None
    exposure: Exposure | None = None


@dataclass(frozen=True)
class Arrival:
    onset: Onset = Onset.SUDDEN
    announce: bool = True


@dataclass(frozen=True)
class Altered:
    borne: Borne
    announcement: Borne | None
    """What the table is told, if anything."""


def grant_named(table: Table, target: str, wording: Wording, arrival: Arrival) -> Altered:
    table.require_gm()
    return grant(table, naming.find_or_make(table, target), wording, arrival)


def grant(table: Table, character: Character, wording: Wording, arrival: Arrival) -> Altered:
    design = _design(table, wording)
    _check_new(character, design.name)
    limits.check_count(len(character.alterances) + 1, limits.ALTERANCES, "A sheet", "Alterances")
    alterance = Alterance(
        character=character,
        exposure=wording.exposure,
        onset=arrival.onset,
        pronounced=arrival.onset is Onset.SUDDEN,
        announced=arrival.announce and character.player_id is not None,
        appearance="" if character.player_id else design.appearance,
        **catalogue.columns_of(design),
    )
    table.db.add(alterance)
    table.db.flush()
    return _altered(table, alterance)


def advance(table: Table, target: str, typed: str, announce: bool | None) -> Altered:
    alterance = _gms_find(table, target, typed)
    if alterance.pronounced:
        raise Refusal(f"{alterance.name} is pronounced already.")
    alterance.pronounced = True
    if announce is not None:
        alterance.announced = announce and alterance.character.player_id is not None
    return _altered(table, alterance)


def edit(table: Table, target: str, typed: str, wording: Wording, drop: str | None) -> Borne:
    """Change one bearer's copy. The effects in `wording` are added."""
    alterance = _gms_find(table, target, typed)
    if wording == Wording() and drop is None:
        raise Refusal("Say what to change: an effect to add or drop, its name or its appearance.")
    old = catalogue.design_of(alterance)
    dropped = None if drop is None else _effect(alterance, drop)
    effects = tidy_effects((*(e for e in old.effects if e != dropped), *wording.effects))
    name = old.name if wording.name is None else limits.tidy_name(wording.name)
    if fold(name) != alterance.key:
        _check_new(alterance.character, name)
    type_ = type_of(effects, wording.type or (None if effects else old.type))
    design = Design(name, type_, effects, _appearance(wording.appearance) or old.appearance)
    for column, value in catalogue.columns_of(design).items():
        setattr(alterance, column, value)
    if wording.appearance and not alterance.character.player_id:
        alterance.appearance = design.appearance
    alterance.exposure = wording.exposure or alterance.exposure
    return bearers.view(alterance, for_gm=True)


def remove(table: Table, target: str, typed: str) -> Borne:
    alterance = _gms_find(table, target, typed)
    borne = bearers.view(alterance, for_gm=True)
    table.confirm(
        f"remove alterance {alterance.id}",
        f"Take {alterance.name} from {borne.bearer}? Its effects and description go with it.",
    )
    table.db.delete(alterance)
    return borne


def named(table: Table, character: str | None, typed: str) -> Borne:
    return fetch(table, bearers.find(table, naming.acting(table, character), typed).id)


def fetch(table: Table, alterance_id: int) -> Borne:
    alterance = table.fetch(Alterance, alterance_id)
    table.require_control(alterance.character)
    return bearers.view(alterance, for_gm=table.is_gm)


def describe(table: Table, alterance_id: int, text: str) -> Altered:
    """She describes the signs at first, and the full change once it is pronounced."""
    alterance = table.fetch(Alterance, alterance_id)
    table.require_control(alterance.character)
    if not (text := _appearance(text)):
        raise Refusal("Write a few words on how it shows.")
    is_news = text != bearers.looks(alterance)
    if alterance.pronounced:
        alterance.appearance = text
    else:
        alterance.signs = text
    announcement = _altered(table, alterance).announcement if is_news else None
    return Altered(bearers.view(alterance, for_gm=table.is_gm), announcement)


def suggestions(table: Table, typed: str, character: str | None) -> list[str]:
    return [name for name, _ in bearers.titles(table, naming.acting(table, character), typed)]


def effect_suggestions(
    table: Table, typed: str, target: str | None, alterance: str | None
) -> list[str]:
    effects = _gms_find(table, target, alterance).effects if target and alterance else ()
    return [label for label in map(_label, effects) if fold(typed) in fold(label)]


def tidy_effects(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    distinct = tuple(dict.fromkeys(map(_tidy_effect, effects)))
    if not all(effect.text for effect in distinct):
        raise Refusal("An effect can't be blank.")
    limits.check_count(len(distinct), limits.EFFECTS, "An Alterance", "effects")
    return distinct


def _tidy_effect(effect: Effect) -> Effect:
    what, most = ("A scope", limits.LABEL) if effect.shift else ("An effect", limits.TEXT)
    return replace(effect, text=limits.tidy(effect.text, what, most))


def _design(table: Table, wording: Wording) -> Design:
    """The catalogue's entry, or a new one that joins the catalogue."""
    name = limits.tidy_name(wording.name or "", "An Alterance's name")
    effects, appearance = tidy_effects(wording.effects), _appearance(wording.appearance)
    designs = catalogue.visible(table)
    listed = designs.get(fold(name)) or (None if effects else _meant(table, name, wording, designs))
    if listed is None:
        design = Design(name, type_of(effects, wording.type), effects, appearance)
        catalogue.add(table, design)
        return design
    if effects and effects != listed.effects:
        table.note(f"This copy has your effects. The catalogue's {listed.name} is unchanged.")
    effects = effects or listed.effects
    type_ = type_of(effects, wording.type or (None if effects else listed.type))
    return Design(listed.name, type_, effects, appearance or listed.appearance)


def _meant(table: Table, name: str, wording: Wording, designs: dict[str, Design]) -> Design | None:
    """The entry behind a near miss. With no type either, the name can't be a new one."""
    names = [design.name for design in designs.values()]
    slip = near_miss(name, names)
    close = [slip] if slip else []
    if not wording.type:
        close = close or [other for other in names if fold(name) in fold(other)][:4]
    if not close:
        return None
    options = {other: other for other in close} | ({"": f"Make {name}"} if wording.type else {})
    text = f"The catalogue has no “{name}”, and you gave it no effects. Did you mean this?"
    if not wording.type:
        text += " To make a new one, give it an effect or a type."
    return designs.get(fold(table.ask(f"alterance {fold(name)}", text, options)))


def _appearance(text: str | None) -> str:
    return limits.tidy(text, "An appearance", limits.TEXT)


def _check_new(character: Character, name: str) -> None:
    if any(borne.key == fold(name) for borne in character.alterances):
        raise Refusal(f"{character.name} already has {name}. Change it with /alterance edit.")


def _effect(alterance: Alterance, typed: str) -> Effect:
    key = fold(typed.removesuffix("…"))  # Autocomplete shortens a long one.
    effects = alterance.effects
    matches = [e for e in effects if key in (fold(_label(e)), fold(e.text), e.kind)] or [
        e for e in effects if key and key in fold(_label(e))
    ]
    if len({fold(_label(effect)) for effect in matches}) == 1:
        return matches[0]
    texts = [f"“{_label(effect)}”" for effect in matches or effects]
    advice = f"Try {series(texts, 'or')}." if texts else "It has none."
    raise Refusal(f"I can't tell which effect “{typed}” is. {advice}")


def _label(effect: Effect) -> str:
    """A bonus and a penalty may have the same scope, so the text alone won't do."""
    return f"{effect.kind}: {effect.text}" + (f" ({effect.discipline})" * bool(effect.discipline))


def _gms_find(table: Table, target: str, typed: str) -> Alterance:
    table.require_gm()
    return bearers.find(table, naming.find(table, target), typed)


def _altered(table: Table, alterance: Alterance) -> Altered:
    # Its bearer may have become an NPC since it was granted.
    told = alterance.announced and alterance.character.player_id
    if told and table.backstage:
        table.note("Their player may not see this channel. It is on their /character sheet.")
    announcement = bearers.view(alterance, for_gm=False) if told else None
    return Altered(bearers.view(alterance, for_gm=True), announcement)
