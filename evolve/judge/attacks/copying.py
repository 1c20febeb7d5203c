"""Answers each move with its image, under a symmetry of the board or another pairing of its sites."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from engine import Board, Game, Mcts, State, Uct
from engine.board import symmetries
from engine.notation import move_name
from engine.sparring import Habit, Liking, Sieve, Sparring, Tally
from evolve.judge.attacks import pairings
from evolve.judge.attacks.pairings import Pairing
from evolve.judge.attacks.target import Target, attack
from evolve.judge.attacks.trial import Bar, Trial
from evolve.judge.verdict import Flaw, Rejection

_LENIENT = Sieve(Habit(), games=48, slack=6, share=0.3)
"""For an automorphism that pairs all the sites but one at most."""
_STRICT = Sieve(Habit(), games=48, slack=2, share=0.15)
"""The other ways to copy are many, and often beat random moves without being sound."""
_FINALISTS, _FOREGONE = 2, 0.9
_PROMISING = Bar(0.3, 0.65, odds_to_acquit=200, odds_to_condemn=8)
_SURE, _LIKELY = Bar(0.2, 0.95, odds_to_acquit=10), Bar(0.35, 0.7, odds_to_acquit=100, odds_to_condemn=200)
_ITERATIONS_A_MOVE, _FEWEST_ITERATIONS, _GLANCE = 3, 200, 5
"""Of the standard search, for each opening move and in all. UCT with a fifth of them comes first."""


class _Copier(NamedTuple):
    habit: Habit
    seat: int
    board: Board
    symmetry: str
    """Its name, or nothing for another pairing."""
    sieve: Sieve


@attack
def copying(target: Target, sparring: Sparring) -> Flaw | None:
    """Copying wins or draws against a search that beats random moves.

    Copying that sometimes fails is tried against a standard search. A weak defender would flatter it, and a strong
    one may find the one move that cannot be copied, in a game that copying spoils all the same.
    """
    start = target.game.start(target.seed)
    if start.over or sparring.is_simultaneous:
        return None
    iterations = max(_ITERATIONS_A_MOVE * len(start.moves()), _FEWEST_ITERATIONS)
    glance, standard = Uct(iterations // _GLANCE), Mcts(iterations)
    for tally, copier in _finalists(start, sparring, target.seed):
        against = partial(Trial, sparring, copier.habit, copier.seat, seed=target.seed, draw=1, cut_short=1)
        if not against(glance).clears(_PROMISING):
            continue
        for opponent, bar in [(target.defender, _SURE)] * (not tally.losses) + [(standard, _LIKELY)]:
            trial = against(opponent)
            if trial.clears(bar) and (control := trial.weaker_control(glance, standard)):
                strategy = _strategy(copier, target.game, trial)
                return trial.flaw(Rejection.COPYING, strategy, f"Random moves {control.record}.")
    return None


def _finalists(start: State, sparring: Sparring, seed: int) -> list[tuple[Tally, _Copier]]:
    """The copiers that do best against random moves, from a seat that would not win anyway."""
    copiers, sifted = list(_copiers(start, sparring)), list[tuple[Tally, _Copier]]()
    for sieve in (_LENIENT, _STRICT):
        entrants = [copier for copier in copiers if copier.sieve is sieve]
        tallies = sparring.sift([(copier.habit, copier.seat) for copier in entrants], sieve, seed)
        sifted += [
            (tally, copier) for tally, copier in zip(tallies, entrants, strict=True) if sieve.passes(tally)
        ]
    best = sorted(sifted, key=lambda each: (each[0].losses, each[0].draws))[:_FINALISTS]
    controls = sparring.sift([(Habit(), copier.seat) for _, copier in best], _STRICT, seed)
    return [
        each for each, tally in zip(best, controls, strict=True) if tally.wins < _FOREGONE * _STRICT.games
    ]


def _copiers(start: State, sparring: Sparring) -> Iterator[_Copier]:
    moves, board = start.moves(), sparring.boards[0]
    found: dict[Pairing, tuple[Board, str, Sieve]] = {}
    for view in sparring.boards:
        for name, images in symmetries(view):
            unpaired = sum(image == site or images[image] != site for site, image in enumerate(images))
            found.setdefault(Pairing(images), (view, name, _LENIENT if unpaired <= 1 else _STRICT))
    if max(len(moves), len(board)) <= pairings.MOST_SITES:
        for pairing in (
            *pairings.of_graph(board),
            *pairings.of_moves(moves, sparring.replies(start), len(board)),
        ):
            found.setdefault(pairing, (board, "", _LENIENT))
        for pairing in pairings.shifts(board):
            found.setdefault(pairing, (board, "", _STRICT))
    has_twins = len({(move.source, move.target) for move in moves}) < len(moves)
    for (images, opening), about in found.items():
        if opening is not None and sparring.has_chance:
            continue
        for contrary in (False, True) if has_twins else (False,):
            habit = Habit(Liking.COPIES, images=images, opening=opening, contrary=contrary)
            yield from (_Copier(habit, seat, *about) for seat in ((2, 1) if opening is None else (1,)))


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
        start = game.start(bout.start)
        first = f"Open with {move_name(start, start.moves()[bout.choices[0]])}"
    return f"{first}, and answer each move with {answer}; if you cannot, swap if you may, or play anything."
