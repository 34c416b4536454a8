"""A called Check in an inbox and in a nudge."""

from campaign.calls.call_views import CalledViews
from campaign.calls.dice_rolling import TNGiven
from campaign.calls.inbox import FinishedCheck, OpenCheck
from campaign.calls.news import AllIn
from cogs.calls import replies, tallies
from cogs.dispatch.text import lines, plain
from cogs.dispatch.wordings import Pointer, inbox_item, nudge
from rules.phrasing import series


@inbox_item.register
def called_check(views: CalledViews) -> Pointer:
    card = views.own
    title = replies.title(card)
    if views.for_gm and card.needs_difficulty and card.has_anyone_thrown:
        text = f"{title} needs its {replies.difficulty_word(card)}."
        return Pointer(text, replies.resolve_button(card))
    if views.for_gm and not card.waiting_player_ids:
        return Pointer(f"{title} waits for you to roll its NPCs.", replies.rest_button(card))
    return Pointer(lines(title, "The GM is waiting for you."), replies.throw_button(card))


@inbox_item.register
def open_check(item: OpenCheck) -> Pointer:
    card = item.card
    names = [row.name or "" for row in card.rows if row.player_id and not row.has_thrown]
    text = lines(replies.title(card), f"It waits for {plain(series(names))}.")
    return Pointer(text, replies.nudge_button(card))


@inbox_item.register
def finished_check(item: FinishedCheck) -> Pointer:
    card = item.card
    text = lines(replies.title(card), "Every row is in.", tallies.tally(card))
    return Pointer(text, replies.look_button(card.id))


@nudge.register
def all_in(news: AllIn) -> Pointer:
    card = news.card
    head = "Every player has rolled." if card.roll_and_keep else "Every player has cast."
    text = lines(head, tallies.tally(card))
    if card.needs_difficulty:
        needs = f"The Check needs its {replies.difficulty_word(card)}."
        return Pointer(lines(text, needs), replies.resolve_button(card))
    if not card.has_everyone_thrown:
        return Pointer(lines(text, "The NPCs are yours to roll."), replies.rest_button(card))
    return Pointer(text, replies.look_button(card.id))


@inbox_item.register
@nudge.register
def tn_given(news: TNGiven) -> Pointer:
    return Pointer("The GM has resolved your roll.", replies.look_button(news.check_id))
