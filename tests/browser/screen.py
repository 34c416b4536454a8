"""The practice table in a real Chromium, used by mouse and keyboard."""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

_READY = "window.simcordPreview?.ready"
_REVISION = "window.simcordPreview.publishedRevision"
_OPTION_BOX = ":is(.command-option-input, .command-file-input)"


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


needs_chromium = pytest.mark.skipif(
    not find_chromium() and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)


@asynccontextmanager
async def open_screen(url, width=1100, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )
        try:
            page = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            page.set_default_timeout(30_000)
            await page.goto(url)
            await page.wait_for_function(f"() => {_READY}")
            yield Screen(page)
        finally:
            await browser.close()


class Screen:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > *").filter(
            has=page.locator(".message-content")
        )

    def message(self, text):
        """The latest message that shows `text`."""
        return self.messages.filter(has_text=text).last

    async def reload(self):
        """The page is stale once the bot has restarted. It comes back as the first viewer's."""
        await self.page.reload()
        await self._settled()

    async def view_as(self, name):
        async with self._acting():
            await self.page.locator("#viewer-picker").select_option(label=name)

    async def command(self, command, /, **options):
        page = self.page
        await self._start(command)
        for name, value in options.items():
            field = await self._option_box(name)
            if isinstance(value, dict):  # A file, as Playwright describes one.
                await field.set_input_files(value)
                continue
            await field.fill(str(value))
            if await field.get_attribute("role") == "combobox":
                await self._suggestion(f"^{re.escape(str(value))}").click()
                await self._settled()
        async with self._acting():
            await page.locator("#send-message").click()

    async def pick(self, command, option, typed, offer):
        """Type a little of one of a command's options, pick `offer`, and send it."""
        await self._start(command)
        await (await self._option_box(option)).fill(typed)
        await self._suggestion(f"^{re.escape(offer)}").click()
        async with self._acting():
            await self.page.locator("#send-message").click()

    async def press(self, label, on=None, *, exactly=False):
        name = re.compile(f"^{re.escape(label)}{'$' if exactly else ''}")
        async with self._acting():
            await (on or self.messages).get_by_role("button", name=name).last.click()

    async def choose(self, menu, option):
        """Open the latest menu that shows `menu`, and choose `option`."""
        await self.page.locator(".select-trigger", has_text=menu).last.click()
        async with self._acting():
            await self.page.locator(".select-option:visible", has_text=option).click()
            apply = self.page.locator(".select-apply:visible")
            if await apply.count():
                await apply.click()

    async def fill(self, **fields):
        """Fill in the open form's boxes and choices, by label, and submit it."""
        form = self.page.locator("#modal-root")
        for label, value in fields.items():
            box = form.get_by_role("textbox", name=re.compile(label, re.IGNORECASE))
            choice = form.locator("label:has([type=radio], [type=checkbox])", has_text=value)
            if await box.count():
                await box.fill(value)
            elif await choice.count():
                await choice.first.click()
            else:
                await form.locator(".select-trigger").first.click()
                await self.page.locator(".select-option:visible", has_text=value).click()
        async with self._acting():
            await form.get_by_role("button", name="Submit").click()

    async def _start(self, command):
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        title = self.page.locator("strong", has_text=re.compile(f"^/{command}$"))
        await self.page.locator(".command-entry", has=title).click()

    async def _option_box(self, name):
        box = self.page.locator(f'{_OPTION_BOX}[data-option="{name}"]')
        if not await box.count():
            await self.page.locator(".command-ghost").click()
            await self._suggestion(f"^{name}$").click()
        return box

    def _suggestion(self, pattern):
        return self.page.locator(".command-suggestion-label", has_text=re.compile(pattern)).first

    async def _settled(self):
        await self.page.wait_for_function(f"() => {_READY}")

    @asynccontextmanager
    async def _acting(self):
        await self._settled()
        revision = await self.page.evaluate(f"() => {_REVISION}")
        yield
        await self.page.wait_for_function(f"old => {_READY} && {_REVISION} !== old", arg=revision)
