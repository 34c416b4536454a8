"""The controls of readings, strands and the GM's answers."""

from tests.support.controls import HIT, MISS, Id, form_from, on, turned_to


async def of_readings(game):
    ann, gm = game.ann, game.gm

    async def read(suit, dice):
        game.dice.load(*dice[: 5 if suit == "cups" else 3])
        return await ann("readstrand", target="Marco", other="Gianina", suit=suit)

    panel = await ann("readstrand", target="Marco", other="Francesca", absent="target")
    for id_ in (Id.PANEL_OTHER, Id.PANEL_FAMILIARITY, Id.PANEL_ABSENT):
        yield on(panel, id_)
    yield (opener := on(panel, Id.PANEL_NAME_FORM))
    yield await form_from(opener, name="Francesca")
    game.dice.left.clear()
    yield on(await ann("readstrand", target="Tomas"), Id.PANEL_ROLL)

    await gm("points refill", amount=5)
    for suit in ("cups", "coins"):
        await gm("strand set", first="Gianina", second="Marco", suit=suit, direction="mutual")
        await gm("strand reveal", strega="Gianina", first="Gianina", second="Marco", suit=suit)
    yield on(await read("cups", MISS), Id.READING_DRAMA)
    found = await read("cups", HIT)
    yield on(found, Id.SHARE)
    yield on(found, Id.DETAIL)
    yield on(found.posts[0], Id.NOTICE)
    yield on(await turned_to(await gm("history", character="Gianina"), "Look 1"), Id.LOOK)
    yield on(await gm.presses(found.posts[0], "Look"), Id.VOID)
    for id_ in (Id.JOURNAL, Id.JOURNAL_OPEN, Id.JOURNAL_SHARE):
        yield on(await ann("journal"), id_)
    yield on(await ann("web"), Id.WEB_SHARE)
    yield on(await gm("strand list", person="Gianina"), Id.STRANDS)

    await ann("character edit", mastery="atropos")
    asked = (await read("swords", HIT)).posts[-1].by(gm.actor)
    await read("rods", HIT)
    yield on(await gm("strand pending"), Id.PENDING)
    yield on(asked, Id.QUESTIONS)
    yield on(await asked.press("Answer"), Id.RULE)
    yield (opener := on(await asked.press("Answer"), Id.ANSWER_FORM))
    yield await form_from(opener, direction="forward", flavor="hot")


async def of_strand_forms(game):
    gm = game.gm
    await gm("strand set", first="Gianina", second="Francesca", suit="rods")
    await gm("strand cut", first="Tomas", second="Francesca", suit="rods")
    game.dice.left.clear()
    game.dice.load(*[9] * 6)
    sweep = {"target": "Francesca", "other": "Gianina, Tomas", "suit": "rods", "absent": "nobody"}
    swept = await game.ann("readstrand", character="Gianina", **sweep)
    yield on(swept, Id.SWEEP_SHARE)
    yield on(await game.ann("character sheet", character="Marco"), Id.READ_PERSON)
    yield (opener := on(await gm("character sheet", character="Gianina"), Id.STRAND_PICK))
    yield await form_from(opener, direction="backward", flavor="owed to a sister")
    yield on(await gm("character sheet", character="Gianina"), Id.STRAND_ADD)
    panel = await (await gm("character sheet", character="Gianina")).press("Add strand")
    opener = on(panel, Id.STRAND_NAME_FORM)
    other = on(panel, Id.STRAND_OTHER)
    await other.use()
    yield other
    yield on(panel, Id.STRAND_EDIT_FORM)
    yield opener
    yield await form_from(opener, name="Francesca", suit="coins")


async def of_questions(game):
    ann = game.ann
    yield on(await ann("character edit", character="Gianina", stats="brwan 2"), Id.REPLY)
    yield on(await ann("character delete", character="Gianina"), Id.CANCEL)
    absent = {"target": "Francesca", "other": "Gianina", "suit": "cups", "absent": "target"}
    question = on(await ann("readstrand", character="Gianina", **absent), Id.REPLY_MENU)
    question.data["values"] = ["0"]
    yield question
    yield (opener := on(await game.admin("readstrand", target="Gianina"), Id.STREGA_FORM))
    yield await form_from(opener, name="Vera", mastery="clotho", wits="3")


async def of_slips(game):
    ann, gm = game.ann, game.gm
    game.dice.load(*HIT[:3])
    reading = await ann("readstrand", target="Tomas", other="Marco", suit="rods")
    question = await gm.presses(reading.posts[-1], "Answer")
    answered = await (await question.press("Describe")).fill(direction="mutual", flavor="owed")
    yield on(answered, Id.REOPEN)
    await on(answered := await gm.presses(reading.posts[0], "Look"), Id.REOPEN).use()
    yield (opener := on(answered, Id.CORRECT_FORM))
    yield await form_from(opener, direction="backward", flavor="owed")
    yield on(await (await gm.presses(reading.posts[0], "Look")).press("Correct"), Id.CORRECT_RULE)
    yield on(await (await gm.presses(reading.posts[0], "Look")).press("Void"), Id.FORGET_ANSWER)

    check = await ann("castlots", attribute="wits")
    yield on(await (await gm.presses(check, "Resolve")).fill(difficulty="hard"), Id.RETRY)
    await ann("castlots", attribute="wits")
    waiting = await turned_to(await gm("inbox"), "Dismiss all Checks")
    yield on(waiting, Id.INBOX_PAGE)
    yield on(await turned_to(await gm("inbox"), "Dismiss all Checks"), Id.DISMISS_CHECKS)
    await gm("character edit", character="Gianina", stats="resolve 2")
    yield on(await turned_to(await ann("inbox"), "Sheet 1"), Id.SHEET_OPEN)
    handed = await gm("character edit", character="Marco", player=ann.actor)
    yield on(handed.posts[0].by(ann.actor), Id.INBOX)
    for id_ in (Id.UNDO_PICK, Id.UNDO_PAGE, Id.UNDO_CANCEL):
        yield on(await gm("undo"), id_)
    yield on(await gm("character edit", character="Gianina", stats="resolve 3"), Id.UNDO)
    await gm("calendar advance", amount="1 day")
    game.dice.load(*MISS)
    await ann("readstrand", target="Francesca", other="Marco", suit="swords")
    yield on(await gm("undo"), Id.UNDO_VOID)


async def of_sweeps(game):
    ann, gm = game.ann, game.gm
    await gm("character create", name="Vito", npc=True)
    game.dice.load(*MISS)
    failed = await ann("readstrand", target="Vito", other="Marco", suit="cups")
    yield on(failed, Id.READING_NEXT)
    game.dice.load(*MISS)
    yield on(failed, Id.READING_RETRY)
    panel = await ann("readstrand", target="Vito")
    yield on(panel, Id.PANEL_MEMBER)
    await (everyone := on(panel, Id.PANEL_EVERYONE)).use()
    yield everyone
    yield on(panel, Id.PANEL_OTHERS)

    async def sweep(other):
        game.dice.left.clear()
        game.dice.load(*HIT, *[9] * 6, 1, 1, 1)
        return await ann("readstrand", target="Vito", other=other, suit="all")

    grid = await sweep("Francesca")
    notice, question = (post.by(gm.actor) for post in grid.posts)
    yield on(grid, Id.SWEEP_BACK)
    yield on(await ann("history", character="Gianina"), Id.SWEEP_LOOK)
    yield on(question, Id.SWEEP_QUESTION)
    await (await question.press("Answer")).choose("Cups")
    yield on(await notice.press("Look"), Id.SWEEP_REOPEN)
    yield on(await (await notice.press("Look")).press("Correct"), Id.SWEEP_CORRECT)
    yield on(await notice.press("Look"), Id.LOOK_MENU)
    yield on(await (await notice.press("Look")).press("Void"), Id.SWEEP_FORGET)
    grid = await sweep("Tomas")
    notice, question = (post.by(gm.actor) for post in grid.posts)
    yield on(await question.press("Answer"), Id.SWEEP_TICK)
    yield on(grid, Id.SWEEP_RETRY)
    grid = await sweep("Gianina")
    notice, question = (post.by(gm.actor) for post in grid.posts)
    yield on(await question.press("Answer"), Id.SWEEP_NONE)
    yield on(await notice.press("Look"), Id.SWEEP_VOID)

    await gm("scene start", people="Vito")
    yield on(await ann("scene show"), Id.READ_TARGET)
    yield on(await gm("calendar advance", amount="1 day"), Id.SCENE_END)


async def of_hunts(game):
    ann, gm = game.ann, game.gm
    await gm("points refill", amount=5)
    await ann("character edit", mastery="clotho")
    for name in ("Quarry", "Hound", "Hare"):
        await gm("character create", name=name, npc=True)
    for other in ("Hound", "Hare"):
        await gm("strand set", first="Quarry", second=other, suit="cups", age=1)

    async def rolled(action, *faces):
        game.dice.left.clear()
        game.dice.load(*faces)
        return await action

    async def question_behind(notice):
        looked = await gm.presses(notice, "Look")
        return next(post for post in looked.posts if post.buttons != ["Inbox"])

    sweep = {"target": "Quarry", "other": "Hound, Hare", "suit": "cups", "absent": "nobody"}
    grid = await rolled(ann("readstrand", **sweep), *HIT * 2)
    notice = grid.posts[0]
    game.dice.load(*MISS * 2)
    yield on(grid, Id.HUNT)
    yield on(await rolled(grid.press("Age"), *MISS * 2, 1), Id.HUNT_DRAMA)

    await rolled(grid.press("Direction"), *HIT * 2)
    question = await question_behind(notice)
    yield on(question, Id.QUESTION_MENU)
    yield (opener := on(question, Id.DETAILS_FORM))
    rows = (await question.press("Describe")).fields
    await (await form_from(opener, **dict.fromkeys(rows, "mutual"))).use()
    yield on(question, Id.REOPEN_MENU)
    yield on(await question.choose("Hare"), Id.CHOICE)
    await rolled(grid.press("Flavor"), *HIT * 2)
    question = await question_behind(notice)
    rows = (await question.press("Describe")).fields
    yield await form_from(on(question, Id.DETAILS_FORM), **dict.fromkeys(rows, "lust"))

    for other in ("Hound", "Hare"):
        await gm("strand set", first="Quarry", second=other, suit="cups", flavor="lust")
    grid = await rolled(ann("readstrand", **sweep), *HIT * 2)
    notice = grid.posts[0]
    await gm("campaign settings", ask_gm="always")
    await rolled(grid.press("Flavor"), *HIT * 2)
    await gm("campaign settings", ask_gm="unrecorded")
    yield on(await question_behind(notice), Id.DETAILS_RECORDED)

    arcana = {"suit": "arcana", "absent": "nobody"}
    reading = await rolled(ann("readstrand", target="Hare", **arcana), 9, 9, 9)
    yield on(await question_behind(reading.posts[0]), Id.ARCANA_RULE)
    reading = await rolled(ann("readstrand", target="Hound", **arcana), 9, 9, 9)
    yield (opener := on(await question_behind(reading.posts[0]), Id.ARCANA_FORM))
    yield await form_from(opener, arcana="Rash")
