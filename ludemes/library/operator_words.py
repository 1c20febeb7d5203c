"""Wording that several ludemes share: comparisons, sums, and joined conditions or regions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ludemes.catalogue import Ludeme, children
from ludemes.catalogue.declaration import Sort
from ludemes.english.narrator import Narrator
from ludemes.english.prose import JOINT, is_description, joined, narrowed, series
from ludemes.library.base import Number, Region
from ludemes.library.roles import Role

_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SIGNS = {"<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least ", "=": "", "!=": "not "}
_COUNTS = {**_SIGNS, "<": "fewer than ", "=": "exactly "}
_NATURAL = {("=", 0): "no", ("<=", 0): "no", ("<", 1): "no", (">", 0): "at least 1", ("!=", 0): "at least 1"}


def compared(say: Narrator, left: Number, sign: str, right: Number) -> str:
    sign, say = _DENIED[sign] if say.denying else sign, say.afresh()
    if say.facts.constant(left) is not None:
        left, sign, right = right, _MIRRORED.get(sign, sign), left
    limit = say.facts.constant(right)
    if limit is not None and limit >= 0 and say.facts.constant(left) is None and (sign != "!=" or limit == 0):
        clause = left.amount_clause(say, _NATURAL.get((sign, limit), f"{_COUNTS[sign]}{limit}"))
        if clause is not None:
            return clause
    return f"{say.number(left)} is {_SIGNS[sign]}{say.number(right)}"


def identity(say: Narrator, who: Number | Role, role: Role) -> str:
    """That a player is the one, or one of those, that a role names."""
    clause = None if isinstance(who, str) else who.equality_clause(say, role)
    if clause is not None:
        return clause
    if say.player(role) == "you":
        return f"you {say.yes('are', 'are not')} {say.player(who)}"
    return f"{say.is_(who)}{say.yes('', ' not')} {say.player(role)}"


def again(say: Narrator) -> str:
    return say.yes("you are moving again in the same turn", "this is the first move of your turn")


def junction(say: Narrator, node: Ludeme, alike: tuple[type[Ludeme], ...], word: str) -> str:
    """An `and` or an `or`, with any denial pushed in to its parts."""

    def parts(whole: Ludeme) -> Iterator[Ludeme]:
        for part in children(whole):
            yield from parts(part) if isinstance(part, alike) else [part]

    clauses = [say.clause(part, not say.denying) for part in parts(node)]
    return joined(clauses, say.yes(word, "or" if word == "and" else "and"))


def united(say: Narrator, regions: Sequence[Region]) -> str:
    if not any(is_description(say.region(region)) for region in regions):
        return series(map(say, regions), "together with")
    return narrowed(say.head, f", or{JOINT} ".join(say.membership(region) for region in regions))


def shifted(say: Narrator, left: Number | None, word: str, right: Number) -> str:
    """A sum or a difference. Where it is a site, it is counted on from another."""
    if left is None:
        return say.numbered(f"minus {say.term(right)}")
    steps = say.facts.constant(right)
    if say.wanted is Sort.SITE and left.sort is Sort.SITE and steps is not None:
        say.numbering()
        way = "after" if (steps >= 0) == (word == "plus") else "before"
        return f"the {say.noun} {abs(steps)} {way} {say.site(left)} in number order"
    return say.numbered(f"{say.term(left)} {word} {say.term(right)}")
