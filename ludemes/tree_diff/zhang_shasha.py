"""A cheapest mapping between two ordered trees, by Zhang and Shasha's algorithm (1989). Every edit costs 1.

Its tables are filled in WebAssembly, since two large games need hundreds of millions of cells.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import NamedTuple, TypeAlias

from engine.wasm import I32, Array, Builder, Value, minimum
from engine.wasm.runtime import Sandbox
from ludemes.tree_diff.vertices import Vertex, postorder, preorder

Pairs: TypeAlias = list[tuple[Vertex, Vertex]]
"""The vertices that correspond. The others are deleted from the first tree, or inserted in the second."""

_CELLS_A_PAIR = 100
"""Games need fewer. Trees that are nested deeply, to the left and right by turns, need far more."""
_UNLIMITED_FUEL = 1 << 62


def effort(old: Vertex, new: Vertex) -> int:
    """The pairs of vertices, which bound the memory, or more if the trees' shapes make them slow to compare."""
    return max(old.size * new.size, _cells(_postorders(old, new)) // _CELLS_A_PAIR)


def cheapest_pairs(old: Vertex, new: Vertex) -> Pairs:
    olds, news = _postorders(old, new)
    with closing(Sandbox(_module())) as sandbox:
        return [(olds[i], news[j]) for i, j in _Tables(sandbox, olds, news).pairs()]


def _postorders(old: Vertex, new: Vertex) -> tuple[list[Vertex], list[Vertex]]:
    """Of both trees or of both mirror images, which are as far apart. Rules mostly nest to the right."""
    plain = [*postorder(old)], [*postorder(new)]
    mirrored = [*preorder(old)][::-1], [*preorder(new)][::-1]
    return min(plain, mirrored, key=_cells)


def _keyroots(tree: list[Vertex]) -> list[int]:
    """For each leaf, the highest vertex whose subtree starts with it."""
    return sorted({index - vertex.size: index for index, vertex in enumerate(tree)}.values())


def _cells(trees: tuple[list[Vertex], list[Vertex]]) -> int:
    rows, columns = (sum(tree[root].size for root in _keyroots(tree)) for tree in trees)
    return rows * columns


class _Layout(NamedTuple):
    """The addresses of the arrays. It is itself at address 0."""

    old_names: int
    old_sizes: int
    new_names: int
    new_sizes: int
    new_keyroots: int
    trees: int
    """The distance between every two subtrees."""
    forests: int
    """The distance between every two beginnings of the two subtrees that were last compared."""


class _Tables:
    """Vertices are known by their indices in postorder."""

    def __init__(self, sandbox: Sandbox, olds: list[Vertex], news: list[Vertex]) -> None:
        self._sandbox, self._olds, self._news = sandbox, olds, news
        names = {vertex.name: number for number, vertex in enumerate(olds + news)}
        keyroots = _keyroots(news)
        arrays = [
            *([names[each.name] for each in olds], [each.size for each in olds]),
            *([names[each.name] for each in news], [each.size for each in news]),
            keyroots,
        ]
        addresses = [len(_Layout._fields) * I32.size]
        for length in (*map(len, arrays), len(olds) * len(news), (len(olds) + 1) * (len(news) + 1)):
            addresses.append(addresses[-1] + length * I32.size)
        sandbox.grow_to(addresses.pop())
        sandbox.write(0, b"".join(map(I32.pack, [addresses, *arrays])))
        self._layout = _Layout(*addresses)
        for root in _keyroots(olds):
            sandbox.call("compare_with_keyroots", root, len(keyroots), len(news), fuel=_UNLIMITED_FUEL)

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Retraces the cheapest way through the tables, from the roots."""
        subtrees = [(len(self._olds) - 1, len(self._news) - 1)]
        while subtrees:
            i, j = subtrees.pop()
            self._sandbox.call("compare", i, j, len(self._news), fuel=_UNLIMITED_FUEL)
            row, column = self._olds[i].size, self._news[j].size
            width = column + 1
            while row and column:
                old, new = self._olds[i], self._news[j]
                cost = self._read(self._layout.forests, row * width + column)
                are_whole = (old.size, new.size) == (row, column)
                if are_whole:
                    up, left, price = 1, 1, int(old.name != new.name)
                else:
                    up, left = old.size, new.size
                    price = self._read(self._layout.trees, i * len(self._news) + j)
                if cost != price + self._read(self._layout.forests, (row - up) * width + column - left):
                    is_deleted = cost == 1 + self._read(self._layout.forests, (row - 1) * width + column)
                    up, left = (1, 0) if is_deleted else (0, 1)
                elif are_whole:
                    yield i, j
                else:
                    subtrees.append((i, j))
                i, j, row, column = i - up, j - left, row - up, column - left

    def _read(self, array: int, index: int) -> int:
        return I32.unpack(self._sandbox.read(array + index * I32.size, I32.size), 0, 1)[0]


@cache
def _module() -> bytes:
    code = Builder(data_start=0)

    def array(name: str) -> Array:
        return code.at(code.let(code.at(0)[_Layout._fields.index(name)]))

    def compare(old: Value, new: Value, new_count: Value) -> None:
        """Fills `forests` for two subtrees, and `trees` for those of their beginnings that are whole trees."""
        old_names, old_sizes, new_names, new_sizes, _, trees, forests = map(array, _Layout._fields)
        height, width = code.let(old_sizes[old] + 1), code.let(new_sizes[new] + 1)
        with code.range(width) as column:
            forests[column] = column
        with code.range(height, 1) as row:
            i = code.let(old + 1 - height + row)
            old_size = code.let(old_sizes[i])
            here, above, before = (forests.shifted((row - up) * width) for up in (0, 1, old_size))
            distances, cost = trees.shifted(i * new_count), code.variable(row)
            here[0] = row
            with code.range(width, 1) as column:
                j = code.let(new + 1 - width + column)
                new_size = code.let(new_sizes[j])
                unpaired = code.let(minimum(cost, code.let(above[column])) + 1)
                with code.when((old_size == row) & (new_size == column)):
                    cost.set(minimum(unpaired, above[column - 1] + (old_names[i] != new_names[j])))
                    distances[j] = cost
                with code.otherwise():
                    cost.set(minimum(unpaired, code.let(before[column - new_size] + distances[j])))
                here[column] = cost

    def compare_with_keyroots(old: Value, keyroots: Value, new_count: Value) -> None:
        with code.range(keyroots) as index:
            code.call(code.module.exports["compare"], old, array("new_keyroots")[index], new_count)

    for body in (compare, compare_with_keyroots):
        code.module.exports[body.__name__] = code.function(body, body, parameters=3)
    return code.assemble()
