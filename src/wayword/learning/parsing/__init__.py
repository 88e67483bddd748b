"""The neural parser: from a sentence to a λ-term, for what the grammar misses."""
