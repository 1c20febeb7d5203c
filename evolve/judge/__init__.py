"""The one judge of whether a game plays well. A `Playtest` holds a game to a `Standard`, stage by stage."""
