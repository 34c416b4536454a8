from contextlib import closing
from itertools import zip_longest
from unittest.mock import patch

import pytest
from discord.utils import utcnow

from cogs.dispatch import errors
from storage import sequences
from storage.connection import connect
from tests.support.controls import PAGED_LISTS, SUBMIT, Id
from tests.support.every_control import GROUPS
from tests.support.every_control.sorte import of_readings
from tests.support.game import answer_in
from tests.support.probes import BOOKKEEPING, confirm, tables

# These only show what the presser could have asked for, or a form that checks when it is sent.
OUTLIVE_THE_CAMPAIGN = {
    *(Id.CATALOGUE, Id.HELP, Id.PANEL_NAME_FORM, Id.ROSTER, Id.RULES),
    *(Id.INBOX, Id.INBOX_PAGE, Id.UNDO_CANCEL, Id.READ_TARGET, Id.EXPOSURE_LATER, Id.PARTY),
}
FOR_ANYONE = OUTLIVE_THE_CAMPAIGN | {Id.HISTORY, Id.SHEET, Id.SHEET_OPEN, Id.FIGHT_SHOW}
FOR_ANYONE |= {Id.SHEET_PICK, Id.READ_PERSON, Id.RECAP, Id.RECAP_OPEN, Id.RECAP_SHARE}
OUTLIVE_THE_CHARACTER = OUTLIVE_THE_CAMPAIGN | {
    Id.READ_PERSON,  # It offers to make a strega.
    *(Id.AGAIN, Id.ROLL_LOOK, Id.REVEAL, Id.RESOLVE_FORM, Id.RESOLVE),  # Her rolls stay in the log.
    *(Id.PENDING, Id.CANCEL, Id.STREGA_FORM, Id.STREGA),
    *(Id.RETRY, Id.DISMISS_CHECKS, Id.UNDO, Id.UNDO_PAGE, Id.UNDO_PICK),
    *(Id.UNDO_VOID, Id.RECAP, Id.RECAP_OPEN, Id.RECAP_SHARE),
    *(Id.DESIGN_DROP, Id.DESIGN_EFFECT_FORM, Id.DESIGN_EFFECT, Id.DESIGN_NAME_FORM, Id.DESIGN_NAME),
    *(id_ for id_ in Id if id_.startswith("design_update")),  # Vito bears a copy too.
    *(Id.DESIGN_SAVE, Id.CALL_REST, Id.CALL_RESOLVE_FORM, Id.CALL_RESOLVE, Id.CALL_REVEAL),
    *(Id.FIGHT_SHOW, Id.FIGHT_NEXT, Id.FIGHT_ACT_AS),  # They show the fight without her.
    *(Id.ATTACK_REVEAL, Id.ATTACK_VOID),  # An attack stays when its target goes.
    *(one for one in Id if one.startswith("import_")),
}


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    for paged in PAGED_LISTS:
        monkeypatch.setattr(paged, "PAGE", 1)


def effects(game):
    # Choosing someone again only moves her up the list of recent people.
    stored = tables(game, but=(*BOOKKEEPING, "acquaintances"))
    return stored, [message.id for message in game.channel.history() if not message.flags.ephemeral]


def with_longest_ids(game, control):
    """Its id, if each row that it names had been made after a restore."""
    name, *arguments = control.data["custom_id"].split(":")
    parameters = game.env.bot.dispatcher.handlers[name].parameters
    widened = [
        argument.zfill(15) if parameter.endswith("_id") else argument
        for parameter, argument in zip_longest(parameters, arguments, fillvalue="")
    ]
    return ":".join([name, *widened])


async def is_refused(game, control, actor=None):
    """Use a control. A refusal must be private and change nothing."""
    before = effects(game)
    with patch.object(errors, "explain", wraps=errors.explain) as explain:
        result = await control.use(actor)
    assert result.acknowledged, control.id
    if explain.called:
        assert answer_in(game.env, result).ephemeral, control.id
        assert effects(game) == before, control.id
    return explain.called


async def test_every_control_after_a_restart_by_the_wrong_person_and_twice(sorte):
    with closing(connect(sorte.file)) as raw:  # As after a restore, when ids are longest.
        sequences.skip_used(raw, {}, utcnow())
    tried, outlived = set(), set()
    for group in GROUPS:
        async for control in group(sorte):
            if control.seen.id not in outlived or control.kind == SUBMIT:
                await sorte.restart()
                outlived.add(control.seen.id)
                for person in (sorte.gm, sorte.ann):  # So that their nudges are follow-ups.
                    await person("help")
            if control.id not in FOR_ANYONE:
                assert await is_refused(sorte, control, sorte.ben.actor), control.id
            assert not await is_refused(sorte, control), control.id
            once = effects(sorte)
            await is_refused(sorte, control)
            assert effects(sorte) == once, control.id
            assert len(with_longest_ids(sorte, control)) <= 100, control.id
            tried.add(control.id)
    assert tried == set(Id)
    assert tried <= sorte.env.bot.dispatcher.handlers.keys()


@pytest.mark.parametrize(
    ("command", "options", "outliving"),
    [
        ("character delete", {"character": "Gianina"}, OUTLIVE_THE_CHARACTER),
        ("campaign delete", {}, OUTLIVE_THE_CAMPAIGN | {Id.PENDING}),
    ],
)
async def test_every_control_after_a_deletion(sorte, command, options, outliving):
    controls = [control for group in GROUPS async for control in group(sorte)]
    await confirm(sorte.gm(command, **options))
    # No old button may take a newcomer for what is gone.
    await sorte.ann("character create", name="Newcomer", stats="wits 2")
    await sorte.ann("roll", dice="wits")
    assert {c.id for c in controls if not await is_refused(sorte, c)} == outliving


async def test_the_controls_of_a_strand_that_has_been_cut(sorte):
    controls = [control async for control in of_readings(sorte)]
    for suit in ("cups", "coins", "swords", "rods"):
        await sorte.gm("strand cut", first="Gianina", second="Marco", suit=suit)
    refusals = {control.id for control in controls if await is_refused(sorte, control)}
    assert refusals >= {Id.QUESTIONS, Id.RULE, Id.ANSWER_FORM, Id.ANSWER}
    assert sorte.sql("SELECT count(*) FROM strands WHERE present") == [(0,)]


async def test_a_button_from_another_version_says_so(sorte):
    control = await anext(GROUPS[0](sorte))
    for custom_id in ("retired:1", "again:soon"):
        control.data["custom_id"] = custom_id
        assert await is_refused(sorte, control)
