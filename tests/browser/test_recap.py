"""An evening's recap, and its end, on a phone."""

from playwright.async_api import expect

from bot import create_bot
from host.demo.table import practice_table
from tests.browser.screen import needs_chromium, open_screen
from tests.support.dice import LoadedDice

pytestmark = needs_chromium

PHONE = {"width": 390, "height": 844}
AROUND_THE_MESSAGES = 170  # The channel's name and the box to type in.


async def test_a_recap_fits_the_screen_and_one_form_ends_the_evening(tmp_path):
    async with (
        practice_table(create_bot, tmp_path, LoadedDice()) as table,
        open_screen(table.preview.url, **PHONE) as screen,
    ):
        await screen.view_as("Marta")
        await screen.command("calendar advance", amount="2 days")
        await screen.command("wound", target="Tomas", amount=12)
        await screen.command("points award", target="party", kind="drama")
        await screen.command("fight start")
        await screen.command("fight end")
        await screen.view_as("Ann")
        await screen.command("recap")
        recap = screen.message("Session 1 so far")
        await expect(recap).to_contain_text("Tomas 12 Flesh")
        assert (await recap.bounding_box())["height"] < PHONE["height"] - AROUND_THE_MESSAGES

        await screen.view_as("Marta")
        await screen.command("recap")
        await screen.press("End session")
        await screen.page.get_by_text("Yes, the story ends here").click()
        await screen.fill(happened="A duel at the ball", XP="3")
        card = screen.message("A duel at the ball")
        await expect(card).to_contain_text("The story ends here.")
        await screen.press("Undo")
        await expect(screen.message("has been taken back")).to_be_visible()
