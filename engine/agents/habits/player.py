"""The code with which a habit hears a move, and chooses its own."""

from __future__ import annotations

from engine.agents import advisors
from engine.agents.agent_code import AgentCode
from engine.agents.habits.kinds import (
    ADVISORS,
    ANSWERED,
    CARE,
    CONTRARY,
    COPIES,
    HEARD,
    IMAGES,
    LAST,
    LIKING,
    LONGEST_TURN,
    MISSES,
    NONE,
    OPENING,
    PLIES,
    SITES,
    TURN,
    Care,
    Liking,
)
from engine.agents.move_ordering import SearchFrame
from engine.machine import WORD, memory_map, record
from engine.machine.state.fields import RANK, SEAT
from engine.wasm import I16, Array, Value, choose

_WIN, _SWAP, _OWN_IMAGE = 1 << 28, 1 << 21, 1 << 20
_NOWHERE = 0x7FFF
_NAMING_FLAGS = record.PASS | record.SWAP
_MISSES_TO_GIVE_UP, _COPIES_A_MISS = 3, 3


def outcome(code: AgentCode, seat: Value) -> Value:
    """1, 0 or -1, in a game for two that has stopped."""
    code.rules("adjourn")
    first, second = code[RANK][1], code[RANK][2]
    return code.let(choose(code[SEAT][1] == seat, 1, -1) * ((first < second) - (first > second)))


def listed(code: AgentCode, place: Value) -> Value:
    """The address of one of the moves just listed."""
    move = code.variable(memory_map.ARENA)
    with code.range(place):
        move.add(code.record_size(move))
    return move


class HabitCode:
    """Writes the code of the habit at an address. The moves must just have been listed."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self._address, self.words = code, address, code.at(address)

    def start_game(self) -> None:
        for word in range(PLIES, TURN):
            self.words[word] = 0

    @property
    def gives_up(self) -> Value:
        """Whether its play could no longer be called copying. To open it needs a move that is its own image."""
        words = self.words
        enough = (words[MISSES] >= _MISSES_TO_GIVE_UP) | (words[PLIES] == 1)
        return enough & (words[MISSES] * _COPIES_A_MISS > words[COPIES])

    def hear(self, move: Value) -> None:
        """Notes a move of the opponent's."""
        code, words = self._code, self.words
        words[PLIES] += 1
        with code.when(words[ANSWERED] != 0):
            words[ANSWERED] = words[HEARD] = 0
        with code.when((words[LIKING] == Liking.COPIES) & (words[HEARD] < LONGEST_TURN)):
            entry = self._heard(words[HEARD])
            entry[0], entry[1] = self._name(move, mapped=True), self._rank(move) ^ words[CONTRARY]
            words[HEARD] += 1

    def choose(self, width: Value) -> Value:
        """The place of its move. The position and the list of moves are left as they were."""
        code, words = self._code, self.words
        copies = code.let(words[LIKING] == Liking.COPIES)
        place = code.variable(choose(words[PLIES] == 0, words[OPENING], NONE))
        with code.when(words[ANSWERED] < words[HEARD]):
            place.set(self._copy(width, self._heard(words[ANSWERED])))
        words[ANSWERED] += 1
        copied = code.flag(place != NONE)
        with code.when(~copied):
            with code.when((words[CARE] == Care.NONE) | (width == 1)):
                place.set(code.random_below(width))
            with code.otherwise():
                place.set(self._favourite())
            with code.when(copies):
                move = listed(code, place)
                copied.set((words[PLIES] <= 1) & self._is_own_image(move))
        words[COPIES] += copied
        words[MISSES] += copies & ~copied
        words[PLIES] += 1
        with code.when(words[LIKING] == Liking.IDLING):
            words[LAST] = code.at(listed(code, place), record.SOURCE).value
        return place

    def _heard(self, index: Value) -> Array:
        return self._code.at(self._code.let(self._address + (TURN + 2 * index) * WORD))

    def _name(self, move: Value, mapped: bool = False) -> Value:
        """A word that holds a move's two ends, or their images. For a pass or a swap it is minus that flag."""
        code, words = self._code, self.words
        ends = []
        for end in (record.SOURCE, record.TARGET):
            site = code.let(code.at(move, end, I16).value)
            known = code.at(words[IMAGES])[site] if mapped else site
            ends.append(choose(site.indexes(words[SITES]), known, _NOWHERE, lazily=mapped))
        flags = code.let(code.at(move, record.FLAGS).value & _NAMING_FLAGS)
        return code.let(choose(flags, -flags, ends[0] | ends[1] << 16))

    def _rank(self, move: Value) -> Value:
        """How many earlier moves have the same ends, as when there is a choice of piece or of amount."""
        code = self._code
        name, rank, other = self._name(move), code.variable(0), code.variable(memory_map.ARENA)
        with code.loop() as done:
            done.go_if(other == move)
            rank.add(self._name(other) == name)
            other.add(code.record_size(other))
        return rank

    def _copy(self, width: Value, heard: Array) -> Value:
        """The place of the move with these ends and the nearest rank, or else with the ends exchanged."""
        code = self._code
        found, wanted = code.variable(NONE), code.variable(heard[0])
        with code.block() as done, code.range(2):
            move, rank = code.variable(memory_map.ARENA), code.variable(0)
            with code.range(width) as place:
                with code.when(self._name(move) == wanted):
                    found.set(place)
                    done.go_if(rank == heard[1])
                    rank.add()
                move.add(code.record_size(move))
            done.go_if(found != NONE)
            wanted.set(_exchanged(wanted))
        return found

    def _is_own_image(self, move: Value) -> Value:
        name, image = self._name(move), self._name(move, mapped=True)
        return self._code.let((name == image) | (name == _exchanged(image)))

    def _favourite(self) -> Value:
        """Tries the moves in a random order, and takes the first that it likes best."""
        code = self._code
        frame, seat = SearchFrame(code), code.let(code.seat_to_move)
        best, favourite = code.variable(-4 * _WIN), code.variable()
        with code.range(frame.width) as index:
            frame.exchange(index, index + code.random_below(frame.width - index))
            move = code.let(frame.order[index])
            _try(code, frame, move)
            worth = code.variable(0)
            with code.when(code.stopped):
                worth.set(outcome(code, seat) * 2 * _WIN)
            with code.otherwise():
                worth.set(self._liking(move, seat))
                with code.when((worth > best) & (self.words[CARE] == Care.REPLY)):
                    worth.add(_can_be_beaten(code, seat) * -_WIN)
            with code.when(worth > best):
                best.set(worth)
                favourite.set(move)
        code.rules("load", frame.position)
        code.list_moves()
        place = code.total(code.range(frame.width), lambda index: frame.order[index] < favourite)
        frame.free()
        return place

    def _liking(self, move: Value, seat: Value) -> Value:
        """Of the move that has just been tried."""
        code, words = self._code, self.words
        worth, flags = code.variable(0), code.let(code.at(move, record.FLAGS).value)

        def copies() -> None:
            with code.when(self._is_own_image(move) & ((flags & record.PASS) == 0)):
                # The fewer such moves it leaves, the fewer the opponent has that cannot be copied.
                worth.set(choose(flags & record.SWAP, _SWAP, _OWN_IMAGE))
                reply = code.variable(memory_map.ARENA)
                with code.range(code.list_moves()):
                    worth.add(-self._is_own_image(reply))
                    reply.add(code.record_size(reply))

        def gains() -> None:
            rating = advisors.Evaluator(code, words[ADVISORS]).rating()
            worth.set(choose(code[SEAT][1] == seat, rating, -rating))

        def room() -> None:
            with code.block() as done, code.range(2):
                width = code.list_moves()
                worth.add(choose(code.seat_to_move == seat, width, -width))
                done.go_if(code.seat_to_move == seat)
                code.rules("play", listed(code, code.random_below(width)))
                done.go_if(code.stopped)

        def idling() -> None:
            takes_back = code.at(move, record.SOURCE).value == _exchanged(words[LAST])
            worth.set(choose(flags & record.PASS, 2, takes_back))

        cases = {Liking.COPIES: copies, Liking.GAINS: gains, Liking.ROOM: room, Liking.IDLING: idling}
        code.switch(words[LIKING], {int(liking): case for liking, case in cases.items()})
        return worth


def _exchanged(name: Value) -> Value:
    return name << 16 | name >> 16 & 0xFFFF


def _try(code: AgentCode, frame: SearchFrame, move: Value) -> None:
    """Plays a move with other dice than the real ones."""
    code.rules("load", frame.position)
    with code.when(code.has_chance):
        code.rules("reseed")
    code.rules("play", move)


def _can_be_beaten(code: AgentCode, seat: Value) -> Value:
    """Whether the opponent is to move, and has a move that wins."""
    beaten = code.flag(0)
    with code.when(code.seat_to_move != seat):
        code.list_moves()
        replies = SearchFrame(code)
        with code.block() as done, code.range(replies.width) as index:
            _try(code, replies, replies.order[index])
            with code.when(code.stopped):
                beaten.set(outcome(code, seat) < 0)
                done.go_if(beaten)
        replies.free()
    return beaten
