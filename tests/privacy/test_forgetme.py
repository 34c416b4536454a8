"""/forgetme leaves nothing of the member, and takes nothing of anyone else's."""

from tests.support.probes import confirm, tables
from tests.support.sorte import read, record


def traces(game, person, *names):
    everything = tables(game, but=())
    words = (str(person.id), *names)
    return {name for name, rows in everything.items() for w in words if w in str(rows).lower()}


async def test_nothing_of_the_member_is_left_in_any_table(sorte):
    gm, zed = sorte.gm, sorte.join("Xqzed")
    await record(sorte, second=zed.mention)  # That names a character after him.
    await zed("character edit", stats="wits 3, cups 2", mastery="clotho")
    await sorte.ann("familiarity", person="Xqzed", level="daily")
    await read(sorte, by=zed)
    await record(sorte)
    await gm("points award", target=zed.mention)
    await gm("character edit", character="Marco", player=zed.actor)
    await gm("character edit", character="Marco", npc=True)
    await gm("character create", name="Vito", npc=True)
    await gm("character edit", character="Vito", player=zed.actor)
    await confirm(gm("character delete", character="Vito"))
    await gm("campaign gm", who=zed.actor)
    await zed("calendar advance", amount="1 day")
    await confirm(zed("undo"))
    await gm("character delete", character="Xqzed")  # An open prompt about him.
    assert {"changes", "notices", "drafts", "edits"} <= traces(sorte, zed, "xqzed")

    await confirm(zed("forgetme"))
    assert traces(sorte, zed, "xqzed") == set()


async def test_a_member_named_e_takes_nobody_elses_drafts(sorte):
    panel = await sorte.ann("readstrand", target="Francesca")
    prompt = await sorte.gm("character delete", character="Marco")
    e = sorte.join("e")
    await e("roll", dice="d6")
    await confirm(e("forgetme"))
    assert "Marco" in await panel.choose("Marco")
    assert "Deleted" in await prompt.press("Confirm")


async def test_an_import_says_whom_it_would_bring_back_and_can_leave_them_out(sorte):
    await sorte.ben("roll", dice="5k3")
    [file] = (await sorte.gm("campaign export")).message.attachments
    await confirm(sorte.ben("forgetme"))
    preview = await sorte.gm("campaign import", file=("c.json", await file.read()))
    assert f"bring back {sorte.ben.mention}," in preview
    await record(sorte)
    preview = await preview.press("Leave them out")
    assert f"Left out: {sorte.ben.mention}." in preview
    assert "Imported" in await preview.press("Confirm")
    assert traces(sorte, sorte.ben, "'ben'") == set()
    assert "Survival 3" in await sorte.gm("character sheet", character="Tomas")
    assert "Wits 3" in await sorte.ann("character sheet")


async def test_a_deleted_namesake_leaves_other_peoples_inboxes_too(sorte):
    zed = sorte.join("Xqzed")
    await record(sorte, second=zed.mention)
    await sorte.gm("character edit", character="Xqzed", player=sorte.ben.actor)
    await confirm(sorte.gm("character delete", character="Xqzed"))
    await confirm(zed("forgetme"))
    assert traces(sorte, zed, "xqzed") == set()


async def test_the_gm_can_still_undo_a_deletion_that_took_her_rolls(sorte):
    await read(sorte)
    deleted = await confirm(sorte.gm("character delete", character="Marco"))
    await confirm(sorte.ann("forgetme"))
    assert "Undone" in await deleted.press("Undo")
    assert traces(sorte, sorte.ann) == set()


async def test_the_gms_notes_and_the_edits_stay_in_the_history(sorte):
    await sorte.gm("expose", who="Tomas", reason="drank from the well")
    await sorte.ben("character edit", stats="survival 4")
    await confirm(sorte.ben("forgetme"))
    history = await sorte.gm("history", character="Tomas")
    assert "drank from the well" in history
    assert "Survival 3 → 4" in history
    assert "Ben" not in history
    assert traces(sorte, sorte.ben) == set()


async def test_a_forgotten_co_gms_changes_can_still_be_undone(sorte):
    zed = sorte.join("Xqzed")
    await sorte.gm("campaign gm", who=sorte.gm.actor)
    await sorte.gm("campaign gm", who=zed.actor)
    await zed("character create", name="Vito", npc=True)
    await zed("character edit", character="Vito", stats="wits 4")
    await confirm(zed("character delete", character="Vito"))
    await confirm(zed("forgetme"))
    assert traces(sorte, zed, "xqzed") == set()

    for deed in ("deleted Vito", "edited Vito", "made Vito"):
        preview = await (await sorte.gm("undo")).choose(deed)
        assert f"Undone: Someone {deed}" in await preview.press("Confirm")
    assert "Vito" not in await sorte.gm("character list")


async def test_changes_to_a_namesake_can_still_be_undone_and_bring_back_no_name(sorte):
    zed = sorte.join("Xqzed")
    await record(sorte, second=zed.mention)
    await sorte.gm("character edit", character="Xqzed", stats="wits 4")
    await confirm(sorte.gm("character delete", character="Xqzed"))
    await confirm(zed("forgetme"))

    assert "deleted Forgotten" in await confirm(sorte.gm("undo"))
    assert "Wits 4" in await sorte.gm("character sheet", character="Forgotten")
    assert "edited Forgotten" in await confirm(sorte.gm("undo"))
    assert "recorded Cups" in await confirm(sorte.gm("undo"))
    assert traces(sorte, zed, "xqzed") == set()


async def test_old_text_loses_the_whole_name_and_no_more(sorte):
    await sorte.gm("character create", name="Ben Gunn", npc=True)
    old = "merged with Ben, Name Benito → Ben Gunn"
    sorte.sql("UPDATE edits SET parts = '[]', text = ?", old)
    sorte.sql("UPDATE changes SET kind = 'edit', subjects = json_array('Ben', ?)", old)
    await confirm(sorte.ben("forgetme"))
    new = "merged with Forgotten, Name Benito → Ben Gunn"
    assert new in await sorte.gm("history")
    assert f"edited Forgotten: {new}" in await sorte.gm("undo")


async def test_only_a_gm_is_warned_of_ceasing_to_be_one(sorte):
    assert "stop being a GM" in await sorte.gm("forgetme")
    assert "GM" not in await sorte.ann("forgetme")
