"""What a playtest has seen, for metrics to read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from engine import Game, Results, Transcript
from engine.hosting import seed_of_game
from evolve.judge.estimates import Estimate


@dataclass(frozen=True, eq=False)
class Played:
    """One game, from the point of view of one seat: the first side."""

    plies: int
    finished: bool
    outcome: int
    """1 if the first side ranked above all others, -1 if below any, and otherwise 0."""
    transcript: Transcript | None = None
    """Self-play and sampled play have one, and `leads` and `gains` need it."""
    ranks: Sequence[float] = ()
    """By starting seat."""
    ending: int = -1
    """An index into `Game.endings`."""
    decisions: int = 0
    """Plies with a choice. Bare playouts do not count them."""
    start: int = 0
    """With a transcript, the seed for `Game.start` that replays it."""

    @property
    def leads(self) -> NDArray[np.float64]:
        """The first seat's lead before each ply and then the outcome. A ply with no search keeps the next one's."""
        assert self.transcript is not None
        leads = np.append(self.transcript.values * self._sides, self.outcome)
        known = np.flatnonzero(~np.isnan(leads))
        return leads[known[np.searchsorted(known, np.arange(len(leads)))]]

    @property
    def gains(self) -> NDArray[np.float64]:
        """What each ply but the last added to the lead of whoever made it, from -1 to 1."""
        return (np.diff(self.leads) * self._sides / 2)[:-1]

    @property
    def _sides(self) -> NDArray[np.float64]:
        assert self.transcript is not None
        return np.where(self.transcript.seats == 1, 1.0, -1.0)


def played(results: Results, seat: int = 0, seed: int | None = None) -> list[Played]:
    """The games, with the player who started in this seat as the first side. `seed` is that of the series."""
    ranks = results.seat_ranks
    best_rival = np.delete(ranks, seat, axis=1).min(axis=1, initial=np.inf)
    outcomes = np.sign(best_rival - ranks[:, seat]).astype(int)
    columns = (
        results.plies.tolist(),
        results.finished.tolist(),
        outcomes.tolist(),
        results.transcripts or (None,) * len(results),
        ranks.tolist(),
        results.endings.tolist(),
        results.decisions.tolist(),
        [0 if seed is None else seed_of_game(seed, number) for number in range(len(results))],
    )
    return list(map(Played, *columns))


def points(games: Sequence[Played]) -> Estimate | None:
    """The first side's share: one for a win, and a half for a game that nobody won."""
    return Estimate.share(sum(game.outcome + 1 for game in games) / 2, len(games))


def finished_share(games: Sequence[Played]) -> float:
    return fmean(game.finished for game in games)


def armies_differ(game: Game) -> bool:
    """Whether the two sides start with different pieces."""
    armies = [Counter[str](), Counter[str]()]
    for piece in game.start().pieces():
        if piece.name[-1:] in ("1", "2"):
            armies[piece.name.endswith("2")][piece.name[:-1]] += piece.count
    return armies[0] != armies[1]


@dataclass
class Evidence:
    """What a metric reads: the games of a playtest so far. A list is empty until the playtest reaches its stage.

    Args:
        game: The game under test.
        size: The ludemes in its rules.
        random_play: Games of random moves.
        sampled_play: A few more of those, with transcripts.
        self_play: The full-strength agent in both seats, with transcripts.
        against_random: That agent is the first side, in either seat.
        ladder: Games between two UCTs. The first side has the larger budget, in either seat.
        steps: Such games between the judge's strong players, by the divisors of the two budgets.
        strong_play: Self-play with a much larger budget, with transcripts.

    Examples:
        >>> import evolve
        >>> def longest(evidence: evolve.Evidence) -> int:
        ...     return max(game.plies for game in evidence.random_play)
        >>> metrics = [evolve.Metric("longest", longest, weight=0)]
        >>> verdict = evolve.measure("seeds/squava.lud", settings={"playtest.total_fuel": 10**8}, metrics=metrics)
        >>> 5 <= verdict.metrics["longest"] <= 25
        True
    """

    game: Game
    size: int
    random_play: list[Played] = field(default_factory=list)
    sampled_play: list[Played] = field(default_factory=list)
    self_play: list[Played] = field(default_factory=list)
    against_random: list[Played] = field(default_factory=list)
    ladder: list[Played] = field(default_factory=list)
    steps: dict[tuple[int, int | None], list[Played]] = field(default_factory=dict)
    strong_play: list[Played] = field(default_factory=list)

    def at_its_strongest(self) -> Evidence:
        """With strong play in place of self-play, if there is any."""
        return replace(self, self_play=self.strong_play or self.self_play)

    @property
    def rated_play(self) -> list[Played]:
        """The games of self-play that have leads. An agent of your own gives none."""
        return [
            game for game in self.self_play if game.transcript and not np.isnan(game.transcript.values).all()
        ]

    @property
    def games(self) -> list[Played]:
        """Self-play, or random play until there is any."""
        return self.self_play or self.random_play

    @property
    def transcripts(self) -> list[Transcript]:
        """Of self-play, or of random play until there is any."""
        return [
            game.transcript for game in self.self_play or self.sampled_play if game.transcript is not None
        ]
