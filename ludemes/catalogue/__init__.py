"""Typed ludemes: how they are declared, bound from syntax, walked, edited and printed.

This is all that `evolve` and `ludogen` may use of it. The kinds of ludeme are in `ludemes.rules`.
"""

from ludemes.catalogue.binding import bind
from ludemes.catalogue.declaration import Feature, Ludeme, Sort
from ludemes.catalogue.index import Catalogue, library
from ludemes.catalogue.printing import to_line, to_syntax, to_text
from ludemes.catalogue.reference import Reference
from ludemes.catalogue.signatures import Signature, Slot, signature
from ludemes.catalogue.tags import BoardTag, CaptureTag, ConceptTag, PlayTag, Tag, Topic, WinTag
from ludemes.catalogue.trees import (
    Path,
    Value,
    children,
    depth,
    paths,
    replace_at,
    size,
    value_at,
    walk,
    with_fields,
)
from ludemes.catalogue.vocabulary import split_form

__all__ = [
    "BoardTag",
    "CaptureTag",
    "Catalogue",
    "ConceptTag",
    "Feature",
    "Ludeme",
    "Path",
    "PlayTag",
    "Reference",
    "Signature",
    "Slot",
    "Sort",
    "Tag",
    "Topic",
    "Value",
    "WinTag",
    "bind",
    "children",
    "depth",
    "library",
    "paths",
    "replace_at",
    "signature",
    "size",
    "split_form",
    "to_line",
    "to_syntax",
    "to_text",
    "value_at",
    "walk",
    "with_fields",
]
