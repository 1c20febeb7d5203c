import re
import sys

import pytest
import shapely

from ludogen.atlas.pictures.world import draw_world, project


@pytest.mark.parametrize(
    ("longitude", "latitude", "is_land"),
    [(31, 27, True), (-72, -13, True), (47, -19, True), (-30, 30, False), (51, 42, False), (-170, 0, False)],
    ids=["Egypt", "Peru", "Madagascar", "Atlantic", "Caspian", "Pacific"],
)
def test_the_map_ships_with_the_land_in_its_place(monkeypatch, longitude, latitude, is_land):
    monkeypatch.setitem(sys.modules, "pyogrio", None)
    monkeypatch.setitem(sys.modules, "pyogrio.raw", None)
    land = max(re.findall(r' d="([^"]+)"', draw_world().inline), key=len)
    coasts = [[*map(float, path.replace("L", "").split())] for path in re.findall(r"M([^M]+)", land)]
    rings = [shapely.Polygon(zip(coast[::2], coast[1::2], strict=True)) for coast in coasts]
    assert shapely.contains_xy(rings, *project(longitude, latitude)).sum() % 2 == is_land
