"""How alike two games are, by their rules and by their play."""
