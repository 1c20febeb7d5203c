"""A game's moves as numbers, and its positions as arrays."""

from __future__ import annotations

import operator
import threading
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.agents.agent_code import HeapImage
from engine.board import Relation
from engine.environment.actions import ActionSpace, ends_of, first_slots
from engine.environment.features import features_of
from engine.environment.grid import grid_of
from engine.environment.planes import OVERRUN
from engine.environment.stepping import OBSERVE, Stepping
from engine.environment.survey import survey_of
from engine.errors import IllegalMove, InvalidType, InvalidValue
from engine.notation import slot_names
from engine.runner import Runner
from engine.state import Move, State
from engine.unknowns import is_rolled
from engine.wasm import I8, I16, U16

MOST_SPARE = 1_000_000
_CHEAP_MOVE = 150
"""Fuel for each move that is listed. Below this, most of it goes on the move's record."""


class Encoding:
    """A game's moves as numbers, and its positions as arrays. Get one from `Game.encoding`.

    Attributes:
        actions (int): How many actions there are. Each legal move of a position has one of its own.
        features (tuple[str, ...]): The name of each plane, or of each number that a site has.
        shape (tuple[int, ...]): That of an observation: planes, rows and columns, or else sites and features.
        dtype (numpy.dtype): `int8` if every feature is 0 or 1, and otherwise `int16`, to whose range they are clipped.
        grid (numpy.ndarray | None): The site at each row and column of a plane, or -1. None if there are no planes.
        sites (tuple[str, ...]): The name of each site: those of the board, the hands, and other kinds in use.

    Examples:
        >>> import ludemes
        >>> game = ludemes.load("seeds/connect-four.lud")
        >>> encoding = game.encoding()
        >>> encoding.actions, encoding.shape, encoding.features
        (48, (3, 6, 7), ('own Disc', 'enemy Disc', 'viewer is colour 2'))
        >>> encoding.actions_of(game.start())
        [0, 1, 2, 3, 4, 5, 6]
    """

    def __init__(self, runner: Runner, graph: bool, spare: int | None) -> None:
        self._program, self._recipe = runner.program, (runner.recipe, graph, spare)
        setup = runner.program.setup
        self._survey = survey_of(runner, partial(ends_of, setup.nowhere, first_slots(setup)))
        self._space, names = ActionSpace.of(runner.program, self._survey, spare), slot_names(setup)
        self.grid = None if graph or setup.other_kinds else grid_of(setup.board)
        slots = range(setup.nowhere) if self.grid is None else self.grid.ravel().tolist()
        groups = features_of(runner.program, self._survey, slots)
        self.actions = self._space.size
        self.sites = tuple(names.get(slot, str(slot)) for slot in range(setup.nowhere))
        self.features = tuple(name for group in groups for name in group.names)
        element, count = I8 if all(group.are_flags for group in groups) else I16, len(self.features)
        self.dtype: np.dtype[np.signedinteger] = np.dtype(element.format)
        self.shape = (len(slots), count) if self.grid is None else (count, *self.grid.shape)
        is_cheap = self._survey.fuel_a_ply < _CHEAP_MOVE * self._survey.moves_a_ply
        keeps_records = runner.program.has_chance or self.actions > U16.high or not is_cheap
        self._stepping = Stepping(self._space, groups, slots, element, keeps_records)
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"<Encoding of {self._program.setup.name}: {self.actions} actions, observations {self.shape}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _encoding_of_game, self._recipe

    @cached_property
    def adjacency(self) -> tuple[tuple[int, ...], ...]:
        """For each of `sites`, those that are adjacent to it, and those of other kinds that touch it."""
        setup = self._program.setup
        found: list[tuple[int, ...]] = [()] * setup.nowhere
        for kind, slots in setup.slots.items():
            view = setup.board.view(kind)
            for site, slot in enumerate(slots):
                found[slot] = tuple(
                    others[each]
                    for other, others in setup.slots.items()
                    for each in (
                        view.neighbours(site, Relation.Adjacent)
                        if other is kind
                        else view.incident(site, other)
                    )
                )
        return tuple(found)

    def actions_of(self, state: State) -> list[int]:
        """Returns the action of each of `state.moves()`.

        Args:
            state: A position of this game.

        Raises:
            ValueError: It is a position of another game.
            PlayError: There are too few spare actions for it.
        """
        return self._space.numbered(self._checked(state).moves())

    def legal(self, state: State) -> NDArray[np.bool_]:
        """Returns whether each action is legal.

        Args:
            state: A position of this game.

        Raises:
            ValueError: It is a position of another game.
            PlayError: There are too few spare actions for it.
        """
        mask = np.zeros(self.actions, bool)
        mask[self.actions_of(state)] = True
        return mask

    def move(self, state: State, action: int) -> Move:
        """Returns the move that an action stands for.

        Args:
            state: A position of this game.
            action: One that is legal there.

        Raises:
            IllegalMove: It is not.
        """
        actions = self.actions_of(state)
        if (action := self._number(action)) not in actions:
            reason = ": the game is over" * state.over
            raise IllegalMove(f"action {action} ({self.name(action)}) is not legal here{reason}")
        return state.moves()[actions.index(action)]

    def name(self, action: int) -> str:
        """Returns an action's sites and layer, such as "A2-A4" or "E8/2".

        Args:
            action: From 0 up to just below `actions`.

        Raises:
            IllegalMove: There is no such action.
        """
        return self._space.name(self._number(action))

    def observe(self, state: State, colour: int | None = None) -> NDArray[Any]:
        """Returns a position as an array of `shape` and `dtype`.

        Args:
            state: A position of this game.
            colour: The player, from 1, whose pieces count as "own". By default, the mover.

        Raises:
            ValueError: It is a position of another game, or there is no such player.
        """
        players, mover = self._program.setup.players, self._checked(state).mover
        if colour is not None and not 1 <= operator.index(colour) <= players:
            raise InvalidValue(f"colour must be from 1 to {players}, not {colour}")
        observation: NDArray[Any] = self._observe_states([state], [colour or mover])[0]
        return observation

    @cached_property
    def _extended(self) -> Runner:
        """It serves `_observe_states`, and its twins serve batches."""
        assert self._program.extended
        program = self._program.extended(self._stepping)
        assert program.layout.image == self._program.layout.image
        return Runner(program)

    def _observe_states(self, states: Sequence[State], colours: Sequence[int]) -> NDArray[Any]:
        with self._lock:
            image = HeapImage(self._extended.program)
            starts = [image.add(np.frombuffer(state._data, np.uint8), "u1") for state in states]
            rows = image.add(list(zip(starts, colours, map(is_rolled, states), strict=True)))
            size = len(states) * self._stepping.observation_size
            session = self._extended.calls_to(OBSERVE, image.end + size + OVERRUN)
            session.write_bytes(image.program.heap, bytes(image.data))
            session.call(rows, len(states), image.end)
            planes = session.read(image.end, self.dtype, size // self.dtype.itemsize).copy()
        return self._shaped(planes.reshape(len(states), len(self.features), len(self._stepping.slots)))

    def _shaped(self, planes: NDArray[Any]) -> NDArray[Any]:
        if self.grid is None:
            return np.ascontiguousarray(planes.transpose(0, 2, 1))
        return planes.reshape(len(planes), *self.shape)

    def _checked(self, state: State) -> State:
        if not isinstance(state, State):
            raise InvalidType(f"expected a State, such as game.start(), not {type(state).__name__}")
        if state._runner.program.fingerprint != self._program.fingerprint:
            raise InvalidValue(f"{state!r} is not of the game that {self!r} was made for")
        return state

    def _number(self, action: int) -> int:
        try:
            number = operator.index(action)
        except TypeError:
            raise InvalidType(f"an action is a whole number, not {action!r}") from None
        if not 0 <= number < self.actions:
            raise IllegalMove(f"there is no action {number}: they go from 0 to {self.actions - 1}")
        return number


def encoding_of(runner: Runner, graph: bool = False, spare: int | None = None) -> Encoding:
    if spare is not None and not 0 <= (spare := operator.index(spare)) <= MOST_SPARE:
        raise InvalidValue(f"spare must be from 0 to {MOST_SPARE:,}, not {spare}")
    if (key := (Encoding, bool(graph), spare)) not in runner.derived:
        runner.derived[key] = Encoding(runner, bool(graph), spare)
    encoding: Encoding = runner.derived[key]
    return encoding


def _encoding_of_game(game: Any, graph: bool, spare: int | None) -> Encoding:
    return encoding_of(game._runner, graph, spare)
