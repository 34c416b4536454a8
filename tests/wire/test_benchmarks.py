"""The benchmarks' own verdicts. Their figures belong to a quiet machine, not to a test."""

import pytest

from benchmarks.figures import Figure, WrongAnswer
from benchmarks.load import MIX
from benchmarks.play import Player
from benchmarks.seeding import Seeded


@pytest.mark.parametrize(
    ("figure", "holds"),
    [
        (Figure("slower", 6, most=6), True),
        (Figure("slower", 6.001, most=6), False),
        (Figure("faster", 50, least=50), True),
        (Figure("faster", 49.999, least=50), False),
    ],
)
def test_a_figure_holds_up_to_its_limit(figure, holds):
    assert figure.holds is holds
    assert ("FAILS" in str(figure)) is not holds


@pytest.mark.asyncio(loop_scope="module")
async def test_every_measured_move_gets_the_answer_that_it_expects(table):
    for move in (*MIX, Player.fight, Player.find_strand):
        assert (await move(table.player)).rejections == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_refusal_does_not_pass_for_a_reading(table):
    name = table.player.knows.names[-1]
    table.player.knows = Seeded(finds=[(name, name, "cups")])
    with pytest.raises(WrongAnswer):
        await table.player.read_strand()
