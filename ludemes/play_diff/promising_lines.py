"""Lines worth following, found inside the engine, where play costs far less than comparing does."""

from __future__ import annotations

from collections import Counter
from random import Random

from engine import Game, PlayError, RandomAgent, Uct

_RANDOM_GAMES, _ITERATIONS = 48, 128
_FUEL = 300_000_000


class LineFinder:
    """Each line is the places of its moves in `State.moves()`. It is empty if the game is too slow for one."""

    def __init__(self, game: Game, max_plies: int, rng: Random) -> None:
        self._game, self._max_plies, self._rng = game, max_plies, rng
        self._random_games, self._iterations = _RANDOM_GAMES, _ITERATIONS
        self._followed: Counter[tuple[float, ...]] = Counter()

    def unusual_line(self) -> list[int]:
        """Of many random games, the longest or shortest with the ending that has been followed least."""
        while self._random_games > 1:
            agents, seed = [RandomAgent()] * self._game.players, self._rng.getrandbits(32)
            try:
                results = self._game.match(
                    agents, self._random_games, seed, self._max_plies, _FUEL, record=True
                )
            except PlayError:
                self._random_games //= 4
                continue
            ends = [(ending, *ranks) for ending, ranks in zip(results.endings, results.ranks, strict=True)]
            sign = self._rng.choice((-1, 1))
            best = min(range(len(ends)), key=lambda n: (self._followed[ends[n]], sign * results.plies[n]))
            self._followed[ends[best]] += 1
            return list(map(int, results.transcripts[best].choices))
        return []

    def skilled_line(self) -> list[int]:
        """A game in which at least one player searches, and so reaches goals that random play does not."""
        while self._iterations > 2:
            players, seed = self._game.players, self._rng.getrandbits(32)
            searcher = self._rng.randrange(players + 1)
            agents = [
                Uct(self._iterations) if searcher in (n, players) else RandomAgent() for n in range(players)
            ]
            try:
                results = self._game.match(agents, 1, seed, self._max_plies, _FUEL, record=True)
            except PlayError:
                self._iterations //= 4
                continue
            return list(map(int, results.transcripts[0].choices))
        return []
