"""What a game took from each parent. A run stores no edits, so this compares the three trees."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from evolve.candidates import Candidate
from ludemes import Explanation, LudemeError
from ludemes.catalogue import Ludeme, Value, children, size, to_line, to_syntax, walk
from ludemes.catalogue.signatures import field_names
from ludemes.rulebook import Section, explain_part
from ludemes.rules import BoardItem, Condition, EndRule, GameRules, Item, Moves, StartRule
from ludemes.syntax.alignment import Aligner
from ludemes.variation import CROSSOVERS
from ludogen.player.english import rules_html

_RULES = (Condition, Moves, Item, StartRule, EndRule)
"""What makes sense alone. A smaller change is shown within the nearest of these."""
_SECTIONS = {
    "equipment": "Equipment",
    "piece": "Pieces",
    "players": "Players",
    "meta": "Meta-rule",
    "start": "Set-up",
    "play": "Play",
    "end": "Ending",
}
_CROSSINGS = set(CROSSOVERS)


class Change(NamedTuple):
    section: str
    old: Ludeme | None
    new: Ludeme | None
    joint: str = ""
    """The `and` or `or` that joins the new rule to one of the mother's."""


def heredity(game: Candidate, parents: Sequence[Candidate], in_english: bool) -> list[dict[str, Any]]:
    """Each way in which the game differs from its mother, and where that came from."""
    mother, fathers = parents[0].rules, [parent.rules for parent in parents[1:]]
    # After a mutation, a rule that both parents have is more likely the mother's own.
    maternal = {_shape(node) for node in walk(mother)}
    paternal = {_shape(node) for father in fathers for node in walk(father)}
    was_mutated = not _CROSSINGS.issuperset(game.proposal.operators)
    found = []
    for section, old, new, joint in dict.fromkeys(_changes(mother, game.rules, "Rules")):
        kept = {_shape(node) for node in walk(old)} if old else set()
        gifts = list(_gifts(new, kept, paternal - maternal if was_mutated else paternal)) if new else []
        if gifts:
            origin = "father"
        elif new is None or (old is not None and _is_cut_from(new, old)):
            origin = "dropped"
        else:
            origin = "mutation" if was_mutated else "crossing"
        found.append(
            {
                "section": "Board" if isinstance(new or old, BoardItem) else section,
                "origin": origin,
                "joint": joint,
                "gifts": [to_line(gift) for gift in gifts],
                "old": old and _shown(old, mother, in_english),
                "new": new and _shown(new, game.rules, in_english),
            }
        )
    return found


def _changes(old: Ludeme | None, new: Ludeme | None, section: str) -> list[Change]:
    if old == new:
        return []
    section = _SECTIONS.get(getattr(new or old, "form", ""), section)
    whole = [Change(section, old, new)]
    if old is None or new is None:
        return whole
    if new.form in ("and", "or") and old in children(new):
        return [Change(section, None, part, new.form) for part in children(new) if part != old] or whole
    if type(old) is not type(new):
        return whole
    inner = []
    for name in field_names(type(new)):
        for before, after in _pairs(_items(getattr(old, name)), _items(getattr(new, name))):
            if not isinstance(before, Ludeme | None) or not isinstance(after, Ludeme | None):
                return whole
            inner += _changes(before, after, section)
    return inner if all(map(_is_clear, inner)) or not _is_rule(new) else whole


def _items(value: Value | None) -> list[Value]:
    if isinstance(value, tuple):
        return [item for part in value for item in _items(part)]
    return [] if value is None else [value]


def _pairs(olds: list[Value], news: list[Value]) -> Iterable[tuple[Value | None, Value | None]]:
    """The items that differ, each with the one that it replaced."""
    if olds == news:
        return ()
    places = Aligner().pairs(to_syntax(tuple(olds)), to_syntax(tuple(news)))
    pairs = (
        zip_longest(olds, news)
        if places is None
        else ((None if old is None else olds[old], None if new is None else news[new]) for old, new in places)
    )
    return [(old, new) for old, new in pairs if old != new]


def _is_clear(change: Change) -> bool:
    """Whether it makes sense without the ludeme that holds it. A test that came or went does not."""
    part = change.new or change.old
    assert part is not None
    is_loose = isinstance(part, Condition) and not change.joint and None in (change.old, change.new)
    return _is_rule(part) and not is_loose


def _is_rule(node: Ludeme) -> bool:
    """`True` and `False` are conditions too."""
    return isinstance(node, _RULES) and to_line(node).startswith("(")


def _gifts(node: Ludeme, kept: set[str], paternal: set[str]) -> Iterator[Ludeme]:
    """The largest parts that are the father's. A lone ludeme that is no rule could be anybody's."""
    shape = _shape(node)
    if shape in kept:
        return
    if shape in paternal and (size(node) > 1 or _is_rule(node)):
        yield node
        return
    for child in children(node):
        yield from _gifts(child, kept, paternal)


def _is_cut_from(new: Ludeme, old: Ludeme) -> bool:
    words = iter(re.findall(r"[^\s(){}]+", to_line(old)))
    return all(word in words for word in re.findall(r"[^\s(){}]+", to_line(new)))


def _shape(node: Ludeme) -> str:
    """Repair renames the pieces in a father's rule, so names do not count."""
    return re.sub(r'"[^"]*"', '""', to_line(node))


def _shown(part: Ludeme, rules: GameRules, in_english: bool) -> dict[str, str]:
    shown = {"code": to_line(part)}
    if in_english:
        with suppress(LudemeError):
            shown["english"] = rules_html(Explanation("", (Section("", (explain_part(rules, part),)),)))
    return shown
