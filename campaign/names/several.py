"""The one reader of an option that names several people."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from sqlalchemy import bindparam, select

from campaign.core import limits
from campaign.core.context import Context
from campaign.core.limits import Capacity
from campaign.core.models import Character
from campaign.core.prompts import ask
from campaign.names import lookup, members, presence
from campaign.names.acquaintances import known_to
from campaign.names.registry import known_by_name, means_the_party
from rules.errors import Refusal
from rules.words import fold
from storage.prepared import PreparedModels, each_of

Named = Character | str
"""Someone whom the caller knows of, or the name of a stranger."""

_called = select(Character).where(
    Character.campaign_id == bindparam("campaign"), Character.key.in_(each_of("keys"))
)
_CALLED = PreparedModels(_called)
_CALLED_AND_KNOWN = PreparedModels(_called.where(known_to(bindparam("user"))))
_SEPARATOR = re.compile(
    r"""(
        (?: [,;，、]
          | (?<=\d>)(?=\s+\S)   # After a mention.
          | \s+(?=<@)           # Before one.
        ) \s* (?:and\s+)?
      | \s+and\s+
    )""",  # noqa: RUF001
    re.VERBOSE,
)
_MEMBER_DETAILS = re.compile(rf"(@\S+){lookup.MEMBER_DETAILS}[^,]*")
_MOST_PIECES_IN_A_NAME = 4
_MOST_PIECES = 100


def read(
    ctx: Context,
    typed: str,
    resolve: Callable[[Context, str], Named] = lookup.known_or_name,
    capacity: Capacity | None = None,
) -> list[Named]:
    """Everyone in the list, once each. The word party stands for the players' characters.

    `resolve` is given whatever is not the whole name of someone known. A list that is past
    `capacity` is refused before anything is asked about it.
    """
    entries = split(ctx, typed)
    if capacity:
        capacity.check(len(entries))
    everyone: list[Named] = []
    named: list[Named] = []
    for entry in entries:
        if is_the_party(ctx, entry):
            everyone += party(ctx)
        else:
            person = resolve(ctx, entry) if isinstance(entry, str) else entry
            everyone.append(person)
            named.append(person)
    note_repeats(ctx, named)
    return once_each(everyone)


def party_or_named(ctx: Context, typed: str | None) -> list[Character]:
    """By default, the party. A new name becomes an unlisted NPC."""
    if typed is None:
        return party(ctx)
    # Nobody is made until all are read, or a later name could match a part of an earlier one.
    return [lookup.met(ctx, person) for person in read(ctx, typed)]


def party(ctx: Context) -> list[Character]:
    """The player characters in the scene or, with none, all the active ones."""
    if in_scene := [person for person in presence.people(ctx) if person.player_id]:
        return in_scene
    if active := members.playing(ctx).values():
        return sorted(active, key=lambda character: character.key)
    raise Refusal("There are no player characters yet, so name some people.")


def name_of(person: Named) -> str:
    return person if isinstance(person, str) else person.name


def split(ctx: Context, typed: str) -> list[Named]:
    """Those whom the caller knows by exactly these names, and the text of the rest.

    A comma or “and” separates two names, unless it is inside one that the caller knows.
    """
    line = " ".join(typed.replace("\n", ",").split())
    line = _MEMBER_DETAILS.sub(r"\1", line)
    tokens = _SEPARATOR.split(line)  # A piece of a name, a separator, a piece, and so on.
    if len(tokens) == 1:
        return [known_by_name(ctx, line) or line]
    if len(tokens) > 2 * _MOST_PIECES:
        raise Refusal(f"That is too many names. Give at most {limits.SCENE.most}.")

    runs = {start: _runs_from(tokens, start) for start in range(0, len(tokens), 2)}
    known = _known(ctx, [text for texts in runs.values() for text in texts.values()])
    entries: list[Named] = []
    start = 0
    while start < len(tokens):
        known_ends = [end for end, text in runs[start].items() if fold(text) in known]
        end = max(known_ends, default=start)
        text = runs[start][end].strip()
        if fold(text):
            entries.append(known.get(fold(text), text))
        start = end + 2
    if not entries:
        raise Refusal("Name some people, with commas between them.")
    return entries


def _runs_from(tokens: Sequence[str], start: int) -> dict[int, str]:
    """Each text that could be one name and starts at this piece, by where it ends."""
    ends = range(start, len(tokens), 2)[:_MOST_PIECES_IN_A_NAME]
    return {end: "".join(tokens[start : end + 1]) for end in ends}


def _known(ctx: Context, names: Collection[str]) -> dict[str, Character]:
    """By key, those whom the caller knows by one of these names."""
    keys = [fold(name) for name in names]
    query = _CALLED if ctx.is_gm else _CALLED_AND_KNOWN
    found = query.all(ctx.db, {"campaign": ctx.campaign.id, "keys": keys, "user": ctx.user_id})
    return {character.key: character for character in found}


def is_the_party(ctx: Context, entry: Named) -> bool:
    if not means_the_party(name_of(entry)):
        return False
    if isinstance(entry, str):
        return True
    # Old data or an import may hold a character of that name.
    question = (
        f"Do you mean the players' characters, or the character called {entry.name}? "
        "Rename that one with /character edit, and I won't ask again."
    )
    options = {"party": "The players' characters", "character": entry.name}
    return ask(ctx, f"party {entry.key}", question, options) == "party"


def note_repeats(ctx: Context, named: Sequence[Named]) -> None:
    times = Counter(fold(name_of(person)) for person in named)
    for name in map(name_of, once_each(named)):
        if times[fold(name)] > 1:
            ctx.note(
                f"{name} is named {times[fold(name)]} times, and counts once. "
                "If they are different people, give each a number."
            )


def once_each(people: Sequence[Named]) -> list[Named]:
    by_key: dict[str, Named] = {}
    for person in people:
        by_key.setdefault(fold(name_of(person)), person)
    return list(by_key.values())
