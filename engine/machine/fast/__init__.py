"""Quicker ways to the same answers, which rules take where their structure allows.

`optimise=False` turns them off. docs/fast-paths.md says when each applies.
"""
