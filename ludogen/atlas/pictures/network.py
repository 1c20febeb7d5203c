"""The influence network. Games keep their order in the phylogeny, so a long link crosses between branches."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path

from evolve.atlas.collection import AtlasGame
from evolve.atlas.influence import Link
from ludogen.atlas.pictures.canvas import CARD, INK, LINE, MUTED, WARM, Key, Palette, Picture, Spot
from ludogen.atlas.pictures.frames import RowFrame, WheelFrame, frame_for

_KEYS = {
    "descent": Key("from the nearest earlier game", INK, "-"),
    "borrowing": Key("borrowed from another", WARM, "-"),
    "likeness": Key("undated, and nearest by rules", MUTED, "--"),
}


def draw_network(
    games: Sequence[AtlasGame], links: Sequence[Link], order: Sequence[int], caption: Callable[[int], str]
) -> Picture:
    """`caption` words a time."""
    span = 640 if any(game.time is not None for game in games) else 200
    frame, palette = frame_for(len(games), span), Palette(games)
    depths = _depths(games, 0.36 if isinstance(frame, WheelFrame) else 0.03)
    places = {game: (slot, depths[games[game].time]) for slot, game in enumerate(order)}

    captions, room = {}, -1.0
    for time, depth in depths.items():
        if time is None or room <= depth:
            captions[depth] = "undated" if time is None else caption(time)
            room = depth + (0.09 if isinstance(frame, WheelFrame) else 0.12)
    frame.rule(captions)
    guides = frame.lines(
        ([frame.at(slot, depth), frame.at(slot, 1)] for slot, depth in places.values()), LINE, 0.7
    )
    frame.group([guides], {"class": "guides"})
    for link in links:
        _draw_link(link, frame, places[link.source], places[link.target])
    for number, (slot, depth) in places.items():
        game, spot, colour = games[number], frame.at(slot, depth), palette(games[number])
        dot = frame.axes.plot(*spot, "o", color=colour, markerfacecolor=CARD if game.time is None else colour)
        frame.game([*dot, *frame.name(slot, game.name, colour)], number, game, spot)
    keys = [key for kind, key in _KEYS.items() if any(link.kind == kind for link in links)]
    return frame.picture("Influence network", [*keys, *palette.keys], frame.scale)


def _depths(games: Sequence[AtlasGame], first: float) -> dict[int | None, float]:
    """Times are spaced by their rank, so that crowded ones get room. The undated come last."""
    times = sorted(game.time for game in games if game.time is not None)
    ranks = {time: bisect_left(times, time) + bisect_right(times, time) for time in times}
    low, high = min(ranks.values(), default=0), max(ranks.values(), default=0)
    last = 0.9 if len(times) < len(games) else 0.97
    depths: dict[int | None, float] = {
        time: first + (last - first) * (rank - low) / (high - low or 1) for time, rank in ranks.items()
    }
    return depths | ({None: 1.0} if len(times) < len(games) else {})


def _draw_link(link: Link, frame: RowFrame | WheelFrame, source: Spot, target: Spot) -> None:
    key = _KEYS[link.kind]
    curve = [frame.at(*source), frame.bend(source, target), frame.at(*target)]
    arrow = FancyArrowPatch(
        path=Path(curve, [Path.MOVETO, Path.CURVE3, Path.CURVE3]),
        arrowstyle="-" if link.kind == "likeness" else "-|>, head_length=11, head_width=3",
        color=key.colour,
        linestyle=key.form,
        linewidth=0.6 + 1.4 * link.weight,
        capstyle="butt",
        in_layout=False,
    )
    # In a crowd, weak links fade so that the strong can be followed. What is borrowed is always the lesser part.
    strength = min(link.weight * (2 if link.kind == "borrowing" else 1), 1)
    opacity = 0.05 + 0.8 * strength**2 if isinstance(frame, WheelFrame) else 0.35 + 0.5 * strength
    attributes = {"class": "link", "data-ends": f"{link.source} {link.target}", "opacity": f"{opacity:.2f}"}
    frame.group([frame.axes.add_artist(arrow)], attributes)
