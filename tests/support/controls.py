"""Finding a button, menu or form on a message, and using it by its id."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from simcord.backend import serializers
from simcord.builders import ChannelHandle
from simcord.components import walk_components

from bot import create_bot
from campaign.alterances import copies
from campaign.characters import party, roster
from campaign.dice import macros
from campaign.history import listing
from campaign.inbox import listing as inbox
from campaign.lots import shifts
from campaign.points import accounts
from campaign.sorte.answers import asking
from campaign.sorte.journals import pages as journals
from campaign.sorte.strands import listing as strands
from campaign.undo import undoing
from tests.support.game import MEMBER_MENU, MENU, Seen

_METHODS = [m for cog in create_bot(Path()).features for m in vars(type(cog)).values()]
Id = StrEnum("Id", [name.upper() for m in _METHODS for name in getattr(m, "control_names", ())])
"""The name of every control."""

PRESS, SUBMIT, TEXT_INPUT, LABEL = 3, 5, 4, 18
PAGED_LISTS = (
    copies,
    asking,
    roster,
    journals,
    accounts,
    listing,
    macros,
    shifts,
    strands,
    inbox,
    undoing,
    party,
)
HIT, MISS = [9] * 5, [1] * 5


@dataclass
class Control:
    """It keeps the message as it was, like a screen that has not caught up with a first tap."""

    id: Id
    seen: Seen
    kind: int
    data: dict

    def __post_init__(self):
        self.message = dict(
            serializers.message_payload(self.seen.game.env.backend, self.seen.stored)
        )

    async def use(self, actor=None):
        game, actor = self.seen.game, actor or self.seen.actor
        channel = game.env.backend.get_channel(self.seen.channel_id)
        self.result = await actor._dispatch_interaction(
            self.kind,
            ChannelHandle(game.env, game.guild, channel),
            self.data,
            extra={"message": self.message},
            source_message_id=self.seen.id,
        )
        return self.result


def on(seen, id_):
    """The last such control on a message. For a menu, its last option is chosen."""
    *_, found = (
        c
        for c in walk_components(seen.stored.components)
        if c.get("custom_id", "").split(":")[0] == id_ and not c.get("disabled")
    )
    data = {"custom_id": found["custom_id"], "component_type": found["type"]}
    if found["type"] == MENU:
        data["values"] = [found["options"][-1]["value"]]
    if found["type"] == MEMBER_MENU:
        data["values"] = [str(seen.game.ben.id)]
    return Control(id_, seen, PRESS, data)


async def form_from(opener, **fields):
    """Like Discord, it also sends what the form had filled in."""
    modal = (await opener.use()).modal
    custom_id = modal["custom_id"]
    filled_in = (box for box in walk_components(modal["components"]) if box.get("value"))
    fields = {box["custom_id"]: box["value"] for box in filled_in} | fields
    boxes = [{"type": TEXT_INPUT, "custom_id": name, "value": v} for name, v in fields.items()]
    data = {"custom_id": custom_id, "components": [{"type": LABEL, "component": b} for b in boxes]}
    return Control(Id(custom_id.split(":")[0]), opener.seen, SUBMIT, data)


async def turned_to(seen, label):
    while label not in seen.buttons:
        await seen.press("Next")
    return seen
