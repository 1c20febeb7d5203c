"""Positions from play in which just one move wins by force within a few plies."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from engine import State
from engine.errors import InvalidValue
from engine.notation import move_name
from engine.solving.short_wins import WinningMoves, short_win
from evolve.analysis.subject import Findings, NotApplicable, Subject
from evolve.brief.replays import Replay
from evolve.judge.evidence import Played

MOST_PUZZLES, BEST_TURNS = 6, 3
_MOST_PLIES, _FEWEST_CHOICES, _MOST_MOVES = 7, 4, 150
_PLIES_BEFORE_THE_END = range(3, 14)
_MOST_TRIES, _SHARE_FOR_A_TRY = 120, 1 / 1500


def puzzles(subject: Subject, games: Sequence[Played]) -> Findings:
    """One from a game at most. Wins in three turns come first."""
    found: dict[object, Findings] = {}
    tries = 0
    with subject.load() as game:
        if game.has_chance:
            raise NotApplicable("in a game of chance, no win can be proved")
        for played in (each for each in games if each.outcome):
            assert played.transcript is not None
            states, own = Replay(game, played).states, list[Findings]()
            for ply in (len(states) - 1 - back for back in _PLIES_BEFORE_THE_END if back < len(states)):
                if (
                    _seat(states[ply]) == (1 if played.outcome > 0 else 2)
                    and len(states[ply].moves()) >= _FEWEST_CHOICES
                ):
                    tries += 1
                    if puzzle := _puzzle(states[ply], subject.fuel(_SHARE_FOR_A_TRY)):
                        own.append(
                            puzzle
                            | {"start": played.start, "choices": played.transcript.choices[:ply].tolist()}
                        )
            if own:
                best = min(own, key=_rank)
                found.setdefault(states[len(best["choices"])].pieces(), best)
            if (
                tries >= _MOST_TRIES
                or sum(each["turns"] == BEST_TURNS for each in found.values()) >= MOST_PUZZLES
            ):
                break
    return {"puzzles": sorted(found.values(), key=_rank)[:MOST_PUZZLES]}


def _rank(puzzle: Findings) -> tuple[int, int]:
    return abs(puzzle["turns"] - BEST_TURNS), -puzzle["turns"]


def _seat(state: State) -> int:
    return state.seat


def _puzzle(state: State, fuel: int) -> Findings | None:
    try:
        win = short_win(state, _MOST_PLIES, fuel, _MOST_MOVES)
    except InvalidValue as error:
        raise NotApplicable(str(error)) from None
    if not win or len(win.moves) > 1:
        return None
    line = _main_line(state, win.moves)
    turns = sum(seat == _seat(state) for seat, _ in groupby(seat for seat, _ in line))
    if turns < 2:
        return None
    return {
        "mover": state.mover,
        "turns": turns,
        "plies": win.plies,
        "line": [name for _, name in line],
        "solution": win.moves,
    }


def _main_line(state: State, moves: WinningMoves) -> list[tuple[int, str]]:
    """Each move's seat and name. The winner takes the quickest way."""

    def length(rest: WinningMoves) -> int:
        return 1 + min(map(length, rest.values())) if rest else 0

    if not moves:
        return []
    place = min(moves, key=lambda each: length(moves[each]))
    move = state.moves()[place]
    return [(_seat(state), move_name(state, move)), *_main_line(state.play(move), moves[place])]
