"""Pictures of empty boards."""
