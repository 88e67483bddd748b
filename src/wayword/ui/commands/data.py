"""`wayword data`"""

from pathlib import Path
from typing import Annotated

import typer

from wayword.evaluation import downloads

command = typer.Typer(help="Get the corpora that Wayword is scored on.")


@command.command()
def fetch(
    name: Annotated[str, typer.Argument(help=f"One of {', '.join(downloads.CORPORA)}.")],
    data: Annotated[
        Path | None, typer.Option(help="The folder to put it in; by default, your cache.")
    ] = None,
    mirror: Annotated[str, typer.Option(help="A server with the same paths.")] = downloads.HOST,
) -> None:
    """Download a corpus from its authors' repository."""
    folder = data or downloads.default_folder()
    corpus = downloads.fetch(name, folder, mirror)
    print(f"{name} is in {folder}.\nCredit: {corpus.credit}.\nLicence: {corpus.licence}.")
