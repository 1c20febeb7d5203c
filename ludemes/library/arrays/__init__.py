"""Ludemes that give a list of integers, and those that read one."""
