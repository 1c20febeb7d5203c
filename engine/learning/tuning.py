"""Tunes alpha-beta's advisors: fits to the results of many cheap games, and then play-offs at equal cost."""

from __future__ import annotations

import operator
from functools import partial

from engine.agents import Advisors, AlphaBeta
from engine.agents.weights import UNTUNED
from engine.game import Game
from engine.head_to_head import runner_for_two
from engine.learning.allowance import FUEL, MAX_PLIES, Allowance, checked
from engine.learning.racing import Contestant, Race
from engine.learning.survey import Survey, survey

_SAMPLING_SHARE, _PLAY_OFF_GAMES = 0.5, 24
_MOVE_FUEL = 1_000_000


def tune_advisors(game: Game, seed: int = 0, fuel: int = FUEL) -> Advisors:
    """Fits the weights of `AlphaBeta` to a game by self-play, and drops the advisors that are not worth their cost.

    Args:
        game: A single game for two players.
        seed: Fixes the result.
        fuel: Roughly how many instructions self-play may use, 8 billion by default. It always plays a few whole
            games, of up to 300 plies.

    Returns:
        The tuned weights, or the untuned ones if those play better.

    Raises:
        ValueError: The game is a match or is not for two, or `fuel` is not positive.
        TypeError: `game` is not a `Game`.
        PlayError: A rule fails.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> advisors = engine.tune_advisors(game, fuel=10_000_000)
        >>> engine.AlphaBeta(1000, advisors).nodes
        1000
    """
    seed, fuel = operator.index(seed), checked(fuel)
    runner, allowance = runner_for_two(game, "tuning"), Allowance(fuel)
    costs = survey(game, seed, MAX_PLIES, allowance)
    return tuned(Race(runner, seed, MAX_PLIES, costs.plies), costs, _MOVE_FUEL, allowance)[0]


def tuned(race: Race, costs: Survey, move_fuel: float, allowance: Allowance) -> tuple[Advisors, Contestant]:
    """The best advisors that the allowance finds for this much fuel a move, and alpha-beta with them."""
    from engine.learning import samples
    from engine.learning.evaluation import Fitter

    def entered(weights: Advisors) -> tuple[Advisors, Contestant]:
        return weights, Contestant(partial(AlphaBeta, advisors=weights), 6 * costs.ply + 1000)

    candidates = [UNTUNED]
    with allowance.part(_SAMPLING_SHARE) as part:
        price = 1000 * race.runner.program.setup.nowhere
        rows = samples.play(
            race.runner, None, race.seed, race.max_plies, max(int(costs.plies / 5), 2), price, part
        )
        part.spend(price * len(rows))
        if len(rows) > 30:
            fitter = Fitter(race.runner.program, rows)
            candidates = [fitter.fit([]), fitter.fit(["lines"]), UNTUNED]
    holder = entered(candidates.pop(0))
    while candidates:
        with allowance.part(1 / len(candidates)) as part:
            challenger = entered(candidates.pop(0))
            fuel = min(race.move_fuel_for(_PLAY_OFF_GAMES, part), move_fuel)
            if fuel > 0 and race.lead(challenger[1], holder[1], fuel, part) > 0:
                holder = challenger
    return holder
