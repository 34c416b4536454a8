"""What Discord's own apps need of a form and a menu."""

import discord
import pytest

from cogs.dispatch import forms
from cogs.dispatch.messages import Field, Form
from rules.errors import Refusal
from tests.support.game import MEMBER_MENU
from tests.support.sorte import asked, read

Type = discord.ComponentType


def first_responses(game, since):
    sent = game.env.http_requests[since:]
    kinds = [entry.json["type"] for entry in sent if entry.path.endswith("/callback")]
    return [discord.InteractionResponseType(kind).name for kind in kinds]


async def test_a_form_has_a_new_id_each_time_and_the_older_one_still_works(sorte):
    check = await sorte.ann("castlots", attribute="wits")
    first = await sorte.gm.presses(check, "Resolve")
    second = await sorte.gm.presses(check, "Resolve")
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    await first.fill(difficulty="3")
    assert "Success" in check or "Failure" in check


async def test_a_menu_is_updated_even_by_an_answer_that_leaves_it_alone(sorte):
    (scene,) = (await sorte.gm("scene start", people="Marco")).posts
    before = scene.text, scene.options
    since = len(sorte.env.http_requests)
    panels = [await scene.by(sorte.ann.actor).choose("Marco") for _ in range(2)]
    assert first_responses(sorte, since) == ["message_update"] * 2
    assert all(panel.private and "Marco" in panel for panel in panels)
    assert (scene.text, scene.options) == before


async def test_a_menu_of_members_has_a_new_id_after_each_pick(sorte):
    panel = await sorte.ann("readstrand", target="Marco")
    (before,) = panel.controls(MEMBER_MENU)
    await panel.actor.select(panel.message, [sorte.ben.actor], custom_id=before["custom_id"])
    (after,) = panel.controls(MEMBER_MENU)
    assert "Tomas" in panel
    assert after["custom_id"] != before["custom_id"]


@pytest.mark.parametrize(
    ("options", "kind", "drawn_as"),
    [
        (2, {}, Type.radio_group),
        (10, {}, Type.radio_group),
        (1, {}, Type.select),
        (11, {}, Type.select),
        (3, {"required": False}, Type.select),
        (1, {"many": True}, Type.checkbox_group),
        (10, {"many": True}, Type.checkbox_group),
        (11, {"many": True}, Type.select),
    ],
)
async def test_a_choice_takes_one_tap_where_discord_allows_it(options, kind, drawn_as):
    labels = {str(number): f"Option {number}" for number in range(options)}
    field = Field("choice", "Choose", value="0", options=labels, **kind)
    (label,) = forms.modal(Form("A form", "form", [field])).to_components()
    drawn = label["component"]
    assert drawn["type"] == drawn_as.value
    assert [option["value"] for option in drawn["options"] if option.get("default")] == ["0"]


async def test_a_change_button_that_has_nothing_left_to_change_says_so(sorte):
    await sorte.gm("campaign settings", ask_gm="always")
    question = await asked(sorte, await read(sorte))
    await sorte.gm("campaign settings", ask_gm="unrecorded")
    answer = await question.press("Change")
    assert (answer.private, "nothing to describe" in answer) == (True, True)


def test_a_form_with_no_fields_is_a_refusal():
    with pytest.raises(Refusal, match="out of date"):
        Form("A form", "form", [])
