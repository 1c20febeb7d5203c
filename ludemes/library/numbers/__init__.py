"""Ludemes that give an amount, a site, a player or a piece."""
