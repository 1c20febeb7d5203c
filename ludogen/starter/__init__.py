"""A new user's first folder: a commented config, and the seed games."""
