"""What the engine promises of every game, checked along random play."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterator
from random import Random

from engine import Game, IllegalMove, Move, PlayError, State
from engine.errors import InvalidValue, LudogenError
from engine.inspection import after_listing
from ludemes.loading import as_games
from ludemes.play_diff.notation import Notation
from ludemes.sources import Source
from ludemes.syntax import Defines, Options

_PLAYOUTS, _PLAYOUT_FUEL = 4, 20_000_000_000


class ContractViolation(LudogenError, AssertionError):
    """A game, or a transfer, broke a promise. The message says which, and how to get there.

    Examples:
        >>> from ludemes import testing
        >>> issubclass(testing.ContractViolation, AssertionError)
        True
    """


def check_contract(
    game: Source | Game,
    *,
    plies: int = 200,
    seed: int = 0,
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
) -> None:
    """Checks, along random play, what the engine promises of every game.

    Args:
        game: A `.lud` file, a tree, or a loaded game. It may be a match.
        plies: How many moves to play, over as many games as that takes.
        seed: It fixes the moves.
        options: As for `read`.
        ruleset: As for `read`.
        defines: As for `read`.

    Raises:
        ContractViolation: If a promise is broken, or a rule fails.
        LudemeError: If the description does not compile.

    Examples:
        >>> from ludemes import testing
        >>> testing.check_contract("seeds/squava.lud", plies=20)
    """
    if operator.index(plies) < 1:
        raise InvalidValue(f"plies must be at least 1, not {plies}")
    with as_games([game], options, ruleset, defines) as (loaded,):
        walk = _Walk(loaded, Random(operator.index(seed)))
        try:
            complaint = next(walk.complaints(plies), None)
        except PlayError as error:
            raise ContractViolation(f"{loaded.name} cannot be played on: {error} ({walk.where})") from error
        if complaint:
            raise ContractViolation(f"{loaded.name}: {complaint} ({walk.where})")


class _Walk:
    def __init__(self, game: Game, rng: Random) -> None:
        self._game, self._rng = game, rng
        self.where = ""

    def complaints(self, plies: int) -> Iterator[str]:
        game, rng, notation, left = self._game, self._rng, Notation(), plies
        while left:
            seed, line = rng.getrandbits(16), []
            self.where = f"at start({seed})"
            state = game.start(seed)
            if game.start(seed) != state:
                yield "one seed gives two start positions"
            yield from _position(game, state)
            if state.over:
                break
            while left and not state.over:
                choice = rng.randrange(len(state.moves()))
                line.append(notation.moves(state)[choice])
                self.where = f"from start({seed}), after {', '.join(line)}"
                after = state.play(state.moves()[choice])
                yield from _step(state, state.moves()[choice], after)
                yield from _position(game, after)
                state, left = after, left - 1
        seed = rng.getrandbits(16)
        self.where = f"in playouts({_PLAYOUTS}, seed={seed}, max_plies={plies})"
        yield from _playouts(game, seed, plies)


def _position(game: Game, state: State) -> Iterator[str]:
    if not len(state.ranks) == len(state.scores) == game.players:
        yield "there is not one rank and one score for each player"
    places = Counter((piece.kind, piece.site, piece.level) for piece in state.pieces())
    if shared := [site for (_, site, _), pieces in places.items() if pieces > 1]:
        yield f"two pieces share a level of site {shared[0]}"
    yield from _ended(game, state) if state.over else _going_on(game, state)


def _ended(game: Game, state: State) -> Iterator[str]:
    if state.moves():
        yield "the game is over, but has moves"
    if state.ending not in game.endings:
        yield f"it ended by {state.ending}, which is not among its endings"
    # A solo game that is not won has rank 0.
    if not all((game.players > 1) <= rank <= game.players for rank in state.ranks):
        yield f"it ended by {state.ending} with the ranks {state.ranks}, which are not all places"


def _going_on(game: Game, state: State) -> Iterator[str]:
    if not 1 <= state.mover <= game.players:
        yield f"player {state.mover} is to move, in a game of {game.players}"
    if not state.moves():
        yield "the game is not over, but has no move, not even a pass"
    listed = after_listing(state)
    if listed != state:
        yield "listing the moves changed the state"
    if listed.moves() != state.moves():
        yield "listing the moves again gave others"


def _step(before: State, move: Move, after: State) -> Iterator[str]:
    if before.play(move) != after:
        yield "one move led to two positions"
    # A simultaneous choice counts only once all are in.
    if after.plies - before.plies not in (0, 1):
        yield f"one move took the count of plies from {before.plies} to {after.plies}"
    if move not in after.moves():
        try:
            after.play(move)
        except IllegalMove:
            return
        yield "a move that is no longer legal was accepted"


def _playouts(game: Game, seed: int, plies: int) -> Iterator[str]:
    first, second = (game.playouts(_PLAYOUTS, seed, plies, _PLAYOUT_FUEL) for _ in range(2))
    if (first.plies != second.plies).any() or (first.ranks != second.ranks).any():
        yield "one seed gives two series of playouts"
    if (first.plies > plies).any():
        yield f"a playout went on for {first.plies.max()} plies"
