"""From a collection of games to the files of its atlas."""

from __future__ import annotations

from evolve.atlas.collection import Collection
from evolve.atlas.correspondence import correspondence
from evolve.atlas.distances import GameVectors
from evolve.atlas.influence import graphml, influences
from evolve.atlas.phylogeny import leaves, newick, phylogeny
from evolve.history import Period
from ludogen.atlas.page import page
from ludogen.atlas.pictures.canvas import house_style
from ludogen.atlas.pictures.network import draw_network
from ludogen.atlas.pictures.scatter import draw_scatter
from ludogen.atlas.pictures.tree import draw_tree
from ludogen.atlas.pictures.world import draw_world
from ludogen.atlas.tables import distance_table, geojson


@house_style()
def build(collection: Collection) -> dict[str, str]:
    """The text of each file, by its name."""
    games = collection.games
    space = GameVectors([game.profile for game in games])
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
        **{f"{name}.svg": picture.alone for name, picture in pictures.items()},
    }
    if any(game.provenance.location for game in games):
        files["map.geojson"], pictures["map"] = geojson(games), draw_world()
    return files | {"atlas.html": page(collection, space.distances, links, pictures, sorted(files))}
