"""Tries mindless habits against random players and against agents, within one budget of fuel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent, habit_games, habits, one_move
from engine.agents.agent_code import Entry, HeapImage
from engine.agents.habits import Care, Habit, Liking
from engine.agents.seating import entry_for
from engine.board import Board
from engine.game import Game
from engine.head_to_head import runner_for_two
from engine.machine import WORD
from engine.machine.state.fields import SEAT
from engine.match import Match
from engine.runner import AgentSession
from engine.state import State

__all__ = ["Bout", "Care", "Habit", "Liking", "Sieve", "Sparring", "Tally", "can_spar"]

_COST_OF_A_PLY = 500_000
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

    def score(self, seat: int, draw: float = 0.5) -> float:
        return float(self.winner == seat) if self.winner else draw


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

    def sift(self, seated: Sequence[tuple[Habit, int]], sieve: Sieve, seed: int) -> list[Tally]:
        """How each habit does from its seat. These games never leave WebAssembly."""
        image = HeapImage(self._runner.program)
        opponent = habits.lay_out(image, sieve.opponent)
        addresses = [habits.lay_out(image, habit) for habit, _ in seated]
        terms = opponent, sieve.games, sieve.slack, round(sieve.share * habit_games.WHOLE)
        at, tallies = habit_games.lay_out(image, seed, self.max_plies, *terms), []
        with self._session(habit_games.follow_habit, bytes(image.data)) as session:
            for address, (_, seat) in zip(addresses, seated, strict=True):
                session.call(at, address, seat)
                tallies.append(Tally(*session.read(at + habit_games.WINS * WORD, "<i4", 3).tolist()))
        return tallies

    def play(self, players: Sequence[Agent | Habit], seed: int, opening: Sequence[int] = ()) -> Bout:
        """A game between a player for each seat, after the moves at these places."""
        state, choices = self._game.start(seed), list[int]()
        followers = {
            seat: _Follower(self, player)
            for seat, player in enumerate(players, 1)
            if isinstance(player, Habit)
        }
        while not state.over and state.plies < self.max_plies:
            seat = state._read(SEAT)[state.mover]
            player = players[seat - 1]
            if len(choices) < len(opening):
                place = opening[len(choices)]
            elif isinstance(player, Habit):
                place = followers[seat].follow(state, seed + len(choices), habit_games.CHOOSE)
            else:
                place = self._ask(player, state, seed)
            for own, follower in followers.items():
                if own != seat:
                    follower.follow(state, seed, place)
                elif follower.gives_up:
                    return Bout(seed, tuple(choices), 3 - seat)
            choices.append(place)
            state = state.play(state.moves()[place])
            self.spent += _COST_OF_A_PLY
        first, second = state.ranks
        drawn = not state.over or first == second
        return Bout(seed, tuple(choices), 0 if drawn else state._read(SEAT)[1 if first < second else 2])

    def replies(self, state: State) -> list[NDArray[np.int16]]:
        """For each legal move, a row with the source and the target of each move that could follow it."""
        image = HeapImage(self._runner.program)
        at, lists = habit_games.lay_out(image, 0, self.max_plies), []
        with self._session(habit_games.list_replies, bytes(image.data), state) as session:
            words = session.read(at, "<i4", session.call(at))
        while len(words):
            lists.append(words[1 : words[0] + 1].view("<i2").reshape(-1, 2))
            words = words[words[0] + 1 :]
        return lists

    def _ask(self, agent: Agent, state: State, seed: int) -> int:
        if len(state.moves()) == 1:
            return 0
        request = one_move.request(self._runner.program, agent, seed, self.max_plies - state.plies)
        with self._session(entry_for(one_move.advise, request.searches), request.data, state) as session:
            return session.call(request.at)

    @contextmanager
    def _session(self, entry: Entry, request: bytes, state: State | None = None) -> Iterator[AgentSession]:
        with self._runner.session(entry, request, self.fuel_left) as session:
            if state is not None:
                self._runner._put(state._data)
            try:
                yield session
            finally:
                self.spent += session.fuel_used


class _Follower:
    """Keeps a habit's memory between its calls, since the other player's overwrite the heap."""

    def __init__(self, sparring: Sparring, habit: Habit) -> None:
        self._sparring, self._image = sparring, HeapImage(sparring._runner.program)
        self._habit, self.gives_up = habits.lay_out(self._image, habit), False

    def follow(self, state: State, seed: int, order: int) -> int:
        image = HeapImage(self._image.program)
        image.data += self._image.data
        at = habit_games.lay_out(image, seed, self._sparring.max_plies)
        with self._sparring._session(habit_games.follow_habit, bytes(image.data), state) as session:
            place = session.call(at, self._habit, order)
            self._image.data[self._habit - image.program.heap :] = session.read(
                self._habit, "u1", at - self._habit
            ).data
            self.gives_up = bool(session.read(at + habit_games.LOSSES * WORD, "<i4")[0])
        return place
