"""The neural parser: from a sentence that the grammar refuses to a λ-term."""
