"""Command a simulated robot in English."""
