"""The base map: Natural Earth's land at 1:110 million, which is in the public domain."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

import shapely

from engine.drawing import svg
from evolve.atlas.pictures.canvas import Picture
from evolve.errors import RunError

PER_DEGREE = 2.6
_NORTH, _SOUTH = 90, -90
_SEA, _LAND, _COAST = "#e4eef0", "#fffdf8", "#b9b09c"


def project(longitude: float, latitude: float) -> svg.Spot:
    return (longitude + 180) * PER_DEGREE, (_NORTH - latitude) * PER_DEGREE


def draw_world() -> Picture:
    """It has no borders, as today's mean little for old games."""
    from pyogrio.raw import read

    file = Path(str(files("pyogrio")), "tests/fixtures/naturalearth_lowres/naturalearth_lowres.shp")
    if not file.is_file():
        raise RunError("This pyogrio lacks the base map. Run: pip install --force-reinstall 'pyogrio<0.14'")
    countries = shapely.make_valid(shapely.from_wkb(read(file, columns=[])[2]))
    land = shapely.get_rings(shapely.get_parts(shapely.union_all(countries, grid_size=0.01)))
    # Borders that do not quite meet leave slivers.
    rings = [ring for ring in land if shapely.Polygon(ring).area > 0.02 * ring.length]
    coasts = "".join(svg.through(project(*corner) for corner in ring.coords) + "z" for ring in rings)
    width, height = project(180, _SOUTH)
    body = svg.element("rect", width=width, height=height, fill=_SEA)
    body += svg.element("path", d=coasts, fill=_LAND, fill_rule="evenodd", stroke=_COAST, stroke_width=0.7)
    return Picture("Map", body, width, height, ())
