"""A whole hero from one command and one paste, in a real browser."""

from playwright.async_api import expect

from bot import create_bot
from host.demo.table import practice_table
from tests.browser.screen import needs_chromium, open_screen
from tests.support.dice import LoadedDice

pytestmark = needs_chromium

HERO = """Traits: Brawn 2, Finesse 3, Wits 2, Resolve 2, Panache 3
School: Aldana
Fencing: Attack 3, Parry 2
Knife: Attack 1, Parry 1
Firearms: Attack 2
Athlete: Climbing 1, Footwork 2, Sprinting 1, Throwing 1, Leaping 2
Courtier: Dancing 2, Etiquette 3, Fashion 1, Oratory 1, Gossip 2
Sailor: Balance 2, Knotwork 1, Rigging 1, Swimming 1, Navigation 1
Scholar: History 1, Mathematics 1, Philosophy 1, Research 2, Law 1
Weapons: Rapier 2k2, Pistol 4k3
"""


async def test_a_pasted_hero_rolls_from_four_letters(tmp_path):
    dice = LoadedDice()
    async with (
        practice_table(create_bot, tmp_path, dice) as table,
        open_screen(table.preview.url, width=390) as screen,
    ):
        await screen.view_as("Ben")
        await screen.command("character create", name="Inés")
        await screen.press("Edit")
        await screen.fill(Sheet=HERO)
        await expect(screen.message("Edited Inés")).to_contain_text("Finesse 3")
        await screen.press("Sheet")
        sheet = screen.message("Inés")
        for shown in (
            "Brawn 2 · Finesse 3 · Wits 2 · Resolve 2 · Panache 3",
            "Attack (Fencing) 3 · Attack (Firearms) 2 · Attack (Knife) 1 · Balance 2",
            "Passive Defence 15",
            "Rapier 2k2 · Pistol 4k3",
            "2 Drama dice",
            "School: Aldana",
        ):
            await expect(sheet).to_contain_text(shown)

        dice.load(9, 8, 7, 3, 2, 1)
        await screen.pick("roll", "dice", "fen", "Finesse + Attack (Fencing) · 6k3")
        roll = screen.message("6k3")
        await expect(roll).to_contain_text("Inés")
        await expect(roll).to_contain_text("24")
