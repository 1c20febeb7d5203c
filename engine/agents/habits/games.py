"""What Python calls to try a habit out."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.habits.player import HabitCode, listed, outcome
from engine.agents.move_ordering import SearchFrame
from engine.machine import WORD, memory_map, record
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.state.fields import MOVES
from engine.wasm import Array, Long, Value, choose

_SEED, _LIMIT, _HAS_CHANCE, _OPPONENT, _GAMES, _SLACK, _ALLOWANCE, WINS, DRAWS, LOSSES, WORDS = range(11)
CHOOSE = -1
"""In place of the place of the opponent's move."""
WHOLE = 100
"""Shares are given in hundredths."""
_HOPELESS = 3
"""A copier that gives up this many games at the start plays no more."""


def lay_out(image: HeapImage, seed: int, max_plies: int, *sifting: int) -> int:
    """The address of a request, which must come last. `sifting` has the words from `_OPPONENT` to `_ALLOWANCE`."""
    words = [seed % (1 << 31), min(max_plies, MOVE_LIMIT), image.program.has_chance, *sifting]
    return image.add(words + [0] * (WORDS - len(words)))


def follow_habit(code: AgentCode, at: Value, habit: Value, order: Value) -> Value:
    """With games to play, `order` is the habit's seat. Otherwise it is a move to hear, or `CHOOSE`.

    Both jobs are one function so that the habits are compiled once.
    """
    words, place = _read_request(code, at), code.variable(order)
    with code.when(code.at(at)[_GAMES] != 0):
        _sift(code, at, habit, order)
    with code.otherwise():
        code.seed(Long.of(words[_SEED]) << 32 | Long.of(code[MOVES].value))
        width = code.list_moves()
        with code.when(order == CHOOSE):
            place.set(code.result_of(code.function_of(_choose), habit, width))
            words[LOSSES] = HabitCode(code, habit).gives_up
        with code.otherwise():
            HabitCode(code, habit).hear(listed(code, order))
    return place


def list_replies(code: AgentCode, at: Value) -> Value:
    """Writes the ends of each opening move's replies after the request, each list after its length.

    Gives how many words that took.
    """
    _read_request(code, at)
    code.list_moves()
    frame = SearchFrame(code)
    start = code.let(code.free)
    with code.range(frame.width) as index:
        code.rules("load", frame.position)
        code.rules("play", frame.order[index])
        width = code.pick(code.stopped, lambda: 0, code.list_moves)
        ends, reply = code.at(code.allocate((width + 1) * WORD)), code.variable(memory_map.ARENA)
        ends.set(width)
        with code.range(width) as place:
            ends[place + 1] = code.at(reply, record.SOURCE).value
            reply.add(code.record_size(reply))
    code.copy(at, start, code.free - start)
    return (code.free - start) // WORD


def _read_request(code: AgentCode, at: Value) -> Array:
    words = code.at(at)
    code.start_call(at + WORDS * WORD, words[_LIMIT])
    code.has_chance.set(words[_HAS_CHANCE])
    return words


def _choose(code: AgentCode, habit: Value, width: Value) -> Value:
    return HabitCode(code, habit).choose(width)


def _sift(code: AgentCode, at: Value, habit: Value, seat: Value) -> None:
    """Plays until the losses exceed the slack and a share of the games. To give up is to lose."""
    words, tried = code.at(at), HabitCode(code, habit)
    words[WINS] = words[DRAWS] = words[LOSSES] = 0
    given_up = code.variable(0)
    with code.block() as dropped, code.range(words[_GAMES]) as number:
        code.seed(Long.of(words[_SEED]) << 32 | Long.of(number))
        code.rules("start")
        tried.start_game()
        with code.loop() as done:
            done.go_if(code.stopped | tried.gives_up)
            width, own = code.list_moves(), code.let(code.seat_to_move == seat)
            place = code.result_of(code.function_of(_choose), choose(own, habit, words[_OPPONENT]), width)
            move = listed(code, place)
            with code.when(~own):
                tried.hear(move)
            code.rules("play", move)
        result = code.let(choose(tried.gives_up, -1, outcome(code, seat)))
        words[DRAWS - result] += 1
        given_up.add(tried.gives_up)
        dropped.go_if((number + 1 == _HOPELESS) & (given_up == _HOPELESS))
        dropped.go_if(words[LOSSES] * WHOLE > words[_SLACK] * WHOLE + (number + 1) * words[_ALLOWANCE])
