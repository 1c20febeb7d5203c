"""The versions of a game that are one change away, and how a version differs from the game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from evolve.candidates import Candidate
from evolve.genome import BreedingEdit, canonical, rules_of
from ludemes.catalogue import to_syntax
from ludemes.syntax import Call, Node, one_line
from ludemes.tree_diff import changes
from ludemes.variation import Tuning, TuningKind, reshapings, tidy, tunings

OPTION = "option"
"""The operator of a version that has another of the file's options."""
WIDE, NEAR = (1, -1, 2, -2, 3, -3), (1, -1, 2)
_LONGEST_PART = 60


class Version(NamedTuple):
    text: str
    """Canonical."""
    edit: BreedingEdit
    """Its operator and path tell which setting it changes."""


def neighbours(text: str, steps: tuple[int, ...], sites: range, options: Mapping[str, str]) -> list[Version]:
    """Each setting has a turn before any has another, so a short list still covers them all.

    `options` holds the game's text under each other option, by name.
    """
    rules = rules_of(text)
    found = [
        Version(each, BreedingEdit(OPTION, name.partition("/")[0], None, name))
        for name, each in options.items()
        if each != text
    ]
    found += map(_version, [*tunings(rules, sites, steps=steps), *reshapings(rules, sites)])
    turns, ranked = Counter[tuple[object, ...]](), list[tuple[bool, int, int, Version]]()
    for version in found:
        turns[version.edit[:2]] += 1
        ranked.append(
            (version.edit.operator != TuningKind.SWAP, turns[version.edit[:2]], len(ranked), version)
        )
    return [version for *_, version in sorted(ranked)]


def _version(tuning: Tuning) -> Version:
    path = "/".join(map(str, tuning.path))
    return Version(canonical(tuning.rules), BreedingEdit(tuning.kind.value, path, None, str(tuning.step)))


def changes_of(original: str, version: Candidate) -> list[str]:
    """How it differs from the game with this text, such as "(is Line 4) → (is Line 5)", or the name of its option."""
    if version.proposal.operators == (OPTION,):
        return [version.proposal.edits[0].added or ""]
    found = []
    for change in changes(*(to_syntax(tidy(each)) for each in (rules_of(original), version.rules))):
        old, new = change.old, change.new
        if change.owners and not isinstance(old or new, Call):
            old, new = change.owners[0]
        found.append(
            f"{_brief(old)} → {_brief(new)}"
            if old and new
            else f"{'with' if new else 'without'} {_brief(old or new)}"
        )
    return list(dict.fromkeys(found))


def _brief(node: Node | None) -> str:
    line = one_line(node) if node else ""
    return line if len(line) <= _LONGEST_PART else f"{line[: _LONGEST_PART - 1]}…"
