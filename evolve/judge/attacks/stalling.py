"""Plays only to put off defeat."""

from __future__ import annotations

from statistics import median

from engine import Advisors, AlphaBeta, RandomAgent
from engine.sparring import Care, Habit, Liking, Sieve, Sparring
from evolve.judge.attacks.target import Target, attack
from evolve.judge.attacks.trial import SEATS, Bar, Trial
from evolve.judge.verdict import Flaw, Rejection

_CAUTIOUS = Habit(care=Care.REPLY)
_STALLERS = {
    "Pass if you may, or else move one piece to and fro, unless that lets the opponent win at once.": Habit(
        Liking.IDLING, Care.REPLY
    ),
    "Make any move that does not let the opponent win at once.": _CAUTIOUS,
}
_SIEVE = Sieve(_CAUTIOUS, games=2, slack=0, share=0)
_BAR = Bar(0.2, 0.95, odds_to_acquit=10)
_HUNTER, _HUNTS = AlphaBeta(1000, Advisors(material=1, mobility=0.5)), 2
"""It closes in on a staller, which a defender that has learnt only from ordinary games may never do."""
_CONTROL_GAMES = 4
_FEWEST_PLIES, _MOST_PLIES, _PATIENCE = 200, 600, 3
"""A staller must last three times as long as random moves do, within these bounds."""


@attack
def stalling(target: Target, sparring: Sparring) -> Flaw | None:
    """A staller nearly always draws without losing a piece, against a defender that beats random moves quickly.

    A defender that wins pieces but not the game may only be too weak to finish it, and so is one that loses a game.
    """
    for seat in SEATS:
        for strategy, habit in _STALLERS.items():
            sparring.max_plies = min(target.max_plies, _FEWEST_PLIES)
            (tally,) = sparring.sift([(habit, seat)], _SIEVE, target.seed)
            if not _SIEVE.passes(tally) or not tally.draws:
                continue
            hunt = Trial(sparring, habit, seat, _HUNTER, target.seed, draw=1, cut_short=1)
            if not all(hunt.play() and _is_unharmed(hunt) for _ in range(_HUNTS)):
                continue
            sparring.max_plies = min(target.max_plies, _MOST_PLIES)
            if not (usual := _plies_to_beat_random(target, sparring, seat)):
                break
            sparring.max_plies = min(sparring.max_plies, max(_PATIENCE * usual, _FEWEST_PLIES))
            trial = Trial(sparring, habit, seat, target.defender, target.seed, draw=1, cut_short=1)
            if trial.clears(_BAR) and _is_unharmed(trial) and not any(bout.winner for _, bout in trial.bouts):
                remark = f"Games were stopped at {sparring.max_plies} plies, and random moves lose in about {usual}."
                return trial.flaw(Rejection.STALLING, strategy, remark)
    return None


def _is_unharmed(trial: Trial) -> bool:
    return not any(trial.sparring.loses_pieces(bout, seat) for seat, bout in trial.bouts if not bout.winner)


def _plies_to_beat_random(target: Target, sparring: Sparring, seat: int) -> int | None:
    """The defender's median against random moves from this seat, if it is quick and drops a half point at most."""
    control, dropped = Trial(sparring, RandomAgent(), seat, target.defender, target.seed + 1), 0.0
    for _ in range(_CONTROL_GAMES):
        if (dropped := dropped + control.play()) >= 1:
            return None
    usual = round(median(len(bout.choices) for _, bout in control.bouts))
    return usual if _PATIENCE * usual <= sparring.max_plies else None
