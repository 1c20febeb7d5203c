"""The correspondence plot. Names that have no room are hidden, and the page shows them as it zooms in."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from engine.drawing import svg
from evolve.atlas.collection import Entry
from evolve.atlas.correspondence import Correspondence
from evolve.atlas.distances import Matrix
from evolve.atlas.pictures import canvas
from evolve.atlas.pictures.canvas import CARD, FONT, INK, LINE, MUTED, Key, Palette, Picture
from evolve.atlas.pictures.frames import MOST_ROWS

_SIZE, _MARGIN = np.array([920.0, 660.0]), np.array([70.0, 40.0])
_ZOOMS = (1, 2, 4, 8, 16, 32)
_LUDEME = Key("a ludeme", MUTED, "cross")
_LEADING_LUDEMES = 40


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
        spot, is_game = (spots[number, 0], spots[number, 1]), number < len(games)
        text = ""
        if number in labels:
            zoom, offset = labels[number]
            style = {"fill": INK} if is_game else {"fill": MUTED, "font_style": "italic"}
            style |= {"display": "none"} if zoom > 1 else {}
            text = svg.text(names[number], offset, FONT, data_zoom=zoom, text_anchor="middle", **style)
        if is_game:
            dot = svg.circle((0, 0), 4.5, fill=palette(games[number]), stroke=CARD, stroke_width=0.8)
            dots.append(canvas.game_mark(number, games[number], spot, _pin(spot, dot)))
            texts += [canvas.game_mark(number, games[number], spot, _pin(spot, text))] * bool(text)
        else:
            dots.append(_pin(spot, svg.element("title", svg.words(names[number])) + canvas.swatch(_LUDEME)))
            texts += [_pin(spot, text)] * bool(text)
    halo = svg.group(texts, stroke=CARD, stroke_width=3, stroke_linejoin="round", paint_order="stroke")
    body = _axes(origin, found.shares) + "".join(dots) + halo
    return Picture("Correspondence analysis", body, _SIZE[0], _SIZE[1], (_LUDEME, *palette.keys))


def _pin(spot: svg.Spot, content: str) -> str:
    """The page keeps its size as it zooms."""
    return svg.group(
        [svg.group([content], class_="pin")], transform=f"translate({spot[0]:.2f} {spot[1]:.2f})"
    )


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
) -> dict[int, tuple[int, svg.Spot]]:
    """For each name, the least zoom at which it covers no other name and no game, and its offset."""
    labels: dict[int, tuple[int, svg.Spot]] = {}
    halves = np.array([(canvas.width_of(name) / 2, FONT * 0.58) for name in names])
    # The first rows are the games' dots, and the rest are the names placed so far.
    anchors, offsets, sizes = spots[:games], np.zeros((games, 2)), np.full((games, 2), 4.0)
    for zoom in _ZOOMS:
        for number in (number for number in order if number not in labels):
            spot, half = spots[number], halves[number]
            for offset in ((half[0] + 7, 0), (-half[0] - 7, 0), (0, -13), (0, 13)):
                centre = spot * zoom + offset
                is_inside = (centre - half > (22, 0)).all() and (centre + half < _SIZE * zoom - (0, 22)).all()
                if (
                    is_inside
                    and not (np.abs(anchors * zoom + offsets - centre) < sizes + half).all(axis=1).any()
                ):
                    labels[number] = zoom, offset
                    anchors, offsets = np.vstack([anchors, spot]), np.vstack([offsets, offset])
                    sizes = np.vstack([sizes, half])
                    break
    return labels
