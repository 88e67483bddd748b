"""The speaker: from a route or plan to directions."""
