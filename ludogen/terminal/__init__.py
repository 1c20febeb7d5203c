"""What is shown in a terminal: messages, progress, boards as text, and play by typing."""
