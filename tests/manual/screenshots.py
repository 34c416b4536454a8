"""Redraw docs/images by playing at the practice table: `make docs`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import create_bot
from host.demo.table import practice_table
from tests.browser.screen import open_screen
from tests.support.dice import LoadedDice

IMAGES = Path(__file__).parents[2] / "docs" / "images"


async def shoot(screen, name, text):
    # A message that has the pointer or the focus grows a toolbar.
    await screen.page.mouse.move(0, 0)
    await screen.page.evaluate("document.activeElement.blur()")
    await screen.message(text).evaluate("message => message.scrollIntoView({block: 'end'})")
    await screen.page.wait_for_timeout(300)  # For the channel to stop scrolling.
    await screen.message(text).screenshot(path=IMAGES / f"{name}.png")


async def play_sorte(screen, dice):
    await screen.choose("Open a guest's page", "Padre Anselmo")
    await shoot(screen, "page", "Caligari confessor")
    await screen.command("readstrand", target="Francesca", other="Marco", absent="other")
    await shoot(screen, "panel", "looks between")
    dice.load(9, 8, 7, 2, 1)
    await screen.press("Cups")

    await screen.view_as("Marta")
    await screen.command("calendar advance", amount="12 days")
    await screen.view_as("Ann")
    dice.load(10, 4, 3, 6, 2, 5)
    await screen.command(
        "readstrand", target="Francesca", other="Marco", suit="cups", absent="other"
    )
    await shoot(screen, "reading", "against TN")
    await screen.command("journal", person="Francesca")
    await shoot(screen, "journal", "Journal of")
    await screen.command("web", person="Francesca")
    await shoot(screen, "web", "has seen them")

    dice.load(9, 9, 4, 1)
    await screen.command("readstrand", target="Marco", other="Lucrezia", suit="swords")
    await screen.view_as("Marta")
    await screen.press("Look")
    await shoot(screen, "question", "strand join")

    await screen.view_as("Ann")
    await screen.command("readstrand", target="Don Vito", everyone=True, suit="all")
    await shoot(screen, "sweep", "reads the strands")


async def play_lots(screen, dice):
    await screen.view_as("Marta")
    await screen.command("alter", target="Tomas", name="Hound's Nose")
    await screen.view_as("Ben")
    await shoot(screen, "grant", "The Thae changes")
    dice.load(4, 2)
    await screen.command(
        "castlots", attribute="survival", difficulty=4, shift="Hound", label="Follow the courier"
    )
    await shoot(screen, "check", "Effective Training")
    await screen.view_as("Marta")
    await screen.command("check", attribute="survival", difficulty=3, label="Cross the marsh")
    await screen.view_as("Ben")
    dice.load(4, 3)
    await screen.press("Cast")
    await shoot(screen, "called", "Survival Check")
    await screen.command("odds", dice="5k3", tn=20)
    await shoot(screen, "odds", "of the time")


async def play_a_fight(screen, dice):
    await screen.view_as("Marta")
    dice.load(*(2, 6), *(4, 8, 9), *(4, 5, 7), *(6, 6))
    await screen.command("fight start", people="party, Captain Orsini, Guards")
    await screen.view_as("Ann")
    await screen.press("Hold")
    await shoot(screen, "fight", "Also in the fight")
    await screen.view_as("Marta")
    await screen.press("Next", on=screen.message("Also in the fight"))
    await screen.press("Attack", on=screen.message("Also in the fight"))
    dice.load(9, 8, 6, 4, 2, 1)
    await screen.press("Tomas")
    await screen.view_as("Ben")
    dice.load(*(7, 6, 3, 2), *(9, 8, 5, 4, 1), *(6, 5, 3))
    await screen.press("Defend")
    await screen.press("Take it")
    await shoot(screen, "attack", "Wound Check")


async def show_a_sheet(screen):
    await screen.view_as("Ben")
    await screen.command("character sheet")
    await shoot(screen, "sheet", "Passive Defence")


async def main():
    dice = LoadedDice()
    with TemporaryDirectory() as folder:
        async with (
            practice_table(create_bot, Path(folder), dice) as table,
            open_screen(table.preview.url, width=620, height=1100, scale=1.5) as screen,
        ):
            await show_a_sheet(screen)
            await screen.view_as("Ann")
            await play_sorte(screen, dice)
            await play_lots(screen, dice)
            await play_a_fight(screen, dice)


if __name__ == "__main__":
    asyncio.run(main())
