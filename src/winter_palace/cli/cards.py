"""`winter-palace cards`: save the card designs."""

from pathlib import Path
from typing import Annotated

import typer

from winter_palace.art import write_cards
from winter_palace.formats.outputs import FileKind, check_outputs, replacing


def cards(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="The ZIP file to write.", readable=False)],
) -> None:
    """Save the card designs: SVG, 300 dpi PNG, and a PDF to print and play."""
    check_outputs((file, FileKind.ARCHIVE))
    with replacing(file) as stream:
        typer.echo("Drawing the cards, which takes several seconds...")
        write_cards(stream)
    typer.echo(f"Saved the cards in {typer.format_filename(file)}")
