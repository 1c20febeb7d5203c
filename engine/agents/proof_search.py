"""Asks whether one seat, the attacker, can force a win. It keeps its own stack, so that it can pause.

A task either deepens at each of the attacker's turns, to find short wins, or searches every line to its end. In the
second kind, a position that comes round again is assumed to be held. That cannot make a false win. If no such
position then proves to be won, the attacker can never leave the positions that were held on that assumption, and so
it was right. Otherwise the sweep is spoilt, and the next one starts from the wins that it found.
"""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.proof_frames import HEADER, LISTED, ROOT_AT, Part, Task, Words, frames_in_bucket
from engine.agents.proof_order import NO_SLOT, MoveOrder
from engine.agents.proof_table import ASSUMED, HELD, UNKNOWN, WON, Entry, ProofTable
from engine.agents.symmetric_key import symmetric_key
from engine.machine import memory_map
from engine.machine.state.fields import ENDING, MOVES, RANK, SEAT
from engine.wasm import HIGHEST, U16, Int, Label, Long, Value, choose, maximum, minimum

PAUSED, TOO_DEEP = -1, -2
"""What `prove` gives instead of a verdict."""
_FULL_WIDTH_DEPTH = 3
"""Within this many plies of the horizon, no move's depth is reduced."""
_SORTED_WHEN_CHEAP = 2
"""Where trying a move costs little more than choosing it, only the first few are chosen with care."""


def prove(code: AgentCode, task: Value, start: Value, steps: Value) -> Value:
    """Goes on with a task, or starts it again from the position at `start`, if that is not 0."""
    return _ProofSearch(code, task).run(start, steps)


class _ProofSearch:
    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self._task = code, Words(code, address)
        self._top = code.variable(self._task[Task.TOP])
        self._frame = Words(code, self._top)
        self._table = ProofTable(code, self._task[Task.TABLE], self._task[Task.BUCKETS])
        self._order = MoveOrder(code, self._task, self._frame)
        self._deepens = code.let(self._task[Task.DEPTH] != 0)
        self._verdict, self._height, self._work = code.variable(), code.variable(), code.variable()
        """Those of the move that has just been tried."""
        self._key, self._entry = code.let_wide(Long.of(0)), code.variable(0)
        self._depth = code.variable()
        """The plies that are left after that move."""
        self._answer = code.variable(PAUSED)

    def run(self, start: Value, steps: Value) -> Value:
        code, frame = self._code, self._frame
        starting = code.flag(start != 0)
        with code.block() as stop, code.range(steps), code.block() as step:
            with code.block() as answered:
                with code.when(starting):
                    starting.set(0)
                    self._start(start)
                with code.otherwise():
                    with code.when(frame[Part.NEXT] == frame[Part.LIST_END]):
                        self._end_round(step)
                        self._pop(stop)
                        answered.go()
                    self._try_move(answered)
                    with code.when(frame[Part.SCANNING]):
                        frame[Part.NEXT] += LISTED
                        step.go()
                self._push(stop)
                step.go()
            self._take_verdict()
        self._task[Task.TOP] = self._top
        return self._answer

    def _start(self, position: Value) -> None:
        code = self._code
        with code.loop() as done:
            done.go_unless(self._top)
            self._leave()
        self._task[Task.SPOILT] = 0
        code.rules("load", position)
        code.set_wide(self._key, self._key_at(0))

    def _try_move(self, answered: Label) -> None:
        """Plays the next move, and goes to `answered` if its verdict needs no search."""
        code, task, frame = self._code, self._task, self._frame
        is_cheap = frame[Part.SCANNING] | (frame[Part.DEPTH] == 1)
        with code.when(~is_cheap | (frame[Part.NEXT] < frame[Part.LIST] + _SORTED_WHEN_CHEAP * LISTED)):
            self._order.bring_forward()
        is_late = frame[Part.NEXT] - frame[Part.LIST] >= task[Task.FULL_WIDTH] * LISTED
        is_reduced = self._deepens & frame[Part.ATTACKING] & is_late & (frame[Part.DEPTH] > _FULL_WIDTH_DEPTH)
        self._depth.set(frame[Part.DEPTH] - 1 - 2 * is_reduced)
        code.rules("load", self._top + HEADER)
        code.at(task[Task.TURNS_AT], element=U16).set(0)
        code.rules("play", code.at(frame[Part.NEXT])[1])
        code[MOVES].set(minimum(code[MOVES].value, task[Task.MOST_MOVES]))
        self._height.set(0)
        self._work.set(1)
        self._answer_if(code[ENDING].value >= 0, choose(self._attacker_has_won(), WON, HELD), answered)
        self._answer_if(self._depth == 0, UNKNOWN, answered)
        code.set_wide(self._key, self._key_at(frame[Part.PLY] + 1))
        self._entry.set(self._table.find(self._key))
        with code.when(self._entry):
            self._recall(Entry(code, self._entry), answered)
        with code.when(~self._deepens):
            self._assume_if_repeated(answered)

    def _recall(self, entry: Entry, answered: Label) -> None:
        code, task, frame = self._code, self._task, self._frame
        known, amount = code.let(entry.verdict.value), code.let(entry.amount.value)
        self._height.set(amount)
        in_time = (frame[Part.PLY] + amount < task[Task.LONGEST]) | (~self._deepens & (frame[Part.PLY] > 0))
        assumed = (known == ASSUMED) & ~self._deepens & (amount == task[Task.SWEEP])
        self._answer_if((known == HELD) | ((known == WON) & in_time) | assumed, known, answered)
        self._answer_if(entry.depth.value >= self._depth, UNKNOWN, answered)

    def _assume_if_repeated(self, answered: Label) -> None:
        code = self._code
        address = code.variable(frames_in_bucket(code, self._task, self._key).value)
        earlier = Words(code, address)
        with code.loop() as done:
            done.go_unless(address)
            with code.when(Long.load(address).equals(self._key)):
                earlier[Part.REPEATED] = 1
                self._verdict.set(ASSUMED)
                answered.go()
            address.set(earlier[Part.SAME_BUCKET])

    def _answer_if(self, condition: Value, verdict: Int, answered: Label) -> None:
        with self._code.when(condition):
            self._verdict.set(verdict)
            answered.go()

    def _attacker_has_won(self) -> Value:
        code, task = self._code, self._task
        first, second = code[RANK][1], code[RANK][2]
        is_ahead = choose(code[SEAT][1] == task[Task.ATTACKER], first < second, second < first)
        return choose(task[Task.SOLO], first == 2, is_ahead)

    def _key_at(self, ply: Int) -> Long:
        task = self._task
        symmetries = task[Task.SYMMETRIES] * (task[Task.SYMMETRIC_PLIES] >= ply)
        return symmetric_key(self._code, symmetries) + task[Task.ATTACKER]

    def _push(self, stop: Label) -> None:
        code, task, parent = self._code, self._task, self._frame
        is_root = code.let(~self._top)
        frame = Words(code, code.let(choose(is_root, task.address + ROOT_AT, parent[Part.LIST_END])))
        records = code.let(frame.address + HEADER + code.position_size())
        self._stop_if_beyond(records, stop)
        code.rules("save", frame.address + HEADER)
        attacking = code.let(code.seat_to_move == task[Task.ATTACKER])
        width, size = code.list_moves(), code.moves_size()
        self._stop_if_beyond(records + size + width * LISTED, stop)
        code.copy(records, memory_map.ARENA, size)
        listed, move = code.variable(records + size), code.variable(records)
        frame[Part.RECORDS], frame[Part.LIST], frame[Part.NEXT] = records, listed, listed
        with code.range(width):
            code.at(listed)[1] = move
            move.add(code.record_size(move))
            listed.add(LISTED)
        frame[Part.LIST_END] = listed

        entry = Entry(code, self._entry)
        last = code.let(choose(self._deepens, choose(is_root, task[Task.DEPTH], self._depth), HIGHEST))
        tried = choose(self._entry, entry.depth.value, 0)
        first = last - (last - tried - 1 & -2)
        frame[Part.DEPTH] = choose(self._deepens & (attacking | is_root), first, last)
        frame[Part.LAST_DEPTH], frame[Part.SCANNING] = last, ~self._deepens
        frame[Part.HINT] = choose(self._entry, entry.move.value, NO_SLOT)
        frame[Part.PARENT], frame[Part.PLY] = self._top, choose(is_root, 0, parent[Part.PLY] + 1)
        frame[Part.ATTACKING], frame[Part.VERDICT] = attacking, choose(attacking, HELD, WON)
        frame[Part.HEIGHT], frame[Part.REPEATED], frame[Part.BEST_SLOT] = 0, 0, NO_SLOT
        frame[Part.POSITIONS_BEFORE] = task[Task.POSITIONS]
        task[Task.POSITIONS] += 1
        bucket = frames_in_bucket(code, task, self._key)
        code.store_wide(frame.address, 0, self._key)
        frame[Part.SAME_BUCKET] = bucket.value
        bucket.set(frame.address)
        self._top.set(frame.address)
        self._order.rate()

    def _stop_if_beyond(self, address: Value, stop: Label) -> None:
        with self._code.when(address > self._task[Task.END]):
            self._answer.set(TOO_DEEP)
            stop.go()

    def _take_verdict(self) -> None:
        code, frame, verdict = self._code, self._frame, self._verdict
        listed = code.let(frame[Part.NEXT])
        move = code.let(code.at(listed)[1])
        slot = code.let(self._order.slot_of(move))
        is_cut = code.let((verdict == WON) == frame[Part.ATTACKING])
        with code.when(is_cut | ((verdict == WON) & (self._height >= frame[Part.HEIGHT]))):
            frame[Part.BEST], frame[Part.BEST_SLOT] = move, slot
            with code.when(verdict == WON):
                frame[Part.HEIGHT] = self._height + 1
        with code.when(is_cut):
            frame[Part.VERDICT], frame[Part.SCANNING], frame[Part.NEXT] = verdict, 0, frame[Part.LIST_END]
            with code.when((verdict != UNKNOWN) | (listed > frame[Part.LIST])):
                self._order.reward(slot, self._work)
        with code.otherwise():
            frame[Part.VERDICT] = maximum(frame[Part.VERDICT], verdict)
            with code.when((self._work > 1) & (verdict != UNKNOWN)):
                self._order.punish(slot, self._work)
            with code.when(frame[Part.SCANNING]):
                frame[Part.LIST_END] -= LISTED
                code.store_wide(listed, 0, Long.load(frame[Part.LIST_END]))
            with code.otherwise():
                frame[Part.NEXT] += LISTED

    def _end_round(self, again: Label) -> None:
        """Goes to `again` if the frame's moves are due another round."""
        code, frame = self._code, self._frame
        with code.when(frame[Part.SCANNING]):
            frame[Part.SCANNING], frame[Part.NEXT] = 0, frame[Part.LIST]
            again.go()
        with code.when((frame[Part.VERDICT] == UNKNOWN) & (frame[Part.DEPTH] < frame[Part.LAST_DEPTH])):
            frame[Part.DEPTH] += 2
            frame[Part.HINT], frame[Part.NEXT] = frame[Part.BEST_SLOT], frame[Part.LIST]
            frame[Part.VERDICT], frame[Part.HEIGHT] = choose(frame[Part.ATTACKING], HELD, WON), 0
            self._order.rate()
            again.go()

    def _pop(self, stop: Label) -> None:
        code, task, frame, verdict = self._code, self._task, self._frame, self._verdict
        verdict.set(frame[Part.VERDICT])
        self._height.set(frame[Part.HEIGHT])
        self._work.set(65 - Long.of(task[Task.POSITIONS] - frame[Part.POSITIONS_BEFORE]).leading_zeros())
        amount, key = (
            choose(verdict == WON, self._height, task[Task.SWEEP]),
            code.let_wide(Long.load(self._top)),
        )
        self._table.store(key, verdict, amount, frame[Part.DEPTH], frame[Part.BEST_SLOT], self._work)
        task[Task.SPOILT] |= frame[Part.REPEATED] & (verdict == WON)
        self._leave()
        with code.when(~self._top):
            self._answer.set(verdict)
            stop.go()

    def _leave(self) -> None:
        frames_in_bucket(self._code, self._task, Long.load(self._top)).set(self._frame[Part.SAME_BUCKET])
        self._top.set(self._frame[Part.PARENT])
