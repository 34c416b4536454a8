"""Casting lots, and the Tier Shifts and Difficulty that can come afterwards."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from hashlib import blake2b

from campaign.dice import cards, log
from campaign.dice.cards import Card
from campaign.models import Character, Roll
from campaign.people import naming
from campaign.table import Table
from campaign.thae import bearers
from campaign.values import Lots, Page, Shift, Visibility
from rules.errors import Refusal
from rules.lots import Check, cast_lots
from rules.stats import LARGEST_STAT, find_stat
from rules.words import fold, plain_keys, series, signed, suggest

PAGE = 25


@dataclass(frozen=True)
class Attempt:
    attribute: str | None = None
    difficulty: int | None = None
    shift: str | None = None
    attack: bool = False


@dataclass(frozen=True)
class Tickable:
    key: str
    shift: Shift
    ticked: bool


@dataclass(frozen=True)
class Ticking:
    card: Card
    shifts: Page[Tickable]

    @property
    def ticks(self) -> int:
        """A bit for each shift on the page that is ticked."""
        return sum(one.ticked << place for place, one in enumerate(self.shifts.items))


def cast(
    table: Table, attempt: Attempt, label: str | None, character: str | None, visibility: Visibility
) -> Card:
    acting = naming.acting_if_any(table, character)
    attribute, training = None, None
    shifts: tuple[Shift, ...] = ()
    if attempt.attribute is not None:
        attribute, training = _training(acting, attempt.attribute)
    elif attempt != Attempt():
        raise Refusal("A Check needs an attribute: a stat's name, such as prowess, or a number.")
    if attempt.shift is not None:
        shifts = (replace(_shift(acting, attribute, attempt.shift), by_gm=table.is_gm),)
    campaign = table.campaign
    roll = log.new_roll(table, acting, visibility, label)
    roll.lots = Lots(
        cast_lots(table.rng),
        attribute,
        training,
        attempt.difficulty,
        attempt.attack,
        campaign.ties,
        campaign.fours_gap,
        shifts,
    )
    return cards.of(table, roll)


def preview(table: Table, attribute: str, difficulty: int, *, attack: bool) -> Check:
    _, training = _training(naming.acting_if_any(table, None), attribute)
    return Check(training, difficulty, attack, table.campaign.ties, table.campaign.fours_gap)


def ticking(table: Table, roll_id: int, page: int = 0) -> Ticking:
    shown = _ticking(table, roll_id, page)
    if not shown.shifts.total:
        raise Refusal("No Tier Shift could bear on this Check.")
    return shown


def tick(table: Table, roll_id: int, page: int, ticks: int, keys: Collection[str]) -> Ticking:
    """Change which of one page's shifts apply. The dice stay as they fell.

    `ticks` is what the caller was shown, so that someone else's tick since then is left alone.
    """
    shown = ticking(table, roll_id, page).shifts.items
    roll, lots = _open_check(table, roll_id)
    touched = [one for n, one in enumerate(shown) if (one.key in keys) != bool(ticks >> n & 1)]
    removed = [one.shift for one in touched if one.ticked and one.key not in keys]
    added = [one.shift for one in touched if not one.ticked and one.key in keys]
    if any(shift.by_gm for shift in removed) and not table.is_gm:
        raise Refusal("A GM ticked that shift, so only a GM can remove it.")
    if added or removed:
        kept = (shift for shift in lots.shifts if shift not in removed)
        roll.lots = replace(lots, shifts=(*kept, *(replace(s, by_gm=table.is_gm) for s in added)))
        roll.changed_by_id = table.user_id
        table.db.flush()
        table.db.expire(roll, ["changed_by"])
    return _ticking(table, roll_id, page)


def check_resolvable(table: Table, roll_id: int) -> None:
    """Whether to offer the form. It changes nothing, so a GM-to-be is let through."""
    _open_check(table, roll_id)
    if table.campaign.gms or not table.caller.manages_server:
        table.require_gm()


def resolve(table: Table, roll_id: int, typed: str) -> Card:
    roll, lots = _open_check(table, roll_id)
    table.require_gm()
    difficulty = _number(typed)
    if difficulty is None:
        raise Refusal("A Difficulty is a whole number, normally 0 to 10.")
    roll.lots = replace(lots, difficulty=difficulty, resolved=True)
    return cards.of(table, roll)


def shift_suggestions(table: Table, typed: str, character: str | None) -> list[str]:
    labels = map(shift_label, bearers.shifts(naming.acting(table, character)))
    return [label for label in labels if fold(typed) in fold(label)]


def shift_label(shift: Shift) -> str:
    return f"{shift.alterance}: {signed(shift.effect.shift)} {shift.effect.text}"


def _ticking(table: Table, roll_id: int, page: int) -> Ticking:
    roll, lots = _open_check(table, roll_id)
    log.require_roller(table, roll)
    # A ticked shift stays on offer even if its Alterance has since changed or gone.
    borne = bearers.shifts(roll.character) if roll.character else []
    ticked = {_key(shift): shift for shift in lots.shifts}
    offered = {_key(s): s for s in borne if s.effect.could_bear_on(lots.attribute)} | ticked
    shifts = [Tickable(key, shift, key in ticked) for key, shift in offered.items()]
    return Ticking(cards.of(table, roll), Page.of(shifts, page, PAGE))


def _open_check(table: Table, roll_id: int) -> tuple[Roll, Lots]:
    roll = log.fetch(table, roll_id)
    if roll.lots is None or roll.lots.resolved:
        raise Refusal("A GM has resolved that Check, so it is locked.")
    return roll, roll.lots


def _key(shift: Shift) -> str:
    return blake2b(
        f"{shift_label(shift)} {shift.effect.discipline}".encode(), digest_size=8
    ).hexdigest()


def _number(typed: str) -> int | None:
    match = re.fullmatch(r"([+-]?)\s*(\d+)\.?", plain_keys(typed).strip())
    if not match:
        return None
    number = float(match[1] + match[2])  # int() fails on thousands of digits.
    if abs(number) > LARGEST_STAT:
        raise Refusal(f"A Tier is at most {LARGEST_STAT:,} either way.")
    return int(number)


def _training(character: Character | None, typed: str) -> tuple[str | None, int]:
    if (number := _number(typed)) is not None:
        return None, number
    if character is None:
        raise Refusal(
            f"There is no sheet on which to look up “{typed}”. "
            "Give a number, or make a character with /character create."
        )
    if stat := find_stat(typed, character.stats):
        return stat, character.stats[stat]
    advice = suggest(typed, character.stats) or " Give a number, or add it with /character edit."
    raise Refusal(f"{character.name} has no “{typed}” on the sheet.{advice}")


def _shift(character: Character | None, attribute: str | None, typed: str) -> Shift:
    shifts = bearers.shifts(character) if character else []
    key = fold(typed.removesuffix("…"))  # Autocomplete shortens a long one.
    named = [s for s in shifts if key in (fold(shift_label(s)), fold(s.alterance))] or [
        s for s in shifts if key and key in fold(shift_label(s))
    ]
    fitting = [shift for shift in named if shift.effect.could_bear_on(attribute)]
    if len(fitting) == 1:
        return fitting[0]
    if not shifts:
        raise Refusal("There are no Tier Shifts on the sheet. They come with Alterances.")
    if named and not fitting:
        only = series(dict.fromkeys(str(s.effect.discipline).title() for s in named), "or")
        raise Refusal(f"That shift applies only to {only} Checks.")
    options = [f"“{shift_label(shift)}”" for shift in fitting or shifts]
    raise Refusal(f"I can't tell which shift “{typed}” is. Try {series(options, 'or')}.")
