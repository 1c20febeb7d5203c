"""A run: its loop, its workers and its store."""
