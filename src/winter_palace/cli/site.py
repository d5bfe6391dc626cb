"""`winter-palace site`: write the whole game as static files."""

from pathlib import Path
from typing import Annotated

import typer

from winter_palace.site.contents import contents
from winter_palace.site.folder import check_folder, write_folder


def site(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="A new or empty folder, or one that holds a site.", readable=False
        ),
    ],
) -> None:
    """Write the whole game as static files, for any web host. It then runs in the browser, offline too."""
    check_folder(folder)
    typer.echo("Building the site, which takes about a minute...")
    write_folder(folder, contents())
    shown = typer.format_filename(folder)
    typer.echo(f"The site is in {shown}. Copy it to any web host.")
    typer.echo("To try it first, run this in that folder: python3 -m http.server --bind 127.0.0.1")
