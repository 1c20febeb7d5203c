"""What each first move is worth when nobody may swap, and so which ones are fair under the swap rule."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress

import ludemes
from engine import Game, Move, Player, State, solve, solve_moves
from engine.errors import InvalidValue
from engine.inspection import proved_symmetries, setup_of
from engine.notation import move_name, slots_of
from evolve.analysis.subject import Findings, NotApplicable, Subject, as_data
from evolve.judge.attacks.trial import describe
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import points
from ludemes.variation import without_swap

FAIR = 0.1
"""How far from a half the first seat's score may be."""
MOST_OPENINGS = 200
_PLAY_SHARE, _PROOF_SHARE = 1 / 6, 1 / 100
_MOST_GAMES, _FEWEST_GAMES, _ALL_GAMES = 64, 16, 1000


def openings(subject: Subject, player: Player, plies: float) -> Findings:
    rules = without_swap(subject.rules)
    with ludemes.load(rules) as game:
        if game.has_chance:
            raise NotApplicable("chance has a part in which first moves there are, or in what they do")
        start = game.start()
        moves, orbits = start.moves(), _orbits(game, start)
        if len(orbits) > MOST_OPENINGS:
            raise NotApplicable(
                f"it has {len(orbits)} different first moves, and the limit is {MOST_OPENINGS}"
            )
        games = min(max(_ALL_GAMES // len(orbits), _FEWEST_GAMES), _MOST_GAMES)
        fuel = subject.fuel(_PLAY_SHARE) / len(orbits)
        agent, values = player.at(fuel / games / plies), _values(start, subject.fuel(_PROOF_SHARE))
        scores: dict[int, Estimate | None] = {}
        for orbit in orbits:
            series = subject.play(game, [agent] * 2, games, 1.5 * fuel, f"opening {orbit[0]}", orbit[:1])
            scores |= dict.fromkeys(orbit, points(series))
        gaps = {place: abs(score.value - 0.5) for place, score in scores.items() if score}
        return {
            "agent": describe(agent),
            "has_swap": rules != subject.rules,
            "moves": [
                {
                    "move": move_name(start, move),
                    "slots": slots_of(start, move),
                    "score": as_data(scores[place]),
                    "value": values[place],
                    "fair": gaps.get(place, 1) <= FAIR if values[place] is None else values[place] == 0,
                }
                for place, move in enumerate(moves)
            ],
        }


def _values(start: State, fuel: int) -> tuple[int | None, ...]:
    """Where the start itself cannot be solved, its moves are not tried."""
    with suppress(InvalidValue):
        if solve(start, fuel).value is not None:
            return solve_moves(start, 8 * fuel)
    return (None,) * len(start.moves())


def _orbits(game: Game, start: State) -> list[list[int]]:
    """The places of the first moves, grouped by the symmetries of the rules that leave the start as it is."""
    size, moves = len(game.board), start.moves()

    def image(site: int | None, images: tuple[int, ...]) -> int | None:
        return images[site] if site is not None and site < size else site

    def pieces(images: tuple[int, ...]) -> set[object]:
        return {(piece.name, image(piece.site, images)) for piece in start.pieces()}

    def ends(move: Move, images: tuple[int, ...]) -> tuple[int | None, ...]:
        return image(move.source, images), image(move.target, images)

    same = tuple(range(size))
    if setup_of(start).other_kinds or len({ends(move, same) for move in moves}) < len(moves):
        return [[place] for place in range(len(moves))]
    kept = [same, *(images for images in proved_symmetries(game) if pieces(images) == pieces(same))]
    orbits = defaultdict[object, list[int]](list)
    for place, move in enumerate(moves):
        orbits[frozenset(ends(move, images) for images in kept)].append(place)
    return list(orbits.values())
