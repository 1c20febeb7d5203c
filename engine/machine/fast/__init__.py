"""Quicker ways to the same answers, which rules take where their structure allows."""
