"""The controls of every feature but Sorte."""

from tests.support import fights
from tests.support.controls import Id, form_from, on, turned_to


async def of_dice(game):
    ann, gm = game.ann, game.gm
    await gm("points refill", amount=5)
    await gm("points award", target="Gianina")
    roll = await ann("roll", dice="wits+cups", visibility="secret")
    yield on(roll, Id.DRAMA)
    yield on(roll, Id.AGAIN)
    yield on(roll.posts[0], Id.ROLL_LOOK)
    yield on(roll, Id.REVEAL)
    await gm("alter", target="Gianina", name="Gills", bonus="diving", penalty="running")
    check = await ann("castlots", attribute="wits")
    yield on(check, Id.SHIFTS)
    picker = await check.press("Shifts")
    yield on(picker, Id.TICK)
    yield on(picker, Id.SHIFTS_PAGE)
    yield (opener := on(check.by(gm.actor), Id.RESOLVE_FORM))
    yield await form_from(opener, difficulty="3")
    for name in ("one", "two"):
        await ann("macro save", name=name, dice="d6")
    yield on(await ann("macro list"), Id.MACROS)
    yield on(await ann("history", character="Gianina"), Id.HISTORY)
    yield on(await ann("points show"), Id.POINTS)


async def of_alterances(game):
    ann, gm = game.ann, game.gm
    picker = await gm("alter", target="Gianina")
    for id_ in (Id.PICKER_PAGE, Id.PICKER_TYPE, Id.PICK):
        yield on(picker, id_)
    picker = await gm("alter", target="Gianina")
    yield on(picker, Id.PICKER_DRAW)
    await on(picker, Id.PICKER_DRAW).use()
    yield on(picker, Id.PICK_DRAWN)
    long = dict.fromkeys(("grants", "removes", "eases", "worsens"), "x" * 1000)
    (news,) = (await gm("alter", target="Gianina", name="Long", **long)).posts
    yield (opener := on(news.by(ann.actor), Id.DESCRIBE_FORM))
    yield await form_from(opener, appearance="Blue frills")
    sheet = await ann("character sheet")
    yield on(sheet, Id.SHEET)
    yield on(sheet, Id.SHEET_SHARE)
    yield (opener := on(await ann("character sheet"), Id.SHEET_EDIT_FORM))
    yield await form_from(opener, notes="Afraid of the sea")
    yield on(await ann("alterance catalogue"), Id.CATALOGUE)
    yield on(await ann("character list"), Id.ROSTER)
    yield on(await ann("character list"), Id.SHEET_PICK)
    yield on(await ann("rules"), Id.RULES)
    yield on(await ann("help"), Id.HELP)


async def of_the_party(game):
    ann, gm = game.ann, game.gm
    await gm("alter", target="Gianina", name="Nose", bonus="tracking")
    (card,) = (await gm("check", attribute="survival", who="Gianina, Vito")).posts
    hers = card.by(ann.actor)
    yield on(await card.press("Look"), Id.CALL_NUDGE)
    yield on(hers, Id.CALL_SHIFTS)
    yield on(await hers.press("Shifts"), Id.CALL_TICK)
    yield on(hers, Id.CALL_LOOK)
    yield on(hers, Id.CALL_CAST)
    yield on(card, Id.CALL_REST)
    yield (opener := on(card, Id.CALL_RESOLVE_FORM))
    yield await form_from(opener, difficulty="3")
    await gm("points award", target="Gianina", kind="drama", amount=2)
    (card,) = (await gm("check", attribute="wits", who="Gianina", difficulty=15)).posts
    yield on(await ann.presses(card, "Roll"), Id.CALL_DRAMA)
    yield on(await ann.presses(card, "Look"), Id.CALL_ROW_DRAMA)
    await gm("character edit", character="Vito", stats="wits 2")
    called = await gm("check", attribute="wits", who="Vito", difficulty=15)
    yield on(await called.press("Roll the rest"), Id.CALL_REVEAL)

    exposed = await gm("expose", who="Gianina", intense=True)
    yield on(exposed, Id.EXPOSURE_GRANT)
    yield on(await turned_to(await gm("inbox"), "Draw or choose 1"), Id.EXPOSURE_OPEN)
    yield on(exposed, Id.EXPOSURE_LATER)
    picker = await gm("alter", target="Gianina")
    yield on(picker, Id.DESIGN)
    yield (opener := on(picker, Id.PICKER_ONSET_FORM))
    await (gradual := await form_from(opener, due="1 day")).use()
    yield gradual
    yield on(picker, Id.PICKER_SUDDEN)
    await gm("alter", target="Gianina", name="Horns", grants="goring", due="1 day")
    yield on((await gm("calendar advance", amount="1 day")).posts[0], Id.ONSET_ADVANCE)
    yield on(await gm("alter", target="Gianina", name="Sunfed", penalty="night"), Id.EFFECTS_BACK)
    await ann(
        "alterance describe", alterance="Nose", appearance="A sniff", tell=True, character="Gianina"
    )
    sheet = await gm("character sheet", character="Gianina")
    yield on(sheet, Id.TELL_SHOW)
    yield on(sheet, Id.HOOK_AWARD)
    yield on(await ann("party"), Id.PARTY)

    panel = await gm("alterance design", name="Nose")
    yield on(panel, Id.DESIGN_DROP)
    yield (opener := on(panel, Id.DESIGN_EFFECT_FORM))
    yield await form_from(opener, text="sneezes in dust")
    yield (opener := on(panel, Id.DESIGN_NAME_FORM))
    yield await form_from(opener, name="Nose", appearance="Long")
    yield on(panel, Id.DESIGN_SAVE)
    panel = await gm("alterance design", name="Nose")
    await (await panel.press("Bonus")).fill(text="truffles")
    yield (opener := on(panel, Id.DESIGN_REWORD_FORM))
    yield await form_from(opener)
    await gm("alter", target="Vito", name="Nose")
    yield on(saved := await panel.press("Save"), Id.DESIGN_UPDATE)
    yield on(await saved.press("Update"), Id.DESIGN_UPDATE_PAGE)
    preview = await saved.press("Update")
    await (chosen := on(preview, Id.DESIGN_UPDATE_CHOOSE)).use()
    yield chosen
    yield on(preview, Id.DESIGN_UPDATE_CONFIRM)


async def of_attacks(game):
    ann, gm = game.ann, game.gm
    sheet = "brawn 1, finesse 1, wits 3, resolve 9, panache 6, attack 1, rapier 2k2"
    await gm("character edit", character="Gianina", stats=sheet)
    for name in ("Thug", "Bravo"):
        await gm("character create", name=name, stats="brawn 1, finesse 1, attack 1", npc=True)
    await gm("character create", name="Mob", stats="brutes 1, threat 1", npc=True)
    await gm("points refill", amount=5)

    def load(*faces):
        game.dice.left.clear()
        game.dice.load(*faces)

    load()
    await fights.start(game, Gianina=(1, 1, 2, 2, 9, 9), Thug=(3,), Mob=(3,))
    yield on(await ann("fight show"), Id.ATTACK_AIM)
    panel = await (await ann("fight show")).press("Attack")
    yield on(panel, Id.ATTACK_WEAPON)
    yield on(panel, Id.ATTACK_RAISES)
    load(1, 1)
    yield on(panel, Id.ATTACK_AT)
    await gm("wound", target="Mob", amount=1)
    yield on(await gm("fight show"), Id.FIGHT_CLEAR)
    yield (opener := on(await gm("fight show"), Id.FIGHT_DICE_FORM))
    yield await form_from(opener, who="1", dice="1, 4")
    await gm("fight end")

    load(1, 1, 1)
    yield on(await ann("attack", target="Thug", character="Gianina"), Id.ATTACK_DRAMA)
    load(9, 9, 9, 9, 9)
    answer = await gm("attack", target="Gianina", character="Thug")
    card = answer.posts[0].by(ann.actor)
    yield on(card, Id.ATTACK_LOOK)
    yield on(card, Id.ATTACK_DEFEND)
    yield on(answer, Id.ATTACK_REVEAL)
    yield on(answer, Id.ATTACK_VOID)
    load(9, 9)
    answer = await gm("attack", target="Gianina", character="Bravo")
    yield on(answer.posts[0].by(ann.actor), Id.ATTACK_TAKE)


async def of_fights(game):
    ann, gm = game.ann, game.gm
    await gm("character edit", character="Gianina", stats="brawn 1, resolve 9, panache 6")
    await gm("character create", name="Duellist", npc=True)
    await gm("points refill", amount=5)
    game.dice.left.clear()
    await fights.start(game, Gianina=(1, 1, 2, 2, 9, 9), Duellist=(3,))
    yield on(await turned_to(await ann("inbox"), "Fight 1"), Id.FIGHT_SHOW)
    for id_ in (Id.FIGHT_INTERRUPT, Id.FIGHT_ACT, Id.FIGHT_HOLD):
        yield on(await ann("fight show"), id_)
    yield on(await gm("fight show"), Id.FIGHT_NEXT)
    for _ in range(2):  # Whether or not those were used, this leaves the Duellist up.
        await (await ann("fight show")).press("Hold")
    yield on(await gm("fight show"), Id.FIGHT_ACT_AS)
    yield on(await ann("wound", target="Gianina", amount=90), Id.WOUND_CHECK)
    wound = await ann("wound", target="Gianina", amount=90)
    yield on(await wound.press("Wound Check"), Id.WOUND_DRAMA)


async def of_sessions(game):
    await game.gm("points award", target="Gianina")
    yield on(await game.ann("recap"), Id.RECAP_SHARE)
    yield (opener := on(await game.gm("recap"), Id.SESSION_END_FORM))
    ending = await form_from(opener, summary="A duel", xp="2")
    yield ending
    await ending.use()
    earlier = await game.ann("recap")
    yield on(earlier, Id.RECAP)
    yield on(await (await game.ann("recap", session=1)).press("Share"), Id.RECAP_OPEN)


async def of_imports(game):
    panel = await game.gm("campaign import", file=("ties.csv", b"from,to,type\nGianina,Marco,ex"))
    yield on(panel, Id.IMPORT_WORDS)
    yield on(panel, Id.IMPORT_PAGE)
    if "Columns" in panel.buttons:
        await panel.press("Columns")
    for id_ in (Id.IMPORT_COLUMN, Id.IMPORT_HEADER, Id.IMPORT_KIND):
        yield on(panel, id_)
    panel = await game.gm("campaign import", file=("ties.csv", b"from,to,type\nGianina,Marco,foe"))
    await panel.press("Direction")
    yield on(panel, Id.IMPORT_WORD_WAY)
    yield on(panel, Id.IMPORT_DIRECTION)
    yield on(panel, Id.IMPORT_ACCEPT)
