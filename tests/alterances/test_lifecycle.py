"""An Alterance's whole life: designed, brought on by exposure, due, shown and rewarded."""

from tests.support.probes import confirm, refused

NOSE = {"target": "Tomas", "alterance": "Nose"}


async def grant(game, **options):
    return await game.gm(
        "alter", **{"target": "Tomas", "name": "Nose", "bonus": "tracking"} | options
    )


async def test_exposure_prompts_at_the_limit_and_a_grant_from_it_clears_the_count(sorte):
    assert (await sorte.gm("expose", who="party", amount=9)).buttons == ["Undo"]
    reached = await sorte.gm("expose", who="Tomas", reason="the well")
    assert (reached.private, reached.posts) == (True, [])
    assert reached.buttons == ["Draw for Tomas", "Choose for Tomas", "Not yet", "Undo"]
    for command in ("character sheet", "party", "history", "inbox"):
        assert "xposure" not in await sorte.ben(command)
    await reached.press("Not yet")
    prompt = await (await sorte.gm("inbox")).press("Draw or choose")
    stale = await prompt.press("Draw")
    await (await prompt.press("Draw")).press("Grant")
    assert " · accumulated exposure\n" in (await sorte.ben("character sheet")).text + "\n"
    assert "nothing is waiting" in await sorte.gm("inbox")
    assert "exposure 9 of 10" in await sorte.gm("party")
    await refused(sorte, stale.press("Grant"), "dealt with")


async def test_an_intense_exposure_prompts_even_with_no_limit(sorte):
    await sorte.gm("campaign settings", exposure_limit=0)
    assert (await sorte.gm("expose", who="Tomas", amount=99)).buttons == ["Undo"]
    prompt = await sorte.gm("expose", who="Gianina, Tomas", intense=True)
    assert prompt.text.splitlines()[1:] == [
        "Gianina: an intense exposure",
        "Tomas: an intense exposure, on top of exposure 99",
    ]
    picker = await prompt.press("Choose for Tomas")
    assert "tracking by scent" in picker
    await picker.choose("Hound")
    assert "intense exposure" in await sorte.gm("character sheet", character="Tomas")


async def test_an_onset_falls_due_in_private_and_nothing_advances_by_itself(sorte):
    assert "15 Primus 1668" in await grant(sorte, due="2 weeks")
    assert not (await sorte.gm("calendar advance", amount="13 days")).posts
    moved = await sorte.gm("calendar advance", amount="1 day")
    assert ("Nose" in moved, moved.posts[0].private) == (False, True)
    assert "Nose" not in await sorte.ben("character sheet")
    assert (await sorte.gm("inbox")).buttons == ["Advance 1"]
    assert "Nose is now pronounced on Tomas" in await moved.posts[0].press("Advance")
    assert "Nose" in await sorte.ben("character sheet")


async def test_signs_that_came_and_went_unread_are_left_out_of_the_inbox(sorte):
    await (await grant(sorte, onset="gradual")).press("Advance")
    news = await sorte.ben("inbox")
    assert "Nose: new" in news
    assert "Strange signs" not in news


async def test_a_parity_is_designed_without_an_options_name_and_granted_later(sorte):
    panel = await sorte.gm("alterance design")
    await (await panel.press("Bonus")).fill(text="climbing", discipline="prowess")
    for kind, text in (
        ("Bonus", "clinging"),
        ("Penalty", "oops"),
        ("Threshold worsened", "chills fast"),
    ):
        await (await panel.press(kind)).fill(text=text)
    await panel.choose("oops")
    await (await panel.press("Name")).fill(name="Gecko Hnads")
    assert "Parity" in await panel.press("Save")

    panel = await sorte.gm("alterance design", name="gecko hnads")
    await sorte.gm("alter", target="Tomas", name="Gecko Hnads")
    await (await panel.press("Name")).fill(name="Gecko Hands")
    await confirm((await panel.press("Save")).press("Update"))
    assert await sorte.gm.types("alter", "name", "gecko") == ["Gecko Hands"]
    sheet = await sorte.ben("character sheet")
    assert all(
        word in sheet for word in ("Gecko Hands", "climbing (Prowess)", "clinging", "chills")
    )
    assert "oops" not in sheet


async def test_a_bare_edit_opens_the_panel_on_that_copy_and_the_announcement_follows(sorte):
    (news,) = (await grant(sorte)).posts
    panel = await sorte.gm("alterance edit", **NOSE)
    await (await panel.press("Penalty")).fill(text="perfumeries")
    saved = await panel.press("Save")
    assert ("perfumeries" in news, saved.posts) == (True, [])
    assert "perfumeries" not in await sorte.gm("alterance catalogue", name="Nose")
    await saved.press("Undo")
    assert "perfumeries" not in news
    await confirm(sorte.gm("alterance remove", **NOSE))
    assert ("Nose" in news, news.buttons) == (False, [])


async def test_effects_that_were_replaced_are_named_and_one_press_adds_them_back(sorte):
    granted = await grant(sorte, name="Hound's Nose", bonus="truffles")
    assert "tracking by scent" in granted
    await granted.press("Add them back")
    sheet = await sorte.ben("character sheet")
    assert ("truffles" in sheet, "tracking by scent" in sheet) == (True, True)


async def test_a_tell_is_seen_by_its_player_and_the_gm_until_the_gm_shows_it(sorte):
    (news,) = (await grant(sorte)).posts
    described = await (await sorte.ben.presses(news, "Describe")).fill(
        appearance="Xqsniff", kind="tell"
    )
    assert (described.private, described.posts) == (True, [])
    assert "Xqsniff" in await sorte.ben("party")
    shared = await (await sorte.ben("character sheet")).press("Share")
    for seen in (
        shared,
        news,
        await sorte.ann("party"),
        await sorte.ann("character sheet", character="Tomas"),
    ):
        assert "Xqsniff" not in seen
    assert "nobody" in await sorte.ann("party", search="xqsniff")
    shown = await (await sorte.gm("character sheet", character="Tomas")).press("Show tell")
    assert (shown.private, "Xqsniff" in shown, "Nose" in shown) == (False, True, False)


async def test_party_answers_who_can_see_in_the_dark_and_awards_in_one_press(sorte):
    await grant(sorte, grants="see in the dark", announce=False)
    found = await sorte.gm("party", search="Dark")
    assert ("Tomas" in found, "Gianina" in found) == (True, False)
    assert "nobody" in await sorte.ann("party", search="dark")
    assert "Prowess" not in await sorte.ann("party")
    assert "gains 1 Story Point" in await found.press("Award")


async def test_giving_a_scope_again_limits_it_instead_of_stacking(sorte):
    await grant(sorte)
    edited = await sorte.gm("alterance edit", **NOSE, bonus="Tracking", bonus_discipline="survival")
    assert edited.text.count("Tier Shift") == 1
    assert "(Survival)" in edited


async def test_a_ticked_shift_is_still_one_after_a_rename(sorte):
    await grant(sorte)
    check = await sorte.ben("castlots", attribute="survival", shift="tracking")
    await sorte.gm("alterance edit", **NOSE, name="Snout")
    assert len((await check.press("Shifts")).options) == 1


async def test_an_unannounced_alterance_leaves_a_public_check_as_it_was(sorte):
    async def check():
        sorte.dice.load(3, 4)
        return await sorte.ben("castlots", attribute="survival", difficulty=4)

    before = await check()
    await grant(sorte, announce=False)
    after = await check()
    assert (after.text, after.buttons) == (before.text, before.buttons)
    (offer,) = after.posts
    assert offer.private
    await (await offer.press("Shifts")).choose("tracking")
    assert "Success" in after


async def test_a_point_for_one_still_in_signs_is_heard_of_without_its_name(sorte):
    await grant(sorte, onset="gradual")
    (news,) = (await sorte.gm("points award", **NOSE)).posts
    assert ("1 Story Point" in news, "Nose" in news) == (True, False)


async def test_a_new_suggestion_says_whose_words_stand(sorte):
    await grant(sorte)
    await sorte.ben("alterance describe", alterance="Nose", appearance="Long")
    assert "their words stand" in await sorte.gm("alterance edit", **NOSE, appearance="Short")


async def test_a_discipline_that_is_not_on_the_sheet_is_offered_and_is_0(sorte):
    assert await sorte.ben.types("castlots", "attribute", "int") == ["intuition"]
    assert "Effective Training 0" in await sorte.ben("castlots", attribute="intuition")


async def test_the_odds_of_an_npcs_sheet_are_private(sorte):
    await sorte.gm("character edit", character="Marco", stats="wits 3, prowess 2")
    await sorte.gm("character use", character="Marco")
    asked = [{"dice": "wits+cups"}, {"attribute": "prowess", "difficulty": 2}, {"dice": "5k3"}]
    assert [(await sorte.gm("odds", **options)).private for options in asked] == [True, True, False]


async def test_spending_a_drama_die_offers_the_last_roll(sorte):
    await sorte.gm("points refill", amount=2)
    assert "spends 1 Drama die (a bribe)" in await sorte.ann(
        "points spend", kind="drama", reason="a bribe"
    )
    await sorte.ann("roll", dice="5k3")
    await refused(sorte, sorte.ann("points spend", kind="drama"), "Add a Drama die")


async def test_undoing_an_advance_takes_the_name_out_of_its_announcement(sorte):
    await grant(sorte, onset="gradual")
    advanced = await sorte.gm("alterance advance", **NOSE)
    (news,) = advanced.posts
    await advanced.press("Undo")
    assert ("Nose" in news, "taken back" in news) == (False, True)


async def test_share_leaves_out_what_the_table_was_not_told_and_the_sheet_says_so(sorte):
    await sorte.gm("alter", target="Tomas", name="Gills", grants="breathing water")
    await sorte.gm("alter", target="Tomas", name="Xqname", bonus="xqscope", announce=False)
    await sorte.gm("alter", target="Tomas", name="Xqslow", onset="gradual", announce=False)
    for person in (sorte.ben, sorte.gm):
        sheet = await person("character sheet", character="Tomas")
        assert "Xqname" in sheet.text.partition("Share leaves out")[2]
        shared = await sheet.press("Share")
        assert (shared.private, "1 Alterance" in shared, "Gills" in shared) == (False, True, True)
        assert not any(word in shared.text.lower() for word in ("xq", "signs", "leaves out"))


async def test_a_tell_in_the_suggested_words_leaves_the_announcement(sorte):
    (news,) = (await grant(sorte, appearance="A twitching nose")).posts
    assert "twitching" in news
    form = await sorte.ben.presses(news, "Describe")
    described = await form.fill(appearance=form.value("appearance"), kind="tell")
    assert (described.private, described.posts) == (True, [])
    assert "the table has already seen those words" in described
    assert "tracking" in news
    for seen in (news, await sorte.ann("character sheet", character="Tomas")):
        assert "twitching" not in seen
    await described.press("Undo")
    assert "twitching" in news


async def test_a_tell_in_other_words_changes_nothing_that_the_table_sees(sorte):
    (news,) = (await grant(sorte, appearance="A twitching nose")).posts

    async def seen_by_table():
        return news.text, (await sorte.ann("character sheet", character="Tomas")).text

    before = await seen_by_table()
    await (await sorte.ben.presses(news, "Describe")).fill(appearance="He sniffs", kind="tell")
    assert await seen_by_table() == before


async def test_a_tell_is_called_secret_only_in_words_that_the_table_has_not_seen(sorte):
    async def describe(appearance, *, tell):
        options = {"alterance": "Nose", "appearance": appearance, "tell": tell}
        return await sorte.ben("alterance describe", **options)

    await grant(sorte, appearance="A twitching nose")
    await describe("Wet nostrils", tell=False)
    assert "already seen" in await describe("Wet nostrils", tell=True)
    assert "only its player and the GM know" in await describe("He sniffs", tell=True)
