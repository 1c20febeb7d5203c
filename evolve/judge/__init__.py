"""The one judge of whether a game plays well. A `Playtest` holds a game to a `Standard`, stage by stage."""

VERSION = 2
"""Raise it when fitness changes its meaning. A run that is resumed under a later judge is judged again."""
