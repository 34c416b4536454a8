import re

from tests.support.probes import pages, refused
from tests.support.sorte import read


async def test_history_is_paged_newest_first(sorte):
    for number in range(12):
        await sorte.ann("roll", dice="d6", label=f"try {number}")
    sorte.dice.load(4, 4)
    await sorte.ben("castlots", attribute="3", difficulty=4, label="try 12")
    seen = await sorte.ben("history")
    assert all(part in seen for part in ("CRIT", "Success"))
    assert seen.private
    tries = re.findall(r"try (\d+)", "".join(await pages(seen)))
    assert tries == [str(number) for number in reversed(range(13))]
    assert re.findall(r"try \d+", (await sorte.ann("history", character="tom")).text) == ["try 12"]


async def test_only_a_gm_sees_edits(sorte):
    await sorte.ann("character edit", stats="wits 5")
    assert re.search(r"Ann edited Gianina: Wits 3 → 5", (await sorte.gm("history")).text)
    for person in (sorte.ann, sorte.ben, sorte.admin):
        assert "Wits" not in await person("history")


async def test_luck_counts_every_face_of_public_rolls_only(sorte):
    assert "no public rolls" in await sorte.ann("luck")
    sorte.dice.load(10, 4, 1, 20, 20, 4, 2)
    await sorte.ann("roll", dice="2k1")
    await sorte.ann("roll", dice="d20", visibility="secret")
    await sorte.ann("roll", dice="d20", visibility="blind")
    await sorte.ben("castlots")
    luck = await sorte.gm("luck")
    assert re.search(r"d10\D+3\D+5\.00\D+5\.5", luck.text)
    assert re.search(r"d4\D+2\D+3\.00\D+2\.5", luck.text)
    assert "d20" not in luck
    assert "d10" not in await sorte.gm("luck", character="Tomas")


async def test_lines_read_as_sentences_and_can_be_narrowed(sorte):
    gm = sorte.gm
    await gm("character create", name="Vito", stats="wits 2", npc=True)
    await sorte.ben("character edit", stats="finesse 2, attack (fencing) 1")
    sorte.dice.load(9, 8, 1)
    await sorte.ben("roll", dice="finesse+attack (fencing)")
    await read(sorte)
    lines = {
        "rolls": "Tomas · Finesse + Attack (Fencing): 17",
        "readings": "Cups between Francesca and Marco",
        "changes": "Marta made Vito, with Wits 2",
    }
    everything = await gm("history")
    assert all(line in everything for line in lines.values())
    for only in lines:
        for seen in (await gm("history", only=only), await everything.press(only.title())):
            assert [kind for kind, line in lines.items() if line in seen] == [only]

    pasted = ", ".join(f"knack {letter} 1" for letter in "abcdefghi")
    await gm("character edit", character="Vito", stats=f"wits 3, {pasted}")
    assert "Vito: Wits 2 → 3, 9 new entries on the sheet" in await gm("history")

    assert (await sorte.ann("history")).buttons == ["Rolls", "Readings"]
    assert (await sorte.ben("history")).buttons == []
    assert "no readings" in await sorte.ben("history", only="readings")
    await refused(sorte, sorte.ben("history", only="changes"), "GM")


async def test_pages_of_three_logs_turn_both_ways_whatever_is_rolled_meanwhile(sorte, monkeypatch):
    monkeypatch.setattr("campaign.history.listing.PAGE", 3)
    for number in range(4):
        await sorte.ann("roll", dice="d1", label=f"try {number}")
        await sorte.ann("character edit", stats=f"brawn {number + 1}")
        await (await sorte.gm("points award", target="Marco", amount=number + 1)).press("Undo")
        await sorte.env.advance_time(number % 2)
    seen = await sorte.gm("history")
    forward = await pages(seen)
    assert len("\n".join(forward).split("<t:")) - 1 == 4 * 3 + 4  # And four characters were made.
    await sorte.ann("roll", dice="d1", label="late")
    for page in reversed(forward[:-1]):
        assert (await seen.press("Previous")).text == page
    assert "late" in await seen.press("Previous")
    assert "Previous" not in seen.buttons
