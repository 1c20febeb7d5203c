"""The empty board: its cells, edges and vertices, and the signs of layers and joined sides."""

from __future__ import annotations

import math
from collections.abc import Iterator

from engine.board import Direction, SiteKind
from engine.board.board import seams_of
from engine.drawing import svg
from engine.drawing.scene import PITCH, Scene

INK = "#5b4a32"
SHADES = ("#e3c592", "#f7e8c8", "#eed7ab", "#d8b67e", "#fbf2de")
"""By phase."""
SEAM_COLOURS = ("#0072b2", "#d55e00", "#009e73")


def ground(scene: Scene) -> str:
    return "".join([*_cells(scene), _edges(scene), _sites(scene), *_layer_names(scene), *_seams(scene)])


def _cells(scene: Scene) -> Iterator[str]:
    """Chequered if they are played on. Larger ones come first, since a ring is drawn as a disc."""
    board, outlines = scene.board, scene.cells
    level = [cell for cell, corners in enumerate(scene.graph.cells) if scene.is_level(corners)]

    def path(cell: int) -> str:
        shade = SHADES[board.phase(cell) % len(SHADES) if board.kind is SiteKind.Cell else 1]
        return svg.element("path", d=svg.through(outlines[cell]) + "z", fill=shade)

    def breadth(cell: int) -> int:
        xs = [x for x, _ in outlines[cell]]
        return round(max(xs) - min(xs))

    yield svg.group(map(path, sorted(level, key=breadth, reverse=True)), class_="cells")


def _edges(scene: Scene) -> str:
    courses = [
        course for ends, course in zip(scene.graph.edges, scene.edges, strict=True) if scene.is_level(ends)
    ]
    width = 3 if scene.board.kind is SiteKind.Edge else 1.4
    path = "".join(map(svg.through, courses + scene.loops))
    return (
        svg.element("path", class_="edges", d=path, fill="none", stroke=INK, stroke_width=width)
        if path
        else ""
    )


def _sites(scene: Scene) -> str:
    """Dots on vertices that are played on, and rings on edges."""
    kind = scene.board.kind
    if kind is SiteKind.Cell:
        return ""
    dots = (svg.circle(spot, 4) for spot in scene.spots(kind))
    return svg.group(dots, class_="sites", fill=INK if kind is SiteKind.Vertex else "#fff", stroke=INK)


def _layer_names(scene: Scene) -> Iterator[str]:
    if len(scene.heights) > 1:
        left, _, _, bottom = scene.bounds
        for layer in range(len(scene.heights)):
            middle = left + (layer + 0.5) * scene.layer_width - 0.75 * PITCH
            yield svg.text(f"layer {layer}", (middle, bottom + 0.7 * PITCH), 13, fill=INK)


def _seams(scene: Scene) -> Iterator[str]:
    """A stub for each step across a join. The two ends of a step have one colour and one number."""
    seams, board = seams_of(scene.board), scene.board
    if seams is None:
        return
    numbers: dict[tuple[int, int, int], int] = {}
    joins: dict[tuple[float, float], int] = {}
    for site, (x, y) in enumerate(scene.spots(board.kind)):
        for step in seams.steps(site):
            if not step.crosses or Direction.Orthogonal not in step.directions:
                continue
            shift_x, shift_y = (round(part, 3) for part in step.beyond.shift)
            join = joins.setdefault(max((shift_x, shift_y), (-shift_x, -shift_y)), len(joins))
            mark = numbers.setdefault(
                (join, min(site, step.target), max(site, step.target)), len(numbers) + 1
            )
            length = math.hypot(step.dx, step.dy)
            start, end, beyond = (
                (x + step.dx / length * reach * PITCH, y - step.dy / length * reach * PITCH)
                for reach in ((0.42, 0.62, 0.8) if board.kind is SiteKind.Cell else (0.1, 0.45, 0.65))
            )
            colour = SEAM_COLOURS[join % len(SEAM_COLOURS)]
            stub = svg.element("path", d=svg.through([start, end]), stroke=colour, stroke_width=2)
            yield svg.group([stub, svg.text(str(mark), beyond, 9, fill=colour)], class_="seam")
