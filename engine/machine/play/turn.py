"""The life of a move: its actions, its consequences, the end rules, and the turn passing on."""

from __future__ import annotations

from functools import partial

from engine.machine.core import CodeGen, CodeStage, action, chance
from engine.machine.play import guide, results
from engine.machine.play.legal import count_legal, draw_legal, list_legal, offer_legal, stalemate_test
from engine.machine.play.moves import ChosenMove, Sink, StoredMove, StoredMoves
from engine.machine.play.rules import Rules
from engine.machine.play.unboxed_move import UnboxedMove
from engine.machine.state import NEUTRAL, OFF, Event, Field, FieldShape, Trait, fields
from engine.wasm import I16, Function, Int, Value, Variable, choose, minimum

TURNS_EACH, MOVE_LIMIT = 1250, 10_000
"""Ludii calls a game drawn when it gets this long."""
TOO_LONG = "the move limit"
BORROWED_ENDS = 4
"""A flag for a move whose two sites only name it: as the last move, it has those of `note_own_ends`."""
_OWN_ENDS = Field("own ends of a move", lambda _: FieldShape(I16, [OFF, OFF]))
_EVERYONE_PASSED = "everyone passed"
DRAW_ONE = 0
"""In place of a move's address."""


class Alternation:
    """Players take turns. Each method writes code."""

    def __init__(self, code: CodeGen, rules: Rules) -> None:
        self._code, self._rules = code, rules

    def open(self) -> None:
        """Follows the start rules."""

    def reseed(self) -> None:
        """Draws again whatever the player to move cannot know."""
        chance.reseed(self._code)

    def list_legal(self) -> StoredMoves:
        return list_legal(self._code, self._rules)

    def offer_legal(self, sink: Sink, count: Variable) -> None:
        offer_legal(self._code, self._rules, sink, count)

    def play(self, move: Value) -> None:
        self._code.call(play_function(self._code, self._rules), move, 0, 0)

    def play_out(self, limit: Value, guided: Int = 0) -> None:
        self._code.call(play_function(self._code, self._rules), DRAW_ONE, limit, guided)


@action
def note_setup(code: CodeGen, site: Value) -> None:
    """Each step of setting up counts as a move by nobody, which rules that look back can see."""
    _note_sites(code, site, site)
    code[fields.PASS_RUN].set(0)
    if code.uses(fields.LAST_TURN_MOVER):
        code[fields.LAST_TURN_MOVER].set(NEUTRAL)


def note_own_ends(code: CodeGen, source: Int, target: Int) -> None:
    """Adds the action to a move that has `BORROWED_ENDS`."""
    code.need(_OWN_ENDS)
    _keep_own_ends(code, source, target)


@action
def _keep_own_ends(code: CodeGen, source: Value, target: Value) -> None:
    code[_OWN_ENDS][0], code[_OWN_ENDS][1] = source, target


def execute(code: CodeGen, move: StoredMove) -> None:
    """Makes a move the last move, with all its consequences, but judges nothing and passes no turn on."""

    def body(address: Value) -> None:
        _execute(code, StoredMove(code, address))

    code.outline("execute", body, move.address)


def close_end_block(code: CodeGen) -> None:
    """Call after each block of end rules."""
    if Trait.NO_PASS_DRAW not in code.setup.traits:
        with code.when(code[fields.ALL_PASSED].value & ~code.over):
            results.draw(code, code.ending(_EVERYONE_PASSED))
    results.close_block(code)


def play_function(code: CodeGen, rules: Rules, draws: bool = True) -> Function:
    """A function of a move's address, a limit, and whether the `guide` has a say.

    It plays that move, unless it is `DRAW_ONE`, and then random moves until the game has had `limit`.
    """
    return code.function("play on", partial(_play_on, code, rules, draws), 3)


def _play_on(code: CodeGen, rules: Rules, draws: bool, first: Value, limit: Value, guided: Value) -> None:
    """One function, so that a playout makes few calls, and the end rules are compiled once."""
    stored, move = code.variable(first), UnboxedMove(code)
    with code.aside() as choosing, code.block() as chosen:
        if draws:
            with code.when(stored == DRAW_ONE):
                draw_legal(code, rules, move, stored, chosen)
        move.hold_record(StoredMove(code, stored))
    with code.aside() as judging, code.reads.after_the_move():
        _judge(code, rules)
    code.catch_up(CodeStage.MACHINE)
    with code.loop() as done, code.block() as refused:
        done.go_if((stored == DRAW_ONE) & stopped(code, limit))
        move.clear()
        code.emit(bytes(choosing))
        with code.when(guided):
            # A move with a record was listed or screened, and so another would cost too much.
            guide.vet(code, code.mover, move.source, move.target, stored == DRAW_ONE, refused)
        _play(code, rules, move, bytes(judging))
        stored.set(DRAW_ONE)


def stopped(code: CodeGen, limit: Value) -> Value:
    return code.over | (code.bookkeeping(fields.MOVES).value >= limit)


def _play(code: CodeGen, rules: Rules, move: ChosenMove, judging: bytes) -> None:
    if code.uses(fields.LEGAL_COUNT):
        code[fields.LEGAL_COUNT].set(count_legal(code, rules))
    if code.uses(fields.STALEMATED):
        code[fields.STALEMATED][code.mover] = 0
        with code.when(move.is_pass):
            code.call(stalemate_test(code, rules))
    code.notify(Event.PLY_STARTS, move)
    _execute(code, move)
    code.emit(judging)
    with code.reads.after_the_move():
        _end_ply(code, move)


def _end_ply(code: CodeGen, move: ChosenMove) -> None:
    code.notify(Event.JUDGED, move)
    with code.when(~code.over):
        code.notify(Event.TURN_PASSES, move)
        _pass_turn(code, move)
    with code.otherwise():
        code[fields.PREV].set(code.mover)
    code.notify(Event.PLY_ENDS)


def _judge(code: CodeGen, rules: Rules) -> None:
    rules.judge()
    turns, moves = code.bookkeeping(fields.TURNS).value, code.bookkeeping(fields.MOVES).value
    too_long = (turns >= TURNS_EACH * code.setup.players) | (moves >= MOVE_LIMIT)
    with code.when(too_long & ~code.over):
        results.draw(code, code.ending(TOO_LONG))
    with code.when(~code.over):
        rules.change_phases()


def _execute(code: CodeGen, move: ChosenMove) -> None:
    code.notify(Event.MOVE_STARTS, move)
    move.run_actions()
    with code.reads.after_the_move():
        _follow_actions(code, move)


def _follow_actions(code: CodeGen, move: ChosenMove) -> None:
    ends = [move.source, move.target]
    if code.uses(_OWN_ENDS):
        ends = [choose(move.flags & BORROWED_ENDS, code[_OWN_ENDS][at], end) for at, end in enumerate(ends)]
    _note_sites(code, *ends)
    code.bookkeeping(fields.MOVES).add()
    if code.uses(fields.LAST_WAS_PASS):
        code[fields.LAST_WAS_PASS].set(move.is_pass)
    _note_pass(code, move)
    code.notify(Event.ACTED, move)
    move.run_thens()
    code.notify(Event.MOVE_ENDS, move)


def _note_sites(code: CodeGen, source: Value, target: Value) -> None:
    for field, site in ((fields.LAST_FROM, source), (fields.LAST_TO, target)):
        if code.uses(field):
            code[field].set(site)


def _note_pass(code: CodeGen, move: ChosenMove) -> None:
    """Ludii counts an earlier turn as passed if it opens with a pass and has at most one more move."""
    players, run = code.setup.players, code[fields.PASS_RUN]
    with code.when(move.is_pass | (run.value != 0)):
        opens_turn = code.let((code.prev != code.mover) | (players == 1))
        continued = choose(code[fields.MOVES_THIS_TURN].value < 2, run.value, 0)
        run.set(choose(opens_turn, move.is_pass * minimum(run.value + 1, players), continued))
        code[fields.ALL_PASSED].set(opens_turn & (run.value == players))


def _pass_turn(code: CodeGen, move: ChosenMove) -> None:
    mover, following = code.let(code.mover), code.let(code.next)
    code[fields.PREV].set(mover)
    code[fields.MOVER].set(following)
    code[fields.NEXT].set(results.player_after(code, following))
    with code.when((following != mover) | move.is_swap):
        code[fields.MOVES_THIS_TURN].set(0)
        code.bookkeeping(fields.TURNS).add()
    with code.otherwise():
        code[fields.MOVES_THIS_TURN].add()
    code[fields.ALL_PASSED].set(0)
    if code.uses(fields.LAST_TURN_MOVER):
        earlier = code[fields.LAST_TURN_MOVER]
        earlier.set(choose(following == mover, earlier.value, mover))
