import pytest

from tests.support.prepared import file_after, make_the_cast, start_from

SHEETS = {
    "Gianina": "brawn 2, finesse 2, resolve 2, panache 2, footwork 1, attack (knife) 1",
    "Tomas": (
        "brawn 3, finesse 2, wits 2, resolve 2, panache 3, attack (fencing) 2, "
        "attack (firearms) 1, parry (fencing) 2, rapier 2k2, pistol 4k3"
    ),
    "Marco": (
        "brawn 2, finesse 2, wits 2, resolve 1, panache 2, attack (fencing) 1, parry (fencing) 3"
    ),
}


async def arm_them(game):
    for name, stats in SHEETS.items():
        await game.gm("character edit", character=name, stats=stats)
    await game.gm("character create", name="Guards", stats="brutes 6, threat 2", npc=True)
    await game.gm("points refill", amount=0)


@pytest.fixture(scope="session")
def armed_file():
    return file_after(make_the_cast, arm_them)


@pytest.fixture
async def armed(game, armed_file):
    """Nobody has Drama dice.

    Name     Attack  Damage            Hit at  Defence  Wound Check  Out at
    Gianina  3k2     3k2               10      4k3      2k2          4
    Tomas    4k2     5k2, pistol 4k3   15      4k2      3k3          4
    Marco    3k2     4k2               20      5k2      2k2          2
    Guards   6k2     6 a hit           15
    """
    await start_from(game, armed_file)
    return game
