"""Tunes alpha-beta's advisors: fits to the results of many cheap games, and then play-offs at equal cost."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.agents import Advisors, AlphaBeta, site_worths
from engine.agents.ntuples import FIRST, SECOND, Integers
from engine.agents.site_worths import Floats
from engine.agents.weights import MAX_WEIGHT, UNTUNED
from engine.learning.allowance import MAX_PLIES, Allowance
from engine.learning.evaluation import RUNS, Fitter, prices, tables_of
from engine.learning.racing import HEAD_START, Contestant, Race
from engine.learning.samples import Rows, Sampler

_LEAST_MOVE_FUEL, _FEWEST_NODES = 300_000, 100
_LEADS = ("score", "mobility", "connection", "crossing", "transverse")
"""The advisors that no table can stand for."""
_SAMPLES_A_GAME, _GUIDED_GAP = 5, 3
_FEWEST_GAMES, _AMPLE_GAMES, _AMPLE_RANDOM_GAMES = 40, 100, 200
_SIGNIFICANT, _WORTH_ITS_COST = 9, 1.25
"""A squared t-value for an extra advisor to be tried, and how many times as much it must explain to be favoured."""
_TELLING = 0.1
"""A fit that explains this much variance is trusted without its extras."""
_RICH_FITS = ((), (RUNS,), ())
_PLAY_OFF_GAMES, _FEWEST_PLAY_OFF_GAMES = 24, 6
_LONG_START = 4.25
_PLAIN = replace(UNTUNED, mobility=0, lines=0, connection=0)
_GREED, _LONG_GAME = 0.25, 250
_ENDLESS = 0.8
"""Random games that last this share of the plies allowed have mostly been cut short."""
_RANDOM_SHARE, _SELF_PLAY_SHARES = 0.4, (0.4, 0.65)
"""Each is of the fuel that is then left."""


class Tuner:
    """Holds the best advisors so far. A fit shows what goes with winning, and play shows what is worth its cost."""

    def __init__(self, race: Race, move_fuel: float) -> None:
        self._race = Race(race.runner, race.seed, min(race.max_plies, MAX_PLIES), race.survey)
        self._random_plies, self._move_fuel, self._program = race.max_plies, move_fuel, race.runner.program
        self._start = race.runner.start(race.seed)
        self._goal = site_worths.goal_table(self._program, self._start)
        self.starts_with_pieces = bool(self._goal.any())
        # Mobility lists the moves of every position that it rates.
        affordable = race.survey.listing * _FEWEST_NODES < move_fuel
        self._untuned = UNTUNED if affordable else replace(UNTUNED, mobility=0)
        self._adopt(self._guess())
        owned = any(piece.owner in (FIRST, SECOND) for piece in self._program.setup.pieces)
        self._runs = (RUNS,) * bool(owned and site_worths.runs(self._program.setup.board).size)
        self._extras: tuple[str, ...] = self._runs if self.advisors.lines else ()

    def tune(self, allowance: Allowance) -> None:
        # A small allowance goes on one fit to random games.
        rich = allowance.left * _RANDOM_SHARE > 3 * self._prices(_RICH_FITS)[0]
        with allowance.part(_RANDOM_SHARE if rich else 1) as part:
            self._learn_from_random_play(rich, part)
        # Runs can matter in skilled play though they did not in random play, so they get a second chance.
        for share, more in zip(_SELF_PLAY_SHARES, (self._runs, ()), strict=True):
            with allowance.part(share) as part:
                self._learn_from_self_play(tuple(dict.fromkeys(self._extras + more)), part)
        if self.advisors.tables and self.starts_with_pieces:
            # In long, aimless games captures come by accident, so a fit undervalues pieces.
            greedier = replace(self.advisors, material=min(self.advisors.material + _GREED, MAX_WEIGHT))
            with allowance.part(0.6) as part:
                self._challenge(greedier, self._race.survey.plies > _LONG_GAME, part)
        if self.advisors is not self._untuned:
            # These seldom beat a fit, so a narrow win is more likely to be luck.
            self._challenge(
                self._untuned, False, allowance, _LONG_START if self.advisors.tables else HEAD_START
            )

    def _learn_from_random_play(self, rich: bool, allowance: Allowance) -> None:
        gap = max(round(self._race.survey.plies / _SAMPLES_A_GAME), 2)
        sampler = Sampler(self._race.runner, self._random_plies, _LEADS, gap)
        with allowance.part(0.5) as part:
            rows = self._sample(sampler, _RICH_FITS if rich else [()], part)
        if rows is None:
            return
        fitter = Fitter(self._program, self._start, rows)
        lean = fitter.fit(())
        if not (ample := _games_won(rows) >= _AMPLE_RANDOM_GAMES) or not rich:
            self._challenge(lean.advisors, ample and lean.explained > _TELLING, allowance)
            return
        self._adopt(lean.advisors)
        self._extras = ()
        promise = {name: abs(_correlation(lean.errors, rows[name])) for name in _LEADS[1:]}
        likeliest = max(promise, key=promise.__getitem__)
        extras = self._runs + (likeliest,) * (promise[likeliest] ** 2 * len(rows) > _SIGNIFICANT)
        held = lean
        for number, extra in enumerate(extras):
            fit = fitter.fit((*self._extras, extra))
            with allowance.part(1 / (len(extras) - number)) as part:
                if self._challenge(fit.advisors, fit.explained > _WORTH_ITS_COST * held.explained, part):
                    held, self._extras = fit, (*self._extras, extra)

    def _guess(self) -> Advisors:
        """Pieces that start on the board must make for somewhere: the middle, or a goal if random games seldom end."""
        if not self.starts_with_pieces:
            return self._untuned
        if self._race.survey.plies < _ENDLESS * self._random_plies:
            return replace(_PLAIN, centre=0.3)
        # A piece must be worth more than any progress towards a goal that is only a guess.
        return replace(_PLAIN, material=2, reserve=2, tables=tables_of(self._goal))

    def _adopt(self, advisors: Advisors) -> None:
        self.advisors, self.best = advisors, self._entered(advisors)

    def _learn_from_self_play(self, extras: tuple[str, ...], allowance: Allowance) -> None:
        leads = [name for name in _LEADS if name == "score" or name in extras]
        sampler = Sampler(self._race.runner, self._race.max_plies, leads, _GUIDED_GAP, self.advisors)
        with allowance.part(0.65) as part:
            rows = self._sample(sampler, [extras], part)
        if rows is not None:
            fit = Fitter(self._program, self._start, rows).fit(extras, bootstrap=True)
            if self._challenge(fit.advisors, _games_won(rows) >= _AMPLE_GAMES, allowance):
                self._extras = extras

    def _sample(self, sampler: Sampler, fits: Sequence[Sequence[str]], allowance: Allowance) -> Rows | None:
        """Pays in advance for fits with these extras. None if too few games had a winner."""
        fixed, each = self._prices(fits)
        if allowance.left < 1.5 * fixed:
            return None
        allowance.spend(fixed)
        self._race.seed += 1
        rows = sampler.play(self._race.seed, each, allowance)
        return rows if _games_won(rows) >= _FEWEST_GAMES else None

    def _prices(self, fits: Sequence[Sequence[str]]) -> list[int]:
        return [sum(each) for each in zip(*(prices(self._program, extras) for extras in fits), strict=True)]

    def _challenge(
        self, advisors: Advisors, favoured: bool, allowance: Allowance, start: float = HEAD_START
    ) -> bool:
        """Tells whether they took over."""
        challenger, lead = self._entered(advisors), start if favoured else -start
        fuel = min(
            max(self._race.move_fuel_for(_PLAY_OFF_GAMES, allowance), _LEAST_MOVE_FUEL), self._move_fuel
        )
        if fuel <= self._race.move_fuel_for(_FEWEST_PLAY_OFF_GAMES, allowance):
            lead += self._race.lead(challenger, self.best, fuel, allowance)
        if lead > 0:
            self.advisors, self.best = advisors, challenger
        return lead > 0

    def _entered(self, advisors: Advisors) -> Contestant:
        survey = self._race.survey
        # If not even a few plies could be surveyed, it is nearly always the listing that is so costly.
        price = survey.ply + 2000 if survey.positions else survey.ply / _FEWEST_NODES + 2000
        return self._race.enter(AlphaBeta(1, advisors), price)


def _games_won(rows: Rows) -> int:
    return len(np.unique(rows["game"][rows["outcome"] != 0]))


def _correlation(errors: Floats, leads: Integers) -> float:
    """0 if the leads never vary."""
    spread = float(errors.std() * leads.std())
    return float((errors * (leads - leads.mean())).mean()) / spread if spread else 0
