"""The phylogeny, with its branches to scale."""

from __future__ import annotations

from collections.abc import Sequence

from engine.drawing import svg
from evolve.atlas.collection import Entry
from evolve.atlas.phylogeny import Branch, leaves
from ludogen.atlas.pictures.canvas import LINE, MUTED, Palette, Picture, game_mark
from ludogen.atlas.pictures.frames import frame_for


def draw_tree(games: Sequence[Entry], tree: Sequence[Branch]) -> Picture:
    frame, palette = frame_for([game.name for game in games]), Palette(games)
    lengths = [0.0] * len(tree)
    children: list[list[int]] = [[] for _ in tree]
    for number, (parent, length, _) in enumerate(tree):
        if parent is not None:
            lengths[number] = lengths[parent] + length
            children[parent].append(number)
    longest = max(lengths) or 1
    depths = [length / longest for length in lengths]

    order = {game: slot for slot, game in enumerate(leaves(tree))}
    slots, colours = [0.0] * len(tree), [MUTED] * len(tree)
    strokes: dict[str, list[str]] = {LINE: []}
    marks = []
    for number in reversed(range(len(tree))):
        parent, _, game = tree[number]
        depth, path = depths[number], ""
        if game is None:
            first, last = (slots[children[number][end]] for end in (0, -1))
            slots[number], path = (first + last) / 2, frame.across(first, last, depth)
            if len(below := {colours[child] for child in children[number]}) == 1:
                colours[number] = below.pop()
        else:
            slots[number], colours[number] = order[game], palette(games[game])
            tip = frame.at(order[game], 1)
            strokes[LINE].append(svg.through([frame.at(order[game], depth), tip]))
            marks.append(
                game_mark(game, games[game], tip, frame.name(order[game], games[game].name, colours[number]))
            )
        if parent is not None:
            path += svg.through([frame.at(slots[number], depths[parent]), frame.at(slots[number], depth)])
        strokes.setdefault(colours[number], []).append(path)
    lines = [
        svg.element("path", d="".join(paths), stroke=colour, stroke_width=0.7 if colour == LINE else 1.6)
        for colour, paths in strokes.items()
    ]
    body = svg.group(lines, fill="none", stroke_linecap="round") + "".join(reversed(marks))
    return Picture("Phylogeny", body, frame.width, frame.height, palette.keys, frame.scale)
