"""Ways to look at the bot from outside, and to do what SimCord's actors can't."""

import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock, patch

from discord import AppCommandOptionType, app_commands
from simcord.builders import ChannelHandle

# These change with any interaction, even one that is only a question.
BOOKKEEPING = ("handled", "members", "drafts", "sqlite_sequence")


def tables(game, *, but=BOOKKEEPING):
    """Every row of the server's file, by table."""
    if not game.file.exists():
        return {}
    skipped = (*but, "alembic_version")
    with closing(sqlite3.connect(game.file)) as db:  # Just one: each has to parse the schema.
        listed = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        names = [name for (name,) in listed if name not in skipped]
        found = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}
    return {name: rows for name, rows in found.items() if rows}


async def refused(game, action, *words):
    """A refusal is private, changes nothing and says `words`."""
    before = tables(game)
    answer = await action
    assert answer.private, answer
    assert not answer.posts, answer
    assert all(word in answer for word in words), answer
    assert tables(game) == before, answer
    return answer


async def confirm(action):
    return await (await action).press("Confirm")


async def pages(seen):
    """The text of every page, turning them in place."""
    texts = [seen.text]
    while "Next" in seen.buttons:
        seen = await seen.press("Next")
        texts.append(seen.text)
    return texts


def commands(game):
    walk = game.env.bot.tree.walk_commands()
    return {c.qualified_name: c for c in walk if isinstance(c, app_commands.Command)}


def free_text(command):
    string = AppCommandOptionType.string
    return [p.name for p in command.parameters if p.type is string and not p.choices]


def least(game, command):
    """A value for each option that the command can't be sent without."""
    by_type = {
        AppCommandOptionType.string: "3",
        AppCommandOptionType.integer: 3,
        AppCommandOptionType.mentionable: game.ben.actor,
        AppCommandOptionType.attachment: ("cast.csv", b"name\nVito\n"),
    }
    required = (p for p in command.parameters if p.required)
    return {p.name: p.choices[0].value if p.choices else by_type[p.type] for p in required}


async def at_once(game, *actions):
    """Send every interaction before the bot has begun on any. SimCord would wait after each."""
    with patch.object(game.env, "_settle_internal", AsyncMock()):
        results = [await action for action in actions]
    await game.env.settle()
    return results


async def thread_in(game, parent):
    """A thread or, in a forum, a post."""
    thread = game.env.backend.create_thread(parent.id, "scene", game.gm.id)
    await game.env.settle()
    return ChannelHandle(game.env, game.guild, thread)


def seed(game, count, table, **columns):
    """Insert `count` rows. Each column is an SQL expression, in which `n` counts from 1."""
    game.sql(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?) "
        f"INSERT INTO {table} ({', '.join(columns)}) "
        f"SELECT {', '.join(map(str, columns.values()))} FROM numbers",
        count,
    )


def seed_npcs(game, count):
    names = {"name": "printf('Extra %04d', n)", "key": "printf('extra%04d', n)"}
    seed(game, count, "characters", campaign_id=1, unlisted=0, stats="'{}'", **names)


def seed_alterances(game, count, bearer, effects):
    """`effects` is JSON, in which each # becomes the Alterance's number."""
    seed(
        game,
        count,
        "alterances",
        character_id=f"(SELECT id FROM characters WHERE name = '{bearer}')",
        name="printf('Mark %02d', n)",
        key="printf('mark%02d', n)",
        type="'gift'",
        effects=f"replace('{effects}', '#', printf('%02d', n))",
        onset="'sudden'",
        **dict.fromkeys(("pronounced", "announced"), 1),
        **dict.fromkeys(("suggestion", "signs", "appearance"), "''"),
    )


async def exported(game):
    [file] = (await game.gm("campaign export")).message.attachments
    return await file.read()
