"""The attacks that wait for the caller's answer."""

from collections.abc import Iterator
from functools import partial

from campaign.attacks import finding, views
from campaign.core.context import Context
from campaign.core.inbox import ItemBuilder, Section, source


@source(Section.TURNS)
def hits(ctx: Context) -> Iterator[ItemBuilder]:
    for attack in finding.waiting(ctx):
        player_id = attack.defender.player_id if attack.defender else None
        is_callers_choice = player_id == ctx.user_id if player_id else ctx.is_gm
        if is_callers_choice:
            yield partial(views.of, ctx, attack, for_gm=ctx.is_gm)
