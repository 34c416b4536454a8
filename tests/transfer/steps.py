"""What a GM does to move a file, and what is then stored."""

import json

from tests.support.game import MENU, Game


async def attached(seen):
    return [(file.filename, await file.read()) for file in seen.message.attachments]


async def export(game, **options):
    [file] = await attached(await game.gm("campaign export", **options))
    return file


async def offer(game, text):
    return await game.gm("campaign import", file=("table.csv", text.encode()))


async def bring_in(game, file):
    file = ("table.csv", file.encode()) if isinstance(file, str) else file
    done = await (await game.gm("campaign import", file=file)).press("Confirm")
    assert "Imported" in done
    return done


async def another_server(game):
    other = Game(game.env, game.data_dir, game.dice)
    await game.env.settle()
    return other


async def pick(panel, menu, *labels):
    """Choose these options in the menu whose prompt starts with `menu`."""
    [found] = [shown for shown in panel.controls(MENU) if shown["placeholder"].startswith(menu)]
    values = [
        next(option["value"] for option in found["options"] if label in option["label"])
        for label in labels
    ]
    select = panel.actor.select(panel.message, values, custom_id=found["custom_id"])
    answer = await panel.game.watch(panel.actor, select)
    assert answer.id == panel.id, answer
    return answer


async def finish(seen):
    if "Preview" in seen.buttons:
        assert (await seen.press("Preview")).id == seen.id
    assert "Imported" in await seen.press("Confirm")


def cast(game):
    return {
        name: json.loads(stats) for name, stats in game.sql("SELECT name, stats FROM characters")
    }


def strands(game):
    rows = game.sql(
        "SELECT a.name, b.name, suit, flavor FROM strands "
        "JOIN characters a ON a.id = first_id JOIN characters b ON b.id = second_id"
    )
    return {(*sorted(row[:2]), *row[2:]) for row in rows}


def catalogue(game):
    rows = game.sql("SELECT name, type, effects FROM catalogue")
    return {
        name: (type_, [(effect["kind"], effect["text"]) for effect in json.loads(effects)])
        for name, type_, effects in rows
    }


def pages(game):
    rows = game.sql("SELECT name, about, secret, notes, arcana FROM characters")
    return {name: tuple(words) for name, *words in rows}
