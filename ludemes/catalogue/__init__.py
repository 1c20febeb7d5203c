"""The typed catalogue: declarations, their signatures, and the binder and printer that read them."""

from ludemes.catalogue.binding import bind
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.index import Catalogue, library
from ludemes.catalogue.printing import to_line, to_syntax, to_text
from ludemes.catalogue.signatures import Signature, Slot, signature
from ludemes.catalogue.trees import Path, Value, children, depth, paths, replace_at, size, value_at, walk

__all__ = [
    "Catalogue",
    "Ludeme",
    "Path",
    "Signature",
    "Slot",
    "Value",
    "bind",
    "children",
    "depth",
    "library",
    "paths",
    "replace_at",
    "signature",
    "size",
    "to_line",
    "to_syntax",
    "to_text",
    "value_at",
    "walk",
]
