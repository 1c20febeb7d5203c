"""Ludemes that give a set of sites."""
