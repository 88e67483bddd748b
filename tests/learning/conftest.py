import pytest

TINY_MAP = """<map name="Tiny">
  <nodes><node x="0" y="0" item=""/><node x="1" y="0" item=""/><node x="2" y="0" item="Lamp"/></nodes>
  <edges><edge node1="0,0" node2="1,0" floor="brick" wall="fish"/>
    <edge node1="1,0" node2="2,0" floor="brick" wall="fish"/></edges>
</map>"""
TINY_ROUTES = [
    ("左转", "turn left", "[(1, 0, 0), (1, 0, 270)]"),
    ("走到灯", "walk to the lamp", "[(0, 0, 90), (1, 0, 90), (2, 0, 90)]"),
    ("右转", "turn right", "[(1, 0, 0), (1, 0, 90)]"),
]


@pytest.fixture(scope="session")
def tiny_sail(tmp_path_factory):
    """A model-written corpus in SAIL's format: one hall, and three sentences many times."""
    data = tmp_path_factory.mktemp("data")
    (data / "sail").mkdir()
    (data / "sail/map-tiny.xml").write_text(TINY_MAP)
    for side, name in enumerate(["SingleSentence_Mandarin", "SingleSentence"]):
        examples = "".join(
            f'<example id="{number}-{index}" map="Tiny">'
            f"<instruction>{route[side]}</instruction><path>{route[2]}</path></example>"
            for number in range(21)
            for index, route in enumerate(TINY_ROUTES)
        )
        (data / f"sail/{name}.xml").write_text(f"<examples>{examples}</examples>", encoding="utf-8")
    return data
