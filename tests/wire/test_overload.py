"""More commands than can be served. Each is answered or turned away, and none is half done."""

import pytest

from cogs.dispatch.admission import MOST_FOR_A_SERVER

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_server_with_a_full_queue_hears_so_at_once_and_troubles_no_other(table, new_table):
    neighbour = await new_table()
    labels = [f"roll {number}" for number in range(MOST_FOR_A_SERVER)]
    with table.locked():
        queued = [await table.roll(label) for label in labels]
        refusal = await (await table.roll("one too many")).shows()
        assert refusal.private
        assert "too busy just now, so nothing was done" in refusal.text
        assert (await neighbour.player.cast_lots()).public
    for roll in queued:
        await roll.tells_everyone()
    await (await table.roll("afterwards")).tells_everyone()
    assert sorted(table.labels()) == sorted([*labels, "afterwards"])
