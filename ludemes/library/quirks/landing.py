"""What a move may come down on. Its English tells of all that this allows, and play notes a quirk at anything else."""

from __future__ import annotations

from engine.machine import Landing
from ludemes.catalogue import Ludeme, children
from ludemes.library.base import Effect, Moves, Then
from ludemes.library.clauses import Apply, To
from ludemes.library.code import Code

_CARRIED_OUT_WHOLE = ("append", "allCombinations", "sow")


def landing_of(to: To) -> Landing:
    if _is_vacant(to.where) or needs_vacancy(to.if_):
        return Landing.EMPTY
    return Landing.LIKE if in_hand(to.where) else Landing.ANY


def in_hand(where: Ludeme | None) -> bool:
    return where is not None and where.form in ("handSite", "sites Hand")


def needs_vacancy(test: Ludeme | None, register: str = "to") -> bool:
    """Whether a condition plainly holds only if the site in a register is empty."""
    if test is None:
        return False
    parts = children(test)
    if test.form == "and":
        return any(needs_vacancy(part, register) for part in parts)
    if test.form == "not" and parts[0].form == "is Occupied":
        return _names(children(parts[0])[0], register)
    if test.form == "is In" and len(parts) == 2:
        return _names(parts[0], register) and _is_vacant(parts[1])
    return test.form == "is Empty" and _names(parts[0], register)


def landing_to_check(code: Code, move: Moves, landing: Landing) -> Landing | None:
    """None for a choice that is sure to find its sites as they were when it was offered."""
    if landing is Landing.LIKE or isinstance(move, Effect) or code.has_any(_plays_choices_together):
        return landing
    effects = (
        part.effect for clause in children(move) for part in children(clause) if isinstance(part, Apply)
    )
    return None if all(_only_captures(effect) for effect in effects if effect) else landing


def _names(site: Ludeme, register: str) -> bool:
    return site.form == register and not children(site)


def _is_vacant(where: Ludeme | None) -> bool:
    if where is None or where.form not in ("difference", "intersection"):
        return where is not None and where.form == "sites Empty"
    parts = children(where)
    return any(map(_is_vacant, parts[:1] if where.form == "difference" else parts))


def _only_captures(effect: Effect) -> bool:
    parts = children(effect)
    is_plain = effect.form == "remove" and len(parts) == 1
    return is_plain and (_names(parts[0], "to") or _names(parts[0], "between"))


def _plays_choices_together(node: Ludeme) -> bool:
    if getattr(node, "is_simultaneous", False):
        return True
    return (isinstance(node, Then | Apply) or node.form in _CARRIED_OUT_WHOLE) and _holds_choices(node)


def _holds_choices(node: Ludeme) -> bool:
    inner = (part for part in children(node) if isinstance(part, Moves))
    return any(
        not isinstance(part, Effect) or part.form == "forEach Piece" or _holds_choices(part) for part in inner
    )
