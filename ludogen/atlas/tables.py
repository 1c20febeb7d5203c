"""The atlas as CSV and GeoJSON."""

from __future__ import annotations

import json
from collections.abc import Sequence

from evolve.atlas.collection import AtlasGame
from evolve.atlas.distances import DECIMALS, Matrix
from evolve.history import Sighting
from evolve.output.formats import csv_text


def distance_table(games: Sequence[AtlasGame], distances: Matrix) -> str:
    names = [game.name for game in games]
    cells = [[f"{cell:.{DECIMALS}f}" for cell in row] for row in distances.tolist()]
    return csv_text(["name", *names], ([name, *row] for name, row in zip(names, cells, strict=True)))


def geojson(games: Sequence[AtlasGame]) -> str:
    """A feature for each sighting, and one for a game that has none. The unplaced have no geometry."""
    features = [_feature(game, each) for game in games for each in game.provenance.sightings or [None]]
    lines = ",\n".join(json.dumps(feature, ensure_ascii=False) for feature in features)
    return f'{{"type": "FeatureCollection", "features": [\n{lines}\n]}}\n'


def _feature(game: AtlasGame, sighting: Sighting | None) -> dict[str, object]:
    place, period = (sighting.location, sighting.period) if sighting else (None, None)
    return {
        "type": "Feature",
        "geometry": place and {"type": "Point", "coordinates": [place.longitude, place.latitude]},
        "properties": {
            "name": game.name,
            "file": game.file,
            "place": place and place.name,
            "radius_km": place and place.radius,
            "start": period and period.start,
            "end": period and period.end,
            "kind": sighting and sighting.kind,
            "source": sighting and sighting.source,
            "confidence": sighting and sighting.confidence,
        },
    }
