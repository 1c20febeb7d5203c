"""Operators: graphs made from other graphs."""
