"""Processes that do tasks, on this machine or a cluster. They know nothing of what a task is for."""
