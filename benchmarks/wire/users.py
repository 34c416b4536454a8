"""Someone in a server, who types commands and presses buttons."""

from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType, ComponentType, InteractionType

from benchmarks.wire import payloads
from benchmarks.wire.channel import Channel
from benchmarks.wire.exchange import Exchange
from benchmarks.wire.messages import Message
from benchmarks.wire.payloads import Json
from benchmarks.wire.standin import StandIn


@dataclass(frozen=True)
class User:
    """Each method returns once the event is sent. The exchange then waits for the answer."""

    discord: StandIn
    server_id: int
    id: int
    position: int = 0  # Of the channel that they are in.
    installer_id: int | None = None  # In a server with no bot, whose account has brought it.
    role_ids: tuple[int, ...] = ()
    delay: float = 0  # How long an outage keeps their events from the bot.
    clock_error: float = 0  # How far the bot's clock is ahead of Discord's.

    @property
    def channel(self) -> Channel:
        return self.discord.rest.channels[payloads.channel_id(self.server_id, self.position)]

    async def run(self, command: str, /, **options: Any) -> Exchange:
        """An attachment option takes what `StandIn.attach` returns, and a channel its position."""
        return await self._send(InteractionType.application_command, self._data(command, options))

    async def type(self, command: str, /, **options: Any) -> Exchange:
        """Ask for autocomplete of the last option."""
        data = self._data(command, options, focused=list(options)[-1])
        return await self._send(InteractionType.autocomplete, data)

    async def press(self, message: Message, label: str) -> Exchange:
        button = message.button(label)
        if button is None:
            raise LookupError(f"No {label} button on {message}")
        return await self.press_id(message, button["custom_id"])

    async def press_id(self, message: Message, custom_id: str) -> Exchange:
        """A button that the message need not show, such as one that is many pages away."""
        data = {"custom_id": custom_id, "component_type": ComponentType.button.value}
        return await self._send(InteractionType.component, data, message)

    async def choose(self, message: Message, label: str) -> Exchange | None:
        """Pick from the first menu. As in a real client, what is picked already sends nothing."""
        menu = next(control for control in message.controls if "options" in control)
        values = [option["value"] for option in menu["options"] if option["label"] == label]
        if not values:
            raise LookupError(f"No {label} option on {message}")
        if message.picked.get(self.id) == values:
            return None
        message.picked[self.id] = values
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": values}
        return await self._send(InteractionType.component, data, message)

    async def _send(
        self, kind: InteractionType, data: Json, pressed: Message | None = None
    ) -> Exchange:
        seconds_ago = self.delay + self.clock_error
        event = payloads.interaction(kind.value, self.server_id, self.id, data, seconds_ago)
        event["member"]["roles"] = [str(role_id) for role_id in self.role_ids]
        if self.position:
            event["channel"] = payloads.channel(self.server_id, self.position)
            event["channel_id"] = event["channel"]["id"]
            event["app_permissions"] = str(payloads.bot_permissions(self.position))
        if self.installer_id:
            event["authorizing_integration_owners"] = {"1": str(self.installer_id)}
        if pressed:
            event["message"] = pressed.json()
        return await self.discord.send(Exchange(event, pressed, self.delay, self.clock_error))

    def _data(self, command: str, values: Json, focused: str | None = None) -> Json:
        """As in a real client, only a command that the bot has synced can be typed."""
        name, _, subcommand = command.partition(" ")
        root = _named(self.discord.rest.commands, name)
        if self.installer_id and 1 not in root["integration_types"]:
            raise LookupError(f"/{name} is not offered where the bot has not been added")
        leaf = _named(root["options"], subcommand) if subcommand else root
        options = []
        resolved: dict[str, Json] = {}
        for option, value in values.items():
            kind = _named(leaf["options"], option)["type"]
            if kind == AppCommandOptionType.attachment.value:
                resolved.setdefault("attachments", {})[value["id"]] = value
                value = value["id"]
            elif kind == AppCommandOptionType.channel.value:
                channel = payloads.channel(self.server_id, value) | {"permissions": "0"}
                value = channel["id"]
                resolved.setdefault("channels", {})[value] = channel
            options.append(
                {"name": option, "type": kind, "value": value, "focused": option == focused}
            )
        if subcommand:
            options = [{"name": subcommand, "type": leaf["type"], "options": options}]
        data = {"id": root["id"], "name": name, "type": root["type"], "options": options}
        return data | {"resolved": resolved} if resolved else data


def _named(declared: list[Json], name: str) -> Json:
    return {option["name"]: option for option in declared}[name]
