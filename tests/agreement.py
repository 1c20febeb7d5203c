"""Holds a game's fast paths to its general path: in the moves it lists, and in the moves that playouts draw."""

import math
import random
from collections import Counter
from contextlib import suppress
from itertools import zip_longest

import numpy as np
from scipy.special import chdtrc

import ludemes
from engine import OutOfFuel, PlayError
from engine.machine import Field, memory_map
from engine.machine.core.chance import CHANCE
from engine.machine.play.simultaneous import SEALED
from engine.machine.state import fields

_MEANINGFUL = [value for value in vars(fields).values() if isinstance(value, Field)]
_TOO_UNLIKELY = 1e-6
_DRAWS_A_MOVE, _LEAST_DRAWS, _MOST_DRAWS = 12, 200, 2000
_LEAST_EXPECTED = 5


class Disagreement(AssertionError):
    pass


def check(source, seed=0, *, plies=300, audits=8, playouts=2000, fuel=1_000_000_000, **options):
    """Raises `Disagreement`, or the `PlayError` that the general path meets. Counts what was compared."""
    with (
        ludemes.load(source, **options) as fast,
        ludemes.load(source, optimise=False, **options) as general,
    ):
        comparison = Comparison(fast, general, seed)
        comparison.walk(plies, audits)
        comparison.whole_playouts(playouts, fuel)
        return comparison.compared


class Comparison:
    def __init__(self, fast, general, seed=0):
        self.fast, self.general = fast, general
        self.compared = Counter()
        self._random = random.Random(seed)
        self._history = []
        self._statistic = self._freedom = 0

    def walk(self, plies, audits):
        """Follows random games. At `audits` of the plies, it compares every successor and counts many draws."""
        audited = set(self._random.sample(range(plies), min(audits, plies)))
        fast = general = None
        for ply in range(plies):
            if general is None or general.over:
                seed, self._history = self._random.getrandbits(32), []
                general, fast = self.general.start(seed), self._unfailing(self.fast.start, seed)
                self._same_position(fast, general, "the start positions differ")
                if general.over:
                    return
            self._same_moves(fast, general)
            if ply in audited:
                self._audit(fast, general)
            # A drawn move and a listed one must both leave the fast paths' own fields fit to go on from.
            drawn = self._random.random() < 0.7 and self._follow_draw(fast, general)
            fast, general = drawn or self._follow_list(fast, general)
            self.compared["plies"] += 1
        self._likely(self._statistic, self._freedom, "over all audits, drawn moves are not uniform")

    def whole_playouts(self, games, fuel, max_plies=1000):
        """As many as the general path can play on about this much fuel."""
        self._history, seed = [], self._random.getrandbits(32)
        games = min(games, 4 * fuel // max(self.general.playouts(4, seed, max_plies, 4 * fuel).fuel, 1))
        if games < 30:
            return
        general = self.general.playouts(games, seed, max_plies)
        fast = self._unfailing(self.fast.playouts, games, seed + 1, max_plies)
        cuts = np.quantile(np.concatenate([fast.plies, general.plies]), [0.1, 0.3, 0.5, 0.7, 0.9])
        self._same_spread(*(Counter(cuts.searchsorted(r.plies).tolist()) for r in (fast, general)), "lengths")
        self._same_spread(_outcomes(self.fast, fast), _outcomes(self.general, general), "results")
        gap, variance = fast.plies.mean() - general.plies.mean(), fast.plies.var() + general.plies.var()
        means = f"playouts last {fast.plies.mean():.2f} plies, not {general.plies.mean():.2f}"
        self._likely(gap**2 * games / max(variance, 1e-9), 1, means)
        self.compared["playouts"] += games

    def draw(self, state):
        """Where a playout is after one more ply."""
        runner = state._runner
        runner._put(state._data)
        runner._sandbox.write(memory_map.RANDOM, self._random.randbytes(8))
        runner._call("playout", state._read(fields.MOVES)[0] + 1)
        return state._with(runner._position())

    def _same_moves(self, fast, general):
        wanted, got = Counter(map(_name, general.moves())), Counter(map(_name, self._unfailing(fast.moves)))
        if got != wanted:
            self._fail(f"the fast path lacks the moves {dict(wanted - got)}, and adds {dict(got - wanted)}")

    def _same_position(self, fast, general, complaint):
        if _meaning(fast, general) != _meaning(general, fast):
            self._fail(f"{complaint}: {_difference(fast, general)}")

    def _successors(self, fast, general, name):
        """Pairs of positions, one for each legal move of this name."""
        wanted = [general.play(move) for move in general.moves() if _name(move) == name]
        got = [self._unfailing(fast.play, move) for move in fast.moves() if _name(move) == name]
        for position in got:
            twin = min(wanted, key=lambda other: _distance(position, other)) if wanted[1:] else wanted[0]
            self._same_position(position, twin, f"{name} leads elsewhere")
            wanted.remove(twin)
            yield position, twin

    def _follow_list(self, fast, general):
        name = _name(self._random.choice(general.moves()))
        pair = self._random.choice(list(self._successors(fast, general, name)))
        self._history.append(name)
        return pair

    def _follow_draw(self, fast, general):
        """None if no listed move is surely the drawn one."""
        if not _draws_follow_the_list(general):
            return None
        with suppress(PlayError):
            drawn, alike = self.draw(fast), False
            before, after = fast._read(fields.WHAT), drawn._read(fields.WHAT)
            changed = {slot for slot, (old, new) in enumerate(zip(before, after, strict=True)) if old != new}
            for move in sorted(general.moves(), key=lambda move: len({move.source, move.target} - changed)):
                twin = general.play(move)
                differs, details = _distance(drawn, twin)
                if not differs and not details:
                    self._history.append(f"{_name(move)} (drawn)")
                    return drawn, twin
                alike |= not differs
            if not alike:
                self._stray(drawn, general)
            return None
        return self._audit(fast, general)  # This finds out whose fault it was.

    def _audit(self, fast, general):
        names = dict.fromkeys(map(_name, general.moves()))
        pairs = [pair for name in names for pair in self._successors(fast, general, name)]
        self.compared["successors"] += len(pairs)
        if not _draws_follow_the_list(general):
            return
        shares, counts = Counter(_meaning(*pair) for pair in pairs), Counter()
        draws = min(max(_DRAWS_A_MOVE * len(pairs), _LEAST_DRAWS), _MOST_DRAWS) if len(shares) > 1 else 10
        for drawn, count in Counter(self._unfailing(self.draw, fast) for _ in range(draws)).items():
            if (meaning := _meaning(drawn, general)) not in shares:
                self._stray(drawn, general)
            counts[meaning] += count
        self.compared["draws"] += draws
        cells = _pooled((share * draws / len(pairs), counts[meaning]) for meaning, share in shares.items())
        statistic = sum((seen - expected) ** 2 / expected for expected, seen in cells)
        tally = {name: counts[_meaning(*next(self._successors(fast, general, name)))] for name in names}
        self._likely(statistic, len(cells) - 1, f"drawn moves are not uniform: {tally}")
        self._statistic += statistic
        self._freedom += len(cells) - 1

    def _stray(self, drawn, general):
        nearest = min(general.moves(), key=lambda move: _distance(drawn, general.play(move)))
        difference = _difference(drawn, general.play(nearest))
        self._fail(f"a drawn move is not in the list. The nearest is {_name(nearest)}: {difference}")

    def _same_spread(self, fast, general, what):
        cells = _pooled(
            ((fast[key] + general[key]) / 2, fast[key]) for key in sorted(fast | general, key=repr)
        )
        statistic = sum(2 * (seen - expected) ** 2 / expected for expected, seen in cells)
        self._likely(statistic, len(cells) - 1, f"playouts differ in their {what}: {fast}, not {general}")

    def _likely(self, statistic, freedom, complaint):
        if freedom and (chance := chdtrc(freedom, statistic)) < _TOO_UNLIKELY:
            self._fail(f"{complaint} (p = {chance:.1g})")

    def _unfailing(self, call, *arguments):
        """For the fast path, doing what the general path has done."""
        try:
            return call(*arguments)
        except OutOfFuel:
            raise
        except PlayError as error:
            self._fail(f"only the fast path fails: {error}")

    def _fail(self, complaint):
        raise Disagreement(complaint + (f"\nafter {', '.join(self._history)}" if self._history else ""))


def _name(move):
    return f"{move.source}-{move.target}{' pass' * move.is_pass}{' swap' * move.is_swap}"


def _outcomes(game, results):
    endings = [game.endings[number] if number >= 0 else None for number in results.endings]
    return Counter(zip(endings, map(tuple, results.seat_ranks.tolist()), strict=True))


def _pooled(cells):
    """Merges (expected, seen) counts until each is large enough for a chi-squared test."""
    pooled = [[0, 0]]
    for expected, seen in sorted(cells, key=lambda cell: cell[0]):
        if pooled[-1][0] >= _LEAST_EXPECTED:
            pooled.append([0, 0])
        pooled[-1] = [pooled[-1][0] + expected, pooled[-1][1] + seen]
    if len(pooled) > 1 and pooled[-1][0] < _LEAST_EXPECTED:
        pooled[-2:] = [[first + second for first, second in zip(*pooled[-2:], strict=True)]]
    return pooled


def _draws_follow_the_list(state):
    """Not between a match's games, nor in sealing a choice, nor where listing the moves itself uses up chance."""
    if state._read(fields.ENDING)[0] != fields.NO_ENDING or state.play(state.moves()[0]).plies == state.plies:
        return False
    if not state._runner.program.has_chance:
        return True
    state._runner.list_moves(state._data)
    listed = state._with(state._runner._position())
    return listed._read(CHANCE) == state._read(CHANCE) and SEALED.name not in _named_fields(state)


def _named_fields(state):
    return {field.name: field for field in state._runner.program.layout._placed}


def _parts(state, other):
    """What a position means. Fields that either path does without are left out, as are the fast paths' own."""
    kept, also_kept = (position._runner.program.layout._placed for position in (state, other))
    parts = {
        field.name: tuple(state._read(field)) for field in _MEANINGFUL if field in kept and field in also_kept
    }
    parts[fields.ENDING.name] = (state.ending,)
    if state._runner.program.setup.stacks:
        parts["stacks"] = state.pieces()
    return parts


def _meaning(state, other):
    return tuple(_parts(state, other).values())


def _difference(fast, general):
    """For each field, the entries that differ, as index: (fast, general)."""
    got, wanted = _parts(fast, general), _parts(general, fast)
    return {
        name: {at: pair for at, pair in enumerate(zip_longest(got[name], wanted[name])) if pair[0] != pair[1]}
        for name in got
        if got[name] != wanted[name]
    }


def _distance(fast, general):
    """How many entries differ in meaning; then, to tell like positions apart, how many other fields differ."""
    if difference := _difference(fast, general):
        return sum(map(len, difference.values())), math.inf
    ours, theirs = _named_fields(fast), _named_fields(general)
    return 0, sum(
        fast._read(ours[name]) != general._read(theirs[name]) for name in ours.keys() & theirs.keys()
    )
