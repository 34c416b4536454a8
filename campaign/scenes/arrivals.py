"""Bringing people before the table, as into a scene or a fight. That makes their names public."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from campaign.core import lifecycle
from campaign.core.context import Context
from campaign.core.limits import Capacity
from campaign.core.models import Character
from campaign.core.prompts import ask
from campaign.names import lookup, multiples, registry, several
from campaign.names.abouts import described_as
from campaign.names.multiples import Multiple
from campaign.names.parts import inside_a_word
from campaign.names.searching import known_names
from campaign.names.several import Named
from campaign.scenes import copies
from campaign.scenes.copies import Copies
from rules.errors import Refusal
from rules.matching import near_miss
from rules.phrasing import series
from rules.words import fold

Arriving = Named | Multiple

_MOST_CORRECTIONS = 3  # With Confirm and Cancel, they fill a row.
_CORRECTION = "correction"  # Its topic has two more lines: the name typed, and the one meant.


@dataclass(frozen=True)
class Arrivals:
    """For a GM, who may have to see this before the table does."""

    people: tuple[str, ...]
    new: Mapping[str, str | None]  # Each new NPC, with someone who may have been meant.
    copies: tuple[Copies, ...]
    unlisted: tuple[str, ...]
    guessed: bool  # Whether only part of an NPC's name was typed.

    @property
    def need_confirming(self) -> bool:
        return bool(self.new or self.copies or self.unlisted or self.guessed)

    @property
    def corrections(self) -> dict[str, str]:
        """For `confirm`: buttons that each swap a new name for the person probably meant."""
        guesses = [(name, close) for name, close in self.new.items() if close]
        return {
            "\n".join([_CORRECTION, name, close]): f"I meant {close}"
            for name, close in guesses[:_MOST_CORRECTIONS]
        }

    @property
    def just_made(self) -> set[str]:
        """The names of the new NPCs, copies included."""
        return {*self.new, *(name for made in self.copies for name in made.new)}


def named(ctx: Context, typed: str) -> list[Arriving]:
    """Nobody is asked about each new name, since the preview shows them all."""
    everyone: list[Arriving] = []
    singles: list[Named] = []
    for entry in several.split(ctx, typed):
        if several.is_the_party(ctx, entry):
            everyone += several.party(ctx)
        elif isinstance(entry, str) and (multiple := multiples.read(entry)):
            everyone.append(multiple)
        else:
            person = _known_or_new(ctx, entry) if isinstance(entry, str) else entry
            everyone.append(_corrected(ctx, person))
            singles.append(person)
    repeated = _repeats_meant_as_multiples(ctx, singles)
    several.note_repeats(ctx, [person for person in singles if _key(person) not in repeated])

    arriving: list[Arriving] = []
    seen_keys = set()
    for item in everyone:
        if isinstance(item, Multiple):
            arriving.append(item)
        elif _key(item) not in seen_keys:
            seen_keys.add(_key(item))
            arriving.append(repeated.get(_key(item), item))
    return arriving


def admit(
    ctx: Context,
    people: Sequence[Arriving],
    here: Collection[Character],
    capacity: Capacity,
    typed: str | None = None,
) -> tuple[list[Character], Arrivals]:
    """Those who are not `here` yet. A new name becomes an NPC, and everyone is listed."""
    has_new_names = any(isinstance(person, str) for person in people)
    cast = known_names(ctx) if has_new_names else []
    taken_keys = {_key(person) for person in (*here, *people) if not isinstance(person, Multiple)}
    new: dict[str, str | None] = {}
    all_copies = []
    arriving: list[Character] = []
    for person in people:
        if isinstance(person, Multiple):
            capacity.check(len(here) + len(arriving) + person.count)
            numbered, made = copies.numbered(ctx, person, taken_keys)
            taken_keys |= {npc.key for npc in numbered}
            all_copies.append(made)
            arriving += numbered
        elif isinstance(person, str):
            npc = registry.make(ctx, person, unlisted=False)
            new[npc.name] = near_miss(npc.name, cast) or _described_as(ctx, npc.name)
            arriving.append(npc)
        elif person not in here and person not in arriving:
            arriving.append(person)
    capacity.check(len(here) + len(arriving))

    arrivals = Arrivals(
        people=tuple(character.name for character in arriving),
        new=new,
        copies=tuple(all_copies),
        unlisted=tuple(character.name for character in arriving if character.unlisted),
        guessed=_is_any_npc_guessed(ctx, arriving, typed) if typed else False,
    )
    for character in arriving:
        lifecycle.set_unlisted(ctx, character, unlisted=False)
    return arriving, arrivals


def leaving(ctx: Context, typed: str, here: Collection[Character], place: str) -> list[Character]:
    """`place` is also the command that shows who is there."""
    people: list[Named] = []
    singles: list[Named] = []
    for entry in several.split(ctx, typed):
        if several.is_the_party(ctx, entry):
            people += several.party(ctx)
        elif isinstance(entry, str) and (multiple := multiples.read(entry)):
            people += copies.among(here, multiple, place)
        else:
            person = _known_or_new(ctx, entry) if isinstance(entry, str) else entry
            people.append(person)
            singles.append(person)
    several.note_repeats(ctx, singles)
    people = several.once_each(people)
    if not_here := [several.name_of(person) for person in people if person not in here]:
        raise Refusal(f"Not in the {place}: {series(not_here)}. /{place} show lists who is.")
    return [person for person in people if isinstance(person, Character)]


def _known_or_new(ctx: Context, typed: str) -> Named:
    character = lookup.match(ctx, typed)
    if character and not inside_a_word(typed, character.name):
        return character
    return lookup.new_name(typed)


def _corrected(ctx: Context, person: Named) -> Named:
    if isinstance(person, str) and (meant := _names_meant(ctx).get(fold(person))):
        return lookup.match(ctx, meant) or person
    return person


def _names_meant(ctx: Context) -> dict[str, str]:
    """What the caller has chosen from `Arrivals.corrections`, by the key of what was typed."""
    meant = {}
    for topic in ctx.caller.answers:
        if topic.startswith(_CORRECTION):
            _, typed, name = topic.split("\n")
            meant[fold(typed)] = name
    return meant


def _repeats_meant_as_multiples(ctx: Context, people: Sequence[Named]) -> dict[str, Multiple]:
    """Ask about each NPC who is named more than once. Returns the answers of yes, by key."""
    times = Counter(map(_key, people))
    meant = {}
    for person in several.once_each(people):
        name = several.name_of(person)
        count = times[_key(person)]
        is_played = isinstance(person, Character) and person.player_id
        if count == 1 or is_played or name[-1].isdigit():
            continue
        question = f"{name} is named {count} times. Do you want {count} numbered copies?"
        options = {"copies": f"{name} x{count}", "one": "Just one"}
        if ask(ctx, f"copies {_key(person)}", question, options) == "copies":
            meant[_key(person)] = Multiple(name, count)
    return meant


def _described_as(ctx: Context, name: str) -> str | None:
    return next(iter(described_as(ctx, name, 1)), None)


def _key(person: Named) -> str:
    return fold(several.name_of(person))


def _is_any_npc_guessed(ctx: Context, arriving: Sequence[Character], typed: str) -> bool:
    whole_list = fold(", ".join([typed, *_names_meant(ctx).values()]))
    return any(npc.key not in whole_list for npc in arriving if not npc.player_id)
