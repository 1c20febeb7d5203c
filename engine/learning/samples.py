"""Positions of cheap games, with who won, as a sparse matrix of their features."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.agents import Advisors, piece_square, sampling, site_worths
from engine.agents.agent_code import HeapImage
from engine.agents.ntuples import KINDS, kinds_of_pieces
from engine.errors import OutOfFuel
from engine.learning.allowance import Allowance
from engine.machine.program import Program
from engine.machine.state.fields import COUNT
from engine.runner import Runner

_FUEL_A_CALL, _GROWTH, _MOST_SLOTS = 200_000_000, 8, 8_000_000
Rows = NDArray[np.void]


@dataclass(frozen=True)
class Sampler:
    runner: Runner
    max_plies: int
    leads: Sequence[str]
    """The advisors whose ratings each row is to have."""
    gap: int
    guide: Advisors | None = None

    def play(self, seed: int, price: float, allowance: Allowance) -> Rows:
        """As many rows as the allowance pays for. That includes `price` for the later work on each."""
        runner, image = self.runner, HeapImage(self.runner.program)
        at = sampling.lay_out(image, self.leads, self.guide, seed, self.max_plies, self.gap)
        row, most = sampling.row_type(runner.program, self.leads), _MOST_SLOTS // runner.program.setup.nowhere
        found, played, count = bytearray(), 0, 1
        with (
            runner.session(sampling.sample_games, bytes(image.data), allowance.left) as session,
            suppress(OutOfFuel),
        ):
            while count and len(found) < most * row.itemsize:
                end = session.call(at, image.end, played, count)
                found += session.read(image.end, "u1", end - image.end).tobytes()
                played, spent = played + count, session.fuel_used + price * len(found) / row.itemsize
                affordable = min((allowance.left - spent) / 2, _FUEL_A_CALL) * played / spent
                count = int(min(max(affordable, 0), _GROWTH * played))
        allowance.spend(session.fuel_used)
        rows = np.frombuffer(found, row)[: min(int(allowance.left / price), most)]
        allowance.spend(price * len(rows))
        return rows


def site_features(program: Program, rows: Rows) -> sparse.csr_array:
    """A column for each entry of a piece-square table. A slot that holds nothing is left out."""
    slots, pieces, levels = piece_square.shape_of(program)
    what = rows["what"]
    amounts = rows["amounts"] if levels > 1 else np.zeros(what.shape, np.int16)
    filled = (what != 0) | (amounts != 0)
    slot, amount = np.nonzero(filled)[1], amounts[filled]
    entries = ((slot * pieces + what[filled]) * levels + np.minimum(amount.view(np.uint16), levels - 1)) * 2
    starts, shape = np.append(0, filled.sum(axis=1).cumsum()), (len(rows), slots * pieces * levels * 2)
    matrix = sparse.csr_array((np.ones(len(entries)), entries, starts), shape)
    if program.layout.address(COUNT) and (amount > 1).any():
        matrix += sparse.csr_array((amount.astype(float), entries + piece_square.EACH, starts), shape)
    return matrix


def run_features(program: Program, rows: Rows) -> sparse.csr_array:
    """A column for each way to fill a straight run, which counts the runs that are filled so."""
    runs, held = (
        site_worths.runs(program.setup.board),
        kinds_of_pieces(program.setup).astype(np.uint8)[rows["what"].T],
    )
    codes, size = np.zeros((len(runs), len(rows)), np.uint8), KINDS ** runs.shape[1]
    for sites in runs.T[::-1]:
        codes = codes * KINDS + held[sites]
    starts = np.arange(len(rows)) * size
    counts = np.bincount((codes + starts).ravel("F"), minlength=len(rows) * size).reshape(-1, size)
    return sparse.csr_array(counts[:, 1:].astype(float))
