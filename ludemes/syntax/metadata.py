"""Metadata has no bearing on the rules, so a fault in it loses the metadata and never the game."""

from __future__ import annotations

import re
from collections.abc import Collection

from ludemes.errors import LudemeError
from ludemes.syntax.build import Builder
from ludemes.syntax.defines import Define, expand_defines
from ludemes.syntax.nodes import Call, Text
from ludemes.syntax.parser import Document, parse_document
from ludemes.syntax.terminals import COMMENT, QUOTE, STRING
from ludemes.syntax.terms import Group, Term, atoms

_SECTION = re.compile(
    f"{STRING}|{COMMENT}|"  # skipped, as either may mention metadata
    rf"(\(metadata\b).*?(?=^[^\S\n]*+\((?:(?:game|match|define|option)\s+{QUOTE}|rulesets\b)|\Z)",
    re.MULTILINE | re.DOTALL,
)


def is_metadata(term: Term) -> bool:
    return isinstance(term, Group) and term.head == "metadata"


def parse_despite_metadata(text: str, file: str) -> Document:
    """Parses `text`, or failing that, the lines of it that are not metadata."""
    try:
        return parse_document(text, file)
    except LudemeError:
        rest = _SECTION.sub(lambda found: "\n" * found[0].count("\n") if found[1] else found[0], text)
        if rest == text:
            raise
    return parse_document(rest, file)


def read_metadata(body: Group, defines: dict[str, Define], in_force: Collection[str]) -> Call | None:
    """The metadata that applies to the option items and ruleset `in_force`."""
    sections = [term for term in body.terms if is_metadata(term)]
    if not sections:
        return None
    try:
        expanded = expand_defines(body.holding(sections[:1]), defines, lambda _: None)
        (metadata,) = Builder().nodes(_applicable(expanded, in_force).terms)
    except LudemeError:
        return None
    return metadata if isinstance(metadata, Call) else None


def _applicable(group: Group, in_force: Collection[str]) -> Group:
    """Resolves each `(useFor {"Heading/Item"...} parts...)` to its parts, or to nothing."""
    terms: list[Term] = []
    for term in group.terms:
        if not isinstance(term, Group):
            terms.append(term)
        elif term.head != "useFor":
            terms.append(_applicable(term, in_force))
        elif all(isinstance(a, Text) and a.text in in_force for a in atoms(term.holding(term.terms[1:2]))):
            terms += _applicable(term, in_force).terms[2:]
    return group.holding(terms)
