"""/campaign export and /campaign import, through the real bot."""

import io
import json
import random
from unittest.mock import Mock

import discord
import openpyxl
import pytest

from tests.fixtures.play import play
from tests.transfer.steps import another_server, attached, bring_in, export, offer


@pytest.fixture
async def played(game):
    await play(game)
    return game


async def views(game):
    gm, ann, ben = game.gm, game.ann, game.ben
    seen = [
        await ann("journal"),
        await ann("character sheet"),
        await ann("points show"),
        await ann("character list"),
        await ben("character sheet"),
        await ben("macro list"),
        await ben("luck"),
        await gm("strand list"),
        await gm("strand pending"),
        await gm("history"),
        await gm("campaign show"),
        await gm("alterance catalogue", name="Glass Hands"),
    ]
    return [message.text for message in seen]


async def test_only_a_gm_moves_files_and_only_in_private(sorte):
    for person in (sorte.ann, sorte.admin):
        refused = await person("campaign export")
        assert "Only a GM" in refused
        assert not await attached(refused)
        assert "Only a GM" in await person("campaign import", file=("a.csv", b"name\nX"))
    assert (await sorte.gm("campaign export")).private
    assert (await offer(sorte, "name\nLucia")).private


async def test_an_export_brings_back_a_deleted_campaign(played):
    before = await views(played)
    file = await export(played)
    await (await played.gm("campaign delete")).press("Confirm")

    preview = await played.gm("campaign import", file=file)
    assert "5 characters, 3 strands, 2 readings" in preview
    assert "Lost" not in preview
    await preview.press("Confirm")

    assert await views(played) == before
    assert await export(played) == file
    again = await played.gm("campaign import", file=file)
    assert "Nothing to change" in again
    assert not again.buttons
    reading = await played.ann(
        "readstrand", target="Marco", other="Francesca", suit="cups", absent="target"
    )
    assert "found this strand 12 days ago (−5)" in reading


@pytest.mark.real_workers
async def test_the_preview_says_what_an_export_would_destroy(sorte):
    file = await export(sorte)
    await sorte.gm("character create", name="Lucia", npc=True)
    roll = await sorte.ben("roll", dice="5k3")

    preview = await sorte.gm("campaign import", file=file)
    assert "replaces everything" in preview.content
    assert "Lost: 5 characters and 1 roll" in preview
    assert "gone for good\n• Lucia" in preview
    assert "Lucia" in await sorte.gm("character list")

    await preview.press("Confirm")
    assert "Lucia" not in await sorte.gm("character list")
    await sorte.ben("roll", dice="2d6")
    assert "is gone" in await roll.press("Again")


async def test_a_file_carries_no_power_and_no_channels_to_another_server(played):
    file = await export(played)
    other = await another_server(played)
    preview = await other.gm("campaign import", file=file)
    assert "GM channel is not on this server" in preview
    await preview.press("Confirm")

    assert other.sql("SELECT discord_id FROM gms") == [(other.gm.id,)]
    assert other.sql("SELECT * FROM channels") == []
    assert other.sql("SELECT name, gm_channel FROM campaigns") == [("The Vodacce Affair", None)]
    assert other.sql("SELECT channel_id FROM readings") == [(None,), (None,)]
    assert "Nothing to change" in await other.gm("campaign import", file=file)
    assert "romantic" in await other.gm("journal", character="Gianina")


async def test_an_import_leaves_the_servers_other_campaigns_alone(played):
    file = await export(played)
    copy = played.gm.at(played.guild.create_text_channel("copy"))
    await copy("campaign create", name="Copy")
    for _ in range(2):
        await (await copy("campaign import", file=file)).press("Confirm")
        await copy("calendar advance", amount="1 day")

    assert await export(played) == file
    [(_, data)] = await attached(await copy("campaign export"))
    copied = json.loads(data)
    original = json.loads(file[1])
    assert copied.pop("campaign")["name"] == "Copy"
    assert copied["happenings"].pop()["kind"] == "time_passed"
    assert copied == {name: value for name, value in original.items() if name != "campaign"}


async def test_a_large_export_comes_in_parts_that_import_in_any_order(game, monkeypatch):
    noise = random.Random(1)
    rows = [f"A{n},B{n},cups,{noise.randbytes(100).hex()}" for n in range(120)]
    await bring_in(game, "\n".join(["first,second,suit,flavor", *rows]))
    whole = await export(game)
    with monkeypatch.context() as patch:
        patch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 8_000, Mock()))
        answer = await game.gm("campaign export")
    messages = [answer, *answer.posts]
    parts = [file for message in messages for file in await attached(message)]
    assert len(parts) == len(messages) == 3
    assert all(message.private for message in messages)
    assert all(len(data) <= 8_000 for _, data in parts)

    other = await another_server(game)
    assert "import part 1 and 2 too" in await other.gm("campaign import", file=parts[2])
    assert "import part 2 too" in await other.gm("campaign import", file=parts[0])
    await bring_in(other, parts[1])
    assert await export(other) == whole


async def test_a_cast_list_waits_for_confirm_and_then_applies_once(sorte):
    text = "Name;Wits;Sailing;Mastery\nmarco;2;;\nLucia;3,0;1;Atropos\nLUCIA;3;;\n"
    preview = await offer(sorte, text)
    assert "1 new character and 1 changed character" in preview.content
    assert "Marco: Wits 2" in preview
    assert "Lucia" not in await sorte.gm("character list")

    await sorte.restart()
    assert "Imported" in await preview.press("Confirm")
    assert sorte.sql("SELECT name, unlisted, mastery, stats FROM characters WHERE id > 3") == [
        ("Marco", 0, None, '{"wits":2}'),
        ("Lucia", 1, "atropos", '{"wits":3,"sailing":1}'),
    ]
    assert "Lucia" not in await sorte.ann("character list")
    assert "imported, Wits 2" in await sorte.gm("history")
    assert "Nothing to change" in await offer(sorte, text)


async def test_a_changed_outcome_is_shown_again(sorte):
    preview = await offer(sorte, "name,wits\nMarco,2")
    await sorte.gm("character edit", character="Marco", stats="wits 5")
    second = await preview.press("Confirm")
    assert "Wits 5 → 2" in second
    assert "Imported" in await second.press("Confirm")


async def test_a_name_close_to_a_known_one_is_pointed_out(sorte):
    assert "If you meant Francesca" in await offer(sorte, "name\nFranceska")


async def test_a_bad_file_gets_its_faults_and_no_confirm(sorte):
    answer = await offer(sorte, "first,second,suit,age,cut\nA,C,cups,,**hearts**\nA,D,rods,old")
    assert "row 2, column cut: “\\*\\*hearts\\*\\*”" in answer
    assert "row 3, column age" in answer
    assert answer.buttons == ["Change"]
    assert sorte.sql("SELECT count(*) FROM strands") == [(0,)]


async def test_the_top_three_counts_the_strands_already_there(sorte):
    header = "first,second,suit,importance_first\n"
    await bring_in(sorte, header + "Marco,A,cups,top\nMarco,B,cups,top\nMarco,C,cups,top")
    assert "Marco would have 4 top strands" in await offer(sorte, header + "Marco,D,cups,top")
    await bring_in(sorte, header + "Marco,D,cups,top\nMarco,A,cups,very")


async def test_an_imported_strand_answers_an_open_question(sorte):
    sorte.dice.load(9, 9, 9, 1, 1)
    await sorte.ann("readstrand", target="Marco", other="Francesca", suit="cups")
    done = await bring_in(sorte, "first,second,suit,direction\nMarco,Francesca,cups,forward")
    [ping] = done.posts
    assert ping.pinged == {sorte.ann.id}
    assert sorte.sql("SELECT finding FROM readings") == [("found",)]
    assert "Marco loves Francesca" in await sorte.gm("strand list")


async def test_alterances_join_the_catalogue_or_a_sheet(sorte):
    text = (
        "target,name,bonus,bonus discipline,onset\n"
        "Tomas,Cat's Eyes,,,\n"
        ",Cat’s eyes,seeing at dusk,Survival,\n"
        "Gianina,Hound's Nose,,,gradual\n"
    )
    done = await bring_in(sorte, text)
    assert not done.posts
    assert "seeing at dusk" in await sorte.ben("character sheet")
    assert "Hound" not in await sorte.ann("character sheet")
    assert sorte.sql("SELECT name, type FROM catalogue") == [("Cat’s eyes", "gift")]
    assert "Nothing to change" in await offer(sorte, text)


async def test_a_workbook_comes_back_unchanged_or_with_only_its_edits(played):
    name, data = await export(played, format="xlsx")
    assert "Nothing to change" in await played.gm("campaign import", file=(name, data))

    book = openpyxl.load_workbook(io.BytesIO(data))
    strands = book["Strands"]
    assert (strands["F3"].value, strands["F3"].data_type) == ("=1+1", "s")
    strands["F2"] = "lust"
    book.save(edited := io.BytesIO())
    unedited = "SELECT suit, present, born_day, direction FROM strands ORDER BY suit"
    before = played.sql(unedited)
    assert "Imported: 1 changed strand." in await bring_in(played, (name, edited.getvalue()))
    assert played.sql(unedited) == before
    assert "lust" in await played.gm("strand list")


@pytest.mark.parametrize(
    "file", [None, ("map.png", b"\x89PNG\r\n\x1a\n\0\0\0\x81"), ("a.csv", b"")]
)
async def test_no_usable_file_gets_a_template(game, file):
    answer = await game.gm("campaign import", **({"file": file} if file else {}))
    assert not answer.buttons
    [(name, data)] = await attached(answer)
    book = openpyxl.load_workbook(io.BytesIO(data))
    book["Strands"].append(["Marco", "Lucia", "coins"])
    book.save(filled := io.BytesIO())
    assert "2 new characters and 1 new strand" in await bring_in(game, (name, filled.getvalue()))


async def test_a_long_preview_is_attached_in_full(game):
    preview = await offer(game, "\n".join(["name", *(f"Guard {n}" for n in range(300))]))
    assert "280 more" in preview
    [(_, data)] = await attached(preview)
    assert len(data.splitlines()) == 300


async def test_an_oversized_file_is_refused(game):
    assert "at most 10 MiB" in await offer(game, "name\n" + " " * 10 * 2**20)


async def test_confirm_says_so_when_discord_has_dropped_the_file(game, monkeypatch):
    preview = await offer(game, "name\nLucia")
    monkeypatch.setattr(game.env.backend.cdn, "get", lambda url: None)
    [refusal] = (await preview.press("Confirm")).posts
    assert "Attach it again" in refusal
    assert game.sql("SELECT * FROM characters") == []


async def test_the_preview_warns_of_a_guessed_encoding(game):
    preview = await game.gm("campaign import", file=("a.csv", "name\nRenée".encode("mac_roman")))
    assert "Windows-1252" in preview.content
    assert "RenŽe" in preview.content
    assert "Windows" not in await offer(game, "name\nRenée")


async def test_a_table_cannot_make_a_character_called_party(sorte):
    refusal = await sorte.gm("campaign import", file=("cast.csv", b"name,wits\nParty,2\nVito,3"))
    assert ("all the players' characters" in refusal, "Confirm" in refusal.buttons) == (True, False)
