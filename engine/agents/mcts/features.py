"""What a position is rated by, and a first guess at each feature's weight.

After the `leading` ones, four features sum a piece's traits over the board: whose it is, how far it has advanced, how
central it is, and whose store it lies in. Then come the counts of each kind of piece, in all and on each site.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from engine.agents import piece_square
from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.ntuples import FIRST, SECOND, kinds_of_pieces
from engine.agents.piece_square import piece_on
from engine.agents.site_worths import LEAD, centrality, spread
from engine.machine import WORD, Setup
from engine.machine.state.fields import COUNT, MOVER, SCORE, WHAT
from engine.wasm import I16, VECTOR_BYTES, Float, Value, choose, maximum, round_up
from engine.wasm.vectors import LANES, Floats

CONSTANT = 0
_UNIT = 1 << 14
_TRAITS, _KINDS = LANES, 2 * LANES
_MOST_SQUARES = 4096
_WHAT, _SHIFT, _COUNT, _SCORE, _SLOTS, _ROWS, _TABLE, _WORTHS, _EMPHASIS = range(9)
_POINT, _PIECE, _RACE, _STORE = 0.1, 0.2, 0.5, 0.1
"""The first guess at the worth of a point, a piece, a whole track's length and a seed in store."""
_EXTRA_MATERIAL, _MOST_EXTRA = 6, 0.6
"""Random play wastes pieces, so they are worth several times more than playouts show, except in a race."""
_DEVIATIONS = 1, 0.05, 0.1, 0, 0.12, 0.1, 0.05, 0.05
_KIND_DEVIATION, _SQUARE_DEVIATION = 0.06, 0.07


def lay_out(image: HeapImage) -> tuple[int, NDArray[np.float64], NDArray[np.float64]]:
    """The address to give `Features`, and the mean and standard deviation of each weight."""
    setup, layout = image.program.setup, image.program.layout
    slots, kinds = setup.nowhere, len(setup.pieces)
    # Where there are very many kinds of piece, some share the weights of their sites.
    rows = (np.arange(kinds) - 1) % max(min(kinds - 1, _MOST_SQUARES // slots), 1) * slots + _KINDS + kinds
    length = round_up(int(rows.max()) + slots, LANES)
    traits, races = _traits(setup)
    means, deviations = np.zeros(length), np.full(length, _SQUARE_DEVIATION)
    means[:_KINDS] = 0, 0, _POINT, 0, _PIECE * (not races), _RACE * races, 0, _STORE
    deviations[: _KINDS + kinds] = *_DEVIATIONS, *[_KIND_DEVIATION] * kinds
    what, shift = layout.address(WHAT), WHAT.shape(setup).element.size - 1
    fields = what, shift, layout.address(COUNT), layout.address(SCORE), slots * bool(what)
    levels = 1 + bool(piece_square.amounts_at(image.program))
    worths = piece_square.lay_out(image, np.zeros((slots, kinds, levels, 2), np.int64))
    tables = image.add(rows * WORD), image.add(traits, "<f4"), worths
    return image.add([*fields, *tables, _EXTRA_MATERIAL * (not races)]), means, deviations


def _traits(setup: Setup) -> tuple[NDArray[np.float64], bool]:
    """By piece and slot. Also whether pieces race along tracks."""
    sites, (x, y) = len(setup.board), spread(setup.board).T
    traits, races = np.zeros((len(LEAD), setup.nowhere, LANES)), False
    owned = bool(LEAD[kinds_of_pieces(setup)].any())
    for colour in (FIRST, SECOND):
        own = traits[colour]
        own[:, 0], own[:sites, 2] = owned, centrality(setup.board)
        own[:sites, 1] = (1 + y * LEAD[colour]) ** 2 / 4
        tracks = [track for track in setup.tracks if track.owner in (0, colour) and not track.looped]
        if tracks and owned:
            # A piece that has left the board has no way to go, and one that is yet to enter has all of it.
            route, races = [site for site in tracks[0].sites if 0 <= site < setup.nowhere], True
            own[:, 1], own[:, 2] = -1, 0
            own[route, 1] = np.linspace(-1, 0, len(route) + 1)[:-1]
        own *= LEAD[colour]
    if not owned:
        stores = traits[-1, :, 3]
        stores[:sites] = np.where(abs(x) == 1, x, 0) * (np.count_nonzero(abs(x) == 1) == 2)
        for hand in setup.hands:
            stores[hand.sites] = (hand.owner == FIRST) - (hand.owner == SECOND)
    return traits[kinds_of_pieces(setup)], races


class Features:
    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self._words = code, code.at(code.let(address))

    def occupied(self) -> Value:
        """How many sites hold a piece."""
        code, words = self._code, self._words
        slots = code.range(words[_SLOTS])
        return code.total(slots, lambda slot: piece_on(code, words[_WHAT], words[_SHIFT], slot) != 0)

    def add_to(self, vector: Value) -> None:
        """Adds those of the present position to the floats at an address."""
        code, words = self._code, self._words
        what, shift, counts, slots, rows, table = (
            code.let(words[part]) for part in (_WHAT, _SHIFT, _COUNT, _SLOTS, _ROWS, _TABLE)
        )
        traits = code.let_wide(Floats.load(vector, _TRAITS * WORD))
        with code.range(slots) as slot, code.when(piece := code.let(piece_on(code, what, shift, slot))):
            count = code.let_wide(Float.of(1.0))
            with code.when(counts):
                code.set_wide(count, Float.of(maximum(code.let(code.at(counts, 0, I16)[slot]), 1)))
            own = Floats.load(table + (piece * slots + slot) * VECTOR_BYTES)
            code.set_wide(traits, traits + own * Floats.of(count))
            code.real(code.let(vector + piece * WORD), _KINDS * WORD).add(count)
            code.real(code.let(vector + code.at(rows)[piece] + slot * WORD)).add(count)
        code.store_wide(vector, _TRAITS * WORD, traits)
        code.store_wide(vector, 0, Floats.load(vector) + self.leading())

    def leading(self) -> Floats:
        """The features that are not of pieces: a constant, whose turn it is, and the lead in points."""
        code, scores = self._code, self._code.at(self._words[_SCORE])
        points = Float.of(choose(self._words[_SCORE], scores[1] - scores[2], 0))
        return Floats.each(1, Float.of(3 - 2 * code[MOVER].value), points, 0)

    def tabulate(self, weights: Value) -> None:
        """Turns the weights into a worth for each piece on each site, which `worth_of_pieces` can keep up."""
        code, words = self._code, self._words
        learnt = code.let_wide(Floats.load(weights, _TRAITS * WORD))
        extra = (learnt.lane(0) * words[_EMPHASIS]).minimum(_MOST_EXTRA).maximum(-_MOST_EXTRA)
        used = code.let_wide(learnt + Floats.each(extra, 0, 0, 0))

        def worth_of(slot: Value, piece: Value) -> Value:
            traits = Floats.load(words[_TABLE] + (piece * words[_SLOTS] + slot) * VECTOR_BYTES)
            total = code.let_wide(traits * used).total()
            total += Float.load(weights + piece * WORD, _KINDS * WORD)
            return (
                (total + Float.load(weights + code.at(words[_ROWS])[piece] + slot * WORD)) * _UNIT
            ).whole()

        piece_square.rewrite(code, code.let(words[_WORTHS]), worth_of, words[_COUNT] != 0)

    def worth_of_pieces(self) -> Float:
        code = self._code
        return Float.of(code.result_of(code.function_of(piece_square.total), self._words[_WORTHS])) / _UNIT
