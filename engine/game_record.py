"""One game, as a file that Python, the terminal and the browser's player all read and write."""

from __future__ import annotations

import json
import operator
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import IllegalMove, InvalidValue
from engine.game import Game
from engine.notation import move_name
from engine.records import Transcript
from engine.state import Move, State

FORMAT, LARGEST_BYTES = "ludogen game record 1", 1_000_000


@dataclass(frozen=True)
class Record:
    """The moves of one game, to save and replay. The player in a page saves and loads the same files.

    Attributes:
        game: The game's name.
        seed: That of `Game.start`, which fixes the dice.
        moves: Each move's sites, and its place in `State.moves()`. The place only tells apart moves of the same sites.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/connect-four.lud")
        >>> record = engine.Record.of(game, ["D1", "D2"])
        >>> record.moves, record.replay(game)[-1].plies
        ((('D1', 3), ('D2', 6)), 2)
    """

    game: str
    seed: int
    moves: tuple[tuple[str, int], ...]

    @classmethod
    def of(
        cls, game: Game, moves: Iterable[Move | str | int] | Transcript, seed: int | None = None
    ) -> Record:
        """Returns the record of a game.

        Args:
            game: What was played.
            moves: Each is a `Move`, its notation or its place in `State.moves()`. A `Transcript` gives them all.
            seed: That of `Game.start`. By default it is the transcript's, or 0.

        Raises:
            IllegalMove: One of the moves is not legal in its turn.
        """
        if seed is None:
            seed = moves.seed if isinstance(moves, Transcript) else 0
        state, played = game.start(seed), list[tuple[str, int]]()
        for given in moves.choices.tolist() if isinstance(moves, Transcript) else moves:
            try:
                move = _meant(state, given)
                after = state.play(move)
            except IllegalMove as error:
                raise IllegalMove(f"at move {len(played) + 1}, {error}") from None
            played.append((move_name(state, move), state.moves().index(move)))
            state = after
        return cls(game.name, operator.index(seed) % (1 << 64), tuple(played))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Record:
        """Returns the record in a file.

        Args:
            path: A file of up to 1 MB, from `save` or from a page's Save button.

        Raises:
            ValueError: It is not such a file.
            OSError: It cannot be read.
        """
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
        if len(data) > LARGEST_BYTES:
            raise InvalidValue(
                f"{path} is larger than a game record can be, which is {LARGEST_BYTES:,} bytes"
            )
        try:
            found = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise InvalidValue(f"{path} is not a game record, since it is not JSON: {error}") from None
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            raise InvalidValue(f'{path} is not a game record: its "format" should be "{FORMAT}"')
        name, seed, moves = (found.get(key) for key in ("game", "seed", "moves"))
        if not isinstance(name, str) or not re.fullmatch(r"-?[0-9]{1,20}", str(seed)):
            raise InvalidValue(f'{path} needs the name of a "game", and a whole number as its "seed"')
        if not isinstance(moves, list) or not all(map(_is_move, moves)):
            raise InvalidValue(f'{path} has damaged "moves": each should be such as ["A2-A4", 3]')
        return cls(name, int(str(seed)), tuple((sites, place) for sites, place in moves))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as JSON, in place of any file of that name.

        Args:
            path: Where.

        Raises:
            OSError: It cannot be written.
        """
        # A seed is text, since JavaScript would round so large a number.
        fields = {"format": FORMAT, "game": self.game, "seed": str(self.seed), "moves": self.moves}
        Path(path).write_text(json.dumps(fields) + "\n", encoding="utf-8")

    def replay(self, game: Game) -> list[State]:
        """Returns the start position, and the position after each move.

        Args:
            game: The game that was played.

        Raises:
            ValueError: The record is of another game. It is an `IllegalMove` if only its moves show that.
        """
        states = [game.start(self.seed)]
        for place in self.choices(game):
            states.append(states[-1].play(states[-1].moves()[place]))
        return states

    def choices(self, game: Game) -> list[int]:
        """Returns each move's place in `State.moves()`, as `Game.match` takes an opening.

        Args:
            game: The game that was played.

        Raises:
            ValueError: As for `replay`.
        """
        if game.name != self.game:
            raise InvalidValue(f"the record is of {self.game}, and not of {game.name}")
        state, found = game.start(self.seed), list[int]()
        for sites, likeliest in self.moves:
            moves = state.moves()
            places = sorted(range(len(moves)), key=lambda place: place != likeliest)
            place = next((place for place in places if move_name(state, moves[place]) == sites), None)
            if place is None:
                raise IllegalMove(f"the record's move {len(found) + 1}, {sites}, is not legal in its turn")
            found.append(place)
            state = state.play(moves[place])
        return found


def _meant(state: State, given: Move | str | int) -> Move:
    if isinstance(given, Move | str):
        return state.move(given) if isinstance(given, str) else given
    moves = state.moves()
    if not 0 <= operator.index(given) < len(moves):
        known = f"the choices there are 0 to {len(moves) - 1}" if moves else "the game is over"
        raise IllegalMove(f"there is no choice {given}: {known}")
    return moves[given]


def _is_move(entry: Any) -> bool:
    return isinstance(entry, list) and list(map(type, entry)) == [str, int]
