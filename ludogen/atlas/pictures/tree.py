"""The phylogeny, with its branches to scale."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from evolve.atlas.collection import AtlasGame
from evolve.atlas.phylogeny import Branch, leaves
from ludogen.atlas.pictures.canvas import LINE, MUTED, Palette, Picture, Spot
from ludogen.atlas.pictures.frames import frame_for


def draw_tree(games: Sequence[AtlasGame], tree: Sequence[Branch]) -> Picture:
    frame, palette = frame_for(len(games)), Palette(games)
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
    strokes: defaultdict[str, list[list[Spot]]] = defaultdict(list)
    for number in reversed(range(len(tree))):
        (parent, _, game), depth = tree[number], depths[number]
        if game is None:
            first, last = (slots[children[number][end]] for end in (0, -1))
            slots[number] = (first + last) / 2
            if len(below := {colours[child] for child in children[number]}) == 1:
                colours[number] = below.pop()
            strokes[colours[number]].append(frame.across(first, last, depth))
        else:
            slots[number], colours[number] = order[game], palette(games[game])
            strokes[LINE].append([frame.at(order[game], depth), frame.at(order[game], 1)])
        if parent is not None:
            strokes[colours[number]].append([frame.at(slots[number], end) for end in (depths[parent], depth)])
    for colour, lines in strokes.items():
        frame.lines(lines, colour, 0.7 if colour == LINE else 1.6)
    for game, slot in order.items():
        frame.game(
            frame.name(slot, games[game].name, palette(games[game])), game, games[game], frame.at(slot, 1)
        )
    return frame.picture("Phylogeny", palette.keys, frame.scale)
