"""Around an answer: reaching everyone else whom it concerns, and saying who was reached."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.core import unread
from campaign.core.context import GMTask
from campaign.core.users import Mention
from cogs.dispatch.messages import ROW, Post, Reply
from cogs.dispatch.rates import Rates
from cogs.dispatch.request import Request
from cogs.dispatch.sending import Responder
from cogs.dispatch.telling import pinging
from cogs.dispatch.telling.closed_channels import Channels
from cogs.dispatch.telling.nudging import Nudger, Route, inbox_button
from cogs.dispatch.telling.ping_limit import PingLimit
from cogs.dispatch.telling.visits import Visits
from cogs.dispatch.text import bold, lines, mentions, small
from rules.phrasing import series

_MOST_NAMED = 10
_REACHED = {
    Route.PING: "Told {who} with a ping.",
    Route.FOLLOW_UP: "Told {who} in private.",
    Route.DM: "Told {who} by direct message.",
    Route.EARLIER_DM: "Told {who} in `/inbox`. They have yet to open my last direct message.",
    Route.INBOX: "Told {who} in `/inbox`, with no ping.",
}
_NOT_REACHED = {
    Route.DM_FAILED: (
        "Discord would not let me send {who} a direct message. It waits in their `/inbox`, "
        "and I will say so when they next use me."
    ),
    Route.NO_HOLDER: (
        "I know of nobody in {who} to message. It waits in their `/inbox`, "
        "and I will say so when one of them next uses me."
    ),
}


class Teller:
    def __init__(self, rates: Rates) -> None:
        self.visits = Visits()
        # Counted separately, or the table could infer private pings from a withheld public one.
        self._public_pings = PingLimit(rates.pings_per_ten_minutes)
        self._private_pings = PingLimit(rates.pings_per_ten_minutes)
        self._gm_channel_obstacles: dict[int, str] = {}  # Those that no GM has heard of yet.

    async def before_sending(self, request: Request, answer: Reply) -> Reply:
        """The answer, with only those pings that may be sent."""
        audience = request.effects.audience
        if audience is None or not pinging.has_mentions(answer):
            return answer
        task = request.effects.pinged_gms_about
        if task and pinging.pings_any(answer, audience.gms) and not audience.caller_is_gm:
            refusal = await self._public_pings.count_or_refuse(request, audience.campaign_id, task)
            if refusal:
                quiet = pinging.without_pings_of(answer, audience.gms)
                answer = quiet.then(Post(Reply(refusal), private=True))
        channels = Channels.of(request.interaction, audience, self.visits)
        return await pinging.nudging_outsiders(request, channels, answer)

    async def after_sending(self, request: Request, responder: Responder, answer: Reply) -> None:
        """Nudges go after all public messages, so that the time they take can't give one away."""
        self.visits.keep_for_follow_ups(request.interaction)
        routes, problems = await self._send_nudges(request, responder)
        problems += _sentences(routes, _NOT_REACHED)
        told = _sentences(routes, _REACHED) if answer.private else []

        footnotes = lines(*map(small, told))
        # Editing an answer that the caller has moved on from would put its old words back.
        if footnotes and self.visits.is_latest(request.interaction):
            await responder.add_to_answer(footnotes)
        if problems:
            await responder.post(Post(Reply(lines(*problems)), private=True))
        await self._report_gm_channel(request, responder)
        if request.has_unread:
            await self._remind(request, responder)

    async def _send_nudges(
        self, request: Request, responder: Responder
    ) -> tuple[dict[Mention, Route], list[str]]:
        """How each person was told, and why any nudge was held back."""
        effects = request.effects
        pinged = {who for sent in responder.sent for who in sent.reply.pings}
        routes = {
            who: Route.PING if who in pinged else Route.INBOX
            for who in map(Mention, effects.notified_ids)
        }
        held_back: list[str] = []
        if not (effects.nudges and effects.audience):
            return routes, held_back

        campaign_id = effects.audience.campaign_id
        channels = Channels.of(request.interaction, effects.audience, self.visits)
        nudger = Nudger.after(request, responder, channels)
        for nudge in list(effects.nudges):
            if nudge.unknown_to_caller:
                await nudger.send(nudge)
            elif not isinstance(nudge.about, GMTask):
                routes |= await nudger.send(nudge)
            elif refusal := await self._private_pings.count_or_refuse(
                request, campaign_id, nudge.about
            ):
                await nudger.hold_back(nudge)
                held_back.append(refusal)
            else:  # The answer says already that the GM has been asked.
                sent = await nudger.send(nudge)
                routes |= {who: route for who, route in sent.items() if route in _NOT_REACHED}
        return routes, held_back

    async def _report_gm_channel(self, request: Request, responder: Responder) -> None:
        """It is a player's request that finds the channel closed, so the next GM to act is told."""
        audience = request.effects.audience
        if not (audience and audience.gm_channel):
            return
        channel_id = audience.gm_channel
        if channel_id in responder.obstacles:
            self._gm_channel_obstacles[channel_id] = responder.obstacles[channel_id]
        elif audience.caller_is_gm and channel_id in self._gm_channel_obstacles:
            obstacle = self._gm_channel_obstacles.pop(channel_id)
            report = (
                f"I couldn't post in the GMs' channel, <#{channel_id}>. {obstacle} "
                "To use another channel or none, see `/campaign settings`."
            )
            await responder.post(Post(Reply(report), private=True))

    async def _remind(self, request: Request, responder: Responder) -> None:
        missed = await request.read_or_write(unread.take_missed)
        if not missed:
            return
        text = "Something is waiting in your inbox."
        buttons = [inbox_button(campaign_id) for campaign_id in missed]
        if len(missed) > 1:
            names = [name or "" for name in missed.values()]
            text = f"Something is waiting for you in {series(map(bold, names))}."
            buttons = [
                replace(button, label=f"Inbox: {name}")
                for button, name in zip(buttons, names, strict=True)
            ]
        await responder.post(Post(Reply(text, rows=[buttons[:ROW]]), private=True))


def _sentences(routes: Mapping[Mention, Route], words: Mapping[Route, str]) -> list[str]:
    sentences = []
    for route, sentence in words.items():
        people = [who for who in routes if routes[who] is route]
        if people:
            who = mentions(people) if len(people) <= _MOST_NAMED else f"{len(people)} players"
            sentences.append(sentence.format(who=who))
    return sentences
