"""A round of the practice table's duel, in a real browser."""

import pytest
from playwright.async_api import expect

from bot import create_bot
from host.demo.table import practice_table
from tests.browser.screen import needs_chromium, open_screen
from tests.support.dice import LoadedDice

pytestmark = needs_chromium


@pytest.mark.parametrize("width", [1100, 390])
async def test_a_round_of_the_duel(tmp_path, width):
    """Tomas acts in phases 2, 5 and 8, and Captain Orsini in 3, 6 and 9."""
    dice = LoadedDice()
    async with (
        practice_table(create_bot, tmp_path, dice) as table,
        open_screen(table.preview.url, width=width) as screen,
    ):
        card = screen.messages.filter(has_text="Also in the fight")

        async def press(label, *faces, on=None):
            dice.load(*faces)
            await screen.press(label, on=on)
            assert not dice.left, label

        await screen.view_as("Ben")
        await press("Start a duel")
        await press("Attack", on=card)
        await press("Captain Orsini", 10, 4, 9, 2, 1)
        await expect(card).to_contain_text("Waiting for Captain Orsini")
        await screen.view_as("Marta")
        await press("Take it", *(9, 8, 3, 2, 1), *(5, 4, 3))
        await expect(screen.message("Tomas deals")).to_contain_text("17 Flesh Wounds")
        await expect(screen.message("Captain Orsini takes")).to_contain_text("1 Dramatic Wound")

        await press("Attack", on=card)
        await press("Tomas", 9, 8, 6, 4, 2, 1)
        await screen.view_as("Ben")
        await expect(screen.message("defend, or take it?")).to_contain_text("phases 5 and 8")
        await press("Take it", *(9, 8, 5, 4, 1), *(6, 5, 3))
        wounded = screen.message("Captain Orsini deals")
        await expect(wounded).to_contain_text("Tomas takes 1 Dramatic Wound")
        await press("Drama", 3, on=wounded)
        await expect(wounded).to_contain_text("Tomas bears the 17 Flesh Wounds")

        await press("Attack Captain Orsini", 10, 1, 9, 2, 1, on=card)
        await screen.view_as("Marta")
        await press("Defend", 10, 5, 9, 3, 2, 1)
        await expect(screen.message("Defended")).to_contain_text("Active Defence = 24")

        await screen.view_as("Ben")
        await press("Attack Captain Orsini", *(5, 4, 2, 1), *(1, 2, 3), *(4, 5, 6), on=card)
        await expect(screen.message("Miss")).to_contain_text("Drama die")
        await expect(card).to_have_count(1)
        await expect(card).to_contain_text("Round 2 · Phase 1")
        await expect(screen.messages.filter(has_text="Captain Orsini takes")).to_have_count(0)
        for message in (card, wounded):
            assert await message.evaluate("message => message.scrollWidth <= message.clientWidth")
