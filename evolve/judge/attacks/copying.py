"""Answers each move with its image, under a symmetry of the board or another pairing of its sites."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from engine import Board, Game, State, Uct
from engine.board import symmetries
from engine.sparring import Habit, Liking, Sieve, Sparring
from evolve.judge.attacks import pairings
from evolve.judge.attacks.pairings import Pairing
from evolve.judge.attacks.target import Target, attack
from evolve.judge.attacks.trial import Bar, Trial, move_name
from evolve.judge.verdict import Flaw, Rejection

_SIEVE = Sieve(Habit(), games=48, slack=4, share=0.3)
_FINALISTS = 2
_SURE, _LIKELY = Bar(0.3, 0.9, odds_to_acquit=40), Bar(0.25, 0.6, odds_to_acquit=100)
_ITERATIONS_A_MOVE, _FEWEST_ITERATIONS = 8, 200
"""Of the plain search, for each opening move and in all."""


class _Copier(NamedTuple):
    habit: Habit
    seat: int
    board: Board
    symmetry: str
    """Its name, or nothing for another pairing."""


@attack
def copying(target: Target, sparring: Sparring) -> Flaw | None:
    """Copying wins or draws against a search that beats random moves.

    Copying that sometimes fails is tried against plain UCT. A weak defender would flatter it, and a strong one may
    find the one move that cannot be copied, in a game that copying spoils all the same.
    """
    start = target.game.start(target.seed)
    if start.over or sparring.is_simultaneous:
        return None
    copiers = list(_copiers(start, sparring))
    tallies = sparring.sift([(each.habit, each.seat) for each in copiers], _SIEVE, target.seed)
    sifted = [at for at, tally in enumerate(tallies) if _SIEVE.passes(tally)]
    sifted.sort(key=lambda at: (tallies[at].losses, tallies[at].draws))
    plain = Uct(max(_ITERATIONS_A_MOVE * len(start.moves()), _FEWEST_ITERATIONS))
    for at in sifted[:_FINALISTS]:
        copier, flawless = copiers[at], not tallies[at].losses
        for opponent, bar in [(target.defender, _SURE)] * flawless + [(plain, _LIKELY)]:
            trial = Trial(sparring, copier.habit, copier.seat, opponent, target.seed, draw=1, cut_short=1)
            if trial.clears(bar) and (control := trial.weaker_control()):
                strategy = _strategy(copier, target.game, trial)
                return trial.flaw(Rejection.COPYING, strategy, f"Random moves {control.record}.")
    return None


def _copiers(start: State, sparring: Sparring) -> Iterator[_Copier]:
    moves, board = start.moves(), sparring.boards[0]
    found: dict[Pairing, tuple[Board, str]] = {}
    for view in sparring.boards:
        for name, images in symmetries(view):
            found.setdefault(Pairing(images), (view, name))
    others = list(pairings.of_board(board))
    if max(len(moves), len(board)) <= pairings.MOST_SITES:
        others += pairings.of_moves(moves, sparring.replies(start), len(board))
    for pairing in others:
        found.setdefault(pairing, (board, ""))
    has_twins = len({(move.source, move.target) for move in moves}) < len(moves)
    for (images, opening), named in found.items():
        for contrary in (False, True) if has_twins else (False,):
            habit = Habit(Liking.COPIES, images=images, opening=opening, contrary=contrary)
            yield from (_Copier(habit, seat, *named) for seat in ((2, 1) if opening is None else (1,)))


def _strategy(copier: _Copier, game: Game, trial: Trial) -> str:
    habit, board = copier.habit, copier.board
    if habit.images == tuple(range(len(board))):
        answer = "the same move"
    elif copier.symmetry:
        answer = f"its image under {copier.symmetry}"
    else:
        pairs = [(site, image) for site, image in enumerate(habit.images) if site < image]
        listed = ", ".join(f"{board.label(site)} with {board.label(image)}" for site, image in pairs)
        answer = f"the same move on the partner sites (pair {listed})"
    answer += ", but with the other choice of piece" * habit.contrary
    first = "Move second"
    if copier.seat == 1:
        bout = trial.example
        first = f"Open with {move_name(board, game.start(bout.start).moves()[bout.choices[0]])}"
    return f"{first}, and answer each move with {answer}; if you cannot, swap if you may, or play anything."
