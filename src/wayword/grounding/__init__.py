"""What a term means here: reference, space, pragmatics, constraints and answers."""
