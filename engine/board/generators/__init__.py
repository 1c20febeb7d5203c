"""Generators: each lays out one tiling in its shapes, and returns a `Plan`.

`cell_finding.unit_tiling` makes a tiling with edges of length 1 from its vertices. Rounding settles ties between
directions, so pass points through `plane.single_precision` where Ludii stores them so, and measure angles with
`plane.angle`, which gives the same bits on every platform. A `BoardError` reaches the user as a `LudemeError`.
"""
