"""What a game is played with, apart from its board."""
