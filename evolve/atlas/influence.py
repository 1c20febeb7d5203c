"""Which earlier games each game could have had its ludemes from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from evolve.atlas.collection import AtlasGame
from evolve.atlas.distances import DECIMALS, GameVectors, Matrix, nearest
from evolve.similarity import is_ludeme

Kind: TypeAlias = Literal["descent", "borrowing", "likeness"]

MOST_SOURCES = 3
LEAST_SHARED, LEAST_BORROWED = 0.3, 0.1
"""The cosine that a first source must have, and the part of it that a further one must add."""
_LUDEMES_NAMED = 5


class Link(NamedTuple):
    source: int
    target: int
    kind: Kind
    """From the nearest earlier game; from one with what that lacks; to an undated game from its nearest."""
    weight: float
    """Their cosine, over the terms that no stronger source gave."""
    ludemes: tuple[str, ...]
    """The weightiest ludemes among those terms, or failing that their words and pairs."""


def influences(games: Sequence[AtlasGame], space: GameVectors) -> list[Link]:
    times = np.array([np.inf if game.time is None else game.time for game in games])
    links: list[Link] = []
    alike = set()
    for target, game in enumerate(games):
        own = space.vectors[[target]].toarray()[0]
        if game.time is not None:
            links += _sources(target, own, times < game.time, space)
        elif (target, source := nearest(space.distances, target, 1)[0]) not in alike:
            alike.add((source, target))
            links.append(_link(source, target, "likeness", own, space))
    return [link for link in links if link.weight]


def _sources(target: int, own: Matrix, is_earlier: NDArray[np.bool_], space: GameVectors) -> Iterator[Link]:
    """Each is the earlier game that best accounts for what is left of the target."""
    for rank in range(MOST_SOURCES):
        gains = np.where(is_earlier, (space.vectors @ own).round(9), 0)
        source = int(gains.argmax())
        if gains[source] < (LEAST_BORROWED if rank else LEAST_SHARED):
            return
        yield _link(source, target, "borrowing" if rank else "descent", own, space)
        own = np.where(space.vectors[[source]].toarray()[0], 0, own)


def _link(source: int, target: int, kind: Kind, own: Matrix, space: GameVectors) -> Link:
    shared = own * space.vectors[[source]].toarray()[0]
    held = shared.nonzero()[0]
    heaviest = dict.fromkeys(
        space.terms[column][1] for column in held[np.argsort(-shared[held], kind="stable")]
    )
    names = [*filter(is_ludeme, heaviest)] or [*heaviest]
    return Link(source, target, kind, round(float(shared.sum()), DECIMALS), tuple(names[:_LUDEMES_NAMED]))


def graphml(games: Sequence[AtlasGame], links: Sequence[Link]) -> str:
    graph = nx.DiGraph()
    for game in games:
        time = {} if game.time is None else {"time": game.time}
        graph.add_node(
            game.name,
            label=game.name,
            file=game.file,
            group=game.group,
            place=game.place,
            date=game.date,
            **time,
        )
    for source, target, kind, weight, names in links:
        graph.add_edge(
            games[source].name, games[target].name, kind=kind, weight=weight, ludemes="; ".join(names)
        )
    lines = nx.generate_graphml(graph, named_key_ids=True)
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *lines, ""])
