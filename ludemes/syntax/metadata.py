"""Metadata has no bearing on the rules, so a fault in it loses the metadata and never the game."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress

from ludemes.errors import LudemeError
from ludemes.syntax.defines import Define, expand_defines
from ludemes.syntax.node_builder import NodeBuilder
from ludemes.syntax.nodes import Call, Text
from ludemes.syntax.parser import Document, parse_document
from ludemes.syntax.terminals import COMMENT, QUOTE, STRING
from ludemes.syntax.terms import Group, Term, atoms

_NEXT_SECTION = rf"\((?:(?:game|match|define|option)\s+{QUOTE}|rulesets[\s{{(])"
_SECTION = re.compile(
    f"{STRING}|{COMMENT}|"  # skipped, as either may mention metadata
    rf"(\(metadata\b)(?:{COMMENT}|(?!{_NEXT_SECTION}).)*+",
    re.DOTALL,
)
_BRACKET = re.compile(f"{STRING}|{COMMENT}|[()]")


def is_metadata(term: Term) -> bool:
    return isinstance(term, Group) and term.head == "metadata"


def parse_despite_metadata(text: str, file: str) -> Document:
    """Parses `text`, or failing that leaves out what trails the metadata, and then the metadata too."""
    try:
        return parse_document(text, file)
    except LudemeError:
        if not (sections := _sections(text)):
            raise
    with suppress(LudemeError):
        return parse_document(_blanked(text, trailing_text(text)), file)
    return parse_document(_blanked(text, sections), file)


def trailing_text(text: str) -> list[tuple[int, int]]:
    """The spans from the end of the metadata to the next define, option or the like. Ludii does not read them."""
    spans = []
    for start, end in _sections(text):
        depth = 0
        for found in _BRACKET.finditer(text, start, end):
            depth += (found[0] == "(") - (found[0] == ")")
            if not depth:
                spans.append((found.end(), end))
                break
    return spans


def _sections(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _SECTION.finditer(text) if found[1]]


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """The rest keeps its lines and columns."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        pieces += text[done:start], "\n".join(" " * len(line) for line in text[start:end].split("\n"))
        done = end
    return "".join(pieces) + text[done:]


def read_metadata(body: Group, defines: dict[str, Define], in_force: Collection[str]) -> Call | None:
    """The metadata that applies to the option items and ruleset `in_force`."""
    sections = [term for term in body.terms if is_metadata(term)]
    if not sections:
        return None
    try:
        expanded = expand_defines(body.holding(sections[:1]), defines, lambda _: None)
        (metadata,) = NodeBuilder().nodes(_applicable(expanded, in_force).terms)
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
