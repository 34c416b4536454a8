"""A campaign that plays one game speaks only that game's words."""

import re

import pytest

from tests.secrecy.walk import on_screen

SORTE = r"streg|strand|sorte|drama|primus|théan|knack|discount|mastery|journal|\bfinds\b"
SORTE += r"|\bwits|\bcups|\btrait|tertius|roll & keep"
LOTS = r"alterance|thae|\blots?\b|weal|story point|portent|tier|discipline|exposure|rule of fours"
LOTS += r"|prowess"
SHARED = [
    *(
        "help",
        "recap",
        "rules",
        "character sheet",
        "character list",
        "party",
        "points show",
        "history",
    ),
    *("calendar show", "campaign show", "inbox", "undo", "luck", "macro list", "scene show"),
]
SHARED_PAGES = ["Sheets", "Secret and blind rolls", "Dice notation", "Settings"]


async def exported(gm):
    (file,) = (await gm("campaign export")).message.attachments
    return file.filename, await file.read()


@pytest.mark.parametrize(("games", "foreign"), [("lots", SORTE), ("sorte", LOTS)])
async def test_no_word_of_the_other_game(game, games, foreign):
    gm, ann = game.gm, game.ann
    seen = [
        await gm("campaign settings", games=games),
        await ann("character create", name="Tomas", stats="grit 3"),
        await gm("scene start", people="Marco"),
        await gm("calendar advance", amount="3 days"),
        await ann("roll", dice="5k3", tn=20),
        await ann("odds", dice="2d6"),
        await (await gm("help")).press("For players"),
        await gm("character delete", character="Marco"),
        await ann("character delete", character="Tomas"),
        await gm("character merge", character="Marco", into="Tomas"),
        await gm("campaign import", file=await exported(gm)),
        await ann("roll", dice="what"),
        await ann("character edit"),
        await ann("character edit", stats="?"),
        await gm("calendar set", date="soon"),
    ]
    seen += [await ann("rules", topic=title) for title in SHARED_PAGES]
    seen += [await person(command) for command in SHARED for person in (gm, ann)]
    for one in seen:
        assert not re.findall(
            foreign, " ".join([one.text, *one.options, *one.buttons]), re.IGNORECASE
        ), one


async def test_cast_lots_counts_plain_days_and_refuses_no_command(sorte):
    await sorte.gm("campaign settings", games="lots")
    assert "Today is Day 1." in await sorte.ann("calendar show")
    assert "11 days" in await sorte.gm("calendar set", date="day 12")
    assert "Cups" in on_screen((await sorte.ann("readstrand", target="Marco")).stored)


@pytest.mark.parametrize(
    ("word", "page"),
    [
        ("attribute", "Checks"),
        ("macro", "Dice notation"),
        ("secret", "Secret and"),
        ("stats", "Sheets"),
    ],
)
async def test_rules_finds_the_right_page(game, word, page):
    assert (await game.ann("rules", topic=word)).content.startswith(page)


async def test_the_commands_in_help_can_be_pressed(game):
    guide = await game.ann("help")
    assert re.search(r"</character create:\d+>", guide.content)
    assert (await guide.press("For players")).content == guide.text  # It fits outside an embed.
    assert (await guide.press("For the GM")).content == guide.text
