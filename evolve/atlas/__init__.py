"""How the games of a library or a run are related: by rules, time and place."""
