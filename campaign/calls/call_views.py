"""A called Check of either game, as the table sees it and as the caller does."""

from dataclasses import dataclass

from campaign.calls import dice_rows, lots_rows
from campaign.calls.dice_rows import DiceRow
from campaign.calls.lots_rows import LotsRow
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.calls.pools import CalledPool
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.visibility import Visibility
from rules.contests import Winner

RowResult = LotsRow | DiceRow | None


@dataclass(frozen=True, kw_only=True)
class CalledRow:
    name: str | None  # None for an unlisted NPC.
    character_id: int | None  # Likewise.
    player_id: int | None
    is_opponent: bool
    has_thrown: bool
    result: RowResult


@dataclass(frozen=True)
class Contest:
    """How one character stands against the opponent, once both have rolled."""

    name: str | None
    winner: Winner | None


@dataclass(frozen=True, kw_only=True)
class CalledCard:
    id: int
    roll_and_keep: bool
    attribute: str
    is_bare_number: bool
    label: str
    attack: bool
    opposed: bool
    opponent: str | None
    difficulty: int | None
    needs_difficulty: bool
    visibility: Visibility
    drama_dice_shown: int
    can_be_revealed: bool
    rows: tuple[CalledRow, ...]
    contests: tuple[Contest, ...]
    is_one_on_one: bool

    @property
    def waiting_player_ids(self) -> list[int]:
        player_ids = [row.player_id for row in self.rows if row.player_id and not row.has_thrown]
        return list(dict.fromkeys(player_ids))

    @property
    def has_anyone_thrown(self) -> bool:
        return any(row.has_thrown for row in self.rows)

    @property
    def has_everyone_thrown(self) -> bool:
        return all(row.has_thrown for row in self.rows)


@dataclass(frozen=True, kw_only=True)
class CalledViews:
    table: CalledCard
    own: CalledCard  # Every row for a GM, and only their own for a player.
    for_gm: bool
    channel_id: int | None


def for_caller_and_table(ctx: Context, check: CalledCheck) -> CalledViews:
    is_gm = ctx.is_gm
    result_of = dice_rows.for_caller if check.roll_and_keep else lots_rows.for_caller
    own = [row for row in _in_order(check) if is_gm or row.character.player_id == ctx.user_id]
    own_rows = [_row(row, result_of(ctx, check, row), for_gm=is_gm) for row in own]
    is_in_every_contest = any(row.is_opponent for row in own)
    contestants = _in_order(check) if is_in_every_contest else own
    return CalledViews(
        table=for_table(check),
        own=_card(check, own_rows, contestants, for_gm=is_gm),
        for_gm=is_gm,
        channel_id=check.channel_id,
    )


def for_table(check: CalledCheck) -> CalledCard:
    result_of = dice_rows.for_table if check.roll_and_keep else lots_rows.for_table
    rows = [_row(row, result_of(check, row), for_gm=False) for row in _in_order(check)]
    contestants = _in_order(check) if check.visibility is Visibility.PUBLIC else []
    return _card(check, rows, contestants, for_gm=False)


def _in_order(check: CalledCheck) -> list[CalledCharacter]:
    """The unlisted come after the listed, or their places would hint at their names."""
    return sorted(
        check.calls, key=lambda row: (row.is_opponent, row.character.unlisted, row.character.key)
    )


def _card(
    check: CalledCheck, rows: list[CalledRow], contestants: list[CalledCharacter], *, for_gm: bool
) -> CalledCard:
    """The viewer may know who has won the contests of `contestants`."""
    winners = dice_rows.winners(check)
    opponents_row = check.opponents_row
    opponent = opponents_row.character if opponents_row else check.opponent
    return CalledCard(
        id=check.id,
        roll_and_keep=check.roll_and_keep,
        attribute=CalledPool.parse(check.attribute).title
        if check.roll_and_keep
        else check.attribute,
        is_bare_number=check.stat is None,
        label=check.label,
        attack=check.attack,
        opposed=check.opposed,
        opponent=_name(opponent, for_gm=for_gm) if opponent else None,
        difficulty=check.difficulty if for_gm or check.show_difficulty else None,
        needs_difficulty=check.difficulty is None,
        visibility=check.visibility,
        drama_dice_shown=dice_rows.drama_dice_shown(check),
        can_be_revealed=for_gm and bool(dice_rows.unrevealed(check)),
        rows=tuple(rows),
        contests=tuple(
            Contest(_name(row.character, for_gm=for_gm), winners[row])
            for row in contestants
            if row in winners
        ),
        is_one_on_one=opponents_row is not None and len(check.calls) == 2,
    )


def _row(row: CalledCharacter, result: RowResult, *, for_gm: bool) -> CalledRow:
    name = _name(row.character, for_gm=for_gm)
    return CalledRow(
        name=name,
        character_id=row.character.id if name else None,
        player_id=row.character.player_id,
        is_opponent=row.is_opponent,
        has_thrown=row.roll is not None,
        result=result,
    )


def _name(character: Character, *, for_gm: bool) -> str | None:
    return character.name if for_gm or not character.unlisted else None
