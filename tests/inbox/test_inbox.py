"""/inbox, and telling whoever is affected."""

from tests.support.probes import pages
from tests.support.sorte import DAY, HOUR, load, offered, pinged, post, read, record, rolls

EMPTY = "nothing is waiting"


async def test_a_gm_answers_questions_and_resolves_checks_from_it(sorte):
    await read(sorte)
    sorte.dice.load(3, 4)
    check = await sorte.ben("castlots", attribute="survival", label="the trail")
    await sorte.ben("castlots", attribute="survival", difficulty=2)
    await sorte.ben("castlots")
    await sorte.env.advance_time(40 * DAY)
    await sorte.restart()
    inbox = await sorte.gm("inbox")
    assert inbox.private
    assert inbox.buttons == ["Answer 1", "Resolve 2", "Dismiss all Checks"]
    assert EMPTY in await sorte.ben("inbox")

    await (await inbox.press("Answer")).press("It is there")
    resolved = await (await inbox.press("Resolve")).fill(difficulty="9")
    (told,) = resolved.posts
    assert (resolved.private, told.private, told.pinged) == (True, True, {sorte.ben.id})
    assert "Failure" in check
    assert EMPTY in await resolved.press("Inbox")
    assert "Failure" in await sorte.ben("inbox")
    assert EMPTY in await sorte.ben("inbox")


async def test_a_check_that_needs_a_gm_says_so_and_pings_them(sorte):
    check = await sorte.ben("castlots", attribute="survival")
    assert (check.pinged, check.posts) == ({sorte.gm.id}, [])
    assert "Waiting for" in check
    for visibility in ("secret", "blind"):
        hidden = await sorte.ben("castlots", attribute="survival", visibility=visibility)
        assert pinged(hidden) == [sorte.gm.id]
    assert not (await sorte.gm("castlots", attribute="3")).pinged
    assert not (await sorte.ben("castlots", attribute="3", difficulty=3)).pinged


async def test_dismissed_checks_leave_it_and_undo_brings_them_back(sorte):
    for _ in range(7):
        await sorte.ben("castlots", attribute="survival")
    assert len(await pages(await sorte.gm("inbox"))) == 2
    inbox = await sorte.gm("inbox")
    await sorte.ben("castlots", attribute="prowess")
    dismissed = await inbox.press("Dismiss")
    assert "1 thing" in await sorte.gm("inbox")
    await dismissed.press("Undo")
    assert "8 things" in await sorte.gm("inbox")


async def test_an_answer_waits_and_stays_open_until_she_has_looked(sorte):
    await read(sorte)
    await record(sorte)
    await sorte.gm("journal", character="Gianina")  # Not her.
    await sorte.gm("calendar advance", amount="3 days")
    seen = await (await sorte.ann("inbox")).press("Look")
    assert len(offered(seen)) == 4
    assert EMPTY in await sorte.ann("inbox")
    await sorte.gm("calendar advance", amount="1 day")
    assert offered(await (await sorte.ann("journal")).choose("Cups")) == []


async def test_a_player_sees_the_gms_changes_to_her_sheet_until_she_opens_it(sorte):
    edited = await sorte.gm("character edit", character="Tomas", stats="prowess 2")
    assert f"Told {sorte.ben.mention} in `/inbox`" in edited
    await sorte.gm("points award", target="Tomas", amount=2)
    await sorte.ben("character edit", stats="survival 4")
    inbox = await sorte.ben("inbox")
    assert "Prowess: 4 → 2" in inbox
    assert "+2 Story Points" in inbox
    assert "Survival" not in inbox
    assert EMPTY in await sorte.ann("inbox")
    await inbox.press("Sheet")
    assert EMPTY in await sorte.ben("inbox")


async def test_a_change_that_is_undone_before_she_saw_it_never_reaches_her(sorte):
    await (await sorte.gm("character edit", character="Tomas", stats="prowess 2")).press("Undo")
    assert EMPTY in await sorte.ben("inbox")
    edited = await sorte.gm("character edit", character="Tomas", stats="prowess 2")
    await sorte.ben("character sheet")
    await edited.press("Undo")
    assert "Prowess: 2 → 4" in await sorte.ben("inbox")


async def test_signs_wait_to_be_described_and_what_lies_behind_them_stays_out(sorte):
    await sorte.gm("alter", target="Tomas", name="Gills", bonus="diving", onset="gradual")
    inbox = await sorte.ben("inbox")
    assert "Gills" not in inbox
    await inbox.press("Sheet")
    await (await inbox.press("Describe")).fill(appearance="An itchy neck")
    edited = await sorte.gm("alterance edit", target="Tomas", alterance="Gills", penalty="running")
    assert "Told" not in edited
    assert EMPTY in await sorte.ben("inbox")


async def test_a_handover_tells_the_receiver_and_its_maker_can_undo_it(sorte):
    handed = await sorte.ann("character edit", player=sorte.ben.actor)
    assert pinged(handed) == [sorte.ben.id]
    assert "Gianina is now yours" in await sorte.ben.presses(post(handed, "Inbox"), "Inbox")
    assert pinged(await handed.press("Undo")) == [sorte.ben.id]
    assert "Wits 3" in await sorte.ann("character sheet")
    assert "Gianina is no longer yours" in await sorte.ben("inbox")


async def test_an_old_panel_opens_afresh_instead_of_refusing(sorte):
    panel = await sorte.ann("readstrand", target="Francesca", other="Marco")
    await sorte.env.advance_time(5 * HOUR)
    fresh = await panel.press("Cups")
    assert ("Press a suit" in fresh, rolls(sorte)) == (True, 0)
    load(sorte, 20)
    assert "Success" in await fresh.press("Cups")


async def test_with_several_campaigns_a_ping_opens_its_own_and_the_rest_are_named(sorte):
    await sorte.gm("campaign create", name="Vodacce")
    other, untied = (sorte.guild.create_text_channel(name) for name in ("other", "untied"))
    await sorte.admin.at(other)("campaign create", name="Castille")
    asked = await sorte.gm.at(untied)("character edit", character="Marco", player=sorte.ben.actor)
    handed = await asked.choose("Vodacce")
    assert "Marco is now yours" in await sorte.ben.presses(post(handed, "Inbox"), "Inbox")
    assert "news in Vodacce" in await sorte.ben.at(other)("inbox")


async def test_she_hears_of_a_gms_change_of_familiarity_and_of_its_undo(sorte):
    await sorte.ann("familiarity", person="Marco", level="once")
    assert EMPTY in await sorte.ann("inbox")
    changed = await sorte.gm("familiarity", person="Marco", level="daily", character="Gianina")
    assert f"Told {sorte.ann.mention} in `/inbox`" in changed
    inbox = await sorte.ann("inbox")
    assert "She sees Marco daily" in inbox
    await inbox.press("Sheet")
    await changed.press("Undo")
    inbox = await sorte.ann("inbox")
    assert "Marco once" in inbox
    await inbox.press("Sheet")
    await (await sorte.gm("character delete", character="Marco")).press("Confirm")
    assert EMPTY in await sorte.ann("inbox")
