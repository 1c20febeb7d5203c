"""Ludemes that generate moves and effects."""
