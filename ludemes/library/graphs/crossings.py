"""Edges that cross."""

from __future__ import annotations

import numpy as np

from engine.board import Board, SiteKind, graph_of
from engine.board.crossings import meeting_shares, segments_of
from engine.board.graph import COINCIDENT
from engine.board.plane import EPSILON
from engine.machine import indexed_sites
from engine.wasm import Value
from ludemes.catalogue.declaration import ludeme
from ludemes.library.base import Condition, Site
from ludemes.library.code import Code


def _crossings(edges: Board) -> list[list[int]]:
    """For each edge, those that share no end with it and meet it."""
    segments, found = segments_of(graph_of(edges)), []
    for segment in segments:
        shares = np.array(meeting_shares(segment, segments))
        apart = np.linalg.norm(segments[:, :, None] - segment, axis=-1).min(axis=(1, 2)) >= COINCIDENT
        found.append(
            np.flatnonzero(((shares > -EPSILON) & (shares < 1 + EPSILON)).all(axis=0) & apart).tolist()
        )
    return found


@ludeme("is Crossing")
class IsCrossing(Condition):
    """The two edges cross or touch, and have no end in common."""

    first: Site
    second: Site

    weight = 0
    english = "the edges {first:edge} and {second:edge} <cross/do not cross>"

    def emit(self, code: Code) -> Value:
        edges = code.on(SiteKind.Edge)
        crossings = edges.remember("touching edges", lambda: _crossings(edges.board))
        crossed = indexed_sites(code, crossings, code.let(self.first.emit(code)))
        return crossed.contains(code.let(self.second.emit(code)))
