"""Draws the README's picture on the practice table, with Chromium: `python -m tests.support.picture`."""

import asyncio
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from cogs.host.practice import laid_table
from tests.support.reference import DOCS

PHONE = {"width": 400, "height": 1300}
FACES = [2, 1, 9, 25, 3, 4, 5, 5, 6, 5, 15, 3]


async def last_message(practice, viewer, containing):
    async with (
        practice.env.preview(practice.channel, viewers=[viewer], layout="channel") as preview,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport=PHONE, device_scale_factor=1.5)
        await page.goto(preview.url)
        message = page.locator("#channel-message-list > *", has_text=containing).last
        await message.wait_for()
        await page.evaluate("document.fonts.ready")
        return Image.open(io.BytesIO(await message.screenshot())).convert("RGB")


async def draw(database):
    faces = []
    async with laid_table(database, lambda sides: faces.pop(0) if faces else 1) as practice:
        dm, brann, hild, osk, ysolde = practice.seats
        await dm.send(practice.channel, "/encounter start monsters:4 orcs (hp 7, 5, 4, 6), ogre (hp 21)")
        faces += FACES
        for seat, line in (
            (brann, "/bash target:ogre"),
            (hild, "/encounter join"),
            (osk, "/encounter join"),
            (ysolde, "/cast spell:sleep segments:1"),
            (dm, "/initiative"),
            (brann, "/bash"),
            (osk, "/attack target:o3"),
        ):
            await seat.send(practice.channel, line)
        return [await last_message(practice, brann, each) for each in ("Round 1 · act", "is knocked down")]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        left, right = asyncio.run(draw(Path(folder) / "practice.db"))
    picture = Image.new(
        "RGB", (left.width + right.width, max(left.height, right.height)), left.getpixel((left.width - 2, 2))
    )
    picture.paste(left)
    picture.paste(right, (left.width, 0))
    picture.quantize(128).save(DOCS / "fight.png", optimize=True)
