"""The one pipeline, the choice among readings, the dialogue and its wording."""
