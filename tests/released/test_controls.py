"""Old messages keep their buttons, so every released control must go on working."""

import json
import lzma
from pathlib import Path

import pytest

from tests.dispatch.test_buttons import is_refused
from tests.released.recordings import id_shift, put_in_place, renumbered
from tests.support.controls import PAGED_LISTS, Control
from tests.support.game import answer_in
from tests.support.probes import tables

FIXTURES = Path(__file__).parents[1] / "fixtures"
V1_IDS = """
again answer answer_form cancel catalogue describe describe_form detail drama help history journal
look macros panel_absent panel_familiarity panel_name panel_name_form panel_other panel_roll pending
pick pick_drawn picker_draw picker_page picker_type points questions reading_drama reply reply_menu
resolve resolve_form reveal roll_look roster rule rules share sheet sheet_share shifts shifts_page
strands strega strega_form tick void web_share
"""
ADDED_BY_2D43881 = """
call_cast call_look call_resolve call_resolve_form call_rest call_shifts call_tick correct
correct_form correct_rule design design_drop design_effect design_effect_form design_name
design_name_form design_save design_update dismiss_checks effects_back exposure_grant exposure_later
exposure_open fight_act fight_act_as fight_hold fight_interrupt fight_next fight_show forget_answer
hook_award import_accept import_column import_header import_kind import_page import_words inbox
inbox_page look_menu onset_advance panel_everyone panel_member panel_others party picker_onset
picker_onset_form picker_sudden read_target reading_next reading_retry reopen retry scene_end
sheet_open sweep_back sweep_correct sweep_forget sweep_look sweep_none sweep_question sweep_reopen
sweep_retry sweep_tick sweep_void tell_show undo undo_cancel undo_page undo_pick wound_check
wound_drama
"""
ADDED_BY_V6 = """
call_drama call_reveal call_row_drama design_reword design_reword_form design_update_choose
design_update_confirm design_update_page import_direction import_word_way notice sheet_edit
sheet_edit_form undo_void
"""
IDS = {
    "v1": V1_IDS.split(),
    "2d43881": (V1_IDS + ADDED_BY_2D43881).split(),
    "v6": (V1_IDS + ADDED_BY_2D43881 + ADDED_BY_V6).split(),
}
# A panel now records whom she has named only once she rolls.
NO_LONGER_CHANGED = {
    name: {"acquaintances"} for name in V1_IDS.split() if name.startswith(("panel_", "strega"))
}
# These now show what they would overwrite, and change it at the next press.
NO_LONGER_CHANGED["design_save"] = {"catalogue", "changes"}
NO_LONGER_CHANGED["design_update"] = {"alterances", "changes", "notices"}


def recording_of(version):
    return json.loads(lzma.decompress((FIXTURES / version / "controls.json.xz").read_bytes()))


def id_of(recorded):
    return recorded["data"]["custom_id"].split(":")[0]


async def as_recorded(game, recorded):
    """The control, on its user's screen, with the database as it then was."""
    script = recorded["database"]
    shift = id_shift(game, script)
    await put_in_place(game, script)
    await game.gm("calendar show")
    people = {person.actor.name: person for person in (game.gm, game.admin, game.ann, game.ben)}
    message = await people[recorded["by"]]("help")
    data = json.loads(renumbered(json.dumps(recorded["data"]), shift))
    return Control(id_of(recorded), message, recorded["kind"], data)


@pytest.mark.rates(commands_per_minute=1000)
@pytest.mark.parametrize("version", IDS)
async def test_every_released_control_does_what_it_did(game, version, monkeypatch):
    for paged in PAGED_LISTS:  # As they were recorded.
        monkeypatch.setattr(paged, "PAGE", 1)
    recorded_controls = recording_of(version)["controls"]
    assert sorted(map(id_of, recorded_controls)) == sorted(IDS[version])
    for recorded in recorded_controls:
        control = await as_recorded(game, recorded)
        before = tables(game)
        if not control.id.startswith("call_"):  # Those cast d4s.
            game.dice.load(10, 9, 9, 9)
        if version == "v6" and control.id.startswith("import_"):
            game.dice.left.clear()  # Its attachment is not in the recording.
            continue
        # The drafts of these last an hour, and have a new shape.
        if control.id.startswith("import_") or control.id == "sheet_edit":
            await control.use()
            assert "out of date" in answer_in(game.env, control.result).content, control.id
            game.dice.left.clear()
            continue
        if version == "v1" and control.id in ("sheet_share", "web_share"):
            await control.use()  # It lacks a fingerprint of what it showed.
            assert "run the command again" in answer_in(game.env, control.result).content, (
                control.id
            )
            game.dice.left.clear()
            continue
        assert not await is_refused(game, control), control.id
        game.dice.left.clear()
        changed = {name for name, rows in tables(game).items() if rows != before.get(name)}
        # A card's message is not in the recording. test_under_way.py follows one.
        expected = set(recorded["changes"]) - {"fight_cards"}
        assert changed >= expected - NO_LONGER_CHANGED.get(control.id, set()), control.id
        assert bool(control.result.modal) == recorded["opens_a_form"], control.id
