"""Every option that takes several people reads the same awkward lists in the same way."""

import pytest

from tests.secrecy.worlds import then_rolled_back
from tests.support.probes import commands, free_text, refused

pytestmark = pytest.mark.rates(commands_per_minute=1000)

HEROES = {"Gianina", "Tomas"}
NPCS = {"Francesca", "Marco", "Guard 1", "Guard 10", "Smith, Jones and Co"}
EVERYONE = "party, Francesca, Marco, Guard 1, Guard 10, Smith, Jones and Co"
TWICE = "Marco is named 2 times, and counts once"

# What is typed, whom it means, and what the answer must say.
LISTS = [
    ("party", HEROES, ""),
    ("party, Marco", HEROES | {"Marco"}, ""),
    ("Marco and The Party", HEROES | {"Marco"}, ""),
    ("party, Tomas", HEROES, ""),
    ("marco; FRANCÉSCA", {"Marco", "Francesca"}, ""),
    (" , Marco,, and Francesca,", {"Marco", "Francesca"}, ""),
    ("Marco、Francesca", {"Marco", "Francesca"}, ""),
    ("{ann} {ben} Marco", HEROES | {"Marco"}, ""),
    ("@ben · Ben · plays Tomas, Marco", {"Tomas", "Marco"}, ""),
    ("Smith, Jones and Co, Marco", {"Smith, Jones and Co", "Marco"}, ""),
    ("Guard 1, Fran", {"Guard 1", "Francesca"}, ""),
    ("Marco, Francesca, marco", {"Marco", "Francesca"}, TWICE),
    ("Marco, Marc", {"Marco"}, TWICE),
]
# By command and option: its other options, and the column that then holds its people.
OPTIONS = {
    ("check", "who"): ({"attribute": "3"}, "calls.character_id"),
    ("expose", "who"): ({}, "exposures.character_id"),
    ("readstrand", "other"): ({"target": "Usher", "suit": "cups"}, "readings.other_id"),
    ("scene start", "people"): ({}, "presences.character_id"),
    ("scene add", "people"): ({}, "presences.character_id"),
    ("scene remove", "people"): ({}, "presences.character_id"),
    ("fight start", "people"): ({}, "combatants.character_id"),
    ("fight add", "people"): ({}, "combatants.character_id"),
    ("fight remove", "people"): ({}, "combatants.character_id"),
    ("wound", "target"): ({"amount": 3}, "wounds.character_id"),
    ("heal", "target"): ({}, "wounds.character_id"),
    ("points award", "target"): ({}, "ledger.character_id"),
    ("alter", "target"): ({"name": "Gills", "bonus": "diving"}, "alterances.character_id"),
}


@pytest.fixture
async def cast(sorte):
    for name in sorted(NPCS - {"Francesca", "Marco"} | {"Usher"}):
        await sorte.gm("character create", name=name, npc=True)
    return sorte


def names_in(game, column):
    table, _ = column.split(".")
    query = f"SELECT characters.name FROM characters JOIN {table} ON characters.id = {column}"
    rows = game.sql(f"{query} AND flesh" if table == "wounds" else query)
    return {name for (name,) in rows}


async def confirmed(action):
    answer = await action
    if "Just one" in answer.buttons:
        answer = await answer.press("Just one")
    return await answer.press("Confirm") if "Confirm" in answer.buttons else answer


async def prepare(game, command):
    """Start the scene or the fight to which the command adds, or from which it removes.

    Those who are to be healed are wounded first.
    """
    place, _, verb = command.partition(" ")
    if command == "heal":
        await game.gm("wound", target=EVERYONE, amount=3)
    if verb == "remove":
        await confirmed(game.gm(f"{place} start", people=f"Usher, {EVERYONE}"))
    if verb == "add":
        await confirmed(game.gm(f"{place} start", people="Usher, party"))
        await game.gm(f"{place} remove", people="party")


def use(game, command, option, typed):
    person = game.ann if command == "readstrand" else game.gm
    others, _ = OPTIONS[command, option]
    return person(command, **others, **{option: typed})


async def test_the_table_has_every_option_that_takes_several_people(cast):
    await prepare(cast, "scene remove")
    await prepare(cast, "fight remove")
    found = set()
    for name, command in commands(cast).items():
        for option in map(command.get_parameter, free_text(command)):
            offered = []
            if option.autocomplete:
                offered = await cast.gm.types(name, option.name, "Francesca, Mar")
            if "Francesca, Marco" in offered or option.name in ("who", "people"):
                found.add((name, option.name))
    assert found == OPTIONS.keys() | {("strand reveal", "strega")}  # That takes only streghe.


@pytest.mark.parametrize(("command", "option"), OPTIONS)
async def test_awkward_lists(cast, command, option):
    await prepare(cast, command)
    _, column = OPTIONS[command, option]
    before = names_in(cast, column)
    always = HEROES if command == "scene start" else set()
    for typed, meant, words in LISTS:
        with then_rolled_back(cast):
            text = typed.format(ann=cast.ann.mention, ben=cast.ben.mention)
            answer = await confirmed(use(cast, command, option, text))
            assert names_in(cast, column) ^ before == meant | always, (typed, answer)
            assert words in answer, typed
            assert ("counts once" in answer) == bool(words), typed
            assert len(cast.sql("SELECT id FROM characters")) == len(HEROES | NPCS | {"Usher"})
    await refused(cast, use(cast, command, option, " , ;"), "Name some people")


@pytest.mark.parametrize(("command", "option"), OPTIONS)
async def test_a_near_match_in_a_list_is_never_taken_for_the_person(cast, command, option):
    await cast.gm("character edit", character="Guard 1", name="Louis XIV")
    place, _, verb = command.partition(" ")
    if verb in ("add", "remove"):
        people = "Usher" if verb == "add" else "Marco, Guard 10, Louis XIV, Francesca"
        await confirmed(cast.gm(f"{place} start", people=people))
    for typed in ("Guard 1", "Louis XI", "Cesca"):
        await refused(cast, use(cast, command, option, f"Marco, {typed}"), typed)


async def test_a_new_name_is_not_taken_for_a_part_of_another_new_one(sorte):
    await sorte.gm("expose", who="Guardsman, Guard")
    assert names_in(sorte, "exposures.character_id") == {"Guardsman", "Guard"}


async def test_a_new_name_given_three_times_can_be_one_npc_and_says_so(sorte):
    started = await confirmed(sorte.gm("fight start", people="Tomas, Guard, Guard, guard"))
    assert "Guard is named 3 times" in started
    assert names_in(sorte, "combatants.character_id") == {"Tomas", "Guard"}


async def test_an_old_character_called_party_is_asked_about_and_can_be_renamed(sorte):
    sorte.sql("UPDATE characters SET name = 'Party', key = 'party' WHERE name = 'Marco'")
    for button, meant in (("The players'", HEROES), ("Party", {"Party"})):
        with then_rolled_back(sorte):
            await (await sorte.gm("expose", who="party")).press(button)
            assert names_in(sorte, "exposures.character_id") == meant
    assert "Wits 2" in await sorte.gm("character edit", character="party", stats="wits 2")
    await sorte.gm("character edit", character="party", name="Marco")
    await sorte.gm("expose", who="party")
    assert names_in(sorte, "exposures.character_id") == HEROES
