from tests.support.probes import refused


async def test_awarding_converting_and_spending(sorte):
    gm, ben = sorte.gm, sorte.ben
    await gm("alter", target="Tomas", name="Hound's Nose")
    award = await gm("points award", target="Tomas", reason="sneezed", alterance="hound")
    assert not award.private
    assert all(part in award for part in ("Tomas", "1 Story Point", "sneezed", "Hound's Nose"))
    await gm("points award", target=ben.mention, amount=9)
    await gm("points award", target="Tomas", kind="drama", amount=3)
    await ben("points convert", into="portent")
    await gm("campaign settings", development_cost=3, portent_cost=2)
    await ben("points convert", into="development", amount=2)
    await ben("points convert", into="portent")
    await ben("points spend", kind="drama")
    shown = await ben("points show")
    assert shown.private
    for held in ("1 Story Point", "2 Development Points", "2 Portents", "2 Drama dice"):
        assert held in shown.content


async def test_the_ledger_never_goes_below_zero(sorte):
    gm, ben = sorte.gm, sorte.ben
    await gm("points award", target="Tomas", amount=2)
    await refused(sorte, ben("points spend", kind="story", amount=3), "2")
    await refused(sorte, ben("points spend", kind="portent"), "0")
    await refused(sorte, ben("points convert", into="portent", amount=3), "2")
    await refused(sorte, gm("points award", target="Tomas", amount=-3), "2")
    await refused(sorte, gm("points award", target="Tomas", amount=0), "amount")
    await gm("points award", target="Tomas", amount=-2)
    assert "0 Story Points" in (await ben("points show")).content


async def test_who_may(sorte):
    await sorte.gm("points award", target="Tomas")
    for person in (sorte.ann, sorte.admin):
        await refused(sorte, person("points award", target="Gianina"), sorte.gm.mention)
        await refused(sorte, person("points refill"), sorte.gm.mention)
        await refused(sorte, person("points show", character="Tomas"), "GM")
        await refused(sorte, person("points spend", kind="story", character="Tomas"), "GM")
    assert (await sorte.gm("points award", target="Marco")).private


async def test_refill_resets_to_the_lowest_trait(sorte):
    await sorte.ann("character edit", stats="brawn 4, panache 2, cups 1")
    await sorte.gm("character edit", character="Marco", stats="wits 3")
    await sorte.gm("points refill", amount=5)
    await sorte.gm("points refill")
    for name, dice in [("Gianina", 2), ("Tomas", 5), ("Marco", 0)]:
        assert f"{dice} Drama dice" in (await sorte.gm("points show", character=name)).content


async def test_a_refill_says_what_each_hero_had(sorte):
    await sorte.gm("points award", target="Gianina", kind="drama", amount=4)
    refill = await sorte.gm("points refill", amount=2)
    assert "Gianina: 2 (had 4)\nTomas: 2 (had 0)" in refill


async def test_an_award_to_several_is_one_change_and_hides_its_npcs(sorte):
    gm = sorte.gm
    await gm("campaign settings", games="sorte")
    award = await gm("points award", target="party", reason="bravado")
    assert not award.private
    assert "Gianina and Tomas each gain 1 Drama die (bravado)." in award

    mixed = await gm("points award", target="Tomas, Marco", kind="xp", amount=2)
    (post,) = mixed.posts
    assert mixed.private
    assert "Tomas and Marco each gain 2 XP" in mixed
    assert post.text == "Tomas gains 2 XP.\n-# Now 2 XP"
    (undone,) = (await mixed.press("Undo")).posts
    assert undone.text == "Undone: Marta awarded 2 XP."
    assert "1 Drama die, 0 XP" in await sorte.ben("points show")

    await refused(sorte, gm("points award", target="Tomas, Marco", amount=-1), "Marco has 0")
    await refused(sorte, gm("points award", target="Tomas, Nobody"), "Nobody")
    await refused(sorte, gm("points award", target="party", alterance="Gills"), "one person")
