"""What explains a board: the names of its sites, and the radials of one."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from statistics import median

from engine.board.directions import SiteKind
from engine.board.drawing import svg
from engine.board.drawing.scene import PITCH, Scene
from engine.board.drawing.svg import Spot
from engine.board.drawing.theme import INK
from engine.board.topology import wrapped_paths_of

_LABEL = re.compile(r"([A-Z]+)(\d+)")
RADIAL_COLOURS = ("#b0408f", "#0072b2", "#009e73", "#d55e00", "#6a51a3", "#a67c00")


def requested(
    scene: Scene,
    labels: bool,
    indices: bool,
    radials: int | None,
    direction: str,
    occupied: Sequence[int] = (),
) -> str:
    """What the options of `to_svg` ask for."""
    lines = "" if radials is None else _radials(scene, radials, direction)
    return lines + (_names(scene, labels, indices, occupied) if labels or indices else "")


def _names(scene: Scene, labels: bool, indices: bool, occupied: Sequence[int]) -> str:
    """Each site's label, its number or both. Those of occupied sites sit low, to leave the piece in view."""
    board, room, lowered = scene.board, scene.room(scene.board.kind), set(occupied)
    written, plates = [], []
    for site, (x, y) in enumerate(scene.spots(board.kind)):
        lines = [board.label(site)] * labels + [str(site)] * indices
        size = room * (0.55 if len(lines) == 1 else 0.44)
        if site in lowered:
            lines, size, y = [" ".join(lines)], room * 0.4, y + 0.75 * room
        elif board.kind is not SiteKind.Cell:
            plates.append(svg.circle((x, y), 0.62 * room))
        for row, line in enumerate(lines):
            written.append(svg.text(line, (x, y + (row - (len(lines) - 1) / 2) * size), size))
    halo = svg.group(written, fill="#fff", stroke="#fff", stroke_width=3.5, aria_hidden="true")
    return svg.group(plates, fill="#fff", stroke=INK) + halo + svg.group(written, class_="names", fill="#222")


def axes(scene: Scene) -> tuple[dict[str, float], dict[str, float]] | None:
    """Where each column's letters and each row's number lie, if each names one straight line of sites."""
    board, spots = scene.board, scene.spots(scene.board.kind)
    labels = [found for site in range(len(board)) if (found := _LABEL.fullmatch(board.label(site)))]
    if len(labels) < len(board):
        return None
    xs: defaultdict[str, list[float]] = defaultdict(list)
    ys: defaultdict[str, list[float]] = defaultdict(list)
    for label, (x, y) in zip(labels, spots, strict=True):
        xs[label[1]].append(x)
        ys[label[2]].append(y)
    columns, rows = ({name: median(places) for name, places in axis.items()} for axis in (xs, ys))
    for label, (x, y) in zip(labels, spots, strict=True):
        # A site that has a column to itself, as a mancala store does, is known by that.
        if abs(x - columns[label[1]]) > 2 or (abs(y - rows[label[2]]) > 2 and len(xs[label[1]]) > 1):
            return None
    gaps = [b - a for places in (columns, rows) for a, b in pairwise(sorted(places.values()))]
    is_sparse = len(columns) * len(rows) > 2.5 * len(board)
    return None if is_sparse or min(gaps, default=PITCH) < 0.3 * PITCH else (columns, rows)


def rim(scene: Scene) -> str:
    """Letters below the board and numbers on its left, where it has `axes`."""
    (columns, rows), (left, _, _, bottom) = axes(scene) or ({}, {}), scene.frame
    written = [svg.text(letters, (x, bottom - 0.24 * PITCH), 11) for letters, x in columns.items()]
    written += [svg.text(number, (left + 0.24 * PITCH, y), 11) for number, y in rows.items()]
    return svg.group(written, class_="coordinates", fill=INK)


def coordinates(scene: Scene) -> str:
    """For a board that is played on."""
    return rim(scene) or _faint_names(scene)


def _faint_names(scene: Scene) -> str:
    """Each site's label, small enough to play over."""
    board, room = scene.board, scene.room(scene.board.kind)
    size, spots, paint = 0.38 * room, scene.spots(board.kind), {"class_": "coordinates"}
    dx, dy = 0.62 * room, -0.5 * room
    if board.kind is SiteKind.Cell:
        # A flat cell, such as a brick, has less room below its middle than beside it.
        depth = sorted(
            max(y for _, y in outline) - spot[1] for outline, spot in zip(scene.cells, spots, strict=True)
        )[len(spots) // 4]
        dx, dy = 0, min(0.58 * room, depth - 0.65 * size)
        paint = {"class_": "coordinates in-cells", "style": f"--drop:{svg.number(dy)}px"}
    written = (svg.text(board.label(site), (x + dx, y + dy), size) for site, (x, y) in enumerate(spots))
    return svg.group(written, fill=scene.theme.ink(), opacity=0.75, **paint)


def _radials(scene: Scene, origin: int, direction: str) -> str:
    """A line and a colour for each radial, with a dot on each of its sites."""
    found, spots = scene.board.radials(origin, direction), scene.spots(scene.board.kind)
    drawn = []
    for radial, colour in zip(found, cycle(RADIAL_COLOURS)):
        strokes = (stroke for step in pairwise((origin, *radial)) for stroke in _strokes(scene, *step))
        line = svg.path("".join(map(svg.through, strokes)), stroke=colour, stroke_width=3)
        dots = [svg.circle(spots[site], 5) for site in radial]
        drawn.append(svg.group([line, *dots], class_="radial", fill=colour))
    return "".join(drawn) + svg.circle(spots[origin], 8, fill="#fff", stroke="#222", stroke_width=3)


def _strokes(scene: Scene, origin: int, target: int) -> Iterator[tuple[Spot, Spot]]:
    """A step across a join is half a stroke out and half a stroke in."""
    spots, paths = scene.spots(scene.board.kind), wrapped_paths_of(scene.board)
    steps = [step for step in paths.steps(origin) if step.target == target] if paths else []
    step = min(steps, key=lambda step: math.hypot(step.dx, step.dy), default=None)
    if step is None or not step.crosses:
        yield spots[origin], spots[target]
        return
    dx, dy = step.dx * scene.scale / 2, -step.dy * scene.scale / 2
    (from_x, from_y), (to_x, to_y), (across, up) = spots[origin], spots[target], step.beyond.mirror
    yield spots[origin], (from_x + dx, from_y + dy)
    yield (to_x - across * dx, to_y - up * dy), spots[target]
