"""The empty board: its cells, edges and vertices, and the signs of layers and joined sides."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from engine.board.directions import Direction, SiteKind
from engine.board.drawing import svg
from engine.board.drawing.scene import PITCH, POINT_LENGTH, Scene
from engine.board.drawing.theme import INK, SHADES, Style
from engine.board.topology import wrapped_paths_of

SEAM_COLOURS = ("#0072b2", "#d55e00", "#009e73")


def background(scene: Scene) -> str:
    match scene.theme.style:
        case Style.PITS:
            view = [_slab(scene), _pits(scene)]
        case Style.POINTS:
            view = [_slab(scene), *_points(scene)]
        case Style.COLUMNS:
            lanes = "".join(map(scene.lane, range(len(scene.board))))
            view = [svg.path(lanes, fill=SHADES[1], stroke=INK, stroke_width=1.4)]
        case style:
            view = [_slab(scene) * (style is Style.WOOD), *_cells(scene), _edges(scene), _sites(scene)]
    return "".join([*view, *_layer_names(scene), *_joins(scene)])


def _slab(scene: Scene) -> str:
    left, top, right, bottom = scene.bounds
    rim = PITCH * (0.1 if scene.board.kind is SiteKind.Cell else 0.58)
    size = {"width": right - left + 2 * rim, "height": bottom - top + 2 * rim}
    fill = scene.theme.shade(scene.theme.style is Style.POINTS)
    rounding = rim if scene.theme.style is Style.PITS else 4
    return svg.element("rect", x=left - rim, y=top - rim, **size, rx=rounding, fill=fill, stroke=INK)


def _pits(scene: Scene) -> str:
    kind = scene.board.kind
    radius = 0.97 * scene.room(kind)
    spots, (_, top, _, bottom) = scene.spots(kind), scene.bounds
    columns = Counter(round(x) for x, _ in spots)

    def pit(x: float, y: float) -> str:
        """A store, which has the end of the board to itself, is long."""
        is_store = columns[round(x)] == 1 and round(x) in (min(columns), max(columns))
        half = radius + is_store * min(y - top, bottom - y) * (kind is SiteKind.Vertex)
        return svg.element("rect", x=x - radius, y=y - half, width=2 * radius, height=2 * half, rx=radius)

    pits = (pit(*spot) for spot in spots)
    return svg.group(pits, class_="pits", fill="#5b3d17", fill_opacity=0.4, stroke=INK)


def _points(scene: Scene) -> Iterator[str]:
    for site, (x, y) in enumerate(scene.spots(scene.board.kind)):
        way = scene.inward(site)
        foot, tip = y - way * PITCH / 2, y + way * 0.85 * POINT_LENGTH
        fill = ("#c9a06a", "#9c6b45")[(scene.board.column(site) + (way > 0)) % 2]
        outline = svg.through([(x - PITCH / 2, foot), (x + PITCH / 2, foot), (x, tip)])
        yield svg.element("path", class_="point", d=outline + "z", fill=fill)


def _cells(scene: Scene) -> Iterator[str]:
    """Chequered if they are played on. Larger ones come first, since a ring is drawn as a disc."""
    board, outlines = scene.board, scene.cells
    level = [cell for cell, corners in enumerate(scene.graph.cells) if scene.is_level(corners)]

    def path(cell: int) -> str:
        shade = scene.theme.shade(board.phase(cell) if board.kind is SiteKind.Cell else 1)
        return svg.path(svg.around(outlines[cell]), fill=shade)

    def breadth(cell: int) -> int:
        xs = [x for x, _ in outlines[cell]]
        return round(max(xs) - min(xs))

    yield svg.group(map(path, sorted(level, key=breadth, reverse=True)), class_="cells")


def _edges(scene: Scene) -> str:
    courses = [
        course for ends, course in zip(scene.graph.edges, scene.edges, strict=True) if scene.is_level(ends)
    ]
    width = 3 if scene.board.kind is SiteKind.Edge else 1.4
    paint: dict[str, str | float] = {"stroke": scene.theme.ink(), "stroke_width": width}
    if scene.theme.style is Style.PAPER or (scene.border and scene.board.kind is SiteKind.Edge):
        paint |= {"stroke_width": 1.2, "stroke_opacity": 0.4}
    path = "".join(map(svg.through, courses + scene.loops))
    return svg.element("path", class_="edges", d=path, fill="none", **paint) if path else ""


def _sites(scene: Scene) -> str:
    """Dots on vertices that are played on, and rings on edges. A game's edges show by the dots that they join."""
    kind, ink = scene.board.kind, scene.theme.ink()
    if scene.theme.style is Style.PAPER or (scene.border and kind is SiteKind.Edge):
        kind = SiteKind.Vertex
    if kind is SiteKind.Cell:
        return ""
    dots = (svg.circle(spot, 1.5 if scene.theme.style is Style.WOOD else 4) for spot in scene.spots(kind))
    return svg.group(dots, class_="sites", fill=ink if kind is SiteKind.Vertex else "#fff", stroke=ink)


def _layer_names(scene: Scene) -> Iterator[str]:
    if len(scene.heights) > 1:
        left, _, _, bottom = scene.bounds
        for layer in range(len(scene.heights)):
            middle = left + (layer + 0.5) * scene.layer_width - 0.75 * PITCH
            yield svg.text(f"layer {layer}", (middle, bottom + 0.7 * PITCH), 13, fill=INK)


def _joins(scene: Scene) -> Iterator[str]:
    """A stub for each step across a join. The two ends of a step have one colour and one number."""
    paths, board = wrapped_paths_of(scene.board), scene.board
    if paths is None:
        return
    numbers: dict[tuple[int, int, int], int] = {}
    joins: dict[tuple[float, float], int] = {}
    for site, (x, y) in enumerate(scene.spots(board.kind)):
        for step in paths.steps(site):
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
            stub = svg.path(svg.through([start, end]), stroke=colour, stroke_width=2)
            yield svg.group([stub, svg.text(str(mark), beyond, 9, fill=colour)], class_="seam")
