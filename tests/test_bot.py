"""The entry points: `create_bot`, `python bot.py` and `moirai`."""

import os
import random
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import discord
import pytest

import bot
from host.exits import Exit


def test_the_bot_rolls_fair_dice_and_reads_no_messages(tmp_path):
    made = bot.create_bot(tmp_path)
    assert isinstance(made.dispatcher.rng, random.SystemRandom)
    assert made.intents == discord.Intents(guilds=True)
    assert not list(tmp_path.iterdir())


async def test_closing_stops_the_daily_round(game):
    upkeep = game.env.bot.get_cog("Upkeep")
    assert upkeep.daily.is_running()
    await game.env.bot.close()
    assert not upkeep.daily.is_running()


def test_a_roll_in_the_terminal_loads_no_heavy_library():
    words = [sys.executable, "-X", "importtime", Path(bot.__file__), "roll", "3d1", "+", "34"]
    ran = subprocess.run(words, capture_output=True, text=True, check=True)
    assert ran.stdout.endswith("= 37\n")
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "rules" in loaded
    assert not loaded & {"discord", "sqlalchemy", "pydantic"}


def test_a_reader_that_has_gone_causes_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        words = [sys.executable, bot.__file__, "odds", "2d6"]
        ran = subprocess.run(words, stdout=closed, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (Exit.INTERRUPTED, b"")


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        bot.main(["--version"])
    assert capsys.readouterr().out == f"moirai {version('moirai')}\n"


@pytest.mark.parametrize("words", [["dance"], ["roll"], ["demo", "--port", "70000"]])
def test_bad_usage(words):
    with pytest.raises(SystemExit) as usage:
        bot.main(words)
    assert usage.value.code == Exit.USAGE


def test_the_demo_gets_its_flags(monkeypatch):
    calls = []
    monkeypatch.setattr("host.demo.serving.main", lambda *args, **_: calls.append(args) or 0)
    assert bot.main(["demo"]) == bot.main(["demo", "--no-browser", "--port", "8123"]) == Exit.OK
    assert calls == [(True, 0), (False, 8123)]


def test_the_demo_says_how_to_install_its_extra(monkeypatch, capsys):
    for name in [name for name in sys.modules if name.startswith("host.demo")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert bot.main(["demo"]) == Exit.SETTINGS
    assert 'pip install ".[demo]"' in capsys.readouterr().err
