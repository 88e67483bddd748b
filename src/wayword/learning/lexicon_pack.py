"""Write learned words as a pack for a person to read."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence

from wayword.learning.lexicon import NOTHING, Entry
from wayword.parser.pack import FORMAT
from wayword.parser.saving import is_plain_scalar


def pack_text(entries: Sequence[Entry]) -> str:
    """A pack, with the evidence for each entry beside it."""
    lines = [
        "# Learned by `wayword train lexicon`. Read it before you use it.",
        f"format: {FORMAT}",
        "synonyms:",
    ]
    kept = defaultdict(list)
    for entry in entries:
        kept[entry.means].append(entry)
    for means, group in sorted(kept.items()):
        if means:
            lines.append(f"  {_quoted(means)}:")
            lines += [f"    - {_quoted(entry.word)}  # {evidence(entry)}" for entry in group]
    lines += [f"# Not learned: {_quoted(entry.word)}: {evidence(entry)}" for entry in kept[NOTHING]]
    return "\n".join(lines) + "\n"


def _quoted(words: str) -> str:
    return words if is_plain_scalar(words) else json.dumps(words, ensure_ascii=not words.isprintable())


def evidence(entry: Entry) -> str:
    if not entry.tried:
        return "no known meaning explains a demonstration in which it is the only unknown word"
    counted = (
        f"{entry.explained:.3g} of {entry.tried} demonstrations ({entry.ignored:.3g} with the word left out)"
    )
    if not entry.means:
        return f"the best meaning explains {counted}"
    rivals = [*entry.rivals[:4], "…"] if len(entry.rivals) > 4 else entry.rivals
    return f"explains {counted}; so would {', '.join(rivals)}" if rivals else f"explains {counted}"
