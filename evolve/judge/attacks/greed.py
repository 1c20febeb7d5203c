"""Always takes the most, and looks at no reply."""

from __future__ import annotations

from engine import Advisors, AlphaBeta
from engine.sparring import Habit, Liking, Sieve, Sparring
from evolve.judge.attacks.target import Target, attack
from evolve.judge.attacks.trial import SEATS, Bar, Trial
from evolve.judge.verdict import Flaw, Rejection

_GREEDS = {
    "puts you furthest ahead on points": Habit(Liking.GAINS, advisors=Advisors(score=1)),
    "puts you furthest ahead in pieces": Habit(
        Liking.GAINS, advisors=Advisors(material=1, reserve=1, stores=1)
    ),
    "leaves you the most moves and the opponent the fewest": Habit(
        Liking.ROOM, advisors=Advisors(mobility=1)
    ),
}
_SIEVE = Sieve(Habit(), games=16, slack=1, share=0.15)
_BAR = Bar(0.2, 0.55, odds_to_acquit=50)
_MOST_PLIES = 300
"""A game that lasts longer is no success for greed."""
_NODES_A_MOVE, _FEWEST_NODES = 16, 400
"""Of the search that counts the same thing, for each opening move and in all."""


@attack
def greed(target: Target, sparring: Sparring) -> Flaw | None:
    """Greed holds its own against the defender, and against a search that counts the same thing.

    The second test spares a game whose defender is merely blind to what matters in it.
    """
    sparring.max_plies = min(target.max_plies, _MOST_PLIES)
    nodes = max(_NODES_A_MOVE * len(target.game.start(target.seed).moves()), _FEWEST_NODES)
    for aim, habit in _GREEDS.items():
        assert habit.advisors is not None
        if not all(_beats_random(sparring, habit, seat, target.seed) for seat in SEATS):
            continue
        counter = Trial(sparring, habit, 0, AlphaBeta(nodes, habit.advisors), target.seed, cut_short=0)
        trial = Trial(sparring, habit, 0, target.defender, target.seed, cut_short=0)
        if not counter.clears(_BAR._replace(odds_to_condemn=20)):
            continue
        if trial.clears(_BAR) and (control := trial.weaker_control(target.defender)):
            strategy = f"Take a win if there is one, and otherwise make the move that {aim}."
            remark = f"It {counter.record}, which counts the same thing. Random moves {control.record}."
            return trial.flaw(Rejection.GREED, strategy, remark)
    return None


def _beats_random(sparring: Sparring, habit: Habit, seat: int, seed: int) -> bool:
    (tally,) = sparring.sift([(habit, seat)], _SIEVE, seed)
    return _SIEVE.passes(tally) and tally.wins > tally.draws
