"""The search for a difference: every short line first, then long lines of several kinds in turn."""

from __future__ import annotations

import operator
from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from random import Random

from engine import Game
from engine.errors import InvalidValue
from engine.match import Match
from ludemes.loading import as_games
from ludemes.play_diff.difference import Difference, Luck
from ludemes.play_diff.lockstep import Divergence, JointPosition, Lockstep
from ludemes.play_diff.promising_lines import LineFinder
from ludemes.play_diff.shortening import shorten
from ludemes.sources import Source
from ludemes.syntax import Defines, Options

BUDGET = 10_000
_OPENING_SHARE = 10
_LEAST_LINES, _SHORTEST_LIMIT = 8, 100


def contrast(
    first: Source | Game,
    second: Source | Game,
    *,
    budget: int = BUDGET,
    seed: int = 0,
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
) -> Difference | None:
    """Searches for a short line of play after which two games differ.

    The order and repetition of moves, and the names of pieces, make no difference.

    Args:
        first: A `.lud` file, a tree, or a loaded game, which is left open.
        second: The same.
        budget: How many positions to compare, 10,000 by default. Shortening the line may take as many again.
        seed: It fixes the search.
        options: As for `read`, for each game that is given as a path.
        ruleset: As for `read`, for each game that is given as a path.
        defines: As for `read`.

    Returns:
        The difference, or None if the search met none.

    Raises:
        LudemeError: If a description is faulty.
        PlayError: If a game's rules fail on the way.

    Examples:
        >>> import ludemes
        >>> print(ludemes.contrast("seeds/yavalath.lud", "seeds/yavalath.lud", budget=100))
        None
    """
    if operator.index(budget) < 1:
        raise InvalidValue(f"budget must be at least 1 position, not {budget}")
    with as_games([first, second], options, ruleset, defines) as (one, other):
        lockstep = Lockstep(one, other)
        try:
            _Search(lockstep, budget, Random(operator.index(seed))).run()
        except Divergence as divergence:
            return lockstep.report(shorten(lockstep, divergence, budget))
    return None


class _Search:
    def __init__(self, lockstep: Lockstep, budget: int, rng: Random) -> None:
        self._lockstep, self._budget, self._rng = lockstep, budget, rng
        self._max_plies = max(budget // _LEAST_LINES, _SHORTEST_LIMIT)
        self._tried: Counter[tuple[int | None, str]] = Counter()

    def run(self) -> None:
        lockstep = self._lockstep
        # The engine's own games cannot be replayed where chance falls otherwise, and matches keep no record.
        is_repeatable = not lockstep.has_chance and not any(
            isinstance(game, Match) for game in lockstep.games
        )
        if self._breadth_first() and is_repeatable:
            return
        kinds: list[Callable[[], None]] = [self._follow, partial(self._follow, least_tried=True)]
        if is_repeatable:
            for side, game in enumerate(lockstep.games):
                finder = LineFinder(game, self._max_plies, self._rng)
                kinds += [
                    partial(self._guided, side, line) for line in (finder.unusual_line, finder.skilled_line)
                ]
        for follow in cycle(kinds):
            if lockstep.compared >= self._budget:
                return
            follow()

    def _breadth_first(self) -> bool:
        """For the shortest differences. True if that was the whole game."""
        lockstep = self._lockstep
        waiting = deque(lockstep.start(self._rng.getrandbits(32)))
        while waiting:
            luck = self._luck()
            ready, moves = lockstep.moves(waiting.popleft(), luck)
            for move in moves:
                if lockstep.compared >= self._budget // _OPENING_SHARE:
                    return False
                for node in lockstep.play(ready, move, luck):
                    lockstep.moves(node, self._luck())
                    waiting.append(node)
        return True

    def _guided(self, side: int, line: Callable[[], list[int]]) -> None:
        self._follow(line(), side)

    def _follow(self, line: Sequence[int] = (), side: int = 0, least_tried: bool = False) -> None:
        """Plays one game: along a side's line while it lasts, or else at random."""
        lockstep, rng = self._lockstep, self._rng
        nodes = lockstep.start(rng.getrandbits(32))
        for ply in range(self._max_plies):
            if not nodes:
                return
            led = _on_line(nodes, side, tuple(line[:ply])) if ply < len(line) else None
            luck = self._luck()
            ready, moves = lockstep.moves(led[0] if led else rng.choice(nodes), luck)
            if not moves or lockstep.compared >= self._budget:
                return
            if led and line[ply] < len(led[1]):
                move = led[1][line[ply]]
            elif least_tried:
                move = min(rng.sample(moves, len(moves)), key=lambda each: self._tried[ready.mover, each])
            else:
                move = rng.choice(moves)
            self._tried[ready.mover, move] += 1
            nodes = lockstep.play(ready, move, luck)

    def _luck(self) -> Luck:
        return Luck(self._rng.getrandbits(32), self._rng.getrandbits(32))


def _on_line(
    nodes: list[JointPosition], side: int, choices: tuple[int, ...]
) -> tuple[JointPosition, list[str]] | None:
    """The node that these choices led to, and that side's moves there."""
    found = ((node, each.moves) for node in nodes for each in node.sides[side] if each.choices == choices)
    return next(found, None)
