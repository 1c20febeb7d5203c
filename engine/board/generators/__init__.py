"""Generators: each lays out one tiling in its shapes, and returns a `Plan`."""
