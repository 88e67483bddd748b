"""Corpora and comparisons."""
