"""Fits advisors and their tables to who won the sampled games."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from engine.agents import Advisors, piece_square, site_worths
from engine.agents.advisors import UNIT
from engine.agents.ntuples import FIRST, SECOND
from engine.agents.site_worths import SITE_ADVISORS, Floats
from engine.agents.weights import MAX_WEIGHT, Tables
from engine.learning import regression, samples, sharing
from engine.learning.samples import Rows
from engine.machine.program import Program

RUNS = "lines"
_LOG_ODDS = 2.5
"""What a mean outcome of 1 stands for. The slope is 2 for even odds, and steeper beyond."""
_EXPECTED = 0.15
"""How much a lead of one in a named advisor might add to the mean outcome."""
_GUESS = {"material": 0.02, "reserve": 0.02, "stores": 0.02, "score": 0.02}
"""What holds until games show otherwise."""


class Fitter:
    """The piece-square tables and the score always take part in a fit. The other advisors are extras, which cost."""

    def __init__(self, program: Program, rows: Rows) -> None:
        self._program, self._rows, setup = program, rows, program.setup
        self._outcomes, self._movers = rows["outcome"].astype(float), rows["mover"].astype(np.intp)
        self._sites, self._shape = samples.site_features(program, rows), piece_square.shape_of(program)
        owned = [piece.name for piece in setup.pieces if piece.owner in (FIRST, SECOND)]
        self._pieces = owned if len(owned) > 2 else []
        tables = [site_worths.advisor_table(program, name) for name in SITE_ADVISORS]
        tables += [site_worths.piece_table(program, name) for name in self._pieces]
        self._named = sparse.csr_array(np.stack([table.ravel() for table in tables], axis=1))
        crowds = np.bincount(rows["what"].ravel(), minlength=len(setup.pieces)) / len(rows)
        self._unnamed = sharing.of_sites(program, crowds)

    def fit(self, extras: Sequence[str]) -> Advisors:
        leads = ["score", *(name for name in extras if name != RUNS)]
        names = [*leads, *SITE_ADVISORS, *self._pieces]
        features = [*(samples.lead_feature(self._rows, name) for name in leads), self._sites]
        parts = [
            sparse.eye_array(len(leads)) * _EXPECTED,
            sparse.hstack([self._named * _EXPECTED, self._unnamed]),
        ]
        if RUNS in extras:
            features.append(self._runs)
            parts.append(sharing.of_runs(site_worths.runs(self._program.setup.board).shape[1]))
        matrix, shared = sparse.hstack(features, "csr"), sparse.block_diag(parts, "csr")
        guess = np.zeros(shared.shape[1])
        guess[: len(names)] = [_GUESS.get(name, 0) / _EXPECTED for name in names]
        self.errors = self._outcomes - matrix @ (shared @ guess)
        found = guess + regression.fit(matrix, shared, self.errors, self._movers)
        self.errors = regression.centred(self._outcomes - matrix @ (shared @ found), self._movers)
        # An advisor that the game gives nothing to see has no weight.
        seen = abs(shared[:, : len(names)]).T @ abs(matrix).sum(axis=0) > 0
        weights = (found[: len(names)] * seen * _EXPECTED * _LOG_ODDS).clip(-MAX_WEIGHT, MAX_WEIGHT).round(3)
        level = (matrix @ (shared @ found)).mean() * _LOG_ODDS
        found[: len(names)] = 0
        sites, runs = np.split((shared @ found)[len(leads) :] * _LOG_ODDS, [self._sites.shape[1]])
        sites = sites.reshape(*self._shape, 2)
        # Every position has a first slot, so its entries can make the average position an even one.
        sites[0, :, :, piece_square.FLAT] -= level
        tables = Tables(self._shape, _packed(sites), _packed(np.append(0, runs)) if len(runs) else b"")
        named = list(zip(names, weights.tolist(), strict=True))
        split = len(names) - len(self._pieces)
        return Advisors(**dict(named[:split]), pieces=dict(named[split:]), tables=tables)

    @cached_property
    def _runs(self) -> sparse.csr_array:
        return samples.run_features(self._program, self._rows)


def _packed(log_odds: Floats) -> bytes:
    return np.rint(log_odds * UNIT).astype("<i4").tobytes()
