"""The correspondence plot. Names that have no room are hidden, and the page shows them as it zooms in."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from engine.drawing import svg
from evolve.atlas.collection import Entry
from evolve.atlas.correspondence import Correspondence
from evolve.atlas.distances import Matrix
from ludogen.atlas.pictures import canvas
from ludogen.atlas.pictures.canvas import CARD, FONT, INK, LINE, MUTED, Key, Palette, Picture
from ludogen.atlas.pictures.frames import MOST_ROWS

_SIZE, _MARGIN = np.array([920.0, 660.0]), np.array([70.0, 40.0])
_ZOOMS = (1, 2, 4, 8, 16, 32)
_LUDEME = Key("a ludeme", MUTED, "cross")
_LEADING_LUDEMES = 40
_SIDES = {"right": (7, 0), "left": (-7, 0), "above": (0, -13), "below": (0, 13)}


def draw_scatter(games: Sequence[Entry], found: Correspondence) -> Picture:
    points = np.vstack([found.games, found.ludemes]) * [1, -1]
    low, high = points.min(axis=0), points.max(axis=0)
    scale = (_SIZE - 2 * _MARGIN) / np.maximum(high - low, 1e-3)
    origin = _SIZE / 2 - scale * (low + high) / 2
    spots = origin + scale * points

    names = [canvas.short(name) for name in (*(game.name for game in games), *found.names)]
    outermost = np.argsort(-(found.games**2).sum(axis=1), kind="stable").tolist()
    ludemes = list(range(len(games), len(names)))
    leading = 0 if len(games) <= MOST_ROWS else _LEADING_LUDEMES
    labels = _labels(spots, names, ludemes[:leading] + outermost + ludemes[leading:], len(games))

    palette, dots, texts = Palette(games), [], []
    for number in (*ludemes, *range(len(games))):
        spot, (zoom, side) = (spots[number, 0], spots[number, 1]), labels.get(number, (0, ""))
        if number < len(games):
            dot = svg.circle((0, 0), 4.5, fill=palette(games[number]), stroke=CARD, stroke_width=0.8)
            dots.append(canvas.game_mark(number, games[number], spot, _pin(spot, dot)))
            if zoom:
                name = _pin(spot, _name(names[number], side, fill=INK), zoom)
                texts.append(canvas.game_mark(number, games[number], spot, name))
        elif zoom:
            name = _name(names[number], side, fill=MUTED, font_style="italic")
            texts.append(_pin(spot, name + canvas.swatch(_LUDEME), zoom))
    halo = svg.group(texts, stroke=CARD, stroke_width=3, stroke_linejoin="round", paint_order="stroke")
    body = _axes(origin, found.shares) + "".join(dots) + halo
    return Picture("Correspondence analysis", body, _SIZE[0], _SIZE[1], (_LUDEME, *palette.keys))


def _name(name: str, side: str, **style: str) -> str:
    anchor = {"right": "start", "left": "end"}.get(side, "middle")
    return svg.text(name, _SIDES[side], FONT, text_anchor=anchor, **style)


def _pin(spot: svg.Spot, content: str, zoom: int = 1) -> str:
    """The page keeps its size as it zooms, and shows it from `zoom` on."""
    hidden = {"data_zoom": str(zoom), "display": "none"} if zoom > 1 else {}
    place = f"translate({spot[0]:.2f} {spot[1]:.2f})"
    return svg.group([svg.group([content], class_="pin")], transform=place, **hidden)


def _axes(origin: Matrix, shares: tuple[float, float]) -> str:
    (x, y), (width, height) = origin, _SIZE
    lines = svg.through([(24, y), (width - 8, y)]) + svg.through([(x, 8), (x, height - 24)])
    across, up = (f"Axis {axis}: {share:.0%} of the inertia" for axis, share in enumerate(shares, 1))
    titles = [
        svg.text(across, (width / 2, height - 12), FONT),
        svg.text(up, (-height / 2, 12), FONT, transform="rotate(-90)"),
    ]
    return svg.element("path", d=lines, stroke=LINE) + svg.group(titles, fill=MUTED, text_anchor="middle")


def _labels(
    spots: Matrix, names: Sequence[str], order: Sequence[int], games: int
) -> dict[int, tuple[int, str]]:
    """For each name, the least zoom at which it covers no other and no game, and on which side of its mark."""
    labels: dict[int, tuple[int, str]] = {}
    halves = np.array([(canvas.width_of(name) / 2, FONT * 0.58) for name in names])
    # A row for each thing in the way: its spot, the offset from that to its middle, and half its size.
    boxes = np.hstack([spots[:games], np.zeros((games, 2)), np.full((games, 2), 4.0)])

    def is_clear(centre: Matrix, half: Matrix, zoom: int, among: Matrix) -> bool:
        is_inside = (centre - half > (22, 0)).all() and (centre + half < _SIZE * zoom - (0, 22)).all()
        gaps = np.abs(among[:, :2] * zoom + among[:, 2:4] - centre)
        return bool(is_inside and not (gaps < among[:, 4:] + half).all(axis=1).any())

    for zoom in _ZOOMS:
        for number in (number for number in order if number not in labels):
            spot, half = spots[number], halves[number]
            cross = [] if number < games else [[*spot, 0, 0, 3, 3]]
            # A cross may lie on another, as ludemes that always go together do, but not on a name.
            if cross and not is_clear(spot * zoom, np.full(2, 3.0), zoom, boxes[boxes[:, 2:4].any(axis=1)]):
                continue
            for side, (right, down) in _SIDES.items():
                offset = right + np.sign(right) * half[0], down
                if is_clear(spot * zoom + offset, half, zoom, boxes):
                    labels[number] = zoom, side
                    boxes = np.vstack([boxes, [*spot, *offset, *half], *cross])
                    break
    return labels
