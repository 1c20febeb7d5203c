"""Plays only to put off defeat."""

from __future__ import annotations

from itertools import product
from statistics import median

from engine import RandomAgent
from engine.sparring import Care, Habit, Liking, Sieve, Sparring
from evolve.judge.attacks.target import Target, attack
from evolve.judge.attacks.trial import SEATS, Bar, Trial
from evolve.judge.verdict import Flaw, Rejection

_STALLERS = {
    "Pass if you may, or else move one piece to and fro, unless that lets the opponent win at once.": Habit(
        Liking.IDLING, Care.REPLY
    ),
    "Make any move that does not let the opponent win at once.": Habit(care=Care.REPLY),
}
_SIEVE = Sieve(Habit(), games=4, slack=1, share=0)
_BAR = Bar(0.5, 0.95, odds_to_acquit=9)
_CONTROL_GAMES = 4
QUICKLY = 5
"""The defender must beat random moves in a fifth of the plies that a staller has to last."""
_FEWEST_PLIES = 200


@attack
def stalling(target: Target, sparring: Sparring) -> Flaw | None:
    """A staller nearly always draws, or outlasts a defender that beats random moves quickly."""
    controls: dict[int, Trial | None] = {}
    for seat, (strategy, habit) in product(SEATS, _STALLERS.items()):
        sparring.max_plies = min(target.max_plies, _FEWEST_PLIES)
        (tally,) = sparring.sift([(habit, seat)], _SIEVE, target.seed)
        if not _SIEVE.passes(tally) or not tally.draws:
            continue
        if seat not in controls:
            controls[seat] = _quick_defeats(target, sparring, seat)
        if control := controls[seat]:
            usual = round(median(len(bout.choices) for _, bout in control.bouts))
            lengths = [usual, *(game.plies for game in target.self_play if game.outcome)]
            sparring.max_plies = min(target.max_plies, max(_FEWEST_PLIES, QUICKLY * max(lengths)))
            trial = Trial(sparring, habit, seat, target.defender, target.seed, draw=1)
            if trial.clears(_BAR) and not trial.example.winner:
                remark = (
                    f"A game that reached {sparring.max_plies} plies counts as drawn. "
                    f"Random moves lost all {len(control.bouts)} games, in about {usual} plies."
                )
                return trial.flaw(Rejection.STALLING, strategy, remark)
    return None


def _quick_defeats(target: Target, sparring: Sparring, seat: int) -> Trial | None:
    """Games of random moves from this seat, if the defender wins them all, and quickly."""
    sparring.max_plies = 2 * target.max_plies // QUICKLY
    control = Trial(sparring, RandomAgent(), seat, target.defender, target.seed + 1)
    if any(control.play() for _ in range(_CONTROL_GAMES)):
        return None
    return (
        control
        if QUICKLY * median(len(bout.choices) for _, bout in control.bouts) <= target.max_plies
        else None
    )
