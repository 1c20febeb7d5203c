"""Analyses and fast paths. Each is chosen by the structure of the rules, and changes nothing that play can show."""
