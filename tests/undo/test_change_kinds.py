"""The logs store codes and values, and their words are chosen when they are shown."""

import json

from campaign.core.change_kinds import kind_named
from campaign.core.phrases import WORDINGS
from tests.support.probes import confirm

RELEASED = """
date pace settings import create edit use delete merge macro macro_delete award deduct spend convert
refill grant advance describe alterance_edit alterance_remove catalogue_remove dismiss familiarity
strand cut answer correct forget reveal void sweep_answer sweep_correct sweep_void sweep_forget
check expose design design_update scene_start scene_add scene_remove scene_end fight_start fight_add
fight_remove fight_end fight_act fight_hold fight_interrupt fight_next wound heal
"""


def test_every_released_kind_still_has_words_and_no_code_is_used_twice():
    assert all(kind_named(kind).text for kind in RELEASED.split())
    codes = [wording.kind for wording in WORDINGS]
    assert len(codes) == len(set(codes))


async def test_values_are_stored_and_worded_last(sorte):
    await sorte.gm("character edit", character="Tomas", name="Tino", stats="prowess 5")
    await sorte.gm("points award", target="Tino", amount=2)
    await sorte.ben("points convert", into="portent")

    [(parts, text)] = sorte.sql("SELECT parts, text FROM edits ORDER BY id DESC LIMIT 1")
    assert (json.loads(parts), text) == (
        [
            {"kind": "renamed", "values": ["Tomas", "Tino"]},
            {"kind": "changed", "values": ["prowess", 4, 5]},
        ],
        "",
    )
    [(award,)] = sorte.sql("SELECT subjects FROM changes WHERE kind = 'award'")
    assert json.loads(award) == ["Tino", ["story", 2]]
    assert {reason for (reason,) in sorte.sql("SELECT reason FROM ledger")} == {""}

    assert "Name Tomas → Tino, Prowess 4 → 5" in await sorte.gm("history")
    assert "gave Tino 2 Story Points" in await sorte.gm("undo")
    assert "converted" in await sorte.ben("points show")


async def test_an_export_keeps_them_and_an_import_refuses_a_code_that_it_has_no_words_for(sorte):
    await sorte.gm("expose", who="Tomas", amount=2, reason="the well")
    [file] = (await sorte.gm("campaign export")).message.attachments
    exported = await file.read()
    await sorte.gm("character edit", character="Marco", stats="wits 1")
    await confirm(sorte.gm("campaign import", file=("c.json", exported)))
    assert "exposure +2, the well" in await sorte.gm("history")

    unknown = exported.replace(b'"exposed"', b'"exploded"')
    assert "no kind of entry" in await sorte.gm("campaign import", file=("c.json", unknown))
