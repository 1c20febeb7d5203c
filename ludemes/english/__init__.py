"""What a ludeme words itself with. `ludemes.rulebook` arranges the sentences into a document."""
