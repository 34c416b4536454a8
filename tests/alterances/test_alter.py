import json

from tests.support.probes import refused


def borne(game):
    return game.sql("SELECT name, type FROM alterances ORDER BY id")


async def test_a_first_alterance_takes_one_command(game):
    granted = await game.gm("alter", target=game.ann.mention, name="hound’s nose")
    assert granted.private
    assert "/campaign gm" in granted
    (news,) = granted.posts
    assert (news.private, news.pinged, news.buttons) == (False, {game.ann.id}, ["Describe"])
    assert all(part in news for part in ("Ann", "Hound's Nose", "Gift", "tracking by scent"))
    assert "Effective Training 4" in await game.ann("castlots", attribute="3", shift="hound")

    await refused(game, game.ben.presses(news, "Describe"), "player or a GM")
    described = await (await game.ann.presses(news, "Describe")).fill(appearance="A wet nose")
    assert not described.private
    assert "A wet nose" in await game.ben("character sheet", character="Ann")


async def test_the_type_follows_from_the_effects(sorte):
    for number, (options, type_) in enumerate(
        [
            ({"bonus": "sniffing", "bonus_discipline": "survival"}, "gift"),
            ({"grants": "see heat"}, "gift"),
            ({"eases": "jumps 10 yards", "type": "gift"}, "gift"),
            ({"penalty": "lying", "penalty_discipline": "subterfuge"}, "aberration"),
            ({"removes": "cross rivers"}, "aberration"),
            ({"worsens": "eats double"}, "aberration"),
            ({"grants": "fly", "worsens": "brittle"}, "parity"),
            ({"type": "gift"}, "gift"),
            ({"type": "aberration"}, "aberration"),
        ]
    ):
        name = f"Change {str(number) * 3}"
        (news,) = (await sorte.gm("alter", target="Tomas", name=name, **options)).posts
        assert borne(sorte)[-1] == (name, type_)
        assert all(text in news.text.lower() for text in (type_, *options.values())), news
    assert len(await sorte.gm.types("alter", "name", "change")) == 9
    assert await sorte.ben.types("alter", "name", "change") == []


async def test_what_is_refused(sorte):
    await sorte.gm("alter", target="Tomas", name="Hound's Nose")
    for options, advice in [
        ({"type": "gift", "penalty": "x"}, "no drawback"),
        ({"type": "aberration", "eases": "x"}, "no benefit"),
        ({"type": "parity", "bonus": "x"}, "Parity"),
        ({"type": "parity"}, "Parity"),
        ({}, "effect"),
        ({"bonus_discipline": "prowess"}, "bonus"),
        ({"grants": "\u200b"}, "blank"),
        ({"name": "HOUND’S NOSE"}, "already"),
        ({"name": "Moth Brows", "type": "aberration"}, "no benefit"),
    ]:
        await refused(sorte, sorte.gm("alter", target="Tomas", **{"name": "Zyx"} | options), advice)
    await refused(sorte, sorte.gm("alter", target="Tomas", bonus="x"), "name")
    for person in (sorte.ben, sorte.admin):
        await refused(sorte, person("alter", target="Tomas", name="Sunfed"), sorte.gm.mention)


async def test_a_near_miss_with_no_effects_is_questioned(sorte):
    question = await refused(sorte, sorte.gm("alter", target="Tomas", name="Hounds Noze"))
    assert (await question.press("Hound's Nose")).posts[0].pinged == {sorte.ben.id}
    question = await sorte.gm("alter", target="Tomas", name="Sunfeed", type="gift")
    await question.press("Make")
    await sorte.gm("alter", target="Tomas", name="Moth Brow", removes="blink")
    assert [name for name, _ in borne(sorte)] == ["Hound's Nose", "Sunfeed", "Moth Brow"]


async def test_the_picker_keeps_the_other_options(sorte):
    picker = await sorte.gm("alter", target="Tomas", exposure="intense", announce=False)
    assert picker.private
    offered = picker.options
    while "Next" in picker.buttons:
        offered += (await picker.press("Next")).options
    assert len(set(offered)) == len(offered) >= 36
    for plural, type_ in [("Gifts", "Gift"), ("Parities", "Parity"), ("Aberrations", "Aberration")]:
        await picker.press(plural)
        assert len(picker.options) >= 12
        assert all(type_ in option for option in picker.options)
    granted = await picker.choose("Magpie Heart")
    assert (granted.private, granted.posts) == (True, [])
    assert sorte.sql("SELECT name, exposure FROM alterances") == [("Magpie Heart", "intense")]
    again = await sorte.gm("alter", target="Tomas", type="aberration")
    assert not any("Magpie" in option for option in again.options)


async def test_a_random_draw_waits_for_the_gm(sorte):
    picker = await sorte.gm("alter", target="Tomas", type="parity")
    sorte.dice.load(1, 2)
    first = (await picker.press("Random")).text
    second = (await picker.press("Draw again")).text
    assert borne(sorte) == []
    assert (await picker.press("Grant")).posts[0].pinged == {sorte.ben.id}
    ((name, type_),) = borne(sorte)
    assert (type_, name in first, name in second) == ("parity", False, True)


async def test_a_grant_is_a_copy(sorte):
    await sorte.gm("alter", target="Tomas", name="Gills", grants="breathe water")
    await sorte.gm("alter", target="Gianina", name="gills")
    await sorte.gm("alterance edit", target="Tomas", alterance="gills", removes="whistle")
    await sorte.gm("alter", target="Marco", name="Gills", worsens="thirst")
    await sorte.gm("alter", target="Francesca", name="Gills")
    rows = sorte.sql("SELECT effects FROM alterances ORDER BY id")
    assert [[effect["text"] for effect in json.loads(row)] for (row,) in rows] == [
        ["breathe water", "whistle"],
        ["breathe water"],
        ["thirst"],
        ["breathe water"],
    ]


async def test_appearance_is_a_suggestion_except_for_an_npc(sorte):
    options = {"name": "Gills", "grants": "swim", "appearance": "Red slits"}
    assert "Red slits" in (await sorte.gm("alter", target="Tomas", **options)).posts[0]
    assert "Red slits" not in await sorte.ann("character sheet", character="Tomas")
    for npc in ("Marco", "Someone New"):
        granted = await sorte.gm("alter", target=npc, **options)
        assert (granted.private, granted.posts) == (True, [])
    assert sorte.sql("SELECT appearance FROM alterances") == [("",), ("Red slits",), ("Red slits",)]


async def test_the_party_or_a_list_is_altered_as_one_change(sorte):
    answer = await sorte.gm("alter", target="party, Marco", name="Ash", bonus="hiding", due="1 day")
    assert "Gianina, Tomas and Marco have Ash." in answer
    assert "not been told of Marco" in answer
    assert [card.pinged for card in answer.posts] == [{sorte.ann.id}, {sorte.ben.id}]
    assert answer.buttons == ["Advance: Gianina", "Advance: Tomas", "Advance: Marco", "Undo"]
    undone = await answer.press("Undo")
    assert sorte.sql("SELECT * FROM alterances") == []
    assert not any("Marco" in post or "Ash" in post for post in undone.posts if not post.private)

    picker = await sorte.gm("alter", target="Tomas and Gianina")
    await (await picker.press("Random")).press("Grant")
    assert sorte.sql("SELECT count(*), count(DISTINCT name) FROM alterances") == [(2, 1)]


async def test_a_name_that_the_catalogue_lacks_is_named_as_the_cause(sorte):
    granting = sorte.gm("alter", target="Tomas", name="Zzyzx", onset="gradual")
    await refused(sorte, granting, "catalogue has no “Zzyzx”", "give it an effect or a type")
