"""Fetch the corpora from their authors' repositories, in the form that `corpora` reads."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from wayword.errors import InputError, WaywordError, suggestion
from wayword.files import read_text, write_text
from wayword.tables import read_rows

HOST = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Corpus:
    credit: str
    licence: str
    source: str  # repository and commit
    files: tuple[str, ...]
    folder: str  # where they go, within the data folder
    checksums: dict[str, str] = field(default_factory=dict)  # SHA-256, by file name
    convert: Callable[[Sequence[Path], Path], None] | None = None


def _write_table(path: Path, header: Sequence[str], rows: Iterable[tuple[str, ...]]) -> None:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([header, *dict.fromkeys(rows)])
    write_text(path, table.getvalue())


def _cleanup(files: Sequence[Path], data: Path) -> None:
    texts, formulas = ([line.strip() for line in read_text(file).strip().splitlines()] for file in files)
    if len(texts) != len(formulas):
        raise InputError(files[1], None, f"{len(formulas)} formulas do not match {len(texts)} commands")
    _write_table(data / "cleanup.csv", ("text", "ltl"), zip(texts, formulas, strict=True))


def _temporal(files: Sequence[Path], data: Path) -> None:
    rows = read_rows(files[0])
    columns = [next((name for name in rows[0] if word in name), "") for word in ("utt", "ltl", "pattern")]
    if not all(columns):
        raise InputError(files[0], 1, "the header must name an utterance, an ltl formula and a pattern")
    kept = (tuple(row[column].text() for column in columns) for row in rows)
    _write_table(data / "temporal.csv", ("text", "ltl", "pattern"), kept)


CORPORA = {
    "sail": Corpus(
        "MacMahon, Stankiewicz & Kuipers 2006; split into sentences by Chen & Mooney 2011",
        "GPL-2.0-or-later",
        "lil-lab/navigation-corpus/e11d9c2f06a807bd7e8bc21d780ec97e58e8a6b3",
        (
            *(f"sail/data/{name}.xml" for name in ("SingleSentence", "Paragraph")),
            *(f"sail/maps/map-{name}.xml" for name in ("grid", "jelly", "l")),
        ),
        "sail",
        {
            "SingleSentence.xml": "a99feaa7a7289ed26708995eba1673a805431ec3316cc7867eb7dfdc350dc2dd",
            "Paragraph.xml": "2af5b728eccc5b85121e7f84457dcaf2f0037e5bec5c87c4db2d6c02d40c86ef",
        },
    ),
    "mandarin": Corpus(
        "SAIL's sentences, translated by Lu Guo",
        "none stated",
        "jacobandreas/instructions/db989222ff1f2785594c008ec8da3a92b26e9678",
        ("data/sail/data/SingleSentence_Mandarin.xml",),
        "sail",
    ),
    "cleanup": Corpus(
        "Gopalan, Arumugam, Wong & Tellex 2018",
        "none stated",
        "h2r/language_datasets/fcdcccb07bff64670372da00ec505a5ce103eea4",
        tuple(f"RSS_2018_Gopalan_et_al/hard_pc_{side}.txt" for side in ("src", "tar")),
        "sources",
        convert=_cleanup,
    ),
    "temporal": Corpus(
        "Liu et al. 2023 (Lang2LTL)",
        "MIT",
        "h2r/Lang2LTL/456b380a90b2cfd34c4372c69d39afcaffb6f988",
        ("data/symbolic_batch12_noperm.csv",),
        "sources",
        convert=_temporal,
    ),
}


def default_folder() -> Path:
    return platformdirs.user_cache_path("wayword") / "data"


def fetch(name: str, data: Path, host: str = HOST) -> Corpus:
    """Download what is missing, or fails its checksum. A file appears only once it is whole."""
    if name not in CORPORA:
        raise WaywordError(f"no corpus is called {name!r}; {suggestion(name, list(CORPORA))}")
    if not host.startswith(("http://", "https://")):
        raise WaywordError(f"a mirror's address begins with http:// or https://, unlike {host!r}")
    corpus = CORPORA[name]
    address = f"{host.rstrip('/')}/{corpus.source}"
    files = [_download(f"{address}/{file}", data / corpus.folder, corpus) for file in corpus.files]
    if corpus.convert:
        corpus.convert(files, data)
    return corpus


def _download(url: str, folder: Path, corpus: Corpus) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    name = url.rpartition("/")[2]
    try:
        return Path(pooch.retrieve(url, corpus.checksums.get(name), name, folder))
    except (OSError, ValueError) as error:  # a failed request, a full disk, a wrong checksum
        raise WaywordError(f"cannot fetch {url}: {error}") from None
