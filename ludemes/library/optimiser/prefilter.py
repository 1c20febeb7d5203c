"""Ruling out, all at once, sites at which a rule gives no move. Those that are left must still be tried."""

from __future__ import annotations

from collections.abc import Collection
from itertools import takewhile

from engine.machine import Sites
from engine.machine.history.visited_sites import VISITED
from engine.machine.sites import BitSites
from engine.machine.sites.bitboards import Mask
from ludemes.library.base import Condition, Moves
from ludemes.library.code import Code
from ludemes.library.conditions.logic import AllOf, Both
from ludemes.library.conditions.players import CanMove
from ludemes.library.moves.captures import Custodial
from ludemes.library.moves.combinators import Concatenation, IfMoves
from ludemes.library.moves.sequences import Append
from ludemes.library.optimiser.condition_masks import all_of, any_of, mask_of


def prefiltered(
    code: Code, sites: Sites, rule: Moves | Condition | None, registers: Collection[str]
) -> Sites:
    """At least those of the sites at which the rule has a move, or holds, when these registers name them."""
    mask = _mask(code, rule, registers) if sites.has_bits else None
    if mask is None:
        return sites
    bits = sites.bits()
    return BitSites(code, bits & mask(bits.possible))


def _mask(code: Code, rule: Moves | Condition | None, registers: Collection[str]) -> Mask | None:
    match rule:
        case Custodial():
            return rule.origins(code, registers)
        case Append():
            return _mask(code, rule.moves, registers)
        case Concatenation():
            return any_of([_mask(code, part, registers) for part in rule.parts()])
        case IfMoves(otherwise=None):
            return _mask(code, rule.condition, registers)
        case CanMove() if not code.uses(VISITED):  # Asking changes which sites count as visited.
            return _mask(code, rule.moves, registers)
        case Both() | AllOf():
            # Only the leading parts, since any other may use up chance or meet a fault.
            return all_of([*takewhile(bool, (_mask(code, part, registers) for part in rule.parts()))])
        case Condition():
            return mask_of(code, rule, registers)
    return None
