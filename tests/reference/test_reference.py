import re

from tests.support.probes import commands, refused


async def test_searching_the_rules(game):
    for typed, words in [
        ("discount", ["365", "15"]),
        ("fumbel", ["FUMBLE", "WASTE"]),
        ("Rule of Fours", ["attack", "ruling"]),
        ("raise", ["5", "TN"]),
        ("parity", ["benefit", "drawback"]),
    ]:
        seen = await game.ann("rules", topic=typed)
        assert all(word.lower() in seen.text.lower() for word in words), seen
    await refused(game, game.ann("rules", topic="xylophone"), "/rules")


async def test_rules_show_this_campaigns_settings(sorte):
    await sorte.gm("campaign settings", fours_gap=7)
    for typed in ("fours", "fours_gap", "settings"):
        assert "applies at a gap of 7" in await sorte.ann("rules", topic=typed)


async def test_every_topic_opens_and_every_command_that_is_cited_exists(game):
    index = await game.ann("rules")
    titles = index.options
    assert await game.ann.types("rules", "topic") == titles
    texts = [(await game.ann("rules", topic=title)).text for title in titles]
    assert all(title in text for title, text in zip(titles, texts, strict=True))

    for setting in (one.name for one in commands(game)["campaign settings"].parameters):
        assert not any(f"`{setting}" in text for text in texts), setting

    guide = await game.ann("help")
    texts.append(guide.text)
    assert all(name in guide for name in ("/castlots", "/readstrand"))
    assert "/alter" in await guide.press("For the GM")
    known = {name.split()[0] for name in commands(game)}
    assert set(re.findall(r"(?<!\w)/([a-z]+)", " ".join([*texts, guide.text]))) <= known


async def test_help_opens_on_three_commands_or_on_the_gms_page(sorte):
    for person in (sorte.ann, sorte.admin, sorte.in_dm()):
        opening = await person("help")
        assert re.findall(r"^\W+(\w+)", opening.text, re.MULTILINE)[:3] == [
            *("castlots", "readstrand", "alter")
        ]
        assert opening.buttons == ["For players", "For the GM"]
    for_gm = await sorte.gm("help")
    assert "first steps for the GM" in for_gm
    assert "/points award" in for_gm
    assert "/points convert" in await for_gm.press("For players")
