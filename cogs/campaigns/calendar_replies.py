"""Today's date, and what follows from moving it."""

from campaign.campaigns.calendar import Today
from campaign.core.settings import Pace
from cogs.alterances.replies import onsets
from cogs.dispatch.messages import Button, Post, Reply, custom_id
from cogs.dispatch.text import lines, small
from rules.calendar import format_span

PACES = {
    Pace.MANUAL: "The date stands still until a GM moves it.",
    Pace.REALTIME: "A game day passes with each real day.",
}


def today(view: Today) -> Reply:
    buttons = []
    if view.scene_id:
        buttons.append(Button("End the scene", custom_id("scene_end", view.scene_id)))
    pace = None if view.moved else small(PACES[view.pace])
    reply = Reply(lines(_date(view), pace), rows=[buttons], private=False)
    if view.due:
        return reply.then(Post(onsets(view.due), private=True))
    return reply


def _date(view: Today) -> str:
    date = f"Today is **{view.date}**."
    if view.moved > 0:
        return f"{date} Time moves on {format_span(view.moved)}."
    if view.moved < 0:
        return f"{date} Time moves back {format_span(view.moved)}."
    return date
