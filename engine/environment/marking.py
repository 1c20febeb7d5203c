"""Writes code that marks each move's action in a mask, as `ActionSpace.numbered` gives it."""

from __future__ import annotations

from functools import partial

from engine.environment.actions import ActionSpace, first_slots
from engine.machine import record
from engine.machine.core import CodeGen, CodeStage
from engine.machine.play.last_move import KIND_AT, KIND_MASK
from engine.machine.play.moves import MoveDraft
from engine.wasm import FALSE, U8, Value, Variable, choose, minimum


def spares_used(code: CodeGen) -> Variable:
    """The caller sets it to 0 before a position's moves, and afterwards sees whether there were enough."""
    return code.passing("spare actions used")


def mark(code: CodeGen, space: ActionSpace, mask_at: Value, draft: MoveDraft) -> Value:
    """Gives the move's action. Most of the working folds away, since a rule's moves are of one shape."""
    flags, sites, firsts = code.let(draft.flags), space.sites, code.table(first_slots(space.setup))
    ends = [code.let(draft.source), code.let(draft.target)]
    source, target = (
        code.let(end + firsts[flags >> at & KIND_MASK]) for end, at in zip(ends, KIND_AT, strict=True)
    )
    is_decided = code.let((flags & record.UNDECIDED) == 0)
    has_source = code.let(is_decided & (ends[0] >= 0) & (source < sites))
    has_target = code.let(is_decided & (ends[1] >= 0) & (target < sites))
    is_pair = code.let(has_source & has_target & (source != target) if draft.may_join_sites else FALSE)
    count = code.let(is_pair + (has_source | has_target))
    layers = [sites**count for count in range(3)]
    block_ends = [start + layers[count] * space.layers[count] for count, start in enumerate(space.starts)]
    place = choose(has_target, target, has_source * source) + is_pair * source * sites
    is_own = code.let((flags & (record.PASS | record.SWAP)) != 0)
    own = space.passing + ((flags & record.PASS) == 0)
    first = code.let(choose(is_own, own, code.table(space.starts)[count] + place))
    end = code.let(choose(is_own, own + 1, code.table(block_ends)[count]))
    action, mask = code.variable(first, low=0), code.at(mask_at, 0, U8)
    with code.when(choose(first < end, mask[first], 1, lazily=True) != 0):
        later = code.function("later layer", partial(_later, code, space), 4, True, CodeStage.MACHINE)
        action.set(code.result_of(later, mask_at, first, end, code.table(layers)[count]))
    mask[action] = 1
    return action


def _later(
    code: CodeGen, space: ActionSpace, mask_at: Value, first: Value, end: Value, layer: Value
) -> Value:
    action, spares = code.variable(first + layer), spares_used(code)
    with code.block() as found:
        with code.loop() as full:
            full.go_if(action >= end)
            found.go_if(code.at(mask_at, 0, U8)[action] == 0)
            action.add(layer)
        action.set(minimum(spares + (space.passing + 2), space.size - 1))
        spares.add()
    return action
