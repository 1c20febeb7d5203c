"""Drawing a move at random. Where the rules choose one branch, the draw goes into it, if that one can be numbered."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine import ir
from engine.ir import Compiler
from engine.machine import Candidates, Sink, Trait, legal
from engine.machine.play.rules import Attempt
from engine.optimiser import numbered_loops, numbered_paths, numbered_pieces  # noqa: F401
from engine.optimiser.numbering import Numbering, amended, with_first_possible
from engine.optimiser.rolls import foresee_roll
from engine.wasm import Label, Value


def draw_by_number(code: Compiler, draw: ir.Draw) -> ir.Node[[Attempt], None]:
    return ir.Primitive("draw by number", partial(_draw, code, draw.moves))


def _draw(code: Compiler, moves: ir.Moves, attempt: Attempt) -> None:
    into = partial(_draw, code, attempt=attempt)
    match moves:
        case ir.Scope():
            with moves.enter(code):
                into(moves.body)
        case ir.Amend():
            registers = code.registers

            def wrap(sink: Sink) -> Sink:
                with code.with_registers(registers):
                    return moves.wrap(sink)

            _draw(code, moves.body, lambda found: attempt(amended(found, wrap)))
        case ir.Branch():
            moves.fork(code, moves.test(code), into)
        case ir.First():
            with_first_possible(code, moves, into)
        case ir.After():
            _draw_after(code, foresee_roll(code, moves) or moves, attempt)
        case _:
            _draw_numbered(code, moves, attempt)


def _draw_numbered(code: Compiler, moves: ir.Moves, attempt: Attempt) -> None:
    def numbered(give_up: Label | None) -> Candidates | None:
        found = Numbering(code, give_up=give_up)(moves)
        return found if found and found.count.high else None

    with code.block() as give_up:
        if found := code.attempted(partial(numbered, None if isinstance(moves, ir.Allowed) else give_up)):
            attempt(found)
        elif isinstance(moves, ir.Allowed):
            _draw_listed(code, moves, attempt)


def _draw_after(code: Compiler, after: ir.After, attempt: Attempt) -> None:
    """The draw is made inside the trial, where a ban would see the wrong position."""
    if code.rules.screen() is not None or Trait.SWAP in code.setup.traits:
        return

    def or_pass(found: Candidates) -> Candidates:
        return replace(found, otherwise=found.otherwise or (lambda sink: sink(legal.pass_move())))

    with after.made_first(code) as prefixed:
        _draw(
            code,
            after.body,
            lambda found: attempt(amended(or_pass(found) if after.or_passes else found, prefixed)),
        )


def _draw_listed(code: Compiler, allowed: ir.Allowed, attempt: Attempt) -> None:
    """Moves that cannot be numbered are listed, but still only the one that is drawn is tried."""
    with allowed.body.listed(code) as moves:

        def offer(index: Value, sink: Sink) -> None:
            move = moves[index]
            with code.when(allowed.allows(code, move)):
                sink(move.draft)

        attempt(Candidates(moves.count, offer))
