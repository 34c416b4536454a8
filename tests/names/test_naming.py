from tests.support.probes import pages, refused, seed_npcs


async def meant(person, typed):
    return (await person("character sheet", character=typed)).content


async def test_the_ways_to_name_someone(sorte):
    for name in ("D'Arco", "Zoë  de la Tour", "Fran"):
        await sorte.gm("character create", name=name, npc=True)
    for typed, name in [
        (sorte.ben.mention, "Tomas"),
        (f" <@!{sorte.ben.id}> ", "Tomas"),
        ("@ben", "Tomas"),
        ("@BEN", "Tomas"),
        ("@Marco", "Marco"),
        ("d’arco", "D'Arco"),
        ("zoe dela  TOUR", "Zoë de la Tour"),
        ("tour", "Zoë de la Tour"),
        ("cesca", "Francesca"),
    ]:
        assert (await meant(sorte.ann, typed)).startswith(name), typed
    assert "Francesca" not in await meant(sorte.ann, "fran")
    for typed, advice in [
        ("fra", ["Fran ", "Francesca"]),
        ("Franchesca", ["Francesca"]),
        ("@nobody", ["@nobody"]),
        ("<@12345>", ["member"]),
        (f"<@{sorte.env.bot.user.id}>", ["member"]),
    ]:
        await refused(sorte, sorte.ann("character sheet", character=typed), *advice)


async def test_a_member_with_no_character_gets_one(sorte):
    await sorte.gm("character create", name="Carlotta", npc=True)
    carl, other_marco = sorte.join("Carl"), sorte.join("Marco")
    for person, typed, name in [(carl, "@carl", "Carl"), (other_marco, None, "Marco 2")]:
        award = await sorte.gm("points award", target=typed or person.mention)
        assert "/character edit" in award
        assert sorte.sql("SELECT name FROM characters WHERE player_id = ?", person.id) == [(name,)]
    assert "1 Story Point" in await (await carl("character edit", name="Carlo")).press("Sheet")
    await refused(sorte, sorte.ann("roll", dice="d6", character=sorte.admin.mention), "GM")


async def test_a_role_does_not_become_an_npc(sorte):
    role = sorte.guild.create_role("Players")
    await refused(sorte, sorte.gm("alter", target=role.mention, name="Sunfed"), "role")


async def test_an_unlisted_name_and_an_unknown_one_get_the_same_reply(sorte):
    async def replies():
        ann = sorte.ann
        seen = [await ann("character list")]
        for name in ("Villanova", "Villa", "Vilanova"):
            seen += [
                await ann(command, character=name)
                for command in ("character sheet", "character use", "history", "luck")
            ]
            seen.append(await ann("familiarity", person=name, level="daily"))
        return repr(seen), await ann.types("character sheet", "character", "v")

    unknown = await replies()
    await sorte.gm("character create", name="Villanova", unlisted=True)
    assert await replies() == unknown
    assert "Villanova" in await sorte.gm("character list")
    assert "Villanova" not in await sorte.admin("character list")

    await (await sorte.ann("familiarity", person="villanova", level="once")).press("Go on")
    assert await sorte.ann.types("character sheet", "character", "v") == ["Villanova"]
    assert await sorte.ben.types("character sheet", "character", "v") == []
    await sorte.gm("character edit", character="Villanova", unlisted=False)
    assert "Villanova" in await meant(sorte.ben, "villa")


async def test_more_people_than_autocomplete_can_offer(sorte):
    seed_npcs(sorte, 26)
    offered = await sorte.ann.types("readstrand", "target")
    assert (len(offered), "Extra 0026" in offered) == (25, False)
    assert await sorte.ann.types("readstrand", "target", "26") == ["Extra 0026"]
    assert "".join(await pages(await sorte.ann("character list"))).count("Extra") == 26
    await refused(sorte, sorte.ann("character sheet", character="extra"), "16 more")


async def test_a_name_that_autocomplete_had_to_shorten_still_matches(sorte):
    name = "Zed " + "🎭" * 60
    await sorte.gm("character create", name=name, npc=True)
    [offered] = await sorte.gm.types("character sheet", "character", "Zed")
    assert offered != name
    assert name in await sorte.gm("character sheet", character=offered)


async def test_a_whole_name_that_is_part_of_two_others_can_still_be_meant(sorte):
    for name in ("Vito Villanova", "Vito Lucani"):
        await sorte.gm("character create", name=name, npc=True)
    asked = await sorte.ann("familiarity", person="Vito", level="once")
    assert asked.buttons == ["Vito Lucani", "Vito Villanova", "Go on with Vito"]
    assert "has met Vito once" in await asked.press("Go on")


async def test_a_name_is_one_name_however_it_is_typed_and_is_never_invisible(game):
    await game.gm("character create", name="Rosa ❤️", npc=True)
    await refused(game, game.gm("character create", name="Rosa ❤", npc=True), "taken")
    for name in ("\u3164", "\ufe0f"):
        await refused(game, game.gm("character create", name=name, npc=True), "blank")


async def test_a_number_matches_whole(sorte):
    for name in ("Guard 10", "Guard 21", "Louis XIV"):
        await sorte.gm("character create", name=name, npc=True)
    for typed in ("Guard 1", "guard1", "1", "Louis XI"):
        await refused(sorte, sorte.gm("wound", target=typed, amount=5), "nobody called")
    for typed, name in [("10", "Guard 10"), ("gua rd 21", "Guard 21"), ("louis", "Louis XIV")]:
        assert name in await sorte.gm("wound", target=typed, amount=5)
    assert await sorte.gm.types("wound", "target", "Guard 1") == ["Guard 10"]

    sorte.join("Player10")
    await refused(sorte, sorte.gm("points award", target="@player1"), "No member")


async def test_an_action_asks_before_it_takes_a_match_from_inside_a_word(sorte):
    asked = await refused(sorte, sorte.gm("wound", target="Nina", amount=5), "mean Gianina?")
    assert "5 Flesh Wounds" in await asked.press("Gianina")


async def test_no_character_can_take_the_word_party(sorte):
    await sorte.gm("character create", name="Party Guest", npc=True)
    for command, options in [
        ("character create", {"name": "Party"}),
        ("character edit", {"character": "Marco", "name": "the party"}),
        ("character sheet", {"character": "party"}),
        ("strand set", {"first": "Marco", "second": "PARTY", "suit": "cups"}),
    ]:
        await refused(sorte, sorte.gm(command, **options), "all the players' characters")
    assert "Party 2" in await sorte.gm("points award", target=sorte.join("Party").mention)
