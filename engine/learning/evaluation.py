"""Fits advisors and their tables to who won the sampled games."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from engine.agents import Advisors, piece_square, site_worths
from engine.agents.advisors import UNIT
from engine.agents.ntuples import FIRST, SECOND
from engine.agents.site_worths import SITE_ADVISORS, Floats
from engine.agents.weights import MAX_WEIGHT, Tables
from engine.learning import samples, sharing
from engine.learning.regression import Regression
from engine.learning.samples import Rows
from engine.machine.program import Program

RUNS = "runs"
"""The extra that is a table for straight runs of sites. The others are named advisors."""
_LOG_ODDS, _LEAST_DECISIVE = 2, 0.1
"""Near even odds, the log-odds are twice the mean outcome."""
_EXPECTED = 0.15
"""How much a lead of one in a named advisor might add to the mean outcome."""
_GUESS = {"material": 0.02, "reserve": 0.02, "stores": 0.02, "score": 0.02}
"""What holds until games show otherwise."""
_STEPS, _LATER_STEPS, _REFITS = 25, 10, 2
_LAMBDA, _TRACE = 0.7, 16
_HASTE = 0.3
"""A result that is an average time away is discounted at this rate. So even games that one side always wins teach."""


@dataclass(frozen=True, eq=False)
class Fit:
    advisors: Advisors
    errors: Floats
    explained: float
    """How much of the outcomes' variance it accounts for."""


def prices(program: Program, extras: Sequence[str]) -> tuple[int, int]:
    """What Python's work on one fit costs, as fuel: at the least, and for each row."""
    entries, runs = np.prod(piece_square.shape_of(program)), len(site_worths.runs(program.setup.board))
    return 25_000_000 + 6000 * int(entries), 2000 + 250 * program.setup.nowhere + 250 * runs * (
        RUNS in extras
    )


class Fitter:
    """The piece-square tables and the score take part in every fit. The other advisors cost more, and are extras."""

    def __init__(self, program: Program, start: bytes, rows: Rows) -> None:
        self._program, self._rows, setup = program, rows, program.setup
        self._sites, self._shape = samples.site_features(program, rows), piece_square.shape_of(program)
        exchange = sharing.exchange_of_colours(program, start)
        self._alike = exchange is not None
        owned = [
            each.kind if self._alike else each.name for each in setup.pieces if each.owner in (FIRST, SECOND)
        ]
        self._pieces = list(dict.fromkeys(owned)) if len(owned) > 2 else []
        tables = [site_worths.advisor_table(program, name) for name in SITE_ADVISORS]
        tables += [site_worths.piece_table(program, name) for name in self._pieces]
        named = [sparse.csr_array(table.reshape(-1, 1) * _EXPECTED) for table in tables]
        crowds = np.bincount(rows["what"].ravel(), minlength=len(setup.pieces)) / len(rows)
        self._discounts = np.exp(-_HASTE * rows["left"] / rows["left"].mean()).round(6) + 1e-6
        self._outcomes: Floats = rows["outcome"] * self._discounts
        self._of_sites = sparse.hstack([*named, sharing.of_sites(program, crowds, exchange)], "csr")

    def fit(self, extras: Sequence[str], bootstrap: bool = False) -> Fit:
        """To `bootstrap` is to aim at what later positions of the game predict, which is less noisy than its result."""
        rows, leads = self._rows, ["score", *(name for name in extras if name != RUNS)]
        features = [*(sparse.csr_array(rows[name][:, None] / UNIT) for name in leads), self._sites]
        parts = [sparse.eye_array(len(leads)) * _EXPECTED, self._of_sites]
        if RUNS in extras:
            features.append(samples.run_features(self._program, rows))
            parts.append(sharing.of_runs(site_worths.runs(self._program.setup.board).shape[1], self._alike))
        shared, names = sparse.block_diag(parts, "csr"), [*leads, *SITE_ADVISORS]
        guess = np.zeros(shared.shape[1])
        guess[: len(names)] = [_GUESS.get(name, 0) / _EXPECTED for name in names]
        model = Regression(sparse.hstack(features, "csr"), shared, guess, rows["mover"].astype(np.intp))
        targets = outcomes = self._outcomes
        unexplained = model.errors(outcomes + model.ratings()).var()
        model.improve(targets, _STEPS)
        for _ in range(_REFITS * bootstrap):
            targets = self._returns(targets - model.errors(targets))
            model.improve(targets, _LATER_STEPS)
        errors = model.errors(outcomes)
        return Fit(self._advisors(model, shared, leads), errors, float(unexplained - errors.var()))

    def _returns(self, predictions: Floats) -> Floats:
        """The targets of TD(lambda)."""
        games, returns = self._rows["game"], self._outcomes
        last, discounts = (
            np.append(games[1:] != games[:-1], True),
            self._discounts / np.roll(self._discounts, -1),
        )
        for _ in range(_TRACE):
            following = np.roll((1 - _LAMBDA) * predictions.clip(-1, 1) + _LAMBDA * returns, -1)
            returns = np.where(last, self._outcomes, discounts * following)
        return returns

    def _advisors(self, model: Regression, shared: sparse.csr_array, leads: Sequence[str]) -> Advisors:
        names = [*leads, *SITE_ADVISORS]
        # Draws and discounts shrink the ratings, which must stay well above the search's noise.
        log_odds = _LOG_ODDS / max(float(abs(self._outcomes).mean()), _LEAST_DECISIVE)
        named, unnamed = np.split(model.parameters * log_odds, [len(names) + len(self._pieces)])
        # An advisor that had nothing to see gets no weight.
        weights = named * (model.evidence[: len(named)] > 0) * _EXPECTED
        weights = weights.clip(-MAX_WEIGHT, MAX_WEIGHT).round(3).tolist()
        sites, runs = np.split((shared @ np.append(0 * named, unnamed))[len(leads) :], [self._sites.shape[1]])
        sites = sites.reshape(*self._shape, 2)
        # Every position has a first slot, so its entries can make the average position an even one.
        sites[0, :, :, piece_square.FLAT] -= model.ratings().mean() * log_odds
        tables = tables_of(sites, np.append(0, runs) if len(runs) else runs)
        general: dict[str, Any] = dict(zip(names, weights[: len(names)], strict=True))
        return Advisors(
            **general, pieces=dict(zip(self._pieces, weights[len(names) :], strict=True)), tables=tables
        )


def tables_of(sites: Floats, runs: ArrayLike = ()) -> Tables:
    """From log-odds. Rounding keeps the last bits of the arithmetic out of the result."""
    packed = (np.rint(np.multiply(each, UNIT)).astype("<i4").tobytes() for each in (sites, runs))
    return Tables(sites.shape[:-1], *packed)
