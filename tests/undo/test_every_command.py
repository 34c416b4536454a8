"""Whatever changes a campaign can be undone, unless it is listed here with the reason."""

import pytest

from campaign.core.context import Mode
from campaign.core.models.policies import undone_tables
from cogs.dispatch.request import Request
from tests.secrecy.secrets import HIDDEN, plant
from tests.secrecy.walk import Walk, public_messages
from tests.support.probes import commands, confirm

_DICE = "a throw, or a Drama die spent on one, is never taken back"
_CARD = "the roll's own buttons change it again"
_ACCESS = "it says who may see secrets, and where; the same command reverses it"
FINAL = {
    **dict.fromkeys(["roll", "castlots", "readstrand", "again", "drama"], _DICE),
    **dict.fromkeys(["panel_roll", "detail", "reading_drama", "hunt", "hunt_drama"], _DICE),
    **dict.fromkeys(["reading_retry", "sweep_retry", "call_cast", "call_rest"], _DICE),
    **dict.fromkeys(["wound_check", "wound_drama", "call_drama", "call_row_drama"], _DICE),
    **dict.fromkeys(["attack", "attack_at", "attack_defend", "attack_take", "attack_drama"], _DICE),
    **dict.fromkeys(["tick", "resolve", "call_tick", "call_resolve"], _CARD),
    **dict.fromkeys(["campaign create", "campaign use", "campaign gm"], _ACCESS),
    "call_nudge": "it only notes when the players were last pinged",
    "panel_familiarity": "choosing another level on the same panel changes it again",
    "panel_member": "it only gives a member an empty sheet, as any mention of them does",
    **dict.fromkeys(["reveal", "call_reveal", "attack_reveal"], "the table has seen the roll"),
    **dict.fromkeys(
        ["share", "sweep_share", "journal_share", "web_share"], "the table has heard it"
    ),
    "campaign delete": "it deletes the undo log too, so it takes a backup",
    "forgetme": "an undo would need to remember the member",
    "undo": "making the change again reverses it",
    "undo_void": "what the voided play rested on is gone",
}
ONLY_A_PANEL = {"alterance design"}


class WalkWithoutTyping(Walk):
    async def _autocomplete(self, command):
        pass


@pytest.mark.rates(commands_per_minute=10_000)
async def test_every_change_is_undoable_or_listed_as_final(sorte, monkeypatch):
    await plant(sorte)
    names = {c.extras["method"].__qualname__: name for name, c in commands(sorte).items()}
    tables = [table.name for table in undone_tables()] + ["gms", "channels"]
    writing, undoable, final, transact = set(), set(), set(), Request._transact

    def stored():
        rows = [walk._live.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
        return rows, walk._live.execute("SELECT max(id) FROM changes").fetchone()

    async def watched(request, mode, act):
        if mode is not Mode.WRITE or request.responder.sent:  # Later it only notes a card's place.
            return await transact(request, mode, act)
        name = names.get(request.invocation.handler, request.invocation.handler)
        writing.add(name)
        rows, latest_change = stored()
        done = await transact(request, mode, act)
        if stored()[0] != rows:
            (final if stored()[1] in (latest_change, (None,)) else undoable).add(name)
        return done

    monkeypatch.setattr(Request, "_transact", watched)
    with WalkWithoutTyping(sorte.gm, sorte.ben) as walk:
        await walk.buttons(public_messages(sorte))
        await walk.commands()
        # The walk's own options don't fit these.
        await sorte.gm("character edit", character="Marco", stats="wits 2")
        await sorte.gm("alterance edit", target="Tomas", alterance=HIDDEN, penalty="running")
        await confirm(sorte.ann("macro delete", name="duel"))
    assert final - FINAL.keys() == set(), "make these `@undoable`, or list them"
    untried = writing.intersection(names.values()) - undoable - FINAL.keys() - ONLY_A_PANEL
    assert untried == set(), "the walk never got these to change anything"
