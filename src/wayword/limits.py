"""The largest input that Wayword takes. Past one of these it refuses at once and names it."""

UTTERANCE_CHARACTERS = 4_000
SENTENCE_WORDS = 150
REPETITIONS = 100
SUBGOALS = 500
STEPS = 10_000
MAP_SIDE = 4_096
THINGS = 10_000
FILE_BYTES = 64 * 2**20
NESTING = 40
SEARCH_SECONDS = 10.0
