"""Telling a member something. It waits in their inbox until they have seen it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import bindparam, delete, select

from campaign.core import unread
from campaign.core.context import Context
from campaign.core.models import Member, Notice
from campaign.core.news import News, SheetFact
from storage.prepared import Prepared, each_of

OF_SHEETS = (News.SHEET, News.GAINED)
OF_READINGS = (News.ANSWERED, News.CORRECTED, News.VOIDED, News.TAKEN_BACK)

_MATCHING = (
    Notice.member_id == bindparam("user"),
    Notice.news.in_(each_of("kinds")),
    Notice.subject_id.in_(each_of("subjects")),
)
_ANY_MATCHING = Prepared(select(Notice.id).where(*_MATCHING).limit(1))


def add(
    ctx: Context, player_id: int, news: News, subject_id: int, facts: Iterable[SheetFact] = ()
) -> None:
    notice = Notice(
        campaign_id=ctx.campaign.id,
        member_id=player_id,
        news=news,
        subject_id=subject_id,
        facts=tuple(facts),
    )
    ctx.db.add(notice)
    ctx.effects.notices.append(notice)


def add_for_gms(ctx: Context, news: News, subject_id: int) -> None:
    """For those GMs who have used the bot. The caller is not told who they are."""
    gm_ids = [gm.holder_id if gm.is_role else gm.discord_id for gm in ctx.campaign.gms]
    for member_id in ctx.db.scalars(select(Member.id).where(Member.id.in_(gm_ids))).all():
        ctx.db.add(
            Notice(
                campaign_id=ctx.campaign.id,
                member_id=member_id,
                news=news,
                subject_id=subject_id,
                facts=(),
            )
        )


def by_subject(ctx: Context, kinds: Collection[News]) -> dict[int, list[Notice]]:
    """The caller's notices of these kinds, oldest first."""
    callers = select(Notice).where(
        Notice.member_id == ctx.user_id,
        Notice.campaign_id + 0 == ctx.campaign.id,  # The +0 makes SQLite use the member's index.
        Notice.news.in_(kinds),
    )
    subjects = defaultdict(list)
    for notice in ctx.db.scalars(callers.order_by(Notice.id)):
        subjects[notice.subject_id].append(notice)
    return subjects


def mark_seen(ctx: Context, kinds: Iterable[News], subject_ids: Iterable[int]) -> None:
    """A read stays a read unless there is something to mark."""
    wanted = {"user": ctx.user_id, "kinds": list(kinds), "subjects": list(subject_ids)}
    if _ANY_MATCHING.rows(ctx.db, wanted) and ctx.can_store():
        ctx.db.execute(delete(Notice).where(*_MATCHING), wanted)
        unread.mark_looked(ctx)
