"""The base map: Natural Earth's land at 1:110 million, which is in the public domain."""

from __future__ import annotations

from importlib.resources import files

import shapely
from shapely.plotting import patch_from_polygon

from ludogen.atlas.pictures.canvas import Canvas, Picture, Spot

PER_DEGREE = 2.6
_SEA, _LAND, _COAST = "#e4eef0", "#fffdf8", "#b9b09c"


def project(longitude: float, latitude: float) -> Spot:
    """Where a place is in the SVG."""
    return (longitude + 180) * PER_DEGREE, (90 - latitude) * PER_DEGREE


def draw_world() -> Picture:
    """It has no borders, as today's mean little for old games."""
    lines = (files("ludogen.atlas") / "assets" / "land.txt").read_text(encoding="utf-8").splitlines()
    land = shapely.from_wkt([line for line in lines if not line.startswith("#")])
    canvas = Canvas(*project(180, -90))
    # Lakes are holes only if their rings turn the other way from the coasts.
    shape = shapely.MultiPolygon(list(land)).normalize()
    canvas.axes.add_artist(patch_from_polygon(shape, facecolor=_LAND, edgecolor=_COAST, linewidth=0.7))
    canvas.axes.set(xlim=(-180, 180), ylim=(-90, 90), xticks=[], yticks=[], facecolor=_SEA)
    return canvas.picture("Map", (), margin=0)
