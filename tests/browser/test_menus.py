"""The practice table's menus behave as Discord's do."""

from playwright.async_api import expect

from bot import create_bot
from host.demo.table import practice_table
from tests.browser.screen import needs_chromium, open_screen

pytestmark = needs_chromium


async def test_the_same_person_can_be_picked_twice_from_the_scene(tmp_path):
    async with (
        practice_table(create_bot, tmp_path) as table,
        open_screen(table.preview.url, width=390) as screen,
    ):
        await screen.command("scene show")
        for _ in range(2):
            await screen.choose("Read someone", "Marco")
        await expect(screen.messages.filter(has_text="Press a suit")).to_have_count(2)
