"""Finding the character that a command names. A player never matches an unlisted stranger."""

import re
from collections.abc import Mapping

from campaign.core import limits
from campaign.core.access import require_control
from campaign.core.context import Context, Mode
from campaign.core.errors import PromptStyle
from campaign.core.models import Character
from campaign.core.prompts import ask
from campaign.names import members, registry, spellings
from campaign.names.abouts import described_as
from campaign.names.acquaintances import is_known
from campaign.names.parts import inside_a_word, splits_a_number
from campaign.names.registry import MENTION, by_name, known_by_name
from campaign.names.searching import known_names
from rules.errors import Refusal
from rules.matching import nearest, suggest
from rules.phrasing import series
from rules.words import fold

MEMBER_DETAILS = " · "  # Autocomplete puts this between a handle and the rest of its label.

_ROLE_OR_CHANNEL = re.compile(r"<(@&|#)[0-9]+>")
_AFTER_A_MEMBER = re.compile(rf"#\d{{1,4}}$|{MEMBER_DETAILS}.*")
_MOST_CANDIDATES = 10
_MOST_DESCRIBED = 25  # What a menu holds.
_ID_LIMIT = 2**63  # SQLite holds no larger integer.
_NOBODYS_ID = 0


class _Ambiguous(Refusal):
    def __init__(self, typed: str, candidates: list[str]) -> None:
        self.candidates = candidates[:_MOST_CANDIDATES]
        listed = list(self.candidates)
        if left_out := len(candidates) - len(listed):
            listed.append(f"{left_out:,} more")
        super().__init__(f"“{typed}” could be {series(listed, 'or')}. Which one?")


def find(ctx: Context, typed: str | int) -> Character:
    """Someone whom the caller knows of, by a typed name or by the id in a button."""
    if isinstance(typed, int):
        return _by_id(ctx, typed)
    character = match(ctx, typed)
    if character is None:
        if described := described_as(ctx, typed, _MOST_DESCRIBED):
            return _ask_which_described(ctx, typed, described)
        advice = suggest(typed, known_names(ctx)) or " /character list shows who there is."
        raise Refusal(f"You know of nobody called “{typed}”.{advice}")
    # Looking at the wrong person does no harm, but acting on them does.
    if ctx.mode is Mode.WRITE and inside_a_word(typed, character.name):
        question = f"You know of nobody called “{typed.strip()}”. Did you mean {character.name}?"
        ask(ctx, f"meant {character.key}", question, {"": character.name}, PromptStyle.CONFIRM)
    return character


def find_or_make(ctx: Context, typed: str) -> Character:
    """Someone named in passing, who becomes an unlisted NPC if they are new."""
    return met(ctx, known_or_name(ctx, typed))


def known_or_name(ctx: Context, typed: str) -> Character | str:
    """Someone whom the caller knows of, or else the name of a stranger, who may be unlisted."""
    try:
        character = match(ctx, typed)
    except _Ambiguous as ambiguous:  # It may also be the whole name of someone else.
        return _ask_who(ctx, typed, str(ambiguous), ambiguous.candidates)
    if character and not inside_a_word(typed, character.name):
        return character

    nobody = f"You know of nobody called “{typed.strip()}”."
    close = [character.name] if character else nearest(typed, known_names(ctx))
    close += [name for name in described_as(ctx, typed, _MOST_CANDIDATES) if name not in close]
    if close:
        question = f"{nobody} Did you mean someone else, or is this someone new?"
        return _ask_who(ctx, typed, question, close)
    if ctx.is_gm:
        return new_name(typed)
    # A player is always asked, so that an unlisted name and an unknown one look the same.
    return _ask_who(ctx, typed, f"{nobody} Someone new?", [])


def new_name(typed: str) -> str:
    name = limits.tidy_name(typed)
    if _ROLE_OR_CHANNEL.fullmatch(name):
        raise Refusal("That is a role or a channel. Name one person, or mention one member.")
    # Capitalise it, or lower case would show a player that the name was new.
    if name.islower() and fold(name.title()) == fold(name):
        return name.title()
    return name


def met(ctx: Context, person: Character | str) -> Character:
    """A stranger's name is that of an unlisted NPC, who is made if there is none."""
    if isinstance(person, Character):
        return person
    npc = by_name(ctx, person)
    if npc and is_known(ctx, npc):
        return npc
    if ctx.is_gm:
        ctx.note(f"{person} is a new NPC, unlisted until a player names them.")
    else:
        # An NPC who exists counts towards the player's limit too, or the count would show him.
        ctx.effects.strangers.add(fold(person))
    if npc is None:
        return registry.make(ctx, person, unlisted=True)
    spellings.use(ctx, npc, person)
    return npc


def acting(ctx: Context, typed: str | int | None) -> Character:
    """The character whom the caller acts for: the one named, or else their active one."""
    if character := acting_if_any(ctx, typed):
        return character
    raise Refusal("You have no character here. Make one with /character create, or name one.")


def acting_if_any(ctx: Context, typed: str | int | None) -> Character | None:
    if typed is None:
        return members.active(ctx, ctx.user_id)
    character = find(ctx, typed)
    require_control(ctx, character)
    return character


def match(ctx: Context, typed: str) -> Character | None:
    """The one known character who fits a mention, an @name, a name or a part of a name."""
    typed = typed.strip()
    mention = MENTION.fullmatch(typed)
    if mention and int(mention[1]) < _ID_LIMIT:
        return members.character_of(ctx, int(mention[1]))
    if typed.startswith("@") and MEMBER_DETAILS in typed:
        return _by_member_name(ctx, typed[1:])
    if character := known_by_name(ctx, limits.tidy_name(typed)):
        return character
    if typed.startswith("@"):
        return _by_member_name(ctx, typed[1:])
    if registry.means_the_party(typed):
        raise Refusal(f"“{typed}” means all the players' characters. Name one person here.")
    return _by_part(ctx, typed)


def _by_id(ctx: Context, character_id: int) -> Character:
    character = ctx.fetch(Character, character_id)
    if is_known(ctx, character):
        return character
    # A deleted character may have been retired instead. The refusal must not show which.
    return ctx.fetch(Character, _NOBODYS_ID)


def _by_part(ctx: Context, typed: str) -> Character | None:
    if typed.endswith("…"):  # Autocomplete shortens a long name, at any place.
        candidates = known_names(ctx, typed.removesuffix("…"))
    else:
        candidates = [name for name in known_names(ctx, typed) if not splits_a_number(typed, name)]
    if len(candidates) > 1:
        raise _Ambiguous(typed, candidates)
    return by_name(ctx, candidates[0]) if candidates else None


def _by_member_name(ctx: Context, typed: str) -> Character:
    """`typed` is what follows the @."""
    name = _AFTER_A_MEMBER.sub("", typed)
    fitting = members.named(ctx, name)
    if len(fitting) > 1:
        options = {
            str(member.id): f"{member.name} (@{member.handle})"
            for member in fitting[:_MOST_CANDIDATES]
        }
        meant = ask(ctx, f"member {fold(name)}", f"Which member is @{name}?", options)
        fitting = [member for member in fitting if str(member.id) == meant]
    if fitting:
        return members.character_of(ctx, fitting[0].id, fitting[0])
    if character := known_by_name(ctx, typed):
        return character
    raise Refusal(
        f"No member here is called @{name}, and nobody's whole name is that. "
        "Pick someone from the list, or leave out the @."
    )


def _ask_which_described(ctx: Context, typed: str, described: Mapping[str, str]) -> Character:
    """A word of who someone is never stands for them unasked, even if it fits only one."""
    nobody = f"You know of nobody called “{typed.strip()}”."
    if len(described) == 1:
        [(name, about)] = described.items()
        question = f"{nobody} Did you mean {name} ({about})?"
        options = {name: name}
    else:
        question = f"{nobody} Did you mean one of these?"
        options = {name: f"{name} · {about}" for name, about in described.items()}
    return find(ctx, ask(ctx, f"described {fold(typed)}", question, options))


def _ask_who(ctx: Context, typed: str, question: str, candidates: list[str]) -> Character | str:
    """Offer these known names, and going on with the one that was typed."""
    name = new_name(typed)
    options = {candidate: candidate for candidate in candidates}
    options[""] = f"Go on with {name}"
    meant = ask(ctx, f"name {fold(name)}", question, options)
    return find(ctx, meant) if meant else name
