"""Always opens with the same move."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from random import Random

from engine import Board, Move
from engine.board import symmetries
from engine.notation import move_name
from engine.sparring import Sparring
from evolve.judge.attacks.target import Target, attack
from evolve.judge.attacks.trial import Bar, Trial, describe
from evolve.judge.verdict import Flaw, Rejection

_BAR = Bar(0.8, 0.99, odds_to_acquit=10)
_CANDIDATES, _FEWEST_WINS, _OTHERS = 2, 2, 6
_Orbit = frozenset[tuple[int | None, ...]]
HANDICAP = 4
"""The opener has a quarter of the defender's budget, so a move that merely wins more often will not do."""


@attack
def winning_opening(target: Target, sparring: Sparring) -> Flaw | None:
    """A first move that never failed in self-play goes on winning, even for a weaker player.

    The defender may swap, where the rules allow it. With chance, no opening always wins.
    """
    if sparring.has_chance:
        return None
    defender, start = target.defender, target.game.start(target.seed)
    moves = start.moves()
    opener = defender.with_budget(max(defender.budget // HANDICAP, 1)) if defender.budget else defender
    orbits = [_orbit(target.game.board, move) for move in moves]
    for place in _unbeaten(target, orbits)[:_CANDIDATES]:
        trial = Trial(sparring, opener, 1, defender, target.seed, draw=0, cut_short=0, opening=[place])
        if not trial.clears(_BAR) or _is_one_game_over_again(trial):
            continue
        # If every opening wins, then the fault is in the game's balance.
        others = [other for other, orbit in enumerate(orbits) if orbit != orbits[place]]
        for other in Random(target.seed).sample(others, min(len(others), _OTHERS)):
            if not replace(trial, opening=[other]).play():
                strategy = f"Open with {move_name(start, moves[place])}, and play on sensibly."
                remark = f"The opener was only {describe(opener)}, and failed with {move_name(start, moves[other])}."
                return trial.flaw(Rejection.WINNING_OPENING, strategy, remark)
        break
    return None


def _orbit(board: Board, move: Move) -> _Orbit:
    """The ends of a move and of its twins under the board's symmetries."""
    return frozenset(
        tuple(
            images[end] if end is not None and end < len(board) else end for end in (move.source, move.target)
        )
        for _, images in symmetries(board)
    )


def _unbeaten(target: Target, orbits: list[_Orbit]) -> list[int]:
    """The places of the openings that always won in self-play, the most played first. Twins count as one."""
    outcomes, places = defaultdict[int, list[int]](list), dict[_Orbit, int]()
    for game in target.self_play:
        if game.transcript:
            place = int(game.transcript.choices[0])
            outcomes[places.setdefault(orbits[place], place)].append(game.outcome)
    unbeaten = [place for place, each in outcomes.items() if len(each) == sum(each) >= _FEWEST_WINS]
    return sorted(unbeaten, key=lambda place: -len(outcomes[place]))


def _is_one_game_over_again(trial: Trial) -> bool:
    """Agents with little randomness may repeat a game, which proves no more than it did the first time."""
    lines = [bout.choices for _, bout in trial.bouts if len(bout.choices) > 1]
    return 2 * len(set(lines)) < len(lines)
