"""A called Check of either game: the table's card, and each person's private view of it."""

from dataclasses import replace

from campaign.calls.call_views import CalledCard, CalledViews
from campaign.calls.calling import CallResult
from campaign.calls.resolving import RulingSoFar
from campaign.core.users import Mention
from campaign.core.visibility import Visibility
from cogs.alterances import wording
from cogs.calls import dice_wording, lots_wording
from cogs.dispatch.messages import Button, Form, Post, Reply, custom_id, in_rows
from cogs.dispatch.text import bullet, dotted, label, lines, mentions, paragraphs, plain
from cogs.lots.panels import difficulty_field


def called(result: CallResult) -> Reply:
    """The GM's answer is private, since the command's options hold the Difficulty."""
    reply = looked(result.views)
    if not result.reminders:
        return reply
    reminders = [
        bullet(dotted(plain(reminder.bearer), wording.effect(reminder.effect)))
        for reminder in result.reminders
    ]
    return replace(reply, body=paragraphs([reply.body, lines("**Bear in mind**", *reminders)]))


def card(card: CalledCard) -> Reply:
    if not card.rows:
        return Reply(lines(title(card), "Those whom it was called of are gone."), private=False)
    game = dice_wording if card.roll_and_keep else lots_wording
    buttons = [
        *_player_buttons(card),
        *dice_wording.card_buttons(card),
        *_gm_buttons(card),
        look_button(card.id),
    ]
    return Reply(
        lines(dice_wording.verdicts(card), title(card), _next_step(card), dice_wording.rule(card)),
        game.table_rows(card),
        [buttons],
        private=False,
        pings=_waiting_players(card),
    )


def own(views: CalledViews) -> Reply:
    card = views.own
    buttons = _private_gm_buttons(card) if views.for_gm else _player_buttons(card)
    if not card.roll_and_keep:
        content = lines(lots_wording.lone_outcome(card), title(card))
        return Reply(content, lots_wording.private_rows(card), [buttons])
    content = lines(dice_wording.verdicts(card), title(card))
    rows = [buttons, *in_rows(dice_wording.private_buttons(card))]
    return Reply(content, dice_wording.private_rows(card), rows)


def looked(views: CalledViews) -> Reply:
    reply = own(views)
    if views.for_gm and views.table.waiting_player_ids:
        return reply.with_button(nudge_button(views.table))
    return reply


def nudged(views: CalledViews) -> Reply:
    table = views.table
    waiting = _waiting_players(table)
    ping = Reply(
        f"{mentions(waiting)}: the GM is waiting for your {title(table)}.",
        rows=[[throw_button(table)]],
        pings=waiting,
    )
    return Reply(f"Nudged {mentions(waiting)}.").then(Post(ping, views.channel_id))


def redrawn(views: CalledViews, *, on_card: bool) -> Reply:
    """In place of the message whose button was pressed: the table's card, or a private view."""
    if not on_card:
        return own(views).in_place()
    reply = card(views.table).in_place()
    if views.table.visibility is Visibility.PUBLIC:
        return reply
    return reply.then(Post(own(views), private=True))


def resolve_form(check_id: int, so_far: RulingSoFar) -> Form:
    field_for = dice_wording.tn_field if so_far.roll_and_keep else difficulty_field
    field = field_for(so_far.difficulty, is_shown=so_far.is_shown)
    return Form("Resolve every row", custom_id("call_resolve", check_id), [field])


def title(card: CalledCard) -> str:
    game = dice_wording if card.roll_and_keep else lots_wording
    visibility = None if card.visibility is Visibility.PUBLIC else card.visibility
    return dotted(game.heading(card), visibility, label(card.label))


def difficulty_word(card: CalledCard) -> str:
    return "TN" if card.roll_and_keep else "Difficulty"


def throw_button(card: CalledCard) -> Button:
    if card.roll_and_keep:
        return dice_wording.roll_button(card.id)
    return lots_wording.cast_button(card.id)


def look_button(check_id: int) -> Button:
    return Button("Look", custom_id("call_look", check_id))


def rest_button(card: CalledCard) -> Button:
    return Button("Roll the rest", custom_id("call_rest", card.id))


def resolve_button(card: CalledCard) -> Button:
    return Button("Resolve", custom_id("call_resolve_form", card.id))


def nudge_button(card: CalledCard) -> Button:
    return Button("Nudge", custom_id("call_nudge", card.id))


def _next_step(card: CalledCard) -> str:
    players = mentions(_waiting_players(card))
    if players and card.roll_and_keep:
        return f"{players}: press **Roll**."
    if players and lots_wording.has_shifts(card):
        return f"{players}: tick any **Shifts** first, then press **Cast**."
    if players:
        return f"{players}: press **Cast**."
    if card.roll_and_keep and card.opposed and not any(row.is_opponent for row in card.rows):
        return "The opponent is gone."
    if card.needs_difficulty:
        return f"Waiting for the GM to give the {difficulty_word(card)}."
    return ""


def _waiting_players(card: CalledCard) -> list[Mention]:
    return [Mention(player_id) for player_id in card.waiting_player_ids]


def _player_buttons(card: CalledCard) -> list[Button]:
    if not _waiting_players(card):
        return []
    return [throw_button(card), *_shifts_buttons(card)]


def _gm_buttons(card: CalledCard) -> list[Button]:
    buttons = []
    if not card.has_everyone_thrown:
        buttons.append(rest_button(card))
    if card.needs_difficulty:
        buttons.append(resolve_button(card))
    return buttons


def _private_gm_buttons(card: CalledCard) -> list[Button]:
    buttons = _gm_buttons(card)
    is_contest = card.roll_and_keep and card.opposed
    if not card.needs_difficulty and not is_contest:
        buttons.append(_correction_button(card))
    if card.can_be_revealed:
        buttons.append(Button("Reveal", custom_id("call_reveal", card.id)))
    return [*buttons, *_shifts_buttons(card)]


def _correction_button(card: CalledCard) -> Button:
    """Until someone has thrown, nothing has been resolved."""
    text = "Resolve again" if card.has_anyone_thrown else f"Change {difficulty_word(card)}"
    return Button(text, custom_id("call_resolve_form", card.id))


def _shifts_buttons(card: CalledCard) -> list[Button]:
    return [lots_wording.shifts_button(card.id)] if lots_wording.has_shifts(card) else []
