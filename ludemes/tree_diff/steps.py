"""A mapping between two games, counted and told as edits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ludemes.sources import Source, as_trees
from ludemes.syntax import Defines, Options, one_line
from ludemes.syntax.nodes import Call, Node, Text
from ludemes.tree_diff.mapping import REACH, mapping
from ludemes.tree_diff.vertices import Vertex, paths, preorder, vertex_of


@dataclass(frozen=True, slots=True)
class EditStep:
    """One edit, or all those that delete or insert a whole subtree."""

    kind: Literal["delete", "change", "insert"]
    path: str
    """In the second game for an insertion, and otherwise in the first."""
    old: str | None
    """`(or ...)` is that ludeme alone, without its arguments."""
    new: str | None
    edits: int


@dataclass(frozen=True, slots=True)
class Distance:
    """How far apart two games' trees are.

    Examples:
        >>> import ludemes
        >>> [(step.kind, step.path) for step in ludemes.distance("seeds/yavalath.lud", "seeds/squava.lud").steps]
        [('change', 'equipment/board/hex'), ('delete', 'rules/meta')]
    """

    edits: int
    """How many the steps make."""
    at_least: int
    """The same as `edits`, unless the games are too large to be sure that no fewer would do."""
    steps: tuple[EditStep, ...]
    """The edits themselves."""


def distance(
    first: Source, second: Source, *, options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> Distance:
    """Finds the fewest edits that turn one game into another, whether or not they are implemented.

    An edit deletes, inserts or changes one ludeme, list, word or string. The games' names do not count.

    Args:
        first: A `.lud` file, or a tree.
        second: The same.
        options: As for `read`, for each game that is given as a path.
        ruleset: As for `read`, for each game that is given as a path.
        defines: As for `read`.

    Returns:
        The number of edits, and the steps that make them.

    Raises:
        LudemeError: If a description cannot be read.

    Examples:
        >>> import ludemes
        >>> ludemes.distance("seeds/yavalath.lud", "seeds/squava.lud").edits
        3
    """
    old, new = as_trees([first, second], options, ruleset, defines)
    return between(_unnamed(old.game), _unnamed(new.game), REACH)


def between(first: Node, second: Node, reach: int) -> Distance:
    old, new = vertex_of(first), vertex_of(second)
    partners, is_cheapest = mapping(old, new, reach)
    steps = tuple(_steps(old, new, partners))
    edits = sum(step.edits for step in steps)
    names = Counter(each.name for each in preorder(old)) & Counter(each.name for each in preorder(new))
    return Distance(edits, edits if is_cheapest else max(old.size, new.size) - names.total(), steps)


def _unnamed(game: Call) -> Call:
    is_named = bool(game.arguments) and isinstance(game.arguments[0], Text)
    return replace(game, arguments=game.arguments[is_named:])


def _steps(old: Vertex, new: Vertex, partners: dict[Vertex, Vertex]) -> Iterator[EditStep]:
    """In written order, which a mapping keeps."""
    kept, path = set(partners.values()), paths(old) | paths(new)
    arrivals = _outline(new, kept)

    def insertions() -> Iterator[EditStep]:
        for vertex, text, edits in arrivals:
            if vertex in kept:
                return
            yield EditStep("insert", path[vertex], None, text, edits)

    for vertex, text, edits in _outline(old, partners):
        if vertex not in partners:
            yield EditStep("delete", path[vertex], text, None, edits)
            continue
        yield from insertions()
        if vertex.name != partners[vertex].name:
            yield EditStep("change", path[vertex], text, partners[vertex].name, 1)
    yield from insertions()


def _outline(vertex: Vertex, kept: Collection[Vertex]) -> Iterator[tuple[Vertex, str, int]]:
    """Each vertex with its text and size. A subtree of which nothing is kept comes as one."""
    if not any(each in kept for each in preorder(vertex)):
        yield vertex, one_line(vertex.written), vertex.size
        return
    yield vertex, vertex.name, 1
    for child in vertex.children:
        yield from _outline(child, kept)
