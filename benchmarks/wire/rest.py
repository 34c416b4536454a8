"""The REST routes that a bot needs to log in and answer, and a way to make them fail."""

import json
from collections import defaultdict, deque
from enum import Enum, auto
from http import HTTPStatus
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler
from discord import ChannelType, InteractionResponseType, Permissions

from benchmarks.wire import payloads
from benchmarks.wire.channel import Channel
from benchmarks.wire.exchange import Code, Exchange, Rejected
from benchmarks.wire.messages import Message, Upload
from benchmarks.wire.payloads import Json
from benchmarks.wire.watch import PATIENCE, Watched

Route = Literal["sync", "respond", "follow_up", "edit", "post"]

_RETRY_AFTER = 0.1
_LONG_RETRY_AFTER = 2 * PATIENCE
_FIRST_DM_CHANNEL = 2**61


class Drop(Enum):
    """The connection closes with no reply."""

    UNSERVED = auto()
    SERVED = auto()  # The bot can't tell that its request took effect.


class Rest(Watched):
    def __init__(self, token: str, shard_count: int) -> None:
        super().__init__()
        self.commands: list[Json] = []
        self.exchanges: dict[str, Exchange] = {}
        """By interaction token."""
        self.channels: defaultdict[int, Channel] = defaultdict(Channel)
        self.closed_dms: set[int] = set()
        """The users who take no direct messages from the bot."""
        self.closed_channels: dict[int, Code] = {}
        """By channel, what any request there gets, as when it has been deleted or locked."""
        self.rate_limited: set[int] = set()
        """The messages whose edits are told to wait for longer than any test does."""
        self.public_messages: dict[int, Message] = {}
        """By id, in order, whether they were posted or sent in answer to an interaction."""
        self._dm_recipients: dict[int, int] = {}  # By channel.
        self._faults: defaultdict[str, deque[int | Drop]] = defaultdict(deque)
        self.user_install = True
        """Whether the application has that turned on in the developer portal."""
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self._token = token
        self._shard_count = shard_count

    def __repr__(self) -> str:
        return f"the REST API, with these faults to come: {dict(self._faults)}"

    def fail(self, route: Route, *statuses: int | Drop) -> None:
        """The route's next requests get these, instead of being served."""
        self._faults[route] += statuses

    def dms(self, user_id: int) -> Channel:
        return self.channels[self._dm_channel_id(user_id)]

    def _dm_channel_id(self, user_id: int) -> int:
        channel_id = _FIRST_DM_CHANNEL + user_id
        self._dm_recipients[channel_id] = user_id
        return channel_id

    async def has_failed(self) -> None:
        """Wait until the bot has met every fault."""
        await self.until(lambda: not any(self._faults.values()))

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard])
        webhook = "/webhooks/{application}/{token}"
        app.add_routes(
            [
                web.get("/users/@me", self._user),
                web.get("/oauth2/applications/@me", self._application),
                web.get("/gateway/bot", self._gateway),
                web.put("/applications/{application}/commands", self._sync, name="sync"),
                web.post("/interactions/{id}/{token}/callback", self._respond, name="respond"),
                web.post(webhook, self._follow_up, name="follow_up"),
                web.patch(f"{webhook}/messages/@original", self._edit, name="edit"),
                web.patch(f"{webhook}/messages/{{message}}", self._edit_follow_up),
                web.get(f"{webhook}/messages/@original", self._original),
                web.delete(f"{webhook}/messages/{{message}}", self._delete),
                web.post("/users/@me/channels", self._open_dm),
                web.post("/channels/{channel}/messages", self._post, name="post"),
                web.patch("/channels/{channel}/messages/{message}", self._edit_post),
                web.delete("/channels/{channel}/messages/{message}", self._delete_post),
            ]
        )
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        authorised = request.headers.get("Authorization") == f"Bot {self._token}"
        if not (authorised or "token" in request.match_info):
            return _failure(HTTPStatus.UNAUTHORIZED)
        if faults := self._faults[request.match_info.route.name or ""]:
            self.changed()
            if not isinstance(fault := faults.popleft(), Drop):
                return _failure(HTTPStatus(fault))
            if fault is Drop.SERVED:
                await handler(request)
            if request.transport:
                request.transport.abort()
            return web.Response()
        try:
            return await handler(request)
        except Rejected as rejected:
            return _json({"code": rejected.code, "message": str(rejected)}, rejected.status)
        except ConnectionError:  # The bot was killed in mid-request.
            return _failure(HTTPStatus.BAD_REQUEST)

    async def _user(self, request: web.Request) -> web.Response:
        return _json(payloads.user(payloads.BOT_ID))

    async def _application(self, request: web.Request) -> web.Response:
        return _json(payloads.application(user_install=self.user_install))

    async def _gateway(self, request: web.Request) -> web.Response:
        address, limit = f"ws://{request.host}/gateway", self.logins
        return _json({"url": address, "shards": self._shard_count, "session_start_limit": limit})

    async def _sync(self, request: web.Request) -> web.Response:
        declared, installs = await request.json(), [0, 1] if self.user_install else [0]
        if any({*(command.get("integration_types") or ())} - {*installs} for command in declared):
            raise Rejected(Code.INVALID_FORM_BODY)
        self.commands = [
            {
                "description": "",
                **command,
                "integration_types": command.get("integration_types") or installs,
                "id": str(payloads.snowflake()),
                "application_id": str(payloads.BOT_ID),
            }
            for command in declared
        ]
        return _json(self.commands)

    async def _respond(self, request: web.Request) -> web.Response:
        upload = await _upload(request)
        kind = InteractionResponseType(upload.body["type"])
        data = Upload(upload.body.get("data") or {}, upload.files)
        message = self._exchange(request).respond(kind, data)
        resource = {"type": kind.value, "message": message and self._listed(message)}
        receipt = {"id": request.match_info["id"], "response_message_id": message and message.id}
        return _json({"interaction": receipt, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        return _json(self._listed(self._exchange(request).follow_up(await _upload(request))))

    async def _open_dm(self, request: web.Request) -> web.Response:
        """Discord opens the channel even if it will refuse every message in it."""
        user_id = int((await request.json())["recipient_id"])
        channel_id = self._dm_channel_id(user_id)
        recipients = [payloads.user(user_id)]
        return _json(
            {"id": str(channel_id), "type": ChannelType.private.value, "recipients": recipients}
        )

    async def _post(self, request: web.Request) -> web.Response:
        channel_id = int(request.match_info["channel"])
        self._require_access(channel_id)
        message = self.channels[channel_id].post(channel_id, await _upload(request))
        return _json(self._listed(message))

    def _listed(self, message: Message) -> Json:
        if not message.private:
            self.public_messages[message.id] = message
        return message.json()

    def _require_access(self, channel_id: int) -> None:
        if channel_id in self._dm_recipients:
            if self._dm_recipients[channel_id] in self.closed_dms:
                raise Rejected(Code.CANNOT_SEND_MESSAGES_TO_THIS_USER)
            return
        if not self._permissions_in(channel_id).send_messages:
            raise Rejected(Code.MISSING_PERMISSIONS)

    def _permissions_in(self, channel_id: int) -> Permissions:
        """Where the bot can't view a channel, every request is refused."""
        if channel_id in self.closed_channels:
            raise Rejected(self.closed_channels[channel_id])
        may = Permissions(payloads.bot_permissions(payloads.position_of(channel_id)))
        if not may.view_channel:
            raise Rejected(Code.MISSING_ACCESS)
        return may

    async def _edit_post(self, request: web.Request) -> web.Response:
        message = self._posted(request)
        if message.id in self.rate_limited:
            return _failure(HTTPStatus.TOO_MANY_REQUESTS, _LONG_RETRY_AFTER)
        return _json(message.write(await _upload(request)).json())

    async def _delete_post(self, request: web.Request) -> web.Response:
        self._posted(request).deleted = True
        return web.Response(status=HTTPStatus.NO_CONTENT)

    def _posted(self, request: web.Request) -> Message:
        self._permissions_in(int(request.match_info["channel"]))
        message = self.public_messages.get(int(request.match_info["message"]))
        if message is None or message.deleted:
            raise Rejected(Code.UNKNOWN_MESSAGE)
        return message

    async def _edit_follow_up(self, request: web.Request) -> web.Response:
        return _json(self._reached_by_token(request).write(await _upload(request)).json())

    def _reached_by_token(self, request: web.Request) -> Message:
        exchange = self._exchange(request)
        which = request.match_info["message"]
        return exchange.original() if which == "@original" else exchange.message(int(which))

    async def _edit(self, request: web.Request) -> web.Response:
        return _json(self._exchange(request).edit_original(await _upload(request)).json())

    async def _original(self, request: web.Request) -> web.Response:
        return _json(self._exchange(request).original().json())

    async def _delete(self, request: web.Request) -> web.Response:
        self._exchange(request).delete(self._reached_by_token(request))
        return web.Response(status=HTTPStatus.NO_CONTENT)

    def _exchange(self, request: web.Request) -> Exchange:
        return self.exchanges[request.match_info["token"]]


async def _upload(request: web.Request) -> Upload:
    if request.content_type == "application/json":
        return Upload(await request.json())
    form = await request.post()
    files = {f.filename: f.file.read() for f in form.values() if isinstance(f, web.FileField)}
    return Upload(json.loads(str(form["payload_json"])), files)


def _failure(status: HTTPStatus, retry_after: float = _RETRY_AFTER) -> web.Response:
    body: Json = {"code": 0, "message": f"{status.value}: {status.phrase}"}
    if status is HTTPStatus.TOO_MANY_REQUESTS:
        body |= {"retry_after": retry_after, "global": False}
    return _json(body, status)


def _json(body: object, status: int = HTTPStatus.OK) -> web.Response:
    # discord.py takes a reply for plain text if it names a charset, and a 429 for a ban
    # if it has no Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
