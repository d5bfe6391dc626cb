"""`winter-palace cards`: save the card designs."""

import os
from pathlib import Path
from typing import Annotated

import typer

from winter_palace.art import write_cards
from winter_palace.rules import WinterPalaceError


def cards(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="The ZIP file to write.", readable=False)],
) -> None:
    """Save the card designs: SVG, 300 dpi PNG, and a PDF to print and play."""
    try:
        _save(file)
    except OSError as error:
        raise WinterPalaceError(f"cannot write {file}: {error.strerror or error}") from error
    typer.echo(f"Saved the cards in {typer.format_filename(file)}")


def _save(file: Path) -> None:
    if file.is_dir():
        raise WinterPalaceError(f"{file} is a folder: name a file, such as {file / 'cards.zip'}")
    if file.suffix.lower() != ".zip":
        raise WinterPalaceError(f"the cards come as a ZIP file, so {file} must end in .zip")
    # Written beside the target and then renamed, so that a failure leaves the target as it was.
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".cards-{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            typer.echo("Drawing the cards, which takes several seconds...")
            write_cards(stream)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
