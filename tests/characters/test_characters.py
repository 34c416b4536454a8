import json

from tests.support.probes import confirm, refused


def stats(game, name):
    return json.loads(game.sql("SELECT stats FROM characters WHERE name = ?", name)[0][0])


async def test_stats_are_free_text(game):
    made = await game.ann("character create", name="Vera", stats="prowess=4 reputation: -10")
    assert made.private
    await game.ann("character edit", stats="Wits 3, staves 2, fencing 1, prowess 5")
    await game.ann("character edit", remove_stat="Fencing")
    assert stats(game, "Vera") == {"prowess": 5, "reputation": -10, "wits": 3, "rods": 2}
    await refused(game, game.ann("character edit", stats="wits three"), "wits three")
    await refused(game, game.ann("character edit", remove_stat="wts"), "wits")
    await refused(game, game.ann("character edit"), "what to change")


async def test_a_near_miss_of_a_stat_is_questioned(sorte):
    create = sorte.ann("character create", name="Vera", stats="wtis 3, cops 1")
    question = await refused(sorte, create, "wtis")
    await (await question.press("Wits")).press("Keep")
    assert stats(sorte, "Vera") == {"wits": 3, "cops": 1}


async def test_the_active_character(sorte):
    ann = sorte.ann
    await ann("character create", name="Vera")
    assert "Vera" in await ann("castlots")
    assert await ann.types("character use", "character") == ["Gianina", "Vera"]
    await ann("character use", character="gia")
    assert "Gianina" in await ann("castlots")
    await refused(sorte, ann("character use", character="Tomas"), "GM")
    await confirm(refused(sorte, ann("character delete", character="Gianina"), "Gianina"))
    assert "Vera" in await ann("castlots")

    await sorte.gm("character create", name="Guard", npc=True)
    assert "Marta" in await sorte.gm("castlots")
    await sorte.gm("character use", character="Guard")
    assert "Guard" in await sorte.gm("castlots")
    await sorte.gm("campaign gm", who=sorte.gm.actor, remove=True)
    assert "Marta" in await sorte.gm("castlots")


async def test_renaming_mastery_and_handing_over(sorte):
    ann, ben = sorte.ann, sorte.ben
    raised = await ann("character edit", name="GIANINA", mastery="atropos")
    assert "Atropos strega" in await raised.press("Sheet")
    lost = await ann("character edit", name="Nina", mastery="none")
    assert "Atropos" not in await lost.press("Sheet")
    await ann("character edit", player=ben.actor)
    await refused(sorte, ann("character edit", character="Nina", stats="wits 9"), "GM")
    await refused(sorte, ann("character sheet"), "/character create")
    assert "Wits 3" in await ben("character sheet", character="Nina")


async def test_what_is_refused(sorte):
    ann, gm = sorte.ann, sorte.gm
    for action, advice in [
        (ann("character create", name="Guard", npc=True), gm.mention),
        (ann("character create", name="Guard", unlisted=True), gm.mention),
        (ann("character edit", npc=True), gm.mention),
        (ann("character delete", character="Marco"), "GM"),
        (sorte.admin("character edit", character="Tomas", name="Tom"), "GM"),
        (ann("character create", name="\u200b"), "blank"),
        (ann("character create", name="marco"), "taken"),
        (ann("character edit", name="MÁRCO"), "taken"),
        (gm("character create", name=ann.mention), "mention"),
        (gm("character edit", character="Tomas", unlisted=True), "NPC"),
        (gm("character edit", character="Tomas", npc=True, player=ann.actor), "NPC"),
    ]:
        await refused(sorte, action, advice)


async def test_cancel_keeps_her(sorte):
    question = await sorte.ann("character delete", character="Gianina")
    await refused(sorte, question.press("Cancel"))
    assert question.buttons == []


async def test_a_players_delete_leaves_the_gms_strands_and_frees_the_name(sorte):
    await sorte.gm("strand set", first="Tomas", second="Marco", suit="swords", flavor="feud")
    await (await sorte.ben("character delete", character="Tomas")).press("Confirm")
    assert "Tomas" not in await sorte.ben("character list")
    assert "feud" in await sorte.gm("strand list", person="Tomas (retired)")
    await sorte.ben("character create", name="Tomas")
    assert "feud" not in await sorte.gm("strand list", person="Tomas")


async def test_a_gm_stops_playing_an_npc(sorte):
    await sorte.gm("character use", character="Marco")
    assert "Marco" in await sorte.gm("roll", dice="d6")
    await sorte.gm("character use")
    assert "Marta" in await sorte.gm("roll", dice="d6")


async def test_a_signed_number_may_adjust_a_stat_or_set_it(sorte):
    async def edit(stats):
        return await sorte.ann("character edit", stats=stats)

    await edit("flesh wounds +8")
    assert "8 → 20" in await (await edit("flesh wounds +12")).press("Add")
    assert "20 → 12" in await (await edit("flesh wounds +12")).press("Set")
    assert "12 → 24" in await edit("flesh wounds +=12")
    assert "24 → 21" in await edit("flesh wounds-=3")
    assert "Reputation -3" in await edit("reputation = -3")
    await refused(sorte, edit("flesh wounds = -3"), "below 0")
    await refused(sorte, edit("wits += 9999"), "9,999")


async def test_the_stregas_form_knows_a_suit_by_any_of_its_names(sorte):
    question = await sorte.admin("readstrand", target="Gianina")
    form = await question.press(question.buttons[0])
    await form.fill(name="Vera", mastery="clotho", wits="3", knacks="Coupes 2, Arcane 1")
    assert stats(sorte, "Vera") == {"wits": 3, "coupes": 2, "arcane": 1}
