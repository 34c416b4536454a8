"""What an action did besides its result, which any answer then carries."""

from dataclasses import dataclass, field, replace

from campaign.core import nudges
from campaign.core.context import Context, GMTask, StaleCard
from campaign.core.news import Nudge
from campaign.core.nudges import Audience
from cogs.dispatch.messages import Button, Reply, custom_id
from cogs.dispatch.text import lines, plain, small


@dataclass
class EffectLog:
    """The effects of all the actions that one request has run."""

    notes: list[str] = field(default_factory=list)
    nudges: list[Nudge] = field(default_factory=list)
    notified_ids: list[int] = field(default_factory=list)  # Those with something new in /inbox.
    pinged_gms_about: GMTask | None = None
    change_id: int | None = None
    stale_cards: list[StaleCard] = field(default_factory=list)
    moves_reminders: bool = False
    audience: Audience | None = None  # Of the first campaign that an action settled on.

    def add(self, ctx: Context) -> None:
        effects = ctx.effects
        if self.audience is None and ctx.has_campaign:
            self.audience = nudges.audience(ctx)
        self.notes += [note for note in effects.notes if note not in self.notes]
        self.nudges += effects.nudges
        self.notified_ids += [notice.member_id for notice in effects.notices]
        self.pinged_gms_about = effects.pinged_gms_about or self.pinged_gms_about
        self.stale_cards += effects.stale_cards
        self.moves_reminders |= effects.moves_reminders
        self.change_id = effects.change_id  # Undo must be of what the answer shows.

    def mark_drawn(self, drawn: StaleCard) -> None:
        """One change can outdate a card in several ways, but one drawing covers them all."""
        self.stale_cards = [card for card in self.stale_cards if card.key != drawn.key]

    def applied_to(self, reply: Reply) -> Reply:
        """With footnotes and an Undo button."""
        if self.notes:
            footnotes = (small(plain(note)) for note in self.notes)
            reply = replace(reply, content=lines(reply.content, *footnotes))
        if self.change_id and reply.private:
            return reply.with_button(Button("Undo", custom_id("undo", self.change_id)))
        return reply
