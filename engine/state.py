"""Positions, moves and pieces as immutable values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from numbers import Integral

from engine.agents import Agent, one_move
from engine.errors import IllegalMove, InvalidValue, OutOfFuel
from engine.machine import Field, record
from engine.machine.core import stacks
from engine.machine.pieces.dice import PENDING_FACES
from engine.machine.state import fields
from engine.notation import notations, place_of
from engine.pieces import Piece
from engine.runner import Runner


@dataclass(frozen=True)
class Move:
    """A legal move. Get one from `State.moves`.

    Attributes:
        source: The site that it starts from, or None. A placement has its site as both source and target.
        target: The site that it ends on, or None.
        is_pass: Whether it is a pass.
        is_swap: Whether the players change seats by it.

    Examples:
        >>> import ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> game.start().moves()[0]
        Move(source=0, target=0, is_pass=False, is_swap=False)
    """

    source: int | None
    target: int | None
    is_pass: bool
    is_swap: bool
    _record: bytes = field(repr=False)


class State:
    """A position, with all the history that its rules can read. It is immutable and hashable, and can be pickled.

    Get one from `Game.start`. Under `(mode Simultaneous)` each active player chooses in turn, and nothing shows of
    a choice until the last is in. The moves are then made in the order of the players, and count as one ply.

    Examples:
        >>> import ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> state = game.start()
        >>> state = state.play(state.moves()[0])
        >>> state.mover, state.plies, state.over
        (2, 1, False)
    """

    def __init__(self, runner: Runner, data: bytes) -> None:
        self._runner, self._data = runner, data
        self._moves: tuple[Move, ...] | None = None

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State)
            and self._data == other._data
            and self._runner.program.fingerprint == other._runner.program.fingerprint
        )

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_moves": None}

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        status = f"ranks {self.ranks}" if self.over else f"player {self.mover} to move"
        return f"<State of {self._runner.program.setup.name} after {self.plies} plies: {status}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def to_svg(
        self,
        *,
        labels: bool = False,
        indices: bool = False,
        radials: int | None = None,
        direction: str = "Adjacent",
    ) -> str:
        """Draws the board, the hands and the pieces.

        Args:
            labels: Whether to write each site's label.
            indices: Whether to write each site's number.
            radials: A site whose radials to show.
            direction: The direction of those radials.

        Returns:
            An SVG document. Jupyter displays a state in this way by itself.

        Raises:
            BoardError: There is no such site or direction.
        """
        # Most programs never draw, and start sooner without these.
        from engine.board.drawing import overlays
        from engine.drawing import Tabletop

        setup, faces, pieces = self._runner.program.setup, self._read(fields.PIECE_STATE), self.pieces()
        pips = [die.faces[faces[die.site] % len(die.faces)] for die in setup.dice]
        occupied = [piece.site for piece in pieces if piece.kind is setup.board.kind]
        table = Tabletop(setup, self._runner.appearance())
        notes = overlays.requested(table.scene, labels, indices, radials, direction, occupied)
        return table.under(*table.position(pieces, pips), notes)

    @property
    def mover(self) -> int:
        """The colour to move, from 1."""
        return self._read(fields.MOVER)[0]

    @property
    def seats(self) -> tuple[int, ...]:
        """For each colour, the starting seat of whoever plays it now. In a game for two, a swap makes it (2, 1)."""
        return self._by_player(fields.SEAT)

    @property
    def seat(self) -> int:
        """The starting seat of the player to move, from 1."""
        return self.seats[self.mover - 1]

    @property
    def plies(self) -> int:
        """How many moves have been played."""
        return self._read(fields.MOVES)[0]

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.ending is not None

    @property
    def ending(self) -> str | None:
        """The rule that ended the game, which is one of `Game.endings`, or None."""
        (number,) = self._read(fields.ENDING)
        return None if number == fields.NO_ENDING else self._runner.program.endings[number]

    @property
    def ranks(self) -> tuple[float, ...]:
        """Each player's rank: 1 is best, a draw for two is 1.5 each, and 0 is undecided or a solo game not won."""
        return tuple(doubled / 2 for doubled in self._by_player(fields.RANK))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's score."""
        return self._by_player(fields.SCORE)

    def moves(self) -> tuple[Move, ...]:
        """Lists the legal moves.

        Returns:
            At least a pass, until the game is over. In a match, a finished game has one move, with no sites, which
            scores it and starts the next.

        Raises:
            PlayError: A rule fails, or never stops.
        """
        if self._moves is None:
            self._moves = () if self.over else _split(self._runner.list_moves(self._data))
        return self._moves

    def play(self, move: Move) -> State:
        """Returns the state after a move. This one is unchanged.

        Args:
            move: One of `moves()`.

        Raises:
            IllegalMove: The move is not legal here.
            PlayError: A rule fails, or never stops.
        """
        self._require_legal(move)
        return self._with(self._runner.play(self._data, move._record))

    def notation(self, move: Move) -> str:
        """Returns a move's name, such as "C3", "A2-A4", "hand1-D4", "pass" or "swap". No other legal move has it.

        Moves with the same sites end in the piece that they leave, as in "E8=Queen", or else in a number: "C3/2".

        Args:
            move: One of `moves()`.

        Raises:
            IllegalMove: The move is not legal here.
        """
        self._require_legal(move)
        return self._notations[self.moves().index(move)]

    def move(self, notation: str) -> Move:
        """Returns the legal move that has this `notation`, in capitals or small letters.

        Args:
            notation: Such as "A2-A4".

        Raises:
            IllegalMove: No legal move has it. The message lists some that are near.
        """
        return self.moves()[place_of(notation, self._notations)]

    @cached_property
    def _notations(self) -> list[str]:
        return notations(self)

    def _require_legal(self, move: Move) -> None:
        if not isinstance(move, Move) or move._record not in [legal._record for legal in self.moves()]:
            reason = "the game is over" if self.over else "choose one of this state's moves()"
            raise IllegalMove(f"{move!r} is not legal here: {reason}")

    def with_dice(self, faces: Sequence[int]) -> State:
        """Returns this state with the roll of this ply fixed. Otherwise the roll follows from the seed.

        Args:
            faces: For each die, the index of a face, from 0.

        Raises:
            ValueError: These are not faces of the game's dice.
        """
        program = self._runner.program
        sizes = [len(die.faces) for die in program.setup.dice]
        if len(faces) != len(sizes) or not all(
            isinstance(face, Integral) and 0 <= face < size for face, size in zip(faces, sizes, strict=True)
        ):
            raise InvalidValue(f"{list(faces)} are not faces of this game's dice, which have {sizes} faces")
        return self._with(program.layout.written(self._data, PENDING_FACES, faces)) if sizes else self

    def pieces(self) -> tuple[Piece, ...]:
        """Returns every piece on the board and in the hands but the dice. A stack has one for each level."""
        setup = self._runner.program.setup
        whats, counts = self._read(fields.WHAT), self._read(fields.COUNT)
        dice = {die.site for die in setup.dice}
        slots = [slot for slot in range(setup.nowhere) if (whats[slot] or counts[slot]) and slot not in dice]
        if setup.stacks:
            return tuple(self._stacked_pieces(slots))
        states = self._read(fields.PIECE_STATE)
        return tuple(
            _piece(*setup.sites[slot], 0, setup.pieces[whats[slot]].name, max(counts[slot], 1), states[slot])
            for slot in slots
        )

    def _choice_of(self, agent: Agent, seed: int) -> Move:
        if self.over:
            raise InvalidValue("the game is over, so there is no move to choose")
        moves, request = self.moves(), one_move.request(self._runner.program, agent, seed)
        try:
            return moves[self._runner.advise(self._data, request)[0] if len(moves) > 1 else 0]
        except OutOfFuel:
            raise OutOfFuel(
                f"a search with a budget of {agent.budget:,} used up the fuel for one move: "
                "the budget is too large for this game, or a rule never stops"
            ) from None

    def _stacked_pieces(self, slots: list[int]) -> Iterator[Piece]:
        setup, tops, below = self._runner.program.setup, self._read(stacks.TOP), self._read(stacks.BELOW)
        whats, states = (self._read(stacks.POOLED[part]) for part in (fields.WHAT, fields.PIECE_STATE))
        for slot in slots:
            for level, node in enumerate(stacks.nodes_upward(tops[slot], below)):
                yield _piece(*setup.sites[slot], level, setup.pieces[whats[node]].name, 1, states[node])

    def _with(self, data: bytes) -> State:
        return State(self._runner, data)

    def _read(self, part: Field) -> Sequence[int]:
        return self._runner.program.layout.read(self._data, part)

    def _by_player(self, part: Field) -> tuple[int, ...]:
        return tuple(self._read(part)[1 : self._runner.program.setup.shared])


_piece = lru_cache(maxsize=1 << 14)(Piece)
"""Most pieces and moves are the same from one position to the next, and looking one up beats making it."""


@lru_cache(maxsize=1 << 14)
def _move(data: bytes) -> Move:
    _, _, source, target, flags = record.FORMAT.unpack_from(data)
    source, target = (
        site if site >= 0 and not flags & record.UNDECIDED else None for site in (source, target)
    )
    return Move(source, target, bool(flags & record.PASS), bool(flags & record.SWAP), data)


def _split(records: bytes) -> tuple[Move, ...]:
    moves, at, size, header = [], 0, len(records), record.FORMAT.unpack_from
    while at < size:
        end = at + header(records, at)[0]
        moves.append(_move(records[at:end]))
        at = end
    return tuple(moves)
