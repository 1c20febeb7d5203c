"""The moves that Ludii looks at to tell whether there is any, or any threat. They are not quite those it lists."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine import ir
from ludemes.catalogue import children
from ludemes.library.base import Condition, Moves
from ludemes.library.code import Code

_LISTS = ("or", "and")


def as_probed(code: Code, rule: Moves) -> ir.Moves:
    """Enough to tell whether the meta rules allow any move."""
    return _as_bans_see(code, rule) if code.rules.screen(probing=True) else ir.Some(rule.lowered(code))


def _as_bans_see(code: Code, rule: Moves, in_list: bool = False) -> ir.Moves:
    """They see no `then` of an `or` or an `if`. Outside an `or`, they also see moves that others would outrank."""
    is_ranking = rule.form in ("priority", "max Moves") and not in_list
    if is_ranking or rule.form in (*_LISTS, "if"):
        return _regrouped(code, rule, partial(_as_bans_see, code, in_list=in_list or rule.form in _LISTS))
    return rule.lowered(code)


def as_threats(code: Code, rule: Moves) -> ir.Moves:
    """A `do` has its `next` asked on the position as it stands, and makes no test for safety."""
    if rule.form in (*_LISTS, "if"):
        return _regrouped(code, rule, partial(as_threats, code))
    if rule.form == "do":
        test = vars(rule)["if_afterwards"]
        is_safety = test is not None and test.form == "not" and children(test)[0].form == "is Threatened"
        if vars(rule)["next"] is not None or is_safety:
            return as_threats(code, rule.parts()[-1])
    return rule.lowered(code)


def _regrouped(code: Code, rule: Moves, lower: Callable[[Moves], ir.Moves]) -> ir.Moves:
    parts, first = [lower(part) for part in rule.parts()], next(iter(children(rule)), None)
    if rule.form == "if" and isinstance(first, Condition):
        return ir.when(first.lowered(code), *parts)
    return ir.Concat(tuple(parts))
