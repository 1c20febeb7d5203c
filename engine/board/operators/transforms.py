"""Operators that move a graph's vertices and change nothing else."""

from __future__ import annotations

import math

import numpy as np

from engine.board.graph import BoardGraph
from engine.board.plane import Point, as_array


def rotate(graph: BoardGraph, degrees: float) -> None:
    """Turns a graph anticlockwise about the middle of its bounding box."""
    if not graph.vertices:
        return
    points = as_array(graph.vertices)
    mid_x, mid_y, _ = (points.min(axis=0) + np.ptp(points, axis=0) / 2).tolist()
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turned(point: Point) -> Point:
        dx, dy = point[0] - mid_x, point[1] - mid_y
        return mid_x + dx * cos - dy * sin, mid_y + dy * cos + dx * sin, point[2]

    graph.move(turned)


def shift(graph: BoardGraph, by: Point) -> None:
    graph.move(lambda point: (point[0] + by[0], point[1] + by[1], point[2] + by[2]))


def scale(graph: BoardGraph, by: Point) -> None:
    """Stretches a graph away from the origin."""
    graph.move(lambda point: (point[0] * by[0], point[1] * by[1], point[2] * by[2]))


def skew(graph: BoardGraph, amount: float) -> None:
    """Leans a graph to the right. Its bottom stays where it is."""
    bottom = min((y for _, y, _ in graph.vertices), default=0.0)
    graph.move(lambda point: (point[0] + (point[1] - bottom) * amount, point[1], point[2]))
