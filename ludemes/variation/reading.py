"""Whether a changed game means the same once it has been written out and read again."""

from __future__ import annotations

from ludemes.catalogue import Ludeme, Value, library, signature, to_syntax
from ludemes.catalogue.matching import Matcher
from ludemes.catalogue.signatures import KindShape, Shapes
from ludemes.variation.values import is_leaf


def reads_back(changed: Ludeme, sound: Ludeme) -> bool:
    """An argument after a skipped optional one of its kind would slip into that one's place.

    Only the ludemes whose arguments differ in kind from the sound tree's are read again.
    """
    return _reads_back(changed, sound, (KindShape(kind=type(changed)),))


def _reads_back(new: Value | None, old: Value | None, shapes: Shapes) -> bool:
    if new is old or new is None:
        return True
    if isinstance(new, Ludeme) and type(old) is type(new) and not is_leaf(new):
        pairs = [(getattr(new, s.name), getattr(old, s.name), s.shapes) for s in signature(type(new)).slots]
        if all(a is b or (type(a) is type(b) and not is_leaf(a)) for a, b, _ in pairs):
            return all(_reads_back(*pair) for pair in pairs)
    return Matcher(library()).value(to_syntax(new), shapes) == new
