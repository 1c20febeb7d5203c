"""The game machine: what every compiled game has, whatever its rules."""
