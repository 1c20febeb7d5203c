"""Steps many games inside WebAssembly. Each has a lane, which keeps its position and its moves between calls."""

from __future__ import annotations

from enum import IntEnum, auto

import numpy as np

from engine.agents.agent_code import AgentCode
from engine.machine import MAX_PLAYERS, WORD, memory_map, record
from engine.machine.core.chance import scramble
from engine.machine.play.last_move import KIND_AT, KIND_MASK
from engine.machine.state.fields import ENDING, MOVER, RANK, SEAT
from engine.wasm import I16, U8, VECTOR_BYTES, Array, Long, Value, Variable, choose, minimum

RESTART = -1
"""In place of an action."""
LANE = np.dtype(
    [(name, "<i4") for name in ("action", "games", "ending", "moves")]
    + [(name, "<i4") for name in ("position", "position_room", "listing", "listing_room")]
    + [(name, "u1") for name in ("done", "colour", "seat", "rolled")]
    + [("ranks", "u1", MAX_PLAYERS)]
)
"""Python sets the action. If the game is `done`, the lane has its ending, and twice the rank of each seat.

A listing has an `_ENTRY` for each move, and then their records.
"""
_ACTION, _GAMES, _ENDING, _MOVES, _POSITION, _, _LISTING, _ = range(8)
_DONE, _COLOUR, _SEAT, _ROLLED, _RANKS = range(8 * WORD, 8 * WORD + 5)
_ENTRY = 2 * WORD
"""An action, and the address of its record."""
_UNUSUAL = record.PASS | record.SWAP | record.UNDECIDED | sum(KIND_MASK << shift for shift in KIND_AT)


class Order(IntEnum):
    """The words that Python writes. The last ones are addresses."""

    SEED_LOW = 0
    SEED_HIGH = auto()
    FIRST_LANE = auto()
    LANE_COUNT = auto()
    PRESENT_LANE = auto()
    """The call keeps this up, so that a fault can name its game."""
    MAX_PLIES = auto()
    PLAYERS = auto()
    SITES = auto()
    ACTIONS = auto()
    PASSING = auto()
    DICE = auto()
    PENDING_FACES = auto()
    FACE_COUNTS = auto()
    FIRST_SLOTS = auto()
    BLOCKS = auto()
    """By the number of sites: where the block starts, the size of a layer, and where it ends."""
    LANES = auto()
    MASKS = auto()
    FREE = auto()


def step_lanes(code: AgentCode, at: Value) -> Value:
    """Gives 0, or the number of moves of a position that had too many for the spare actions."""
    orders, overflow = code.at(at), code.variable(0)
    code.start_call(orders[Order.FREE], orders[Order.MAX_PLIES])
    with code.block() as stopped, code.range(orders[Order.LANE_COUNT]) as number:
        orders[Order.PRESENT_LANE] = number
        lane = code.let(orders[Order.LANES] + number * LANE.itemsize)
        _play(code, orders, lane, number)
        code.rules("save", _room(code, code.at(lane), _POSITION, code.position_size()))
        code.at(lane, _COLOUR, U8).set(code[MOVER].value)
        code.at(lane, _SEAT, U8).set(code.seat_to_move)
        _list(code, orders, lane, code.let(orders[Order.MASKS] + number * orders[Order.ACTIONS]), overflow)
        stopped.go_if(overflow != 0)
        with code.when(orders[Order.DICE] != 0):
            _note_roll(code, orders, lane)
    orders[Order.FREE] = code.free
    return overflow


def _play(code: AgentCode, orders: Array, lane: Value, number: Value) -> None:
    words, done = code.at(lane), code.at(lane, _DONE, U8)
    action = code.let(words[_ACTION])
    done.set(0)
    with code.block() as going_on:
        with code.when(action != RESTART):
            entry = code.variable(words[_LISTING])
            with code.loop() as found:
                found.go_if(code.at(entry)[0] == action)
                entry.add(_ENTRY)
            code.rules("load", words[_POSITION])
            code.rules("play", code.at(entry)[1])
            going_on.go_unless(code.stopped)
            code.rules("adjourn")
            done.set(1)
            words[_ENDING] = code[ENDING].value
            with code.range(orders[Order.PLAYERS] + 1, 1) as colour:
                code.at(lane, _RANKS - 1, U8)[code[SEAT][colour]] = code[RANK][colour]
        # A game's chance depends on its lane and its place there, and so not on the threads.
        words[_GAMES] += 1
        game = Long.of(orders[Order.FIRST_LANE] + number) << 32 | Long.of(words[_GAMES])
        code.seed(scramble(code, Long.load(orders.base)) + game)
        code.rules("start")


def _room(code: AgentCode, words: Array, buffer: int, size: Value) -> Value:
    """The address of a lane's buffer, which moves if it is too small."""
    with code.when(size > words[buffer + 1]):
        words[buffer + 1] = choose(words[buffer + 1], 2 * size, size + (VECTOR_BYTES - 1) & -VECTOR_BYTES)
        words[buffer] = code.allocate(words[buffer + 1])
    return code.let(words[buffer])


def _list(code: AgentCode, orders: Array, lane: Value, mask_at: Value, overflow: Variable) -> None:
    words, mask = code.at(lane), code.at(mask_at, 0, U8)
    count, size = code.list_moves(), code.moves_size()
    entries = _room(code, words, _LISTING, code.let(count * _ENTRY + size))
    records, actions = code.let(entries + count * _ENTRY), code.let(orders[Order.ACTIONS])
    code.copy(records, memory_map.ARENA, size)
    words[_MOVES] = count
    with code.range(actions // VECTOR_BYTES) as index:
        code.zero(mask_at + index * VECTOR_BYTES, VECTOR_BYTES)
    sites, spare = code.let(orders[Order.SITES]), code.variable(orders[Order.PASSING] + 2)
    move, entry, action = code.variable(memory_map.ARENA), code.variable(entries), code.variable()
    shift = code.let(records - memory_map.ARENA)
    with code.loop() as listed:
        source, target = (code.let(code.at(move, end, I16).value) for end in (record.SOURCE, record.TARGET))
        flags = code.let(code.at(move, record.FLAGS).value)
        with code.block() as numbered:
            action.set(target)
            with code.when(((source ^ target | flags & _UNUSUAL) == 0) & target.indexes(sites)):
                numbered.go_if(mask[target] == 0)
            end, stride = _first_action(code, orders, source, target, flags, action)
            with code.loop() as full:
                full.go_if(action >= end)
                numbered.go_if(mask[action] == 0)
                action.add(stride)
            action.set(spare)
            spare.add()
            numbered.go_if(action < actions)
            overflow.set(count)
            listed.go()
        mask[action] = 1
        code.at(entry)[0], code.at(entry)[1] = action, move + shift
        move.add(code.record_size(move))
        entry.add(_ENTRY)
        listed.go_if(entry == records)


def _first_action(
    code: AgentCode, orders: Array, source: Value, target: Value, flags: Value, action: Variable
) -> tuple[Value, Value]:
    """Sets the action in a move's first layer. Gives the end of its block, and the size of a layer."""
    sites, firsts = code.let(orders[Order.SITES]), code.at(orders[Order.FIRST_SLOTS])
    slots = [
        code.let(end + firsts[flags >> at & KIND_MASK])
        for end, at in zip((source, target), KIND_AT, strict=True)
    ]
    is_decided = code.let((flags & record.UNDECIDED) == 0)
    has_source = code.let(is_decided & (source >= 0) & (slots[0] < sites))
    has_target = code.let(is_decided & (target >= 0) & (slots[1] < sites))
    is_pair = code.let(has_source & has_target & (slots[0] != slots[1]))
    block = code.at(code.let(orders[Order.BLOCKS] + (is_pair + (has_source | has_target)) * (3 * WORD)))
    action.set(block[0] + choose(has_target, slots[1], has_source * slots[0]) + is_pair * slots[0] * sites)
    end = code.variable(block[2])
    with code.when((flags & (record.PASS | record.SWAP)) != 0):
        action.set(orders[Order.PASSING] + ((flags & record.PASS) == 0))
        end.set(action + 1)
    return end, code.let(block[1])


def _note_roll(code: AgentCode, orders: Array, lane: Value) -> None:
    """As `unknowns.is_rolled` does, it tries whether other faces give other moves."""
    words, rolled = code.at(lane), code.at(lane, _ROLLED, U8)
    faces, face_counts = code.at(orders[Order.PENDING_FACES], 0, U8), code.at(orders[Order.FACE_COUNTS])
    code.rules("load", words[_POSITION])
    with code.range(orders[Order.DICE]) as die:
        faces[die] = choose(faces[die] + 1 < face_counts[die], faces[die] + 1, 0)
    count = code.let(minimum(code.list_moves(), words[_MOVES]))
    move, other = code.variable(words[_LISTING] + words[_MOVES] * _ENTRY), code.variable(memory_map.ARENA)
    rolled.set(1)
    with code.range(count):
        with code.block() as differs:
            differs.go_if((code.at(move, record.FLAGS).value & record.SWAP) != 0)
            with code.range(code.record_size(move) // WORD) as index:
                differs.go_if(code.at(move)[index] != code.at(other)[index])
            rolled.set(0)
        move.add(code.record_size(move))
        other.add(code.record_size(other))
