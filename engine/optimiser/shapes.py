"""What passes need to know of the shape of some moves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from engine import ir


def most_moves(moves: ir.Moves) -> int | None:
    """How many it can offer, where its shape alone tells."""
    if isinstance(moves, ir.Generate):
        return moves.most
    if isinstance(moves, ir.Joined | ir.Roll):
        return 1
    if not isinstance(moves, ir.Scope | ir.Amend | ir.Concat | ir.First | ir.Branch):
        return None
    counts = [count for part in moves.inner() if (count := most_moves(part)) is not None]
    if len(counts) < len(moves.inner()):
        return None
    return sum(counts) if isinstance(moves, ir.Concat) else max(counts, default=0)


def descendants(moves: ir.Moves) -> Iterator[ir.Moves]:
    """With the moves themselves."""
    yield moves
    for part in dict.fromkeys(moves.inner()):
        yield from descendants(part)


def is_direct(moves: ir.Moves) -> bool:
    """Whether it offers its moves on the position as it stands, and uses no chance."""
    return ir.Effects.CHANCE not in moves.effects and not any(
        isinstance(part, ir.ForPieces | ir.Lending) or (isinstance(part, ir.Generate) and not part.is_direct)
        for part in descendants(moves)
    )


def wrappers(moves: ir.Moves) -> tuple[list[ir.Scope | ir.Amend], ir.Moves]:
    """The scopes and amendments that it begins with, the outermost first, and what they hold."""
    found: list[ir.Scope | ir.Amend] = []
    while isinstance(moves, ir.Scope | ir.Amend):
        found.append(moves)
        moves = moves.body
    return found, moves


def wrapped(around: list[ir.Scope | ir.Amend], core: ir.Moves) -> ir.Moves:
    for wrapper in reversed(around):
        core = replace(wrapper, body=core)
    return core
