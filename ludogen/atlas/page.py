"""The atlas as one page that needs no network."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from evolve.atlas.collection import AtlasGame, Collection
from evolve.atlas.distances import Matrix, nearest
from evolve.atlas.influence import Link
from evolve.history import Period, Sighting
from ludogen.atlas.pictures.canvas import Palette, Picture
from ludogen.atlas.pictures.frames import MOST_ROWS
from ludogen.atlas.pictures.world import PER_DEGREE, project
from ludogen.pages import assemble

_ASSETS = ("body.html", "atlas.css", "viewer.js", "network.js", "map.js", "details.js", "atlas.js")
_NEIGHBOURS = 5
_KILOMETRES_A_DEGREE = 111.2


def page(
    collection: Collection,
    distances: Matrix,
    links: Sequence[Link],
    pictures: Mapping[str, Picture],
    beside: Sequence[str],
) -> str:
    games, palette = collection.games, Palette(collection.games)
    sightings = [each for game in games for each in game.provenance.sightings]
    years = {
        year
        for each in sightings
        if each.period and each.location
        for year in (each.period.start, each.period.end)
    }
    data = {
        "name": collection.name,
        "isRun": collection.is_run,
        "isWheel": len(games) > MOST_ROWS,
        "games": [
            _game(game)
            | {
                "colour": palette(game),
                "nearest": [
                    (other, distances[number, other]) for other in nearest(distances, number, _NEIGHBOURS)
                ],
            }
            for number, game in enumerate(games)
        ],
        "links": [link._asdict() for link in links],
        "years": [(year, str(Period(year, year))) for year in sorted(years)],
        "keys": {name: each.keys for name, each in pictures.items()},
        "files": beside,
        "faults": list(collection.faults),
    }
    markup = "\n".join(
        f'<template id="{name}-picture">{each.inline}</template>' for name, each in pictures.items()
    )
    return assemble("ludogen atlas", [f"atlas/{name}" for name in _ASSETS], {"atlas": data}, markup)


def _game(game: AtlasGame) -> dict[str, object]:
    return {
        "name": game.name,
        "file": game.file,
        "group": game.group,
        "place": game.place,
        "isPlaced": game.provenance.location is not None,
        "date": game.date,
        "isDated": game.time is not None,
        "sightings": [_sighting(each) for each in game.provenance.sightings],
        "unread": game.provenance.unread,
    }


def _sighting(sighting: Sighting) -> dict[str, object]:
    place, period = sighting.location, sighting.period
    return {
        "place": place and place.name,
        "at": place and [round(each, 2) for each in project(place.longitude, place.latitude)],
        "reach": place and round(place.radius / _KILOMETRES_A_DEGREE * PER_DEGREE, 2),
        "date": period and str(period),
        "years": period and (period.start, period.end),
        "source": sighting.source,
        "kind": sighting.kind,
        "confidence": sighting.confidence,
    }
