"""Choosing what to breed next."""
