"""Ludemic distance: the fewest edits that turn one game's tree into another's."""

from ludemes.distancing.script import Distance, distance

__all__ = ["Distance", "distance"]
