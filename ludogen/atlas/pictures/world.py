"""The base map: Natural Earth's land at 1:110 million, which is in the public domain."""

from __future__ import annotations

from importlib.resources import files

import shapely

from engine.drawing import svg
from ludogen.atlas.pictures.canvas import Picture

PER_DEGREE = 2.6
_NORTH, _SOUTH = 90, -90
_SEA, _LAND, _COAST = "#e4eef0", "#fffdf8", "#b9b09c"


def project(longitude: float, latitude: float) -> svg.Spot:
    return (longitude + 180) * PER_DEGREE, (_NORTH - latitude) * PER_DEGREE


def draw_world() -> Picture:
    """It has no borders, as today's mean little for old games."""
    lines = (files("ludogen.atlas") / "assets" / "land.txt").read_text(encoding="utf-8").splitlines()
    land = shapely.from_wkt([line for line in lines if not line.startswith("#")])
    rings = shapely.get_rings(land)
    coasts = "".join(svg.through(project(*corner) for corner in ring.coords) + "z" for ring in rings)
    width, height = project(180, _SOUTH)
    body = svg.element("rect", width=width, height=height, fill=_SEA)
    body += svg.element("path", d=coasts, fill=_LAND, fill_rule="evenodd", stroke=_COAST, stroke_width=0.7)
    return Picture("Map", body, width, height, ())
