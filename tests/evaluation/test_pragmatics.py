import json

import pytest

from wayword.evaluation.pragmatics import FRANK, QING_FRANKE

SHAPES = """task,given,choice,count
listener,red,red_star,9
listener,red,red_moon,1
salience,,red_star,5
salience,,red_moon,5
salience,,blue_star,0
"""


@pytest.fixture
def data(tmp_path):
    """Listeners who are exactly RSA: with rationality 1 in experiment a, and 2 in b and c."""
    lines = ["expt,matrix,query,object,p,foil,target,logical"]
    for experiment, share in (("a", 3 / 4), ("b", 5 / 6), ("c", 5 / 6)):
        shares = {"foil": 0, "target": share, "logical": 1 - share}
        lines += [f"{experiment},simple,glasses,{role},{p},1,1,1" for role, p in shares.items()]
    (tmp_path / FRANK).write_text("\n".join(lines))
    (tmp_path / QING_FRANKE).write_text(SHAPES)
    return tmp_path


def scores(cli, data):
    status, out, _ = cli("eval", "pragmatics", "--data", data, "--json")
    assert status == 0
    return {(score["file"], score["model"]): score for score in json.loads(out)}


def test_rsa_explains_rsa_listeners_best(cli, data):
    found = scores(cli, data)
    assert found[FRANK, "rsa"]["r"] > 0.98 > 0.7 > found[FRANK, "literal"]["r"]
    assert found[FRANK, "rsa"]["rmse"] < found[FRANK, "ibr"]["rmse"]
    assert found[QING_FRANKE, "literal"]["rmse"] == pytest.approx((2 * 0.4**2 / 3) ** 0.5)
    assert "frank_2016.csv        rsa" in cli("eval", "pragmatics", "--data", data)[1]


def test_an_experiment_has_no_say_in_its_own_parameters(cli, data):
    before = scores(cli, data)[FRANK, "rsa"]["fitted"]
    (data / FRANK).write_text((data / FRANK).read_text().replace("0.75", "0.3"))
    after = scores(cli, data)[FRANK, "rsa"]["fitted"]
    assert after["a"] == before["a"] and after["b"] != before["b"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (FRANK, "simple", "simpel", ":2: unknown value 'simpel'; did you mean 'simple'?"),
        (FRANK, "0.75", "most", ":3: expected a number"),
        (FRANK, "query", "word", ":1: the header must name"),
        (QING_FRANKE, "9", "-9", ":2: count cannot be negative"),
        (QING_FRANKE, "salience", "speaker", "salience task"),
    ],
)
def test_a_mistake_is_located(cli, data, file, old, new, message):
    (data / file).write_text((data / file).read_text().replace(old, new))
    status, _, err = cli("eval", "pragmatics", "--data", data)
    assert status == 2 and message in err
