"""Small arrows that show which way the tracks run."""

from __future__ import annotations

import math
from itertools import pairwise

from engine.appearance import Style
from engine.board.drawing import svg, theme
from engine.board.drawing.scene import PITCH, Scene

_LONGEST_STEP = 1.6 * PITCH


def routes(scene: Scene) -> str:
    """Only between neighbours, and only where every track that joins them runs the same way."""
    spots = scene.spots(scene.board.kind)
    steps = {step for route in scene.look.routes for step in pairwise(route)}
    arrows = []
    for source, target in sorted(steps):
        if (target, source) in steps or not (0 <= source < len(spots) and 0 <= target < len(spots)):
            continue
        start, end = complex(*spots[source]), complex(*spots[target])
        if 0 < math.dist(spots[source], spots[target]) <= _LONGEST_STEP:
            middle, way = (start + end) / 2, (end - start) / abs(end - start)
            corners = (middle + way * corner for corner in (-2.4 - 3j, 2.6, -2.4 + 3j))
            arrows.append(svg.through((corner.real, corner.imag) for corner in corners) + "z")
    if not arrows or scene.look.style is Style.POINTS:
        return ""
    return svg.element("path", class_="routes", d="".join(arrows), fill=theme.ink(scene.look))
