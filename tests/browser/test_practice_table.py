"""Both games, played in a real browser as a new user would play them."""

import pytest
from playwright.async_api import expect

from bot import create_bot
from campaign.alterances.catalogue import starter
from host.demo.table import practice_table
from rules.words import fold
from tests.browser.screen import needs_chromium, open_screen
from tests.support.dice import LoadedDice

pytestmark = needs_chromium

DISCOUNTED = "TN: she sees Marco daily (20) and found this strand today (−5)"
TWENTY_FOUR = 9, 8, 7, 2, 1


async def read_francesca_and_marco(screen, dice):
    dice.load(*TWENTY_FOUR)
    await screen.command(
        "readstrand", target="Francesca", other="Marco", suit="cups", absent="other"
    )
    return screen.message("against TN")


async def test_the_discount_comes_and_goes(tmp_path):
    dice = LoadedDice()
    async with (
        practice_table(create_bot, tmp_path, dice) as table,
        open_screen(table.preview.url) as screen,
    ):
        await expect(screen.message("Welcome")).to_contain_text("/readstrand")

        await screen.command("readstrand", target="Francesca")
        await screen.choose("Other person", "Marco")
        await screen.choose("Both are in sight", "Marco is absent")
        dice.load(*TWENTY_FOUR)
        await screen.press("Cups")
        first = screen.message("against TN")
        await expect(first).to_contain_text("= 24 against TN 20")
        await expect(first).to_contain_text("Francesca loves Marco")

        await table.restart()
        await screen.reload()
        again = await read_francesca_and_marco(screen, dice)
        await expect(again).to_contain_text(DISCOUNTED)

        await screen.view_as("Ben")
        await expect(screen.message("studies the strands")).to_contain_text("Gianina")
        after_welcome = screen.messages.filter(has_not_text="Welcome")  # Its menu names each guest.
        await expect(after_welcome.filter(has_text="Francesca")).to_have_count(0)

        await screen.view_as("Marta")
        await screen.command("calendar advance", amount="366 days")
        await screen.view_as("Ann")
        await expect(screen.message("Today is")).to_contain_text("1 year and 1 day")
        await read_francesca_and_marco(screen, dice)
        await expect(screen.messages.filter(has_text="against TN")).to_have_count(3)
        await expect(screen.message("against TN")).to_contain_text("TN: she sees Marco daily")


async def test_a_gift_turns_a_check_with_the_same_lot(tmp_path):
    dice = LoadedDice()
    async with (
        practice_table(create_bot, tmp_path, dice) as table,
        open_screen(table.preview.url) as screen,
    ):
        await screen.view_as("Marta")
        await screen.command("alter", target="Tomas", name="Hound's Nose")
        await table.restart()
        await screen.reload()

        await screen.view_as("Ben")
        await screen.press("Describe")
        await screen.fill(show="He greets people with a sniff.")
        await expect(screen.message("shows on Tomas")).to_contain_text("with a sniff")

        dice.load(4, 2)
        await screen.command("castlots", attribute="survival", difficulty=4)
        check = screen.message("Effective Training")
        await expect(check).to_contain_text("Failure · WEAL")
        await expect(check).to_contain_text("Effective Training 3")

        await screen.press("Shifts")
        await screen.choose("No shifts apply", "tracking by scent")
        await screen.view_as("Ann")
        await expect(check).to_contain_text("Success · WEAL")
        await expect(check).to_contain_text("WEAL die 4 · WOE die 2")
        await expect(check).to_contain_text("Effective Training 4")


async def test_a_wrong_answer_is_corrected_in_two_presses(tmp_path):
    dice = LoadedDice()
    async with (
        practice_table(create_bot, tmp_path, dice) as table,
        open_screen(table.preview.url) as screen,
    ):
        search = {"target": "Lucrezia", "other": "Marco", "suit": "cups", "absent": "other"}
        dice.load(*TWENTY_FOUR)
        await screen.command("readstrand", **search)
        await screen.view_as("Marta")
        await screen.press("Look")
        await screen.press("No such strand")

        await screen.press("Correct")
        await screen.press("Marco loves Lucrezia")
        await expect(screen.message("Corrected")).to_contain_text("Told @Ann")

        await screen.view_as("Ann")
        await screen.command("journal", person="Marco")
        await expect(screen.message("Journal")).to_contain_text("Marco loves Lucrezia")
        await expect(screen.message("Journal")).not_to_contain_text("no such strand")
        await screen.command("readstrand", **search)
        await expect(screen.message("against TN")).to_contain_text(DISCOUNTED)


@pytest.mark.parametrize("width", [1100, 390])
async def test_the_ball_takes_one_command_and_the_gm_six_presses_at_most(tmp_path, width):
    dice = LoadedDice()
    async with (
        practice_table(create_bot, tmp_path, dice) as table,
        open_screen(table.preview.url, width=width) as screen,
    ):
        await screen.view_as("Marta")
        await screen.command("scene start", people="Ottavio, Anna, Bruno, Carla, Dario, Elena")
        await screen.press("Confirm")

        await screen.view_as("Ann")
        dice.load(*[9] * 18 * 7)  # Every roll succeeds, which is the most that the GM can be asked.
        await screen.command("readstrand", target="Ottavio", everyone=True, suit="all")
        await expect(screen.message("reads the strands")).to_contain_text("28 waiting")

        await screen.view_as("Marta")
        await screen.press("Answer")
        await screen.choose("Tick those that exist (A", "Cups · Bruno")
        await screen.choose("Tick those that exist", "Swords · Tomas")
        await screen.press("Describe them")
        await screen.fill(cups="Ottavio loves", swords="Ottavio is hostile")

        await screen.view_as("Ben")
        await expect(screen.messages.filter(has_text="studies the strands")).to_have_count(1)
        await expect(screen.messages.filter(has_text="for you")).to_have_count(0)
        await screen.view_as("Ann")
        await screen.press("Look")
        grid = screen.message("reads the strands")
        await expect(grid).to_contain_text("2 found and 26 not there")
        await expect(grid).to_contain_text("Ottavio loves Bruno")
        assert await grid.evaluate("message => message.scrollWidth <= message.clientWidth")


@pytest.mark.parametrize("width", [1100, 390])
async def test_a_called_check_and_an_alterances_whole_life(tmp_path, width):
    dice = LoadedDice()
    async with (
        practice_table(create_bot, tmp_path, dice) as table,
        open_screen(table.preview.url, width=width) as screen,
    ):

        async def everyone_casts(*ticks):
            await screen.view_as("Marta")
            await screen.command("check", attribute="survival", difficulty=4)
            for player in ("Ann", "Ben"):
                await screen.view_as(player)
                for tick in ticks if player == "Ben" else ():
                    await screen.press("Shifts")
                    await screen.choose("No shifts apply", tick)
                dice.load(3, 4)
                await screen.press("Cast")
            await screen.view_as("Ann")
            return screen.message("Survival Check")

        await expect(await everyone_casts()).to_contain_text("Tomas: Failure")
        await expect(screen.messages.filter(has_text="Survival Check")).to_have_count(1)

        await screen.view_as("Marta")
        await screen.command("expose", who="party", amount=10)
        gifts = [
            one.name for one in starter() if one.type == "gift" and one.name != "Midnight Eyes"
        ]
        dice.load(sorted(gifts, key=fold).index("Hound's Nose") + 1)
        await screen.press("Draw for Tomas")
        await screen.press("Onset")
        await screen.fill(due="2 weeks")
        await screen.press("Grant")
        await screen.command("calendar advance", amount="15 days")
        await screen.press("Advance")

        await screen.view_as("Ben")
        await screen.press("Describe")
        await screen.fill(show="He sniffs before he speaks.", plain="A tell")
        await expect(await everyone_casts("tracking by scent")).to_contain_text("Tomas: Success")
        await expect(screen.messages.filter(has_text="sniffs before")).to_have_count(0)
