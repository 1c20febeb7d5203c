"""A position as text: `labels` names what is on it, and `board` lays that out."""
