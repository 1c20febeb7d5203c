"""How a game came about: what each of its stored edits changed, and then what pruning took out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from evolve.candidates import Candidate
from evolve.genome import calls, rules_of
from ludemes import Explanation, LudemeError
from ludemes.catalogue import Ludeme, children, to_line, to_syntax
from ludemes.rulebook import Section, explain_part
from ludemes.rules import BoardItem, Condition, EndRule, GameRules, Item, Moves, StartRule
from ludemes.syntax import Braces, Call, Labelled, Node, one_line
from ludemes.tree_diff import SubtreeChange, changes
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


class RuleChange(NamedTuple):
    section: str
    old: Ludeme | None
    new: Ludeme | None
    joint: str = ""
    """The `and` or `or` that joins the new rule to one that was there."""


def heredity(game: Candidate, mother: Candidate, in_english: bool) -> list[dict[str, Any]]:
    """Each change to a rule, in the order made, with its cause. Format 1 stored none, so that is "unknown"."""
    edits = game.proposal.edits
    if not (befores := [edit.before for edit in edits if edit.before]):
        return described(mother.text, game.text, in_english, cause="unknown")
    bred, found = game.proposal.text or game.text, []
    for edit, (before, after) in zip(edits, pairwise([*befores, bred]), strict=True):
        cause = "mutation" if edit.donor is None else "crossover"
        found += described(before, after, in_english, cause=cause, operator=edit.operator, donor=edit.donor)
    return found + described(bred, game.text, in_english, cause="pruning")


def described(before: str, after: str, in_english: bool, **labels: object) -> list[dict[str, Any]]:
    old, new = rules_of(before), rules_of(after)
    return [
        labels
        | {
            "section": change.section,
            "joint": change.joint,
            "marks": list(dict.fromkeys(added)),
            "old": change.old and _shown(change.old, old, in_english),
            "new": change.new and _shown(change.new, new, in_english),
        }
        for change, added in rule_changes(old, new).items()
    ]


def rule_changes(old: GameRules, new: GameRules) -> dict[RuleChange, list[str]]:
    """Each with the text of the parts that are new in it."""
    marks: dict[RuleChange, list[str]] = {}
    for change in _changes(old, new):
        added = marks.setdefault(_widened(change, old, new), [])
        if change.new:
            part = _ludeme(change.new, new)
            added.append(to_line(part) if part else one_line(change.new))
    return marks


def _changes(old: GameRules, new: GameRules) -> Iterator[SubtreeChange]:
    for change in changes(_unlisted(to_syntax(old)), _unlisted(to_syntax(new))):
        # A meta-rule that comes as a set-up goes does not replace it.
        if change.old and isinstance(change.new, Call) and change.new.head in _SECTIONS:
            yield from (replace(change, new=None), replace(change, old=None))
        else:
            yield change


def _unlisted(node: Node) -> Node:
    """With the items of each list as plain arguments, since a rule stays the same when it gains a neighbour."""
    if isinstance(node, Labelled):
        return replace(node, value=_unlisted(node.value))
    if not isinstance(node, Call):
        return node
    parts = [
        item for part in node.arguments for item in (part.items if isinstance(part, Braces) else (part,))
    ]
    return replace(node, arguments=tuple(map(_unlisted, parts)))


def _widened(change: SubtreeChange, before: GameRules, after: GameRules) -> RuleChange:
    """The change to the smallest rule that makes sense alone, or else to the smallest ludeme."""
    pairs = [
        (_ludeme(old, before), _ludeme(new, after)) for old, new in ((change.old, change.new), *change.owners)
    ]
    pairs = [(old, new) for old, new in pairs if old or new]
    old, new = next((pair for pair in pairs if _stands_alone(*pair)), pairs[0])
    forms = [getattr(now or was, "form", "") for was, now in pairs]
    section = next((_SECTIONS[form] for form in forms if form in _SECTIONS), "Rules")
    if old and new and new.form in ("and", "or") and len(joined := children(new)) == 2 and joined[0] == old:
        return RuleChange(section, None, joined[1], new.form)
    return RuleChange("Board" if isinstance(new or old, BoardItem) else section, old, new)


def _ludeme(node: Node | None, rules: GameRules) -> Ludeme | None:
    if not isinstance(node, Call):
        return None
    return next(each for each in calls(rules) if each.place == node.place)


def _stands_alone(old: Ludeme | None, new: Ludeme | None) -> bool:
    """A test that came or went makes no sense without the ludeme that holds it."""
    is_loose_test = isinstance(new or old, Condition) and None in (old, new)
    return isinstance(new or old, _RULES) and not is_loose_test


def _shown(part: Ludeme, rules: GameRules, in_english: bool) -> dict[str, str]:
    shown = {"code": to_line(part)}
    if in_english:
        with suppress(LudemeError):
            shown["english"] = rules_html(Explanation("", (Section("", (explain_part(rules, part),)),)))
    return shown
