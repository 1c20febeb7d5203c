"""What Ludii has names for, implemented or not. Nothing that compiles a game depends on it."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import resources

from ludemes.catalogue.index import Catalogue
from ludemes.catalogue.matching import after_keywords, read_literal
from ludemes.catalogue.signatures import KindShape, ListShape, Shapes, Signature, WordShape, answers_to
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word

VERSION = "1.3.12"
_OUR_KINDS = {
    "condition": "Condition", "number": "Number", "numbers": "Numbers", "region": "Region", "range": "Range",
    "moves": "Moves", "effect": "Moves", "graph": "Graph", "dimension": "Dim", "decimal": "Real",
    "item": "Item", "start-rule": "StartRule", "end-rule": "EndRule", "meta-rule": "MetaRule",
    "direction": "DirectionRule",
}  # fmt: skip
"""The kinds that share heads, such as `if`. A form of any other kind is known by its words alone."""


@dataclass(frozen=True)
class Form:
    """A head and its fixed words, with all its overloads merged."""

    head: str
    keywords: tuple[str, ...]
    fewest: int
    takes: dict[str, int]
    """How many arguments of each kind it can hold: `number`, `{number}`, `at:number`."""

    @property
    def name(self) -> str:
        return " ".join([self.head, *self.keywords])

    @property
    def labels(self) -> list[str]:
        return [kind.partition(":")[0] for kind in self.takes if ":" in kind]

    def kinds(self, label: str | None) -> list[str]:
        """The kinds of value that it takes under this label, or under none."""
        split = (kind.rpartition(":") for kind in self.takes)
        return [kind for written, _, kind in split if written == (label or "")]

    def begins(self, call: Call) -> bool:
        return answers_to(self.head, call.head) and after_keywords(call, self.keywords) is not None

    def room_for(self, argument: Node) -> int:
        """How many arguments like this one it can hold."""
        return sum(count for kind, count in self.takes.items() if belongs(argument, kind))


@dataclass
class _Kind:
    words: list[str] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)


@cache
def _kinds(file: str = "vocabulary.toml") -> dict[str, _Kind]:
    tables = tomllib.loads(resources.files(__package__).joinpath(file).read_text("utf-8"))
    kinds = {}
    for name, table in tables.items():
        entries = tables.get(table.get("also"), {}) | table
        entries.pop("also", None)
        kind = kinds[name] = _Kind(entries.pop("words", "").split())
        for key, text in entries.items():
            fewest, *listed = text.split()
            takes = {each: int(count or 1) for each, _, count in (item.partition("*") for item in listed)}
            head, *keywords = key.split()
            variants = [(*keywords[:-1], last) for last in keywords[-1].split("|")] if keywords else [()]
            kind.forms += [Form(head, variant, int(fewest), takes) for variant in variants]
    return kinds


def all_kinds() -> list[str]:
    return list(_kinds())


def ludii_words() -> list[str]:
    """Every bare word that Ludii knows."""
    return words(all_kinds())


def forms(kinds: Iterable[str]) -> list[Form]:
    return [form for name in kinds if name in _kinds() for form in _kinds()[name].forms]


def words(kinds: Iterable[str]) -> list[str]:
    """The bare words of these kinds, without the markers that stand for numbers and lists."""
    return [word for name in kinds if name in _kinds() for word in _kinds()[name].words if word[0].isalpha()]


def item_kinds(kinds: Iterable[str]) -> list[str]:
    """What may stand inside braces where one of these kinds is wanted."""
    named = [each for name in kinds for each in (_kinds()[name].words if name in _kinds() else [name])]
    return [each[1:-1] for each in named if each.startswith("{")]


def forms_of(call: Call, kinds: Iterable[str]) -> list[Form]:
    """The forms that the call could be: those that explain most of its leading words."""
    found = [form for form in forms(kinds) if form.begins(call)]
    longest = max((len(form.keywords) for form in found), default=0)
    return [form for form in found if len(form.keywords) == longest]


def split_form(call: Call) -> tuple[str, tuple[Node, ...]]:
    """Its head and fixed words, such as "is Line", and the arguments that follow them."""
    form, rest = call.head, call.arguments
    while rest and isinstance(rest[0], Word) and f"{form} {rest[0].text}" in _beginnings():
        form, rest = f"{form} {rest[0].text}", rest[1:]
    return form, rest


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(
        " ".join((form.head, *form.keywords[:length]))
        for form in forms(all_kinds())
        for length in range(1, len(form.keywords) + 1)
    )


def later_parts(call: Call) -> Iterator[tuple[Form, Node]]:
    """The call, or the arguments of it, that only versions of Ludii after `VERSION` have, with their form."""
    later = _kinds("later_vocabulary.toml")
    yield from ((form, call) for form in later["forms"].forms if form.begins(call))
    for form in later["arguments"].forms:
        for argument in filter(form.room_for, call.arguments) if form.begins(call) else ():
            if not any(old.room_for(argument) for old in forms_of(call, all_kinds())):
                yield form, argument


def kinds_for(shapes: Shapes) -> list[str]:
    """Ludii's names for what a slot takes, where the ludeme is not one that Ludii describes."""
    names = {shape.kind.__name__ for shape in shapes if isinstance(shape, KindShape)}
    items = [kind for shape in shapes if isinstance(shape, ListShape) for kind in kinds_for(shape.items)]
    return [kind for kind, ours in _OUR_KINDS.items() if ours in names] + [f"{{{kind}}}" for kind in items]


def belongs(node: Node, kind: str) -> bool:
    """Whether Ludii knows this as the start of something of this kind."""
    label, _, kind = kind.rpartition(":")
    if isinstance(node, Labelled):
        return node.label == label and belongs(node.value, kind)
    if label:
        return False
    if isinstance(node, Braces):
        return any(all(belongs(item, inner) for item in node.items) for inner in item_kinds([kind]))
    if isinstance(node, Call):
        return bool(forms_of(node, [kind]))
    if isinstance(node, Text):
        return kind == "string"
    known = _kinds()[kind].words if kind in _kinds() else [kind]
    return (
        node.text in known
        or ("True" in known and read_literal(node, bool) is not None)
        or ("#integer" in known and read_literal(node, int) is not None)
        or ("#decimal" in known and read_literal(node, float) is not None)
    )


def unsupported(catalogue: Catalogue) -> dict[str, list[str]]:
    """For each of Ludii's kinds, the missing forms, "(is Hidden)", and labels, "(move Add stack:)"."""
    missing: dict[str, list[str]] = {}
    seen: set[tuple[str | None, str]] = set()
    for kind in all_kinds():
        ours = _OUR_KINDS.get(kind)
        members = [each for each in catalogue.signatures if _is_of_kind(each, ours or "Ludeme")]
        for form in forms([kind]):
            for gap in _gaps(form, [each for each in members if declares(each, form)]):
                if (ours, gap) not in seen:
                    seen.add((ours, gap))
                    missing.setdefault(kind, []).append(gap)
    return missing


def _is_of_kind(written: Signature, kind: str) -> bool:
    return any(base.__name__ == kind for base in written.ludeme.__mro__)


def _gaps(form: Form, declared: list[Signature]) -> list[str]:
    if not declared:
        return [f"({form.name})"]
    labels = {slot.label for each in declared for slot in each.slots}
    return [f"({form.name} {label}:)" for label in dict.fromkeys(form.labels) if label not in labels]


def declares(written: Signature, form: Form) -> bool:
    """Either side may fix a word that the other takes as an argument."""
    shared = min(len(written.keywords), len(form.keywords))
    if written.head != form.head or written.keywords[:shared] != form.keywords[:shared]:
        return False
    shapes = [shape for slot in written.slots for shape in slot.shapes if isinstance(shape, WordShape)]
    ours = {word for shape in shapes for word in shape.words}
    return ours.issuperset(form.keywords[shared:]) and all(
        form.room_for(Word(keyword)) for keyword in written.keywords[shared:]
    )
