"""Finding a person by who they are, and writing their page, in a real browser."""

from playwright.async_api import expect

from bot import create_bot
from host.demo.table import practice_table
from tests.browser.screen import needs_chromium, open_screen

pytestmark = needs_chromium


async def test_who_was_that_priest(tmp_path):
    async with (
        practice_table(create_bot, tmp_path) as table,
        open_screen(table.preview.url, width=390) as screen,
    ):
        await screen.view_as("Marta")
        await screen.pick("character sheet", "character", "priest", "Padre Anselmo")
        await expect(screen.message("Padre Anselmo")).to_contain_text("never ordained")
        await screen.press("Edit")
        await screen.fill(About="the old priest who married them", Arcana="Cowardly")
        await expect(screen.message("Edited Padre Anselmo")).to_contain_text("Arcana: Cowardly")

        await screen.view_as("Ben")
        await screen.choose("Open a guest's page", "Padre Anselmo")
        page = screen.message("Padre Anselmo")
        await expect(page).to_contain_text("the old priest who married them")
        await expect(page).to_contain_text("The wedding ball")
        await expect(page).not_to_contain_text("Cowardly")
