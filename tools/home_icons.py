"""Draws the home-screen icons from static/site/crown.svg: `python -m tools.home_icons`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parent.parent / "static"
# The size, and for an icon that the system crops, how much of it the drawing may fill.
ICONS = {
    "icon-192": (192, None),
    "icon-512": (512, None),
    "maskable-512": (512, 0.8),
    "apple-touch-180": (180, 1.0),
}


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content((STATIC / "site" / "crown.svg").read_text("utf-8"))
        ground = page.locator("rect").get_attribute("fill")
        for name, (size, share) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            page.add_style_tag(
                content=f"body {{ margin: 0; background: {ground if share else 'none'} }}"
                f"svg {{ display: block; scale: {share or 1} }}"
            )
            page.screenshot(path=STATIC / "homescreen" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
