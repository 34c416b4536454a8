"""The table's recap of a session that has ended."""

from bisect import bisect_right

from sqlalchemy import select

from campaign.core import cards, happenings, recaps
from campaign.core.cards import CardKind, Touched
from campaign.core.context import Context
from campaign.core.models import Card, Happened
from campaign.recap import sessions, telling
from campaign.recap.models import GameSession
from campaign.recap.telling import TableRecap

_WORD_SETTINGS = ("first_date", "games")


class _Recaps(CardKind[GameSession]):
    name = "recap"
    when_gone = "The end of this session has been taken back, with its awards."
    model = GameSession

    def view(self, ctx: Context, subject: GameSession) -> TableRecap:
        card = ctx.db.get_one(Card, (self.name, subject.id))
        span = sessions.span_of(subject)
        # A card knows only its thread, and what is played there is logged under the parent.
        endings = happenings.during(ctx, span.period, Happened.SESSION_ENDED)
        closed_id = endings[-1].closed_channel_id if endings else None
        return telling.for_table(ctx, span, closed_id or card.channel_id, card.channel_id)

    def affected(self, ctx: Context, touched: Touched) -> set[int]:
        reworded_ids = [
            change.row["id"]
            for change in touched.rows("campaigns")
            if any(map(change.alters, _WORD_SETTINGS))
        ]
        return (
            touched.values("sessions", "id")
            | cards.ids_where(ctx, GameSession.id, GameSession.campaign_id, reworded_ids)
            | _holding_changes(ctx, touched)
        )


RECAP = cards.KINDS.add(_Recaps())


def _holding_changes(ctx: Context, touched: Touched) -> set[int]:
    """The sessions in which any changed entry of a log was made."""
    moments = sorted(
        {moment for source in recaps.SOURCES for moment in source.affected(ctx, touched)}
    )
    if not moments:
        return set()
    bounds = select(GameSession.id, GameSession.since, GameSession.until)
    return {
        session.id
        for session in ctx.db.execute(bounds.where(GameSession.until >= moments[0]))
        if bisect_right(moments, session.since) < bisect_right(moments, session.until)
    }
