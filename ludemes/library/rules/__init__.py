"""How a game starts, goes on and ends."""
