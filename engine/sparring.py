"""Tries mindless habits against random players and against agents, within one budget of fuel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent, one_move
from engine.agents.agent_code import Entry, HeapImage
from engine.agents.habits import games, kinds
from engine.agents.habits.kinds import Care, Habit, Liking
from engine.agents.seating import entry_for
from engine.board import Board
from engine.game import Game
from engine.head_to_head import runner_for_two
from engine.machine import WORD
from engine.machine.play.simultaneous import SEALED
from engine.machine.state.fields import SEAT
from engine.match import Match
from engine.runner import AgentSession
from engine.state import State

__all__ = ["Bout", "Care", "Habit", "Liking", "Sieve", "Sparring", "Tally", "can_spar"]

_COST_OF_A_PLY = 1_000_000
"""As fuel, Python's share. Without it, cheap plies would take endless time to use up a budget."""


def can_spar(game: Game) -> bool:
    """Whether it is a single game for two."""
    return game.players == 2 and not isinstance(game, Match)


class Sieve(NamedTuple):
    """A habit plays up to `games`, but is dropped once its losses exceed `slack` and a share of those played."""

    opponent: Habit
    games: int
    slack: int
    share: float

    def passes(self, tally: Tally) -> bool:
        return sum(tally) == self.games and tally.losses <= self.slack + self.share * self.games


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Bout:
    """One game, which replays from `Game.start(start)` by the places in `choices`."""

    start: int
    choices: tuple[int, ...]
    winner: int
    """A starting seat, or 0 for a draw or a game that was cut short. A copier that gives up loses."""
    end: State


class Sparring:
    """Each method raises `OutOfFuel` once they have together used more than `fuel`."""

    def __init__(self, game: Game, max_plies: int, fuel: int) -> None:
        self._game, self._runner = game, runner_for_two(game, "an attack")
        self.max_plies, self._fuel = max_plies, fuel
        self.spent = 0

    @property
    def fuel_left(self) -> int:
        return max(self._fuel - self.spent, 0)

    @property
    def boards(self) -> list[Board]:
        """A view for each kind of site that the game uses."""
        setup = self._runner.program.setup
        return [setup.board, *map(setup.board.view, setup.other_kinds)]

    @property
    def is_simultaneous(self) -> bool:
        return self._runner.program.layout.offset(SEALED) is not None

    @property
    def has_chance(self) -> bool:
        """If so, the opening moves may differ from game to game, and a place among them means nothing."""
        return self._runner.program.has_chance

    def sift(self, seated: Sequence[tuple[Habit, int]], sieve: Sieve, seed: int) -> list[Tally]:
        """How each habit does from its seat. These games never leave WebAssembly."""
        image = HeapImage(self._runner.program)
        opponent = kinds.lay_out(image, sieve.opponent)
        addresses = [kinds.lay_out(image, habit) for habit, _ in seated]
        terms = opponent, sieve.games, sieve.slack, round(sieve.share * games.WHOLE)
        at, tallies = games.lay_out(image, seed, self.max_plies, *terms), []
        with self._session(games.follow_habit, bytes(image.data)) as session:
            for address, (_, seat) in zip(addresses, seated, strict=True):
                session.call(at, address, seat)
                tallies.append(Tally(*session.read(at + games.WINS * WORD, "<i4", 3).tolist()))
        return tallies

    def play(self, players: Sequence[Agent | Habit], seed: int, opening: Sequence[int] = ()) -> Bout:
        """A game between a player for each seat, after the moves at these places."""
        state, choices = self._game.start(seed), list[int]()
        seats = [
            _HabitSeat(self, player, seed) if isinstance(player, Habit) else _AgentSeat(self, player, seed)
            for player in players
        ]
        while not state.over and state.plies < self.max_plies:
            seat = state._read(SEAT)[state.mover]
            mover, other = seats[seat - 1], seats[2 - seat]
            place = opening[len(choices)] if len(choices) < len(opening) else mover.choose(state)
            if mover.gives_up:
                return Bout(seed, tuple(choices), 3 - seat, state)
            other.hear(state, place)
            choices.append(place)
            state = state.play(state.moves()[place])
            self.spent += min(_COST_OF_A_PLY, self.fuel_left)
        first, second = state.ranks
        drawn = not state.over or first == second
        return Bout(
            seed, tuple(choices), 0 if drawn else state._read(SEAT)[1 if first < second else 2], state
        )

    def loses_pieces(self, bout: Bout, seat: int) -> bool:
        """Whether the colour that a seat ended with has fewer pieces than it had at the start."""
        colour = bout.end._read(SEAT).index(seat)
        names = {piece.name for piece in self._runner.program.setup.pieces if piece.owner == colour}
        before, after = (
            sum(piece.count for piece in state.pieces() if piece.name in names)
            for state in (self._game.start(bout.start), bout.end)
        )
        return after < before

    def replies(self, state: State) -> list[NDArray[np.int16]]:
        """For each legal move, a row with the source and the target of each move that could follow it."""
        image = HeapImage(self._runner.program)
        at, lists = games.lay_out(image, 0, self.max_plies), []
        with self._session(games.list_replies, bytes(image.data), state) as session:
            words = session.read(at, "<i4", session.call(at))
        while len(words):
            lists.append(words[1 : words[0] + 1].view("<i2").reshape(-1, 2))
            words = words[words[0] + 1 :]
        return lists

    @contextmanager
    def _session(self, entry: Entry, request: bytes, state: State | None = None) -> Iterator[AgentSession]:
        with self._runner.session(entry, request, self.fuel_left) as session:
            if state is not None:
                self._runner._put(state._data)
            try:
                yield session
            finally:
                self.spent += session.fuel_used


class _AgentSeat:
    gives_up = False

    def __init__(self, sparring: Sparring, agent: Agent, seed: int) -> None:
        self._sparring = sparring
        self._request = one_move.request(sparring._runner.program, agent, seed, sparring.max_plies)

    def choose(self, state: State) -> int:
        if len(state.moves()) == 1:
            return 0
        request = self._request
        with self._sparring._session(
            entry_for(one_move.advise, request.searches), request.data, state
        ) as session:
            return session.call(request.at)

    def hear(self, state: State, place: int) -> None:
        """An agent searches afresh for each move."""


class _HabitSeat:
    """Keeps a habit's memory between its calls, since the other player's overwrite the heap."""

    def __init__(self, sparring: Sparring, habit: Habit, seed: int) -> None:
        self._sparring, self._image = sparring, HeapImage(sparring._runner.program)
        self._habit = kinds.lay_out(self._image, habit)
        self._at = games.lay_out(self._image, seed, sparring.max_plies)
        self._listens, self.gives_up = habit.liking is Liking.COPIES, False

    def choose(self, state: State) -> int:
        return self._call(state, games.CHOOSE)

    def hear(self, state: State, place: int) -> None:
        if self._listens:
            self._call(state, place)

    def _call(self, state: State, order: int) -> int:
        data, size = self._image.data, self._image.end - self._habit
        with self._sparring._session(games.follow_habit, bytes(data), state) as session:
            place = session.call(self._at, self._habit, order)
            data[-size:] = session.read(self._habit, "u1", size).data
            self.gives_up = bool(session.read(self._at + games.LOSSES * WORD, "<i4")[0])
        return place
