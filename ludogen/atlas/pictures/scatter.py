"""The correspondence plot. Names that have no room are hidden, and the page shows them as it zooms in."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from evolve.atlas.collection import AtlasGame
from evolve.atlas.correspondence import Correspondence
from evolve.atlas.distances import Matrix
from ludogen.atlas.pictures.canvas import CARD, FONT, LINE, MUTED, Canvas, Key, Palette, Picture, short
from ludogen.atlas.pictures.frames import MOST_ROWS

_SIZE = np.array([840.0, 620.0])
_ZOOMS = (1, 2, 4, 8, 16, 32)
_LUDEME = Key("a ludeme", MUTED, "x")
_LEADING_LUDEMES = 40
_SIDES = (((7, 0), "left"), ((-7, 0), "right"), ((0, 13), "center"), ((0, -13), "center"))
"""Where a name may go: its offset from its mark, and its alignment."""
_HALO = {"stroke": CARD, "stroke-width": "3", "paint-order": "stroke"}


def draw_scatter(games: Sequence[AtlasGame], found: Correspondence) -> Picture:
    canvas, palette, points = Canvas(*_SIZE), Palette(games), np.vstack([found.games, found.ludemes])
    axes, (across, up) = canvas.axes, found.shares
    axes.update_datalim(points)
    axes.margins(0.07, 0.05)
    axes.set(xlabel=f"Axis 1: {across:.0%} of the inertia", ylabel=f"Axis 2: {up:.0%} of the inertia")
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim(), frame_on=False)
    axes.axhline(color=LINE, linewidth=1)
    axes.axvline(color=LINE, linewidth=1)

    marks = [{"class": "game pin", "data-game": str(number)} for number in range(len(games))]
    for game, mark, (x, y) in zip(games, marks, found.games, strict=True):
        dot = axes.plot(x, y, "o", color=palette(game), markeredgecolor=CARD, markeredgewidth=0.8)
        canvas.group(dot, mark, (x, y), game.name)

    names = [short(name) for name in (*(game.name for game in games), *found.names)]
    outermost = np.argsort(-(found.games**2).sum(axis=1), kind="stable").tolist()
    ludemes = list(range(len(games), len(names)))
    leading = 0 if len(games) <= MOST_ROWS else _LEADING_LUDEMES
    order = ludemes[:leading] + outermost + ludemes[leading:]
    for number, (zoom, side) in _labels(axes.transData.transform(points), names, order, len(games)).items():
        (x, y), (offset, alignment) = points[number], _SIDES[side]
        name = axes.annotate(names[number], (x, y), offset, textcoords="offset points", in_layout=False)
        name.set(ha=alignment, va="center_baseline")
        shown = _HALO | ({"data-zoom": str(zoom), "display": "none"} if zoom > 1 else {})
        if number < len(games):
            canvas.group([name], marks[number] | shown, (x, y), games[number].name)
        else:
            name.set(color=MUTED, style="italic")
            cross = axes.plot(x, y, "x", color=MUTED, markersize=6, markeredgewidth=1.5, zorder=3)
            canvas.group([name, *cross], {"class": "pin"} | shown, (x, y))
    return canvas.picture("Correspondence analysis", [_LUDEME, *palette.keys])


def _width_of(name: str) -> float:
    return text_to_path.get_text_width_height_descent(name, FontProperties(), ismath=False)[0]


def _labels(
    spots: Matrix, names: Sequence[str], order: Sequence[int], games: int
) -> dict[int, tuple[int, int]]:
    """For each name, the least zoom at which it covers no other and no game, and on which side of its mark."""
    labels: dict[int, tuple[int, int]] = {}
    halves = np.array([(_width_of(name) / 2, FONT * 0.58) for name in names])
    # A row for each thing in the way: its spot, the offset from that to its middle, and half its size.
    boxes = np.hstack([spots[:games], np.zeros((games, 2)), np.full((games, 2), 4.0)])

    def is_clear(centre: Matrix, half: Matrix, zoom: int, among: Matrix) -> bool:
        is_inside = (centre - half > 0).all() and (centre + half < _SIZE * zoom).all()
        gaps = np.abs(among[:, :2] * zoom + among[:, 2:4] - centre)
        return bool(is_inside and not (gaps < among[:, 4:] + half).all(axis=1).any())

    for zoom in _ZOOMS:
        for number in (number for number in order if number not in labels):
            spot, half = spots[number], halves[number]
            cross = [] if number < games else [[*spot, 0, 0, 3, 3]]
            # A cross may lie on another, as ludemes that always go together do, but not on a name.
            if cross and not is_clear(spot * zoom, np.full(2, 3.0), zoom, boxes[boxes[:, 2:4].any(axis=1)]):
                continue
            for side, ((right, up), _) in enumerate(_SIDES):
                offset = right + np.sign(right) * half[0], up
                if is_clear(spot * zoom + offset, half, zoom, boxes):
                    labels[number] = zoom, side
                    boxes = np.vstack([boxes, [*spot, *offset, *half], *cross])
                    break
    return labels
