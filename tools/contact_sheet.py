"""Lay the nine card designs side by side in `docs/images/cards.jpg`: `python tools/contact_sheet.py`."""

from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from winter_palace.art import PERSONAS, back_svg, card_svg

WIDTH, HEIGHT, GAP = 378, 528, 20

if __name__ == "__main__":
    sheet = Image.new("RGB", (3 * WIDTH + 4 * GAP, 3 * HEIGHT + 4 * GAP), "#10281d")
    for i, svg in enumerate([*map(card_svg, PERSONAS), back_svg()]):
        card = Image.open(BytesIO(resvg_py.svg_to_bytes(svg_string=svg, width=WIDTH, skip_system_fonts=True)))
        sheet.paste(card, (GAP + i % 3 * (WIDTH + GAP), GAP + i // 3 * (HEIGHT + GAP)), card)
    sheet.save(Path(__file__).parents[1] / "docs" / "images" / "cards.jpg", quality=78, optimize=True)
