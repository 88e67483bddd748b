import re
from base64 import b64decode
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import nbformat
from nbclient import NotebookClient

from wayword import Reply
from wayword.robot.reply import Reference
from wayword.world import load_world

TOUR = Path(__file__).parents[2] / "examples" / "tour.ipynb"
MARKUP = '<script>alert("$x$")</script>'


def words_in_picture(html):
    svg = b64decode(re.search(r'base64,([^"]+)', html)[1])
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_the_example_notebook_runs_and_displays_its_replies():
    notebook = NotebookClient(nbformat.read(TOUR, 4), timeout=300, startup_timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {output.output_type for output in outputs} == {"execute_result"}
    world, went, asked, picked, refused, data = (output.data for output in outputs)
    assert {"kitchen", "sofa"} <= set(words_in_picture(world["text/html"]))
    assert "ιx.kitchen(x)" in went["text/html"]
    assert "kitchen" in words_in_picture(went["text/html"])
    assert "Which do you mean" in asked["text/html"]
    assert "PICK cracked_bottle" in picked["text/html"]
    assert ">impossible<" in refused["text/html"]
    assert data["text/plain"] == "('answered', ['table', 'kitchen'])"


def test_text_in_a_reply_stays_text():
    reply = Reply("done", MARKUP, MARKUP, references=[Reference(MARKUP, [], MARKUP)], readings=[MARKUP])
    page = ElementTree.fromstring(reply._repr_html_())
    assert {element.tag for element in page.iter()} == {"div", "span"}
    assert "".join(page.itertext()).count(MARKUP) == 5
    assert "mathjax_ignore" in page.get("class")


def test_a_name_in_a_world_stays_text():
    html = replace(load_world("hallways"), name=MARKUP)._repr_html_()
    assert MARKUP in words_in_picture(html)
    assert "<script" not in html
