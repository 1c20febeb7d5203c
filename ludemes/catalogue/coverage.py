"""What Ludii's vocabulary has and the declarations lack."""

from __future__ import annotations

from ludemes.catalogue import vocabulary
from ludemes.catalogue.index import Catalogue
from ludemes.catalogue.signatures import Signature, WordShape

_OUR_KINDS = {
    "condition": "Condition", "number": "Number", "numbers": "Numbers", "region": "Region", "range": "Range",
    "moves": "Moves", "effect": "Moves", "graph": "Graph", "dimension": "Dim", "decimal": "Real",
    "item": "Item", "start-rule": "StartRule", "end-rule": "EndRule", "meta-rule": "MetaRule",
    "direction": "DirectionRule",
}  # fmt: skip
"""The kinds that share heads, such as `if`. A form of any other kind is known by its words alone."""


def unsupported(catalogue: Catalogue) -> dict[str, list[str]]:
    """For each of Ludii's kinds, the missing forms, "(is Hidden)", and labels, "(move Add stack:)"."""
    missing: dict[str, list[str]] = {}
    seen: set[tuple[str | None, str]] = set()
    for kind in vocabulary.all_kinds():
        ours = _OUR_KINDS.get(kind)
        members = [
            each
            for each in catalogue.signatures
            if ours is None or any(base.__name__ == ours for base in each.ludeme.__mro__)
        ]
        for form in vocabulary.forms([kind]):
            for gap in _gaps(form, [each for each in members if _declares(each, form)]):
                if (ours, gap) not in seen:
                    seen.add((ours, gap))
                    missing.setdefault(kind, []).append(gap)
    return missing


def _gaps(form: vocabulary.Form, declared: list[Signature]) -> list[str]:
    name = " ".join([form.head, *form.keywords])
    if not declared:
        return [f"({name})"]
    labels = {slot.label for each in declared for slot in each.slots}
    return [f"({name} {label}:)" for label in dict.fromkeys(form.labels) if label not in labels]


def _declares(written: Signature, form: vocabulary.Form) -> bool:
    """Either side may fix a word that the other takes as an argument."""
    shared = min(len(written.keywords), len(form.keywords))
    if written.head != form.head or written.keywords[:shared] != form.keywords[:shared]:
        return False
    shapes = [shape for slot in written.slots for shape in slot.shapes if isinstance(shape, WordShape)]
    ours, theirs = [word for shape in shapes for word in shape.words], vocabulary.words(form.kinds(None))
    return set(form.keywords[shared:]) <= set(ours) and set(written.keywords[shared:]) <= set(theirs)
