"""What rules say about simultaneous play: whose choice a move is, and which consequences wait for everyone."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from engine.machine.core import CodeGen
from engine.machine.play.moves import MoveDraft, Sink
from engine.machine.state import growing, single
from engine.wasm import U8, Emit, Int, Value, as_value, choose

_CHOOSER_SHIFT = 24
"""The top byte of a move's flags names its chooser. With 0, it is the mover's."""
MOST_WORDS = 1_000_000
"""Of the steps that wait until all the players have chosen."""

CHOOSER = single("chooser", element=U8)
"""Whose moves are being listed, while the rules see Ludii's mover. It is 0 at any other time."""
POSTPONING = single("postponing consequences", element=U8)
POSTPONED = growing("words of the consequences that wait for all the moves", MOST_WORDS)


def chosen_by(code: CodeGen, sink: Sink, player: Int) -> Sink:
    """Gives a player the moves that name no chooser yet. It makes no difference where players take turns."""
    player = code.let(player)
    mark = choose((player - 1).indexes(code.setup.players), player, code.setup.shared) << _CHOOSER_SHIFT

    def marking(draft: MoveDraft) -> None:
        flags = as_value(draft.flags)
        sink(replace(draft, flags=choose(flags >> _CHOOSER_SHIFT, flags, flags | mark)))

    return marking


def chooser_of(code: CodeGen, draft: MoveDraft, mover: Value) -> Value:
    named = code.let(as_value(draft.flags) >> _CHOOSER_SHIFT)
    return choose(named, named, mover)


def write_late_consequence(code: CodeGen, key: Hashable, rule: Emit) -> None:
    """A consequence that waits until all the players' simultaneous moves have been made."""
    steps, postponing = code.steps, code[POSTPONING]
    code.need(POSTPONED)

    def run_or_postpone() -> None:
        start = code.let(steps.top)
        steps.write_consequence(key, rule)
        with code.when(postponing.value):
            steps.keep(POSTPONED, start, steps.top)
        with code.otherwise():
            steps.run(start, code.let(steps.top))
        steps.top.set(start)

    steps.write_consequence(("late", key), run_or_postpone)


def run_postponed(code: CodeGen) -> None:
    code[POSTPONING].set(0)
    code.steps.run(*code.steps.kept(POSTPONED))
    code.length(POSTPONED).set(0)
