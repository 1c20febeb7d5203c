"""Learns to rate a position from how playouts end, starting from a guess.

The rating is linear in the `features`. Each weight has a variance, as in a Kalman filter with a diagonal covariance,
so that a handful of playouts can overturn the guess, while the worth of a single site takes many to learn.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.mcts import features
from engine.agents.mcts.features import CONSTANT, Features
from engine.machine import WORD
from engine.wasm import VECTOR_BYTES, Array, Float, Value
from engine.wasm.vectors import LANES, Floats

SAMPLES = 8
"""The most positions of one playout that are learnt from."""
_FEATURES, _SIZE, _GUESS, _WEIGHTS, _ROOT, _TAKEN, _FIXED = range(7)
"""Variances follow the weights, and samples the root's features. `_FIXED` starts the leading weights in use."""
SURE = 8.0
"""The greatest rating."""
_SAMPLE_WEIGHT = 0.4
"""The samples of one playout share its outcome, and so tell less than as many playouts."""
_ROOT_VARIANCE = 0.25


def lay_out(image: HeapImage) -> int:
    """The address to give a `Valuation`."""
    address, means, deviations = features.lay_out(image)
    guess, length = image.add([means, deviations**2], "<f4"), len(means)
    weights, vectors = (image.add(np.zeros((rows, length))) for rows in (2, SAMPLES + 2))
    return image.add([address, length * WORD, guess, weights, vectors, 0, *[0] * LANES])


class Valuation:
    """Ratings are for the first colour of two, and like log-odds. Features count as differences from the root's."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self._address = code, code.let(address)
        self._words = code.at(self._address)

    @property
    def features(self) -> Features:
        return Features(self._code, self._words[_FEATURES])

    def forget(self) -> None:
        code, words = self._code, self._words
        code.copy(words[_WEIGHTS], words[_GUESS], 2 * words[_SIZE])
        with _each_vector(code, words) as at:
            code.zero(words[_ROOT] + at, VECTOR_BYTES)
        words[_TAKEN] = 0

    def move_root(self) -> None:
        """Makes the present position the root, and brings what has been learnt into the ratings.

        They then stay fixed, since moves that were rated by different weights cannot be compared.
        """
        code, words = self._code, self._words
        weights, size, root = (code.let(words[part]) for part in (_WEIGHTS, _SIZE, _ROOT))
        code.real(weights, CONSTANT * WORD).set(self._log_odds())
        code.real(weights + size, CONSTANT * WORD).set(_ROOT_VARIANCE)
        with _each_vector(code, words) as at:
            code.store_wide(root + at, 0, Floats.load(root + at) + Floats.load(root + size + at))
        code.real(root, CONSTANT * WORD).set(0.0)
        features = self.features
        features.tabulate(weights)
        leading = code.let_wide(Floats.load(weights))
        raw = code.let_wide(leading * features.leading()).total() + features.worth_of_pieces()
        offset = Floats.each(Float.load(weights, CONSTANT * WORD) - raw, 0, 0, 0)
        code.store_wide(self._address, _FIXED * WORD, leading + offset)

    def rating(self) -> Float:
        """Of the present position."""
        code, features = self._code, self.features
        leading = code.let_wide(Floats.load(self._address, _FIXED * WORD) * features.leading())
        return code.let_wide((leading.total() + features.worth_of_pieces()).minimum(SURE).maximum(-SURE))

    def sample(self) -> None:
        """Keeps the present position's features until its playout ends."""
        self._log_odds()
        self._words[_TAKEN] += 1

    def learn(self, outcome: Float) -> None:
        """From the samples, given what their playout came to."""
        code = self._code
        code.call(code.function_of(_learn), self._address, outcome.bits())

    def _log_odds(self) -> Float:
        code = self._code
        return Float.from_bits(code.result_of(code.function_of(_observe), self._address))


@contextmanager
def _each_vector(code: AgentCode, words: Array) -> Iterator[Value]:
    at = code.variable(words[_SIZE])
    with code.loop() as done:
        at.add(-VECTOR_BYTES)
        yield at
        done.go_unless(at)


def squashed(number: Float) -> Float:
    """Turns a rating into a reward. It is nearly tanh, but with tails in which a greater lead still shows."""
    return number / (number * number + 1.0).sqrt()


def _observe(code: AgentCode, address: Value) -> Value:
    """Writes the present position's features as the next sample, and gives the bits of their weighted sum."""
    words = code.at(address)
    root, weights = code.let(words[_ROOT]), code.let(words[_WEIGHTS])
    sample = code.let(root + (words[_TAKEN] + 1) * words[_SIZE])
    with _each_vector(code, words) as at:
        code.store_wide(sample + at, 0, Floats.of(0.0) - Floats.load(root + at))
    Features(code, words[_FEATURES]).add_to(sample)
    total = code.let_wide(Floats.of(0.0))
    with _each_vector(code, words) as at:
        code.set_wide(total, total + Floats.load(sample + at) * Floats.load(weights + at))
    return total.total().bits()


def _learn(code: AgentCode, address: Value, outcome: Value) -> None:
    words, target = code.at(address), code.let_wide(Float.from_bits(outcome))
    weights = code.let(words[_WEIGHTS])
    variances = code.let(weights + words[_SIZE])
    with code.loop() as done:
        done.go_unless(words[_TAKEN])
        sample = code.let(words[_ROOT] + words[_TAKEN] * words[_SIZE])
        words[_TAKEN] -= 1
        total, doubt = code.let_wide(Floats.of(0.0)), code.let_wide(Floats.of(0.0))
        with _each_vector(code, words) as at:
            seen = code.let_wide(Floats.load(sample + at))
            code.set_wide(total, total + seen * Floats.load(weights + at))
            code.set_wide(doubt, doubt + seen * seen * Floats.load(variances + at))
        rating = code.let_wide(squashed(code.let_wide(total.total())))
        slope = code.let_wide((Float.of(1.0) - rating * rating) * _SAMPLE_WEIGHT)
        damping = code.let_wide(slope * doubt.total() + 1.0)
        step = code.let_wide(Floats.of((target - rating) * _SAMPLE_WEIGHT / damping))
        shrinking = code.let_wide(Floats.of(slope / damping))
        with _each_vector(code, words) as at:
            variance = code.let_wide(Floats.load(variances + at))
            gain = code.let_wide(variance * Floats.load(sample + at))
            code.store_wide(weights + at, 0, Floats.load(weights + at) + gain * step)
            code.store_wide(variances + at, 0, variance - gain * gain * shrinking)
