"""What can be wrong with a board, and how large one may be."""

from __future__ import annotations

from engine.errors import InvalidValue

MAX_VERTICES = 20_000
MAX_EDGES = 100_000
MAX_SIDE = 500
"""The radials along a row take room in proportion to its length squared."""


class BoardError(InvalidValue):
    """A board that cannot be built, or a question that it cannot answer."""

    def __init__(self, message: str, remedy: str | None = None) -> None:
        super().__init__(message)
        self.message, self.remedy = message, remedy


def require_room(count: int, limit: int = MAX_VERTICES, things: str = "vertices") -> None:
    if count > limit:
        raise BoardError(f"this board is over the limit of {limit:,} {things}", "make it smaller")


def require_sizes(*sizes: int) -> None:
    """Refuses a side that is empty, or absurdly long."""
    for size in sizes:
        if size < 1:
            raise BoardError(f"a board cannot have a side of {size}", "use a size of 1 or more")
        require_room(size, MAX_SIDE, "sites along a side")
