"""The last step of reading: expanded terms to nodes, with ranges written out."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ludemes.errors import LudemeError, Unsupported, did_you_mean
from ludemes.syntax.limits import MAX_EXPANDED_SIZE, too_large
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word
from ludemes.syntax.parse_errors import FORMS
from ludemes.syntax.ranges import continues_range, expand_range
from ludemes.syntax.terms import Group, LabelTerm, Term, spell

_ORDINARY_WORD = re.compile(r"(?!.*\.\.)[^#~<\[]+|<=?")
_MARKER = re.compile(r"<[^<>]+>")


@dataclass(slots=True)
class NodeBuilder:
    """Builds nodes. What is left unexpanded is an error, explained from the names that were on offer."""

    markers: Sequence[str] = ()
    define_names: Collection[str] = ()
    has_library: bool = False
    _range_size: int = 0

    def nodes(self, terms: Sequence[Term]) -> list[Node]:
        nodes: list[Node] = []
        label: LabelTerm | None = None
        pending = list(reversed(terms))
        while pending:
            term, at = pending.pop(), len(nodes)
            if isinstance(term, LabelTerm):
                if label:
                    raise _no_value(label)
                if "[" in term.text:
                    self._refuse_leftovers(term)
                label = term
                continue
            if isinstance(term, Group):
                if _is_doubled(term):
                    pending += reversed(term.terms)
                    continue
                nodes.append(self._group(term))
            elif pending and continues_range(term, pending[-1]):
                parts: list[Term] = [term]
                while pending and continues_range(parts[-1], pending[-1]):
                    parts.append(pending.pop())
                nodes += self._expanded(Word("".join(spell([part]) for part in parts), term.place))
            elif isinstance(term, Text):
                nodes.append(Text(term.text, term.place, self.define_names))
            elif _ORDINARY_WORD.fullmatch(term.text):
                nodes.append(term)
            else:
                nodes += self._expanded(term)
            if label:
                nodes[at] = Labelled(label.text, nodes[at], label.place)
                label = None
        if label:
            raise _no_value(label)
        return nodes

    def _group(self, group: Group) -> Node:
        if group.bracket == "{":
            return Braces(tuple(self.nodes(group.terms)), group.place)
        first = group.terms[0] if group.terms else None
        if isinstance(first, Text):
            raise self._unknown_define(first)
        if isinstance(first, Word | LabelTerm):  # Ludii reads `(from: 3)` as `(from 3)`
            if first.text in ("define", "rulesets"):
                raise LudemeError(f"({first.text} ...) is malformed", first.place, FORMS[f"({first.text}"])
            if _ORDINARY_WORD.fullmatch(first.text):
                return Call(first.text, tuple(self.nodes(group.terms[1:])), first.place)
            self._refuse_leftovers(first)
        raise LudemeError(
            'a "(" must be followed by the name of a ludeme'
            if first
            else "there is nothing in these brackets",
            group.place,
            "write a ludeme as (name arguments...), and a list as {items...}",
        )

    def _expanded(self, word: Word) -> Sequence[Node]:
        """The members of a range: nothing else should be left to expand."""
        self._refuse_leftovers(word)
        members = expand_range(word)
        self._range_size += sum(len(member.text) + 1 for member in members)
        if self._range_size > MAX_EXPANDED_SIZE:
            raise too_large(word.place)
        return members

    def _refuse_leftovers(self, word: Word | LabelTerm) -> None:
        if "[" in word.text:
            remedy = "fill it in, or find the likely fillings with `ludogen reconstruct FILE`"
            raise Unsupported("[...] marks a hole in an incomplete description", word.place, remedy)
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
            raise LudemeError(
                "~ stands for a skipped argument, but only in a call of a define", word.place, "remove it"
            )

    def _unknown_define(self, name: Text) -> LudemeError:
        guess = did_you_mean(name.text, self.define_names)
        supply = (
            f"define it in this file, or supply {'another' if self.has_library else 'a'} library of defines"
            " (a folder of .def files, or Ludii.jar): --defines on the command line, `defines` in a run's"
            " config, defines= in Python"
        )
        return LudemeError(
            f'unknown define "{name.text}"', name.place, f"{guess}\n{supply}" if guess else supply
        )


def _is_doubled(group: Group) -> bool:
    """Whether it begins `((` and ends `))`, as `(#1)` often does. Ludii drops the outer pair."""
    if group.bracket != "(" or not group.terms or not isinstance(first := group.terms[0], Group):
        return False
    return isinstance(last := group.terms[-1], Group) and first.bracket == last.bracket == "("


def _no_value(label: LabelTerm) -> LudemeError:
    return LudemeError(f"{label.text}: has no value", label.place, "give it one, or remove the label")
