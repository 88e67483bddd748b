"""Trainers for the ranker, lexicon, spatial model, translators and self-play."""
