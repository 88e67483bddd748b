import shutil

import pytest

FILLERS = [
    "",
    "now ",
    "please ",
    "just ",
    "ok ",
    "hey ",
    "kindly ",
    "robot ",
    "quickly ",
    "well ",
    "so ",
    "um ",
]


@pytest.fixture(scope="session")
def tiny_corpora(tiny_sail, tmp_path_factory):
    """Model-written sentences in the formats of all three corpora, for both splits, and of commands."""
    data = shutil.copytree(tiny_sail, tmp_path_factory.mktemp("corpora") / "data")
    cleanup = "".join(f"{word}head for the green room via the blue room,F & B F C\n" for word in FILLERS)
    (data / "cleanup.csv").write_text(f"text,ltl\n{cleanup}")
    temporal = "".join(f"{word}stay out of a,G ! a,global_avoidance\n" for word in FILLERS)
    (data / "temporal.csv").write_text(f"text,ltl,pattern\n{temporal}")
    shutil.copy(data / "sail/map-tiny.xml", data / "map-tiny.xml")
    (data / "my_commands.yaml").write_text("world: map-tiny.xml\ngroups: {all: [{say: [turn left, stop]}]}")
    return data
