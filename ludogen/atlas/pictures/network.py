"""The influence network. Games keep their order in the phylogeny, so a long link crosses between branches."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from engine.drawing import svg
from evolve.atlas.collection import Entry
from evolve.atlas.influence import Link
from ludogen.atlas.pictures.canvas import CARD, INK, LINE, MUTED, WARM, Key, Palette, Picture, game_mark
from ludogen.atlas.pictures.frames import Rows, Wheel, frame_for

_KEYS = {
    "descent": Key("from the nearest earlier game", INK, "line"),
    "borrowing": Key("borrowed from another", WARM, "line"),
    "likeness": Key("undated, and nearest by rules", MUTED, "dashes"),
}
_DOT = 4.5


def draw_network(
    games: Sequence[Entry], links: Sequence[Link], order: Sequence[int], caption: Callable[[int], str]
) -> Picture:
    """`caption` words a time."""
    span = 640 if any(game.time is not None for game in games) else 200
    frame, palette = frame_for([game.name for game in games], span), Palette(games)
    depths = _depths(games, 0.36 if isinstance(frame, Wheel) else 0.03)
    places = {game: (slot, depths[games[game].time]) for slot, game in enumerate(order)}

    guides, captions, room = [], [], -1.0
    for time, depth in depths.items():
        if time is None or room <= depth:
            guides.append(frame.across(-0.5, frame.last + 0.5, depth))
            captions.append(frame.caption("undated" if time is None else caption(time), depth))
            room = depth + (0.09 if isinstance(frame, Wheel) else 0.12)
    guides += [svg.through([frame.at(slot, depth), frame.at(slot, 1)]) for slot, depth in places.values()]

    marks = []
    for number, (slot, depth) in places.items():
        game, spot = games[number], frame.at(slot, depth)
        dot = svg.circle(spot, _DOT, fill=CARD if game.time is None else palette(game), stroke=palette(game))
        marks.append(game_mark(number, game, spot, dot, frame.name(slot, game.name, palette(game))))
    body = svg.element("path", d="".join(guides), fill="none", stroke=LINE, stroke_width=0.7, class_="guides")
    body += "".join(_arrow(link, frame, places[link.source], places[link.target]) for link in links)
    keys = tuple(key for kind, key in _KEYS.items() if any(link.kind == kind for link in links))
    body += "".join(marks + captions)
    return Picture("Influence network", body, frame.width, frame.height, keys + palette.keys, frame.scale)


def _depths(games: Sequence[Entry], first: float) -> dict[int | None, float]:
    """Times are spaced by their rank, so that crowded ones get room. The undated come last."""
    times = sorted(game.time for game in games if game.time is not None)
    ranks = {time: bisect_left(times, time) + bisect_right(times, time) for time in times}
    low, high = min(ranks.values(), default=0), max(ranks.values(), default=0)
    last = 0.9 if len(times) < len(games) else 0.97
    depths: dict[int | None, float] = {
        time: first + (last - first) * (rank - low) / (high - low or 1) for time, rank in ranks.items()
    }
    return depths | ({None: 1.0} if len(times) < len(games) else {})


def _arrow(link: Link, frame: Rows | Wheel, source: tuple[int, float], target: tuple[int, float]) -> str:
    start, bend, end = frame.at(*source), frame.bend(source, target), frame.at(*target)
    path = f"M{svg.pair(start)}Q{svg.pair(bend)} {svg.pair(end)}"
    colour, width = _KEYS[link.kind].colour, 0.6 + 1.4 * link.weight
    dashes = "3 3" if link.kind == "likeness" else "none"
    parts = [
        svg.element("path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes)
    ]
    if link.kind != "likeness":
        heading = math.degrees(math.atan2(end[1] - bend[1], end[0] - bend[0]))
        place = f"translate({svg.pair(end)}) rotate({svg.number(heading)})"
        parts.append(svg.element("path", d=f"M{-_DOT} 0l-8 3.5v-7z", fill=colour, transform=place))
    # In a crowd, weak links fade so that the strong can be followed. What is borrowed is always the lesser part.
    strength = min(link.weight * (2 if link.kind == "borrowing" else 1), 1)
    opacity = 0.05 + 0.8 * strength**2 if isinstance(frame, Wheel) else 0.35 + 0.5 * strength
    return svg.group(parts, class_="link", data_ends=f"{link.source} {link.target}", opacity=f"{opacity:.2f}")
