"""`wayword eval temporal`"""

from functools import partial
from pathlib import Path

from wayword.evaluation.corpora import Split, temporal_commands
from wayword.ui import scoring
from wayword.ui.options import Cluster, Json, Workers


def command(
    data: scoring.Data = None,
    split: scoring.Part = Split.ALL,
    careful: scoring.Careful = False,
    failures: scoring.Failures = Path("temporal-failures.jsonl"),
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: Json = False,
) -> None:
    """Score the temporal commands of Lang2LTL against their gold formulas."""
    from wayword.evaluation.commands import temporal

    commands = temporal_commands(scoring.folder(data), split)
    scoring.score_commands(partial(temporal, not careful), commands, failures, workers, cluster, as_json)
