"""Putting an action's question to the user, and keeping what is needed to go on afterwards."""

from dataclasses import dataclass, replace

from discord import ButtonStyle

from campaign import drafts
from campaign.errors import Asking, Question
from cogs.kit.ids import Id
from cogs.kit.replies import MENU, ROW, Button, Menu, Reply, Row
from cogs.kit.request import Invocation, Request
from cogs.kit.text import plain


@dataclass(frozen=True)
class Pending:
    invocation: Invocation
    topic: str
    answers: list[str]
    """Buttons carry only a place in this list."""


class Preview(Question):
    """A question whose text is a drawn reply: "this is what would happen"."""

    def __init__(self, topic: str, reply: Reply) -> None:
        super().__init__(topic, "", {"yes": "Confirm"}, Asking.CONFIRM)
        self.reply = reply


def preview(request: Request, topic: str, reply: Reply) -> None:
    """Stop and show `reply` with a Confirm button, unless that is what was just pressed."""
    if topic not in request.invocation.answers:
        raise Preview(topic, reply)


async def ask(request: Request, question: Question) -> Reply:
    pending = Pending(request.invocation, question.topic, list(question.options))
    draft_id = await request.write(drafts.save, pending)
    reply = question.reply if isinstance(question, Preview) else Reply(plain(str(question)))
    # A second question takes the place of the first.
    follows_another = bool(request.invocation.answers)
    return replace(reply, rows=_rows(question, draft_id), private=True, replaces=follows_another)


def _rows(question: Question, draft_id: int) -> list[Row]:
    labels = list(enumerate(question.options.values()))
    match question.asking:
        case Asking.STREGA_FORM:
            return [[Button(labels[0][1], Id.STREGA_FORM.with_(draft_id), ButtonStyle.primary)]]
        case Asking.CONFIRM:
            style = ButtonStyle.primary if isinstance(question, Preview) else ButtonStyle.danger
            confirm = Button(labels[0][1], Id.REPLY.with_(draft_id, 0), style)
            return [[confirm, Button("Cancel", Id.CANCEL.with_(draft_id))]]
        case Asking.BUTTONS if len(labels) <= ROW:
            return [[Button(label, Id.REPLY.with_(draft_id, place)) for place, label in labels]]
    return [
        Menu(
            "Choose one",
            Id.REPLY_MENU.with_(draft_id, start),
            {str(place): label for place, label in labels[start : start + MENU]},
        )
        for start in range(0, min(len(labels), ROW * MENU), MENU)
    ]
