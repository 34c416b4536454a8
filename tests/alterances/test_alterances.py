from tests.support.probes import confirm, pages, refused

SECRETS = ("Gills", "diving", "Red slits", "Gift", "intense")


async def grant_gills(game, **options):
    gills = {"name": "Gills", "bonus": "diving", "appearance": "Red slits", "exposure": "intense"}
    return await game.gm("alter", target="Tomas", **gills, **options)


async def test_a_gradual_one_shows_only_signs_until_it_is_pronounced(sorte):
    ben = sorte.ben
    (news,) = (await grant_gills(sorte, onset="gradual")).posts
    assert news.pinged == {ben.id}
    form = await ben.presses(news, "Describe")
    (title,) = await ben.types("alterance describe", "alterance")
    told = [
        news,
        (form.title, form.fields),
        title,
        await form.fill(appearance="An itchy neck"),
        await ben("character sheet"),
        await (await sorte.gm("character sheet", character="Tomas")).press("Share"),
        await refused(sorte, ben("castlots", attribute="3", shift="g"), "no Tier Shifts"),
        await refused(sorte, ben("alterance describe", alterance="gil", appearance="x"), title),
        await ben("alterance catalogue", name="gills"),
    ]
    assert [secret for secret in SECRETS if secret in repr(told)] == []
    assert "An itchy neck" in await sorte.ann("character sheet", character="Tomas")
    assert "Gills" in await sorte.gm("character sheet", character="Tomas")

    advance = {"target": "Tomas", "alterance": "gills"}
    (news,) = (await sorte.gm("alterance advance", **advance)).posts
    assert ("Gills" in news, news.pinged) == (True, {ben.id})
    await refused(sorte, sorte.gm("alterance advance", **advance), "already")
    assert "Effective Training 4" in await ben("castlots", attribute="3", shift="gills")
    await ben("alterance describe", alterance="gills", appearance="Blue frills")
    onlooker = await sorte.ann("character sheet", character="Tomas")
    assert ("Blue frills" in onlooker, "itchy" in onlooker) == (True, False)


async def test_an_unannounced_one_stays_out_of_the_channel(sorte):
    answers = [
        await grant_gills(sorte, onset="gradual", announce=False),
        await sorte.gm("alterance advance", target="Tomas", alterance="gills"),
        await sorte.ben("alterance describe", alterance="gills", appearance="Blue frills"),
        await sorte.gm("points award", target="Tomas", alterance="gills"),
    ]
    assert [(seen.private, seen.posts) for seen in answers] == [(True, [])] * 4


async def test_nothing_is_announced_once_the_bearer_is_an_npc(sorte):
    await grant_gills(sorte, onset="gradual")
    await sorte.gm("character edit", character="Tomas", npc=True)
    assert (await sorte.gm("alterance advance", target="Tomas", alterance="gills")).posts == []


async def test_editing_adds_changes_and_drops_effects(sorte):
    await grant_gills(sorte)

    def edit(**options):
        return sorte.gm("alterance edit", target="Tomas", alterance="gill", **options)

    assert "Parity" in await edit(penalty="diving")
    await refused(sorte, edit(), "Designing")
    await refused(sorte, edit(type="gift"), "no drawback")
    await refused(sorte, edit(drop="diving"), "bonus", "penalty")
    filled = {"target": "Tomas", "alterance": "Gills"}
    assert await sorte.ben.types("alterance edit", "drop", **filled) == []
    _, penalty = await sorte.gm.types("alterance edit", "drop", "div", **filled)
    assert "Gift" in await edit(drop=penalty)
    changed = await edit(drop="div", worsens="thirst", name="Dry Gills")
    assert changed.private
    assert "diving" not in changed
    assert sorte.sql("SELECT name, type FROM alterances") == [("Dry Gills", "aberration")]
    await sorte.gm("alter", target="Tomas", name="Sunfed")
    await refused(sorte, edit(name="sunfed"), "already")


async def test_only_a_gm_changes_or_removes_one(sorte):
    await grant_gills(sorte)
    which = {"target": "Tomas", "alterance": "Gills"}
    for command in ("advance", "edit", "remove"):
        await refused(sorte, sorte.ben(f"alterance {command}", **which), sorte.gm.mention)
    await refused(
        sorte, sorte.ann("alterance describe", alterance="Gills", character="Tomas"), "GM"
    )
    await confirm(refused(sorte, sorte.gm("alterance remove", **which), "Gills"))
    assert sorte.sql("SELECT * FROM alterances") == []


async def test_the_campaigns_own_entries_are_the_gms(sorte):
    await grant_gills(sorte)
    for person, sees in [(sorte.gm, True), (sorte.ben, False), (sorte.admin, False)]:
        listing = await person("alterance catalogue", type="gift")
        assert listing.private
        text = "".join(await pages(listing))
        assert ("Hound's Nose" in text, "Magpie" in text, "Gills" in text) == (True, False, sees)
        assert ("diving" in await person("alterance catalogue", name="gills")) is sees
    await refused(sorte, sorte.ben("alterance catalogue", name="Hounds noze"), "Hound's Nose")


async def test_the_sheet_as_each_viewer(sorte):
    effects = {"grants": "breathe water", "eases": "cold to freezing"}
    await grant_gills(sorte, **effects)
    await sorte.gm("alter", target="Marco", name="Gills")
    await sorte.ben("alterance describe", alterance="gills", appearance="Blue frills")
    await sorte.gm("points award", target="Tomas", amount=2)
    whole = ["Survival 3", "2 Story Points", "Gills", "diving", *effects.values()]
    for person in (sorte.ben, sorte.gm):
        sheet = await person("character sheet", character="Tomas")
        places = [sheet.text.index(part) for part in whole]
        assert (sheet.private, "Share" in sheet.buttons, places) == (True, True, sorted(places))
    for person, buttons in ((sorte.ann, ["Read strands"]), (sorte.admin, [])):
        sheet = await person("character sheet", character="Tomas")
        assert (sheet.private, sheet.buttons, "Blue frills" in sheet) == (True, buttons, True)
        assert not any(part in sheet for part in whole)
        npc = await person("character sheet", character="Marco")
        assert ("Marco" in npc, npc.message.embeds) == (True, [])
    shared = await (await sorte.ben("character sheet")).press("Share")
    assert (shared.private, shared.pinged, "Survival 3" in shared) == (False, set(), True)


async def test_a_gm_removes_the_campaigns_own_entry_and_its_bearer_keeps_it(sorte):
    await sorte.gm("alter", target="Tomas", name="Glas Bones", grants="bend light")
    assert "GM" in await sorte.ben("alterance catalogue", name="Glas Bones", remove=True)
    assert "starter" in await sorte.gm("alterance catalogue", name="Hound's Nose", remove=True)

    asked = await sorte.gm("alterance catalogue", name="Glas Bones", remove=True)
    assert await sorte.gm.types("alter", "name", "Glas B") == ["Glas Bones"]
    await asked.press("Confirm")
    assert await sorte.gm.types("alter", "name", "Glas B") == []
    assert "bend light" in await sorte.ben("character sheet")
