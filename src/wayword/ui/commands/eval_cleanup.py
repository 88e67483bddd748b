"""`wayword eval cleanup`"""

from functools import partial
from pathlib import Path

from wayword.evaluation.corpora import Split, cleanup_commands
from wayword.ui import scoring
from wayword.ui.options import Cluster, Json, Workers


def command(
    data: scoring.Data = None,
    split: scoring.Part = Split.ALL,
    careful: scoring.Careful = False,
    failures: scoring.Failures = Path("cleanup-failures.jsonl"),
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: Json = False,
) -> None:
    """Score the "via", "avoid" and "fetch" commands of CleanUp World by what the robot does."""
    from wayword.evaluation.commands import cleanup

    commands = cleanup_commands(scoring.folder(data), split)
    scoring.score_commands(partial(cleanup, not careful), commands, failures, workers, cluster, as_json)
