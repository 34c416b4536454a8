"""The Roll & Keep parts of a called Check, in words."""

from discord import ButtonStyle

from campaign.calls.call_views import CalledCard, CalledRow, Contest
from campaign.calls.dice_rows import DiceRow
from cogs.dice import wording
from cogs.dice.replies import drama_label
from cogs.dispatch.messages import Button, Field, custom_id
from cogs.dispatch.text import bold, dotted, lines, plain, small
from rules.contests import TN_A_RANK, Winner
from rules.points import Points
from rules.roll_and_keep import UNSKILLED_PENALTY
from rules.rolls import Rolled

_MOST_DRAMA_BUTTONS = 20  # Four rows, under the row of other buttons.


def heading(card: CalledCard) -> str:
    """A contest has a TN for each side, so those are on its rows."""
    if not card.opposed:
        tn = None if card.difficulty is None else f"TN {card.difficulty}"
        return dotted(bold(card.attribute), tn)
    if card.opponent:
        return f"{bold(card.attribute)}, contested by {plain(card.opponent)}"
    return f"{bold(card.attribute)}, contested"


def table_rows(card: CalledCard) -> str:
    return lines(*(_row(card, row) for row in card.rows))


def private_rows(card: CalledCard) -> str:
    return lines(*(_row_with_working(card, row) for row in card.rows))


def _row(card: CalledCard, row: CalledRow) -> str:
    """Such as "Tomas: 2k2 = 12 · Failure · unskilled"."""
    name = plain(_name(row))
    result = row.result
    if not isinstance(result, DiceRow):
        return f"{name}: has rolled" if row.has_thrown else f"{name}: yet to roll"
    shows_tn = result.tn != card.difficulty or card.opposed
    return f"{name}: {_result(result, with_tn=shows_tn)}"


def _row_with_working(card: CalledCard, called: CalledRow) -> str:
    result = called.result
    if not (isinstance(result, DiceRow) and result.rolled):
        return _row(card, called)
    plan = result.rolled.plan
    sources = plain(", ".join(map(wording.source, plan.sources)))
    working = f"↳ {sources}: {wording.faces(result.rolled.throws[0])}"
    return lines(_row(card, called), working, _unskilled_note(result.rolled))


def verdicts(card: CalledCard) -> str:
    """Who has won a contested roll, as far as that is settled."""
    return lines(*(_verdict(card, contest) for contest in card.contests))


def rule(card: CalledCard) -> str:
    """Without it, a contest's Success and Failure would seem to come from nowhere."""
    if card.roll_and_keep and card.opposed:
        return small(f"Each side needs {TN_A_RANK} × the other's Trait.")
    return ""


def roll_button(check_id: int) -> Button:
    return Button("Roll", custom_id("call_cast", check_id), ButtonStyle.primary)


def card_buttons(card: CalledCard) -> list[Button]:
    """It is there even for someone who has none left, which may be from a hidden roll."""
    heroes_results = [row.result for row in card.rows if row.player_id]
    if not any(isinstance(result, DiceRow) and result.rolled for result in heroes_results):
        return []
    return [Button("Drama die", custom_id("call_drama", card.id, card.drama_dice_shown))]


def private_buttons(card: CalledCard) -> list[Button]:
    buttons = []
    for row in card.rows:
        if isinstance(row.result, DiceRow) and row.result.drama:
            offer = row.result.drama
            whose = row.name if len(card.rows) > 1 else None
            button_id = custom_id("call_row_drama", card.id, row.character_id, offer.spent)
            buttons.append(Button(dotted(drama_label(offer), whose), button_id))
    return buttons[:_MOST_DRAMA_BUTTONS]


def tn_field(so_far: int | None, *, is_shown: bool) -> Field:
    who_sees = "The card shows it to everyone." if is_shown else "Only GMs see it."
    return Field(
        "difficulty",
        "TN",
        hint=f"The Target Number, such as 15. {who_sees}",
        value="" if so_far is None else str(so_far),
        most=6,
    )


def _name(row: CalledRow) -> str:
    return row.name or ("The opponent" if row.is_opponent else "Someone")


def _result(result: DiceRow, *, with_tn: bool) -> str:
    total = f"**= {result.total}**"
    facts = [f"{result.rolled.plan} {total}" if result.rolled else f"rolled **{result.total}**"]
    if result.succeeded is not None:
        facts.append(f"**{wording.verdict(result.succeeded)}**")
    if with_tn and result.tn is not None:
        facts.append(f"TN {result.tn}")
    if result.rolled:
        facts += wording.remarks(result.rolled.plan)
        if spent := len(result.rolled.throws[0].drama):
            facts.append(Points.DRAMA.worded(spent))
    return dotted(*facts)


def _unskilled_note(rolled: Rolled) -> str:
    pool = rolled.plan.pool
    if pool and pool.unskilled:
        return f"↳ Without the Knack, no die explodes and the TN is {UNSKILLED_PENALTY} higher."
    return ""


def _verdict(card: CalledCard, contest: Contest) -> str:
    name = plain(contest.name or "Someone")
    opponent = plain(card.opponent or "The opponent")
    match contest.winner:
        case Winner.FIRST:
            return f"**{name} wins.**"
        case Winner.SECOND if card.is_one_on_one:
            return f"**{opponent} wins.**"
        case Winner.SECOND:
            return f"**{opponent} wins against {name}.**"
    if card.is_one_on_one:
        return "**Neither wins, so the contest goes on.**"
    return f"**For {name}, the contest goes on.**"
