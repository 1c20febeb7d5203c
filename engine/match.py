"""A match: games played one after another for a running score."""

from __future__ import annotations

import hashlib
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.agents.whole_games import ROW
from engine.environment.encoding import Encoding
from engine.errors import IllegalMove, InvalidValue
from engine.game import Game
from engine.machine.play.tally import TALLY
from engine.machine.program import Program
from engine.machine.state import fields
from engine.records import Results
from engine.runner import Runner
from engine.series import Series, results_of
from engine.state import Move, State

_NEXT_GAME = Move(None, None, False, False, b"next game")
"""As in Ludii, it is the one move in a finished game: it scores that game, and starts the next."""


class Match(Game):
    """Its `board` is its first subgame's. Agents play each game to win that game."""

    def __init__(self, name: str, programs: Sequence[Program], endings: Sequence[str]) -> None:
        super().__init__(programs[0])
        self._runners += map(Runner, programs[1:])
        self.name, self.endings = name, tuple(endings)
        self.has_chance = any(program.has_chance for program in programs)
        self.warnings = tuple(dict.fromkeys(text for program in programs for text in program.warnings))

    def start(self, seed: int = 0) -> State:
        return _Progress(self, operator.index(seed)).start(0, [0] * (self.players + 1))

    def encoding(self, *, graph: bool = False, spare: int | None = None) -> Encoding:
        raise InvalidValue(
            f"{self.name} is a match, whose games may have different boards: load one of those"
        )

    def _require_suited(self, series: Series) -> None:
        if series.record:
            raise InvalidValue(f"{self.name} is a match of several games, and keeps no transcripts")
        if series.opening or series.random_plies:
            raise InvalidValue(f"{self.name} is a match of several games, and takes no opening")

    def _play(self, series: Series) -> Results:
        rows, used = np.zeros(series.games, ROW), 0
        for number, row in enumerate(rows):
            used += self._play_out(row, series, _mixed(series.seed, number), series.fuel - used)
            if series.progress:
                series.progress(number + 1)
        return results_of(rows, self.players, self.endings, used)

    def _play_out(self, row: np.void, series: Series, seed: int, fuel: int) -> int:
        """Fills in the row of one match, and gives the fuel used."""
        players, runner, used = self.players, self._runners[0], 0
        tally: Sequence[int] = [0] * (players + 1)
        row["seats"], row["ending"] = range(len(row["seats"])), fields.NO_ENDING
        row["ranks"][1 : players + 1] = players + 1 if players > 1 else 0
        while row["ending"] == fields.NO_ENDING:
            plies_left = series.max_plies - int(row["plies"])
            with runner.carrying(tally):
                game = Series(series.agents, 1, _mixed(seed, tally[0]), plies_left, fuel - used).play(runner)
                position = runner.last_position()
            used += game.fuel
            for total in ("plies", "decisions", "options"):
                row[total] += getattr(game, total)[0]
            if game.endings[0] == fields.NO_ENDING or int(game.plies[0]) >= plies_left:
                break
            position, following, cost = runner.settle(position, fuel - used)
            layout, used = runner.program.layout, used + cost
            row["plies"] += 1
            (row["ending"],) = layout.read(position, fields.ENDING)
            if row["ending"] != fields.NO_ENDING:
                row["ranks"] = layout.read(position, fields.RANK)
            runner, tally = self._runners[following], layout.read(position, TALLY)
        return used


@dataclass(frozen=True)
class _Progress:
    """How far a match had got when the present game started."""

    match: Match = field(compare=False)
    seed: int
    plies: int = 0
    over: bool = False

    def start(self, subgame: int, tally: Sequence[int]) -> MatchState:
        runner = self.match._runners[subgame]
        with runner.carrying(tally):
            return MatchState(runner, runner.start(_mixed(self.seed, tally[0])), self)


class MatchState(State):
    """The position in the present game, with the scores and the result of the whole match."""

    def __init__(self, runner: Runner, data: bytes, progress: _Progress) -> None:
        super().__init__(runner, data)
        self._progress = progress

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MatchState) and self._progress == other._progress and super().__eq__(other)

    __hash__ = State.__hash__

    @property
    def plies(self) -> int:
        return self._progress.plies + super().plies

    @property
    def ending(self) -> str | None:
        return self._progress.match.endings[self._read(fields.ENDING)[0]] if self._progress.over else None

    @property
    def ranks(self) -> tuple[float, ...]:
        return super().ranks if self.over else (0.0,) * self._progress.match.players

    @property
    def scores(self) -> tuple[int, ...]:
        return self._by_player(TALLY)

    def moves(self) -> tuple[Move, ...]:
        return (_NEXT_GAME,) if self._between_games else super().moves()

    def play(self, move: Move) -> State:
        if not self._between_games:
            return super().play(move)
        if move != _NEXT_GAME:
            raise IllegalMove(f"{move!r} is not legal here: choose one of this state's moves()")
        position, following, _ = self._runner.settle(self._data)
        layout = self._runner.program.layout
        if layout.read(position, fields.ENDING)[0] != fields.NO_ENDING:
            progress = replace(self._progress, plies=self._progress.plies + 1, over=True)
            return MatchState(self._runner, position, progress)
        return replace(self._progress, plies=self.plies + 1).start(following, layout.read(position, TALLY))

    @property
    def _between_games(self) -> bool:
        return not self._progress.over and self._read(fields.ENDING)[0] != fields.NO_ENDING

    def _with(self, data: bytes) -> State:
        return MatchState(self._runner, data, self._progress)


def _mixed(seed: int, number: int) -> int:
    digest = hashlib.blake2b(f"{seed % (1 << 64)} {number}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little")
