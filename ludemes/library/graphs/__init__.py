"""Questions from graph theory, for games in which players mark edges."""
