"""What a recap tells of attacks."""

import pytest

from tests.recap.playing import card_of, end_session
from tests.support.attacks import latest, rolling


async def test_a_recap_tells_of_hits_until_they_are_voided(armed):
    gm = armed.gm
    await rolling(armed, (9, 8, 1), gm("attack", target="Tomas", character="Marco"))
    on_tomas = latest(armed, armed.ben)
    assert "nothing to tell" in await armed.ann("recap")
    await rolling(armed, (7, 6, 1, 1, 1, 1, 1), on_tomas.press("Take it"))
    on_marco = await rolling(armed, (10, 1, 9, 1, 1), armed.ben("attack", target="Marco"))
    await rolling(armed, (7, 6, 1, 1, 1, 5, 5), gm.presses(on_marco, "Take it"))
    assert (await armed.ann("recap")).text.splitlines()[2:] == [
        "Attacks: Marco hit Tomas · Tomas hit Marco",
        "Wounds taken: Tomas 1 Dramatic and 13 Flesh",
    ]
    await gm.presses(on_tomas, "Void")
    card = card_of(await end_session(gm))
    assert card.text.splitlines()[2:] == ["Attacks: Tomas hit Marco"]
    await gm("character edit", character="Marco", name="Spy", unlisted=True)
    assert "Attacks" not in card


async def test_void_takes_wounds_out_of_the_session_and_channel_that_saw_them(armed):
    screen = armed.guild.create_text_channel("screen")
    await armed.gm("campaign settings", gm_channel=screen)
    await armed.gm("scene start", people="Marco")
    behind_it = armed.gm.at(screen)
    await rolling(armed, (9, 8, 1), behind_it("attack", target="Tomas", character="Marco"))
    hit = latest(armed, armed.ben)
    await rolling(armed, (7, 6, 1, 1, 9, 9, 9), hit.press("Take it"))
    card = card_of(await end_session(armed.gm))
    assert "13 Flesh" in card
    await armed.gm("wound", target="Tomas", amount=4)
    await armed.gm.presses(hit, "Void")
    assert "Flesh" not in card
    assert "Tomas 4 Flesh" in await armed.ann("recap")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("scene start", {"people": "Villanova"}),
        ("character edit", {"character": "Villanova", "unlisted": False}),
        ("character merge", {"character": "Francesca", "into": "Villanova"}),
        ("character merge", {"character": "Villanova", "into": "Francesca"}),
        ("campaign import", {"file": ("cast.csv", b"name,unlisted\nVillanova,no\n")}),
    ],
)
async def test_listing_an_npc_does_not_unmask_their_attacks(armed, command, options):
    gm = armed.gm
    on_marco = await rolling(armed, (10, 1, 9, 1, 1), armed.ben("attack", target="Marco"))
    await rolling(armed, (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 5, 5), gm.presses(on_marco, "Defend"))
    await gm("character edit", character="Marco", name="Villanova", unlisted=True)
    await rolling(armed, (9, 8, 1), gm("attack", target="Tomas", character="Villanova"))
    on_tomas = latest(armed, armed.ben)
    await rolling(armed, (7, 6, 1, 1, 9, 9, 9), on_tomas.press("Take it"))

    listed = await gm(command, **options)
    if "Confirm" in listed.buttons:
        await listed.press("Confirm")
    name = options.get("into", "Villanova")
    assert name in await armed.ann("character list")
    recap = (await armed.ann("recap")).text.replace("First met: Villanova", "")
    for text in (on_marco.text, on_tomas.text, recap, (await armed.ann("history")).text):
        assert name not in text
    await gm.presses(on_tomas, "Void")
    assert "Flesh" not in await armed.ann("recap")
