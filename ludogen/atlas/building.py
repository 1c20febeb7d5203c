"""From a collection of games to the files of its atlas."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from evolve.atlas.collection import Collection
from evolve.atlas.correspondence import correspondence
from evolve.atlas.distances import Space
from evolve.atlas.influence import graphml, influences
from evolve.atlas.phylogeny import leaves, newick, phylogeny
from evolve.errors import RunError
from evolve.history import Period
from evolve.output.folder import require_no_file_in_the_way
from ludogen.atlas.page import page
from ludogen.atlas.pictures.canvas import standalone
from ludogen.atlas.pictures.network import draw_network
from ludogen.atlas.pictures.scatter import draw_scatter
from ludogen.atlas.pictures.tree import draw_tree
from ludogen.atlas.pictures.world import draw_world
from ludogen.atlas.tables import distance_table, geojson

PAGE = "atlas.html"
FILES = (
    PAGE, "distances.csv", "phylogeny.nwk", "phylogeny.svg", "influence.graphml", "influence.svg",
    "correspondence.svg", "map.geojson",
)  # fmt: skip


def check_ready(out: Path | None) -> None:
    """Raises now what would otherwise come after all the work."""
    if not find_spec("skbio"):
        raise RunError('An atlas needs scikit-bio. Run: pip install "ludogen[atlas]"')
    if out is None:
        return
    require_no_file_in_the_way(out)
    if held := [name for name in FILES if (out / name).exists() or (out / name).is_symlink()]:
        raise RunError(f"{out} already holds {held[0]}. Give --out a new folder, or leave it out to get one.")


def build(collection: Collection) -> dict[str, str]:
    """The text of each file, by its name."""
    games = collection.games
    space = Space([game.profile for game in games])
    tree, links = phylogeny(space.distances), influences(games, space)

    def caption(time: int) -> str:
        return (f"no. {time}" if time else "seeds") if collection.is_run else str(Period(time, time))

    pictures = {
        "phylogeny": draw_tree(games, tree),
        "influence": draw_network(games, links, leaves(tree), caption),
        "correspondence": draw_scatter(games, correspondence([game.ludemes for game in games])),
    }
    files = {
        "distances.csv": distance_table(games, space.distances),
        "phylogeny.nwk": newick(tree, [game.name for game in games]),
        "influence.graphml": graphml(games, links),
        **{f"{name}.svg": standalone(picture) for name, picture in pictures.items()},
    }
    if any(game.provenance.location for game in games):
        files["map.geojson"], pictures["map"] = geojson(games), draw_world()
    return files | {PAGE: page(collection, space.distances, links, pictures, sorted(files))}
