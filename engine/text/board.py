"""Boards as lines of text, for any tiling."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from statistics import median

from engine.board import SiteKind
from engine.drawing import PITCH, Scene, Spot, axes
from engine.inspection import Trait
from engine.text.labels import Labels

_WIDEST = 100
_AROUND = 2.1 * PITCH
_scene = lru_cache(maxsize=8)(Scene)


def text_board(labels: Labels) -> str:
    """The pieces, with coordinates on the rim or else in a map beside them, and then the hands and the key."""
    setup, scene, covered = labels.setup, _scene(labels.setup.board), _covered(labels)
    words = [
        (spot, labels.sign(slot) or covered.get(slot) or ("." if kind is setup.board.kind else ""))
        for kind in setup.slots
        for slot, spot in _in_view(labels, kind)
    ]
    if found := axes(scene):
        (columns, rows), xs, ys = found, [x for (x, _), _ in words], [y for (_, y), _ in words]
        words += [
            ((x, max(ys) + PITCH), name) for name, x in columns.items() if min(xs) - 2 < x < max(xs) + 2
        ]
        words += [((min(xs) - PITCH, y), name) for name, y in rows.items() if min(ys) - 2 < y < max(ys) + 2]
    lines = _laid_out(words)
    if not found:
        lines = _beside(lines, _map(labels, setup.board.kind))
    for kind in setup.other_kinds:
        if any(kind.lower() in labels.name(move) for move in labels.state.moves()):
            lines = _beside(lines, _map(labels, kind))
    dice = {die.site for die in setup.dice}
    for hand in setup.hands:
        if held := [
            f"{labels.names[site]} {labels.sign(site) or '.'}" for site in hand.sites if site not in dice
        ]:
            owner = f"Player {hand.owner}" if 0 < hand.owner < setup.shared else "Shared"
            lines.append(f"{owner}: {', '.join(held)}")
    return "\n".join([*lines, *filter(None, [labels.key()])])


def text_maps(labels: Labels) -> str:
    """The names of the sites of each kind."""
    return "\n\n".join("\n".join(_map(labels, kind)) for kind in labels.setup.slots)


def _map(labels: Labels, kind: SiteKind) -> list[str]:
    """Sites of another kind than the board's own are listed without the word that leads their names."""
    names = [(spot, labels.names[slot].removeprefix(kind.lower())) for slot, spot in _in_view(labels, kind)]
    heading = [] if kind is labels.setup.board.kind else [f'Type "{kind.lower()}" before these:']
    return heading + _laid_out(names)


def _in_view(labels: Labels, kind: SiteKind) -> list[tuple[int, Spot]]:
    """Slots with their spots. Of a table with no board, only the part round the pieces is shown."""
    setup, scene = labels.setup, _scene(labels.setup.board)
    placed = list(zip(setup.slots[kind], scene.spots(kind), strict=True))
    if Trait.BOARDLESS not in setup.traits:
        return placed
    spots = scene.spots(setup.board.kind)
    used = [spots[slot] for slot in labels.piles if slot < len(spots)] or [spots[len(spots) // 2]]
    (left, right), (top, bottom) = (
        (min(axis) - _AROUND, max(axis) + _AROUND) for axis in zip(*used, strict=True)
    )
    return [(slot, (x, y)) for slot, (x, y) in placed if left < x < right and top < y < bottom]


def _covered(labels: Labels) -> Mapping[int, str]:
    """The cells under large pieces."""
    piles = labels.piles
    return {cell: labels.signs[piles[slot][-1].name] for slot in piles for cell in piles.cells_under(slot)}


def _laid_out(words: Sequence[tuple[Spot, str]]) -> list[str]:
    """A line for each row of spots, scaled so that neighbours in a row have room."""
    if not words:
        return []
    rows: list[list[tuple[float, str]]] = []
    top = -float("inf")
    for (x, y), word in sorted(words, key=lambda placed: placed[0][1]):
        if y - top > 0.15 * PITCH:
            rows.append([])
            top = y
        rows[-1].append((x, word))
    width, left = max(len(word) for _, word in words), min(x for (x, _), _ in words)
    gaps = [b - a for row in rows for (a, _), (b, _) in pairwise(sorted(row))]
    # An even step lets a staggered row lie halfway, and wide ones keep a board's shape.
    usual = median(gaps or [PITCH])
    gap = max(min((gap for gap in gaps if gap < 0.8 * usual), default=usual), 0.4 * PITCH)
    step = max(width + 1, round(3 * gap / PITCH))
    scale, lines = (step + step % 2) / gap, []
    for row in rows:
        line = ""
        for x, word in sorted(row):
            line = line.ljust(round((x - left) * scale + 0.01)) + word.center(width) + " "
        lines.append(line.rstrip())
    return lines


def _beside(first: list[str], second: list[str]) -> list[str]:
    width = max(map(len, first), default=0) + 6
    if width + max(map(len, second), default=0) > _WIDEST:
        return [*second, "", *first]
    return [(left.ljust(width) + right).rstrip() for left, right in zip_longest(first, second, fillvalue="")]
