"""`ludogen atlas`."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import reading_run
from ludogen.terminal.streams import complain

if TYPE_CHECKING:
    from evolve.atlas.collection import Collection


PAGE = "atlas.html"
FILES = (
    PAGE, "distances.csv", "phylogeny.nwk", "phylogeny.svg", "influence.graphml", "influence.svg",
    "correspondence.svg", "map.geojson",
)  # fmt: skip


@click.command(cls=flags.Command)
@click.argument("folder", type=flags.PATH, metavar="DIR", help="A folder of .lud files, or that of a run.")
@click.option(
    "--out", type=flags.PATH, metavar="DIR", help="Nothing is overwritten. By default, atlas-001, ..."
)
@flags.defines
def atlas(folder: Path, out: Path | None, defines: tuple[str, ...]) -> int:
    """Map how the games of a library or a run are related."""
    from evolve import RunError
    from evolve.atlas.collection import collect
    from evolve.output.folder import numbered_folder
    from evolve.saving import create_all

    _check_ready(out)
    from ludogen.atlas.building import build

    with reading_run(folder):
        collection = collect(folder, defines)
    for fault in collection.faults:
        complain(fault)
    if len(collection.games) < 2:
        raise RunError(
            f"An atlas needs two games or more, and {folder} has {len(collection.games)} that can be "
            "read. Name a folder of .lud files, or the output folder of a run."
        )
    files = build(collection)
    out = out or numbered_folder(Path(), "atlas")
    create_all({out / name: text.encode() for name, text in files.items()})
    print(_summary(collection))
    print(f"Wrote {out / PAGE} and {len(files) - 1} files beside it. Open it in a browser.")
    return int(bool(collection.faults))


def _check_ready(out: Path | None) -> None:
    """Raises now what would otherwise come after all the work."""
    from evolve import RunError
    from evolve.output.folder import require_no_file_in_the_way

    for module, package in (("skbio", "scikit-bio"), ("matplotlib", "matplotlib")):
        if not find_spec(module):
            raise RunError(f'An atlas needs {package}. Run: pip install "ludogen[atlas]"')
    if out is None:
        return
    require_no_file_in_the_way(out)
    if held := [name for name in FILES if (out / name).exists() or (out / name).is_symlink()]:
        raise RunError(f"{out} already holds {held[0]}. Give --out a new folder, or leave it out to get one.")


def _summary(collection: Collection) -> str:
    games = collection.games
    if collection.is_run:
        return f"{len(games)} games: the run's seeds, and the games that it wrote."
    undated, unplaced = (
        sum(each.time is None for each in games),
        sum(not each.provenance.location for each in games),
    )
    words = f"{len(games)} games, of which {undated} undated and {unplaced} unplaced."
    if unread := sum(bool(each.provenance.unread) for each in games):
        words += f" An origin or date was not understood in {unread}: the page says which."
    if collection.faults:
        words += f" {len(collection.faults)} file{'s' * (len(collection.faults) > 1)} could not be used."
    return words
