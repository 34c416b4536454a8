"""Names to offer while someone types."""

from collections.abc import Iterable, Sequence

from campaign.core import limits
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.users import Identity
from campaign.names import lookup, members, multiples
from campaign.names.abouts import described_as, fits_about
from campaign.names.searching import known_names
from rules.matching import containing
from rules.words import fold

_LONGEST = 100  # Discord's limit on a suggestion, in UTF-16 code units.


def people(ctx: Context, typed: str) -> list[str]:
    """Characters by name, members, and characters by who they are. An @ puts members first."""
    if typed.startswith("@"):
        part = typed[1:].partition("#")[0].strip()
        on_discord = members.from_discord(ctx, part) if part else ()
        return _members(ctx, part, on_discord) + known_names(ctx, part, limits.SUGGESTIONS)
    names = known_names(ctx, typed, limits.SUGGESTIONS)
    if typed and len(names) < limits.SUGGESTIONS:
        names += _members(ctx, typed)
        names += [
            name for name in described_as(ctx, typed, limits.SUGGESTIONS) if name not in names
        ]
    return names


def several_people(ctx: Context, typed: str) -> list[str]:
    """The list so far, with each way to finish its last name."""
    _, comma, last = typed.rpartition(",")
    if multiples.read(last):
        return short_enough([typed])
    if not comma:
        return people(ctx, typed)
    labels = people(ctx, last.strip())
    names = [label.partition(lookup.MEMBER_DETAILS)[0] for label in labels]
    return short_enough(_finished(typed, names) or [typed])


def several_among(typed: str, among: Sequence[Character]) -> list[str]:
    """As `several_people`, however large the cast, but only ending with one of these."""
    _, _, last = typed.rpartition(",")
    return short_enough(_finished(typed, _fitting(among, last.strip())))


def own_characters(ctx: Context, typed: str) -> list[str]:
    """The characters whom the caller may speak for."""
    if ctx.is_gm:
        return people(ctx, typed)
    return _fitting(members.played_by(ctx, ctx.user_id), typed)


def stats(ctx: Context, typed: str, character: str | None) -> list[str]:
    acting = lookup.acting_if_any(ctx, character)
    return containing(acting.stats, typed) if acting else []


def _fitting(listed: Sequence[Character], typed: str) -> list[str]:
    """By name, and then by who they are."""
    names = containing((character.name for character in listed), typed)
    described = (character.name for character in listed if fits_about(character, typed))
    return list(dict.fromkeys([*names, *described]))


def _finished(typed: str, names: list[str]) -> list[str]:
    """The list, with each of these in place of its last name, unless it has them already."""
    earlier, comma, _ = typed.rpartition(",")
    if not comma:
        return names
    earlier_keys = {fold(name) for name in earlier.split(",")}
    return [f"{earlier}, {name}" for name in names if fold(name) not in earlier_keys]


def short_enough(texts: Iterable[str]) -> list[str]:
    """A suggestion that had to be shortened would lose people or dice."""
    return [text for text in texts if len(text.encode("utf-16-le", "replace")) // 2 <= _LONGEST]


def _members(ctx: Context, typed: str, on_discord: Sequence[Identity] = ()) -> list[str]:
    """Labels for the members whose names start like this, players first."""
    by_id = {member.id: member for member in (*members.stored(ctx), *on_discord)}
    fitting = members.starting_like(by_id.values(), typed)
    if not fitting:
        return []
    playing = members.playing(ctx)
    fitting.sort(key=lambda member: member.id not in playing)
    return [_label(member, playing.get(member.id)) for member in fitting[: limits.SUGGESTIONS]]


def _label(member: Identity, character: Character | None) -> str:
    plays = f"plays {character.name}" if character else "no character"
    return lookup.MEMBER_DETAILS.join((f"@{member.handle}", member.name, plays))
