"""Compiles rules into a module, and says what that module exports."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from engine.machine.core import CodeGen, CodeStage, chance
from engine.machine.history import live_state
from engine.machine.play import results, tally
from engine.machine.play.rules import Rules
from engine.machine.play.turn import Alternation
from engine.machine.state import Event, Field, Setup, memory_map
from engine.machine.state.fields import NO_ENDING
from engine.machine.state.layout import Layout
from engine.wasm import I32, Int, Value, as_value, choose

Extension = Callable[[CodeGen, Alternation], None]
"""Declares functions and exports them. They must be of a later stage than the rules, and bring in no field."""


@dataclass(frozen=True)
class Program:
    """A compiled game. Its module works on the position at `memory_map.STATE`, and exports:

    - `start()`: sets up the start position, taking chance from the generator at `memory_map.RANDOM`.
    - `reseed()`: takes chance from there again, so that what is to come, or is sealed, is unknown.
    - `moves() -> count`: lists the legal moves at `memory_map.ARENA`, and notes their end at `MOVES_END`.
    - `play(move)`: plays the record at an address.
    - `playout(limit)`: plays random moves until the game ends or has had `limit` moves.
    - `guided(limit)`: the same, but as `play.guide` describes.
    - `adjourn()`: ranks the players of an unfinished game as in a draw, leaving it with no ending.
    - `save(address)`, `load(address)`: copy the position out and in.
    - `size() -> bytes`: how much `save` would write.
    - `recover()`: call after a trap.
    - `settle() -> subgame`: only in a match. See `tally.SETTLE`.
    """

    binary: bytes
    setup: Setup
    layout: Layout
    live: tuple[Field, ...]
    """The fields that can affect the rest of the game."""
    heap: int
    faults: tuple[str, ...]
    quirks: tuple[str, ...]
    endings: tuple[str, ...]
    warnings: tuple[str, ...]
    regions: tuple[tuple[int, ...], ...]
    """The sites of each fixed region that the game declares and uses. Players take them as hints of a goal."""
    moves_join_sites: bool
    """False if no move can go from one site to another."""
    extended: Callable[[Extension], Program] | None = None
    """Compiles the game again with more exports. A position means the same to both programs."""
    symmetries: Callable[[], Sequence[tuple[int, ...]]] = tuple
    """Gives permutations of the board's sites that are proved to turn any position into one that plays alike.

    It is enough to move `WHAT` and `WHO`, which have a byte a site. The identity is left out.
    """

    @cached_property
    def fingerprint(self) -> int:
        """A position means the same to two programs that have the same."""
        digest = hashlib.blake2b(self.setup.name.encode() + self.binary, digest_size=16).digest()
        return int.from_bytes(digest)

    @property
    def has_chance(self) -> bool:
        return self.layout.uses(chance.CHANCE)


def compile_rules(
    code: CodeGen, rules: Rules, timing: type[Alternation] = Alternation, extend: Extension | None = None
) -> Program:
    top = code.steps.top
    mode = timing(code, rules)
    set_up = code.function("set up", rules.set_up)
    opened = code.new_global()

    def open_game() -> None:
        if code.uses(tally.TALLY):
            tally.bring_in(code)
        code.call(set_up)
        code.notify(Event.SET_UP)
        mode.open()

    opening = code.function("open", open_game, stage=CodeStage.MACHINE)
    reseed = code.function("reseed", mode.reseed, stage=CodeStage.MACHINE)

    final = CodeStage.FINAL
    save = code.function("copy out", partial(_copy_position, code, True), 1, stage=final)
    load = code.function("copy in", partial(_copy_position, code, False), 1, stage=final)

    def start() -> None:
        kept = code.module.reserve("start position", code.layout.most_size)
        code.call(load, choose(opened, kept, code.module.place(code.layout.image)))
        with code.when(~opened):
            top.set(memory_map.ARENA)
            code.call(reseed)
            code.call(opening)
            code.call(save, kept)
            opened.set(not code.uses(chance.CHANCE) and not code.uses(tally.TALLY))

    def moves() -> Value:
        top.set(memory_map.ARENA)
        count = mode.list_legal().count
        code.at(memory_map.MOVES_END).set(top)
        return count

    def play(move: Value) -> None:
        # An earlier call's list of moves is needed only if this is one of them.
        top.set(choose(move < top, top, memory_map.ARENA))
        mode.play(move)

    def size() -> Value:
        return sum(map(code.size_of, code.layout.areas), as_value(code.layout.block_size))

    code.module.exports |= {
        "start": code.function("start", start, stage=final),
        "moves": code.function("moves", moves, returns=True),
        "play": code.function("play", play, 1),
        "reseed": reseed,
        "playout": code.function("playout", mode.play_out, 1),
        "guided": code.function("guided", partial(mode.play_out, guided=1), 1),
        "adjourn": code.function("adjourn", lambda: results.draw(code, NO_ENDING)),
        "save": save,
        "load": load,
        "size": code.function("size", size, returns=True, stage=final),
        "recover": code.function("recover", code.reset_passing, stage=final),
    }
    if extend:
        extend(code, mode)
    code.write_all()
    live = live_state.live_fields(code)
    code.module.place_at(memory_map.LIVE_STATE, I32.pack([code.module.place(live_state.table(code, live))]))
    binary = code.assemble()
    faults, quirks, endings, warnings = map(tuple, (code.faults, code.quirks, code.endings, code.warnings))
    heap, regions = code.module.data_end, tuple(sorted(code.regions))
    texts = faults, quirks, endings, warnings
    return Program(binary, code.setup, code.layout, tuple(live), heap, *texts, regions, code.moves_join_sites)


def _copy_position(code: CodeGen, out: bool, address: Value) -> None:
    """The block goes first, since it has the lengths of the rest."""

    def copy(inside: int, outside: Value, size: Int) -> None:
        code.copy(outside if out else inside, inside if out else outside, size)

    copy(memory_map.STATE, address, code.layout.block_size)
    place = address + code.layout.block_size
    for area in code.layout.areas:
        size = code.let(code.size_of(area))
        with code.when(size):
            copy(area.address, place, size)
        place += size
