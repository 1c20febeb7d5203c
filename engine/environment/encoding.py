"""A game's moves as numbers, and its positions as arrays."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.board import Relation
from engine.environment.actions import ActionSpace, ends_of, first_slots
from engine.environment.features import Sight, features_of
from engine.environment.grid import grid_of
from engine.environment.positions import Positions
from engine.environment.survey import survey_of
from engine.errors import IllegalMove, InvalidType, InvalidValue
from engine.notation import slot_names
from engine.runner import Runner
from engine.state import Move, State
from engine.unknowns import is_rolled

MOST_SPARE = 1_000_000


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
        self._space = ActionSpace.of(runner.program, self._survey, spare)
        self._groups = features_of(runner.program, self._survey)
        self.grid = None if graph or setup.other_kinds else grid_of(setup.board)
        self.actions, names = self._space.size, slot_names(setup)
        self.sites = tuple(names.get(slot, str(slot)) for slot in range(setup.nowhere))
        self.features = tuple(name for group in self._groups for name in group.names)
        are_flags = all(group.are_flags for group in self._groups)
        self.dtype: np.dtype[np.signedinteger] = np.dtype(np.int8) if are_flags else np.dtype(np.int16)
        slots = np.arange(setup.nowhere) if self.grid is None else self.grid.ravel()
        self._is_site = None if slots.min() >= 0 else (slots >= 0).astype(self.dtype)
        self.features += ("is a site",) * (self._is_site is not None)
        is_in_order = np.array_equal(slots, range(len(slots)))
        self._slots = slice(len(slots)) if is_in_order else np.where(slots < 0, setup.nowhere, slots)
        self._cells, count = len(slots), len(self.features)
        self.shape = (len(slots), count) if self.grid is None else (count, *self.grid.shape)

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

    def _observe_states(self, states: Sequence[State], colours: Sequence[int]) -> NDArray[Any]:
        memory = np.frombuffer(b"".join(state._data for state in states), np.uint8)
        starts = np.cumsum([0, *(len(state._data) for state in states[:-1])])
        rolled = np.array([is_rolled(state) for state in states])
        planes = self._blank(len(states))
        self._fill(planes, Positions(self._program.layout, memory, starts), np.array(colours), rolled)
        return self._shaped(planes)

    def _blank(self, positions: int) -> NDArray[Any]:
        return np.empty((positions, len(self.features), self._cells), self.dtype)

    def _fill(
        self,
        planes: NDArray[Any],
        positions: Positions,
        viewers: NDArray[np.integer],
        rolled: NDArray[np.bool_],
    ) -> None:
        sight, first, limits = Sight(positions, viewers, rolled, self._slots), 0, np.iinfo(self.dtype)
        for group in self._groups:
            values = group.read(sight)
            if values.dtype == bool:
                values = values.view(np.int8)
            elif not np.can_cast(values.dtype, self.dtype):
                values = values.astype(np.int64).clip(limits.min, limits.max)
            planes[:, first : first + len(group.names)] = values
            first += len(group.names)
        if self._is_site is not None:
            planes[:, -1] = self._is_site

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
