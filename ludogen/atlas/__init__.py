"""The atlas as files: its page, its pictures and its tables."""
