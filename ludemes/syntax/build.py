"""The last step of reading: expanded terms to nodes, with ranges written out."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludemes.errors import LudemeError, Place, did_you_mean
from ludemes.syntax.limits import MAX_EXPANDED_SIZE
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word
from ludemes.syntax.ranges import number_range, site_range
from ludemes.syntax.terms import Group, Label, Term, too_large

_ORDINARY_WORD = re.compile(r"(?!.*\.\.)[^#~<]+|<=?")
_MARKER = re.compile(r"<[^<>]+>")
_DOTS = Word("..")


@dataclass(slots=True)
class Builder:
    """Builds nodes. What is left unexpanded is an error, explained from the names that were on offer."""

    markers: Sequence[str] = ()
    define_names: Callable[[], list[str]] = list
    has_library: bool = False
    _range_size: int = 0

    def nodes(self, terms: Sequence[Term]) -> list[Node]:
        nodes: list[Node] = []
        label: Label | None = None
        remaining = iter(terms)
        for term in remaining:
            at = len(nodes)
            if isinstance(term, Group):
                nodes.append(self.group(term))
            elif isinstance(term, Label):
                if label:
                    raise _no_value(label)
                label = term
                continue
            elif isinstance(term, Text) or _ORDINARY_WORD.fullmatch(term.text):
                nodes.append(term)
            elif term == _DOTS:
                first = nodes.pop() if nodes else None
                nodes += self._counted(site_range(first, next(remaining, None), term.place), term.place)
            else:
                nodes += self._counted(self._unusual_word(term), term.place)
            if label:
                nodes[at] = Labelled(label.text, nodes[at], label.place)
                label = None
        if label:
            raise _no_value(label)
        return nodes

    def group(self, group: Group) -> Node:
        if group.bracket == "{":
            return Braces(tuple(self.nodes(group.terms)), group.place)
        first = group.terms[0] if group.terms else None
        if isinstance(first, Word):
            if not _ORDINARY_WORD.fullmatch(first.text):
                self._unusual_word(first)
            return Call(first.text, tuple(self.nodes(group.terms[1:])), first.place)
        if isinstance(first, Text):
            raise self._unknown_define(first)
        if isinstance(first, Group) and first.bracket == "(" and len(group.terms) == 1:
            return self.group(first)  # `((...))`, as `(#1)` leaves it
        raise LudemeError(
            'a "(" must be followed by the name of a ludeme' if first else "there is nothing in these brackets",
            group.place,
            "write a ludeme as (name arguments...), and a list as {items...}",
        )

    def _counted(self, nodes: Sequence[Word | Text], place: Place | None) -> Sequence[Node]:
        self._range_size += sum(len(node.text) + 1 for node in nodes)
        if self._range_size > MAX_EXPANDED_SIZE:
            raise too_large(place)
        return nodes

    def _unusual_word(self, word: Word) -> list[Word]:
        """A range's numbers. Any other word that comes here should have been expanded away."""
        if marker := _MARKER.search(word.text):
            if marker[0] in self.markers:
                remedy = "give the chosen item a value for it, and declare its option after any that uses it"
            else:
                remedy = did_you_mean(marker[0], self.markers) or "declare it with (option ...)"
            raise LudemeError(f"no option gives a value for {marker[0]}", word.place, remedy)
        if "#" in word.text:
            raise LudemeError(
                f"nothing fills the parameter {word.text}",
                word.place,
                "parameters belong in a define, numbered from #1 without gaps; comments begin with //",
            )
        if "~" in word.text:
            raise LudemeError("~ stands for a skipped argument, but only in a call of a define", word.place, "remove it")
        return number_range(word)

    def _unknown_define(self, name: Text) -> LudemeError:
        guess = did_you_mean(name.text, self.define_names())
        supply = (
            f"define it in this file, or supply {'another' if self.has_library else 'a'} library of defines"
            " (a folder of .def files, or Ludii.jar): --defines on the command line, `defines` in a run's"
            " config, defines= in Python"
        )
        return LudemeError(f'unknown define "{name.text}"', name.place, f"{guess}\n{supply}" if guess else supply)


def _no_value(label: Label) -> LudemeError:
    return LudemeError(f"{label.text}: has no value", label.place, "give it one, or remove the label")
