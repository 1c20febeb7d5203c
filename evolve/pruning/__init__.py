"""Finding the parts of a game that make no difference to its play, and removing them."""
