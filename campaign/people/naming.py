"""From what someone typed to a character. Unlisted NPCs are kept from players here."""

import re
from functools import cache
from itertools import count

from sqlalchemy import ColumnElement, Select, and_, bindparam, func, or_, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import aliased

from campaign import limits
from campaign.errors import UnknownMember
from campaign.models import Acquaintance, Character, Member, Seat
from campaign.table import Table
from campaign.values import Identity
from rules.errors import Refusal
from rules.strands import Familiarity
from rules.words import fold, nearest, series, suggest

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_ROLE_OR_CHANNEL = re.compile(r"<(@&|#)[0-9]+>")
_MOST_CANDIDATES = 10

_HERE = Character.campaign_id == bindparam("campaign")
_BY_KEY = select(Character).where(_HERE, Character.key == bindparam("key"))
_ACTIVE = (
    select(Character)
    .join(Seat, Seat.character_id == Character.id)
    .where(Seat.campaign_id == bindparam("campaign"), Seat.member_id == bindparam("user"))
)
_meeting = insert(Acquaintance)
_INTRODUCE = _meeting.on_conflict_do_update(
    index_elements=["character_id", "person_id"],
    set_={
        "named_at": _meeting.excluded.named_at,
        "familiarity": func.coalesce(_meeting.excluded.familiarity, Acquaintance.familiarity),
    },
).returning(Acquaintance.familiarity)


class _Ambiguous(Refusal):
    def __init__(self, text: str, candidates: list[str]) -> None:
        super().__init__(text)
        self.candidates = candidates[:_MOST_CANDIDATES]


def find(table: Table, typed: str) -> Character:
    """Someone whom the caller knows of."""
    if character := _match(table, typed):
        return character
    advice = suggest(typed, known_names(table)) or " /character list shows who there is."
    raise Refusal(f"You know of nobody called “{typed}”.{advice}")


def find_or_make(table: Table, typed: str) -> Character:
    """Someone named in passing, who becomes an unlisted NPC if they are new."""
    try:
        character = _match(table, typed)
    except _Ambiguous as ambiguous:  # It may also be the whole name of someone else.
        lead, close = str(ambiguous), ambiguous.candidates
    else:
        if character and not _buried_in(typed, character.name):
            return character
        close = [character.name] if character else nearest(typed, known_names(table))
        ending = "Did you mean someone else, or is this someone new?" if close else "Someone new?"
        lead = f"You know of nobody called “{typed.strip()}”. {ending}"
    name = limits.tidy_name(typed)
    if _ROLE_OR_CHANNEL.fullmatch(name):
        raise Refusal("That is a role or a channel. Name one person, or mention one member.")
    # A player is always asked, so that an unlisted name and an unknown one look the same.
    if close or not table.is_gm:
        options = {other: other for other in close} | {"": f"Go on with {name}"}
        if meant := table.ask(f"name {fold(name)}", lead, options):
            return find(table, meant)
    if hidden := by_name(table, name):
        return hidden
    # Capitals hide whether the spelling that she is shown was hers or the GM's.
    titled = name.title() if name.islower() else name
    character = make(table, titled if fold(titled) == fold(name) else name, unlisted=True)
    if table.is_gm:
        table.note(f"{character.name} is a new NPC, unlisted until a player names them.")
    return character


def acting(table: Table, typed: str | None) -> Character:
    """The character whom the caller speaks for: the one named, or else their active one."""
    if character := acting_if_any(table, typed):
        return character
    raise Refusal("You have no character here. Make one with /character create, or name one.")


def acting_if_any(table: Table, typed: str | None) -> Character | None:
    if typed is None:
        return active(table, table.user_id)
    character = find(table, typed)
    table.require_control(character)
    return character


def active(table: Table, user_id: int) -> Character | None:
    character = table.db.scalar(_ACTIVE, {"campaign": table.campaign.id, "user": user_id})
    # A seat outlasts a hand-over, or a spell as GM; the right to the character does not.
    if character and (character.player_id == user_id or (user_id == table.user_id and table.is_gm)):
        return character
    return next(iter(played_by(table, user_id)), None)


def played_by(table: Table, user_id: int) -> list[Character]:
    # Filtering by campaign in SQL would tempt the planner to scan the whole cast.
    theirs = select(Character).where(Character.player_id == user_id).order_by(Character.id)
    return [c for c in table.db.scalars(theirs) if c.campaign_id == table.campaign.id]


def by_name(table: Table, name: str) -> Character | None:
    """Whoever has exactly this name, unlisted or not."""
    return table.db.scalar(_BY_KEY, {"campaign": table.campaign.id, "key": fold(name)})


def make(table: Table, name: str, *, player_id: int | None = None, unlisted: bool) -> Character:
    cast = table.db.scalar(select(func.count()).where(_HERE), {"campaign": table.campaign.id})
    limits.check_count((cast or 0) + 1, limits.CHARACTERS, "A campaign", "characters")
    character = Character(campaign_id=table.campaign.id, player_id=player_id, unlisted=unlisted)
    give_name(table, character, name)
    table.db.add(character)
    table.db.flush()
    return character


def give_name(table: Table, character: Character, typed: str) -> None:
    name = limits.tidy_name(typed)
    if _MENTION.fullmatch(name):  # Typing it would always mean that member's character.
        raise Refusal("A mention can't be a name. Type one, and hand over with /character edit.")
    if by_name(table, name) not in (None, character):
        raise Refusal(f"The name “{name}” is taken. Add a surname, or choose another.")
    character.name, character.key = name, fold(name)


def free_name(table: Table, name: str) -> str:
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if not by_name(table, candidate))


def introduce(
    table: Table, character: Character, person: Character, familiarity: Familiarity | None = None
) -> Familiarity | None:
    """She has named this person, so her player knows of them from now on.

    Gives how well she knows them: as stated here, or else as it was.
    """
    row = {"character_id": character.id, "person_id": person.id, "named_at": table.now}
    return table.db.connection().scalar(_INTRODUCE, row | {"familiarity": familiarity})


def known_names(table: Table, part: str = "", limit: int = limits.CHARACTERS) -> list[str]:
    """The names that the caller may see and that hold `part`, those that start with it first."""
    found = table.db.connection().scalars(
        _names_query(is_gm=table.is_gm),
        {"campaign": table.campaign.id, "user": table.user_id, "part": fold(part), "limit": limit},
    )
    return list(found)


def suggestions(table: Table, typed: str) -> list[str]:
    if not typed.startswith("@"):
        return known_names(table, typed, limits.SUGGESTIONS)
    part, members = fold(typed[1:]), table.db.scalars(select(Member).order_by(Member.handle))
    handles = [f"@{m.handle}" for m in members if part in fold(m.handle) or part in fold(m.name)]
    return handles + known_names(table, part, limits.SUGGESTIONS)


def own_suggestions(table: Table, typed: str) -> list[str]:
    """Suggestions among the characters whom the caller may speak for."""
    if table.is_gm:
        return suggestions(table, typed)
    return [c.name for c in played_by(table, table.user_id) if fold(typed) in c.key]


def known_to(user: object) -> ColumnElement[bool]:
    """The characters of whom a player, as opposed to a GM, may hear."""
    hers = aliased(Character)
    named = select(Acquaintance.person_id).join(hers, hers.id == Acquaintance.character_id)
    return or_(~Character.unlisted, Character.id.in_(named.where(hers.player_id == user)))


@cache
def _names_query(*, is_gm: bool) -> Select[str]:
    place = func.instr(Character.key, bindparam("part"))
    visible = _HERE if is_gm else and_(_HERE, known_to(bindparam("user")))
    matching = select(Character.name).where(visible, place > 0)
    return matching.order_by(place > 1, Character.key).limit(bindparam("limit"))


_IS_KNOWN = select(Character.id).where(Character.id == bindparam("id"), known_to(bindparam("user")))


def _match(table: Table, typed: str) -> Character | None:
    typed = typed.strip()
    if (mention := _MENTION.fullmatch(typed)) and int(mention[1]) < 2**63:
        return _of_member(table, int(mention[1]))
    exact = by_name(table, limits.tidy_name(typed))
    if exact and (
        not exact.unlisted
        or table.is_gm
        or table.db.scalar(_IS_KNOWN, {"id": exact.id, "user": table.user_id})
    ):
        return exact
    if typed.startswith("@"):
        return _of_typed_member(table, typed[1:])
    candidates = known_names(table, typed.removesuffix("…"))  # Autocomplete shortens a long one.
    if len(candidates) > 1:
        more = len(candidates) - _MOST_CANDIDATES
        listed = [*candidates[:_MOST_CANDIDATES], *([f"{more:,} more"] if more > 0 else [])]
        raise _Ambiguous(f"“{typed}” could be {series(listed, 'or')}. Which one?", candidates)
    return by_name(table, candidates[0]) if candidates else None


def _buried_in(typed: str, name: str) -> bool:
    """Whether it matches only inside a word. Nina may be someone new, rather than Gianina."""
    words = re.split(r"[\s'’-]+", name)
    starts = [name, *(" ".join(words[index:]) for index in range(len(words)))]
    return fold(typed) in fold(name) and not any(fold(s).startswith(fold(typed)) for s in starts)


def _of_typed_member(table: Table, typed: str) -> Character:
    key = fold(typed)
    members = list(table.db.scalars(select(Member)))
    # Handles are unique, and display names are not.
    named = [m for m in members if fold(m.handle) == key] or [
        m for m in members if fold(m.name) == key
    ]
    if member := named[0] if len(named) == 1 else _stranger(table, typed):
        return _of_member(table, member.id)
    # Only when no member has the name, or @ben could be taken for Benedetto.
    if not named and not typed.startswith("@") and (character := _match(table, typed)):
        return character
    raise Refusal(f"I can't tell which member @{typed} is. Try their character's name.")


def _of_member(table: Table, user_id: int) -> Character:
    if character := active(table, user_id):
        return character
    if not (table.writable and table.kept):
        raise Refusal("That member has no character here.")
    member = table.db.get(Member, user_id) or _stranger(table, user_id)
    if member is None:
        raise Refusal("I can't tell which member that mention is. Try their character's name.")
    name = free_name(table, member.name if fold(member.name) else member.handle)
    table.note(f"{name} had no character, and now has one. Rename it with /character edit.")
    return make(table, name, player_id=user_id, unlisted=False)


def _stranger(table: Table, who: int | str) -> Identity | None:
    """A member who has never used the bot, if Discord knows of one."""
    if not (table.writable and table.kept):
        return None
    if who not in table.caller.strangers:
        raise UnknownMember(who)
    if stranger := table.caller.strangers[who]:
        table.remember(stranger)
    return stranger
