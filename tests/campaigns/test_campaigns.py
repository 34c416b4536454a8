import re

from tests.support.probes import confirm, refused, tables, thread_in


async def second_campaign(game):
    """Marta runs Vodacce in the first channel. Adam runs Aevryn in a new one."""
    north = game.guild.create_text_channel("north")
    await game.gm("campaign create", name="Vodacce")
    await game.admin.at(north)("campaign create", name="Aevryn")
    await game.admin.at(north)("campaign gm", who=game.admin.actor)
    return north


async def test_the_first_create_only_names_the_campaign(sorte):
    await refused(sorte, sorte.ann("campaign create", name="Mine"), "Manage Server")
    await sorte.gm("campaign create", name="Vodacce")
    await refused(sorte, sorte.gm("campaign create", name="vodacce"), "already")
    assert sorte.sql("SELECT name FROM campaigns") == [("Vodacce",)]
    assert "Gianina" in await sorte.ann.at(sorte.guild.create_text_channel("other"))("castlots")
    assert "Vodacce" in await sorte.gm("campaign show")
    # The second takes this channel, and must not seem to have wiped the first.
    assert "Vodacce" in await sorte.gm("campaign create", name="Aevryn")


async def test_campaigns_are_separate(sorte):
    north = await second_campaign(sorte)
    ann = sorte.ann.at(north)
    await ann("character create", name="Marco", stats="wits 1")
    roll = await ann("roll", dice="wits", visibility="secret", label="northern")
    assert "Marco" in roll
    assert "Gianina" in await sorte.ann("castlots")
    assert await ann.types("character sheet", "character") == ["Marco"]
    assert "northern" not in await sorte.gm("history")
    await refused(sorte, sorte.gm.presses(roll.posts[0], "Look"), "GM")
    await refused(sorte, sorte.gm.at(north)("points refill"), sorte.admin.mention)

    # A button keeps its campaign when the channel moves to another.
    await sorte.gm.at(north)("campaign use", name="vodacce")
    await refused(sorte, sorte.gm.presses(roll.posts[0], "Look"), "GM")
    assert "northern" in await sorte.admin.presses(roll.posts[0], "Look")


async def test_an_untied_channel_asks_which(sorte):
    await second_campaign(sorte)
    ann = sorte.ann.at(sorte.guild.create_text_channel("lobby"))
    assert "= " in await ann("roll", dice="5k3")
    question = await refused(sorte, ann("roll", dice="wits+cups"), "/campaign use")
    assert question.options == ["Vodacce", "Aevryn"]
    rolled = await question.choose("Vodacce")
    assert (rolled.private, "Gianina" in rolled) == (False, True)
    assert "Gianina" in await (await ann("castlots", character=ann.mention)).choose("Vodacce")

    await refused(sorte, ann("campaign use", name="Vodacce"), "GM")
    await sorte.gm("campaign gm", who=ann.actor)
    await refused(sorte, ann("campaign use", name="Aevryn"), "GM")
    await refused(sorte, ann("campaign use", name="Vodace"), "Vodacce")
    await ann("campaign use", name="Vodacce")
    assert "Gianina" in await ann("castlots")


async def test_threads_and_forum_posts_follow_their_parent(sorte):
    await second_campaign(sorte)
    forum = sorte.guild.create_forum_channel("scenes")
    await sorte.gm.at(await thread_in(sorte, forum))("campaign use", name="Vodacce")
    for parent in (sorte.channel, forum):
        thread = await thread_in(sorte, parent)
        assert "Gianina" in await sorte.ann.at(thread)("roll", dice="wits+cups")
        (news,) = (await sorte.ann.at(thread)("castlots", visibility="secret")).posts
        assert news.channel_id == thread.id


async def test_every_setting_is_kept_and_shown(sorte):
    defaults = {"details": "single", "retries": "free", "ties": "succeed", "fours_gap": 4}
    defaults |= {"development_cost": 1, "portent_cost": 1, "ask_gm": "unrecorded"}
    changed = {"details": "cumulative", "retries": "daily", "ties": "fail", "fours_gap": 0}
    changed |= {"development_cost": 3, "portent_cost": 2, "ask_gm": "always"}

    async def shows(settings):
        text = (await sorte.ann("campaign show")).text
        gap = settings["fours_gap"]
        said = [f"({value})" for value in settings.values() if isinstance(value, str)]
        said += [f"gap of {gap}" if gap else "is off", f"Portent costs {settings['portent_cost']}"]
        said.append(f"Development Point costs {settings['development_cost']}")
        return all(words in text for words in said)

    assert await shows(defaults)
    await refused(sorte, sorte.admin("campaign settings", ties="fail"), sorte.gm.mention)
    await sorte.gm("campaign settings", **changed)
    await sorte.gm("campaign settings", gm_channel=sorte.channel)
    assert await shows(changed | {"gm_channel": sorte.channel.id})
    await sorte.gm("campaign settings", no_gm_channel=True)
    assert sorte.sql("SELECT gm_channel FROM campaigns") == [(None,)]


async def test_settings_decide_checks(sorte):
    for settings, faces, difficulty, outcome in [
        ({"ties": "fail"}, (2, 2), 3, "Failure"),
        ({"fours_gap": 2}, (4, 4), 5, "Failure"),
        ({"fours_gap": 0}, (4, 4), 10, "Success"),
        ({"fours_gap": 0}, (1, 1), -5, "Failure"),
    ]:
        await sorte.gm("campaign settings", **settings)
        sorte.dice.load(*faces)
        assert outcome in await sorte.ben("castlots", attribute="3", difficulty=difficulty)
    assert "6.25%" in (await sorte.ben("odds", attribute="3", difficulty=3)).content


async def play_a_little(game):
    ann, gm = game.ann, game.gm
    await gm("strand set", first="Marco", second="Francesca", suit="cups")
    await ann("readstrand", target="Marco", other="Francesca", suit="cups")
    await ann("macro save", name="spot", dice="wits")
    await ann("roll", dice="spot")
    await gm("alter", target="Gianina", name="Gills", bonus="diving")
    await (await (await ann("castlots", attribute="3")).press("Shifts")).choose("diving")
    await gm("points refill")
    await ann("readstrand", target="Marco")


async def test_deleting_a_campaign_leaves_only_the_other(sorte):
    north = await second_campaign(sorte)
    await sorte.ben.at(north)("character create", name="Bjorn")
    await play_a_little(sorte)
    await refused(sorte, sorte.admin("campaign delete"), sorte.gm.mention)
    await confirm(refused(sorte, sorte.gm("campaign delete"), "Vodacce"))
    left = repr(tables(sorte, but=()))
    traces = ("Vodacce", "Gianina", "Tomas", "Gills", "spot", "Ann", str(sorte.ann.id), "Marta")
    assert [trace for trace in traces if trace in left] == []
    assert "Bjorn" in await sorte.ben("castlots")

    await confirm(sorte.admin("campaign delete"))
    assert set(tables(sorte, but=())) <= {"handled", "sqlite_sequence"}
    assert "Ben" in await sorte.ben("castlots")


async def test_forgetme_leaves_no_trace_in_any_campaign(sorte):
    north = await second_campaign(sorte)
    ann, adam = sorte.ann, sorte.admin.at(north)
    await play_a_little(sorte)
    await adam("points award", target=ann.mention)
    await adam("character create", name="Seer", mastery="clotho", npc=True)
    await adam("familiarity", person=ann.mention, level="daily", character="Seer")
    await adam("character delete", character=ann.mention)
    await adam("campaign gm", who=ann.actor)

    await confirm(refused(sorte, ann("forgetme"), "NPC"))
    left = repr(tables(sorte, but=()))
    assert re.findall(rf"\bann\b|{ann.id}", left, re.IGNORECASE) == []
    assert sorte.sql("SELECT player_id FROM characters WHERE name = 'Gianina'") == [(None,)]
    assert "Gianina" in await sorte.gm("history")
    assert "Tomas" in await sorte.ben("castlots")


async def test_an_untied_gm_channel_belongs_to_its_campaign(game):
    other, in_gm_channel = (game.guild.create_text_channel(name) for name in ("other", "backstage"))
    await game.env.settle()
    await game.gm("campaign create", name="Vodacce")
    await game.gm.at(other)("campaign create", name="Aevryn")
    await game.gm("campaign settings", gm_channel=in_gm_channel)
    shown = await game.gm.at(in_gm_channel)("campaign show")
    assert shown.content.startswith("Vodacce")


async def test_a_gms_answer_names_the_campaign_only_where_it_could_be_another(sorte):
    north, elsewhere = (sorte.guild.create_text_channel(name) for name in ("north", "elsewhere"))
    await sorte.gm("campaign create", name="Vodacce")
    await sorte.admin.at(north)("campaign create", name="Ussura")
    changed = await sorte.gm("campaign settings", fours_gap=3)
    assert changed.text == "The Rule of Fours applies at a gap of 3."
    asked = await sorte.gm.at(elsewhere)("campaign settings", fours_gap=2)
    assert "Campaign: Vodacce" in await asked.choose("Vodacce")
