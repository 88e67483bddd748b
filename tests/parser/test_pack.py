from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from wayword import Robot
from wayword.errors import InputError
from wayword.parser import plugins

EXAMPLES = Path(__file__).parents[2] / "examples/packs"
WORKSHOP = """
map: |
  #######
  #.....#
  #.....#
  #######
things:
  - {id: bench, kind: workbench, traits: [surface], at: [5, 1]}
  - {id: wrench, kind: wrench, traits: [portable], at: [1, 2]}
robot: {at: [2, 1], facing: east}
"""


@pytest.fixture
def pack(tmp_path):
    def write(text, name="pack.yaml"):
        (tmp_path / name).write_text(f"format: 1\n{text}\n", encoding="utf-8")
        return tmp_path / name

    return write


def robot(*packs, world="flat"):
    return Robot(world, packs=packs, physics=False)


@pytest.fixture(scope="module")
def housekeeper():
    return robot(EXAMPLES / "housekeeping.yaml")


@pytest.mark.parametrize(
    ("say", "same_as"),
    [
        ("after moseying to the davenport, turn left", "after going to the sofa, turn left"),
        ("turn left before yoinking the bedside mug", "turn left before picking up the blue mug"),
        ("shelve every mug except the blue one", "put the red mug on the shelf"),
        ("pick up the book and shelve it", "pick up the book and put it on the shelf"),
        ("sneak to the table via the hallway", "go to the table via the hallway, avoiding the rug"),
        ("gingerly go to the kitchen", "go to the kitchen without stepping on the rug"),
        ("hamper the crockery", "put both mugs in the basket"),
    ],
)
def test_new_words_inflect_and_compose(housekeeper, say, same_as):
    assert housekeeper.plan(say).actions == housekeeper.plan(same_as).actions != []


def test_a_prohibition_stands():
    keeper = robot(EXAMPLES / "housekeeping.yaml")
    assert keeper.say("quiet hours").status == "done"
    assert keeper.say("go to the bed").status == "impossible"


def test_a_phrase_builds_on_another_pack_in_either_order(pack):
    first = pack('phrases: [{say: "file {x}", means: "shelve {x}, then turn around"}]')
    wanted = robot().plan("put the book on the shelf, then turn around").actions
    for packs in [first, EXAMPLES / "housekeeping.yaml"], [EXAMPLES / "housekeeping.yaml", first]:
        assert robot(*packs).plan("file the book").actions == wanted


def test_a_phrase_can_wrap_the_words_that_it_replaces(pack):
    path = pack('phrases: [{say: "go to {x}", means: "go to {x} without stepping on the rug"}]')
    assert len(robot(path).plan("go to the kitchen").actions) == 15


def test_nouns_take_plurals(pack):
    path = pack('synonyms: {striped bottle: [zebra]}\nphrases: [{say: "flask", means: "striped bottle"}]')
    assert [robot(path).plan(f"how many {x} are there").answer for x in ("zebras", "flasks")] == [2, 2]


def test_words_of_another_world_wait_for_it(pack, tmp_path):
    path = pack(
        'synonyms: {wrench: [spanner]}\nphrases: [{say: "rack {x}", means: "put {x} on the workbench"}]'
    )
    (world := tmp_path / "workshop.yaml").write_text(f"{WORKSHOP}packs: [pack.yaml]\n")
    assert robot(world=world).plan("rack the spanner").actions[-1] == "DROP"
    assert 'do not know the word "spanner"' in robot(path).plan("get the spanner").message
    assert robot(path).plan("rack the book").message == "There is no workbench here."


TAKEN_NAMES = """words: {ADJ: {waltz: 3}}
phrases: [{say: sunwise, term: right, as: place}]
rules: |
  %declare ADJ
  place: "widdershins" //= left
  %extend place: "deosil" //= right
  _this: "yon"
  mission: "twirl" place //= λa.turn(a) ∧ dir(a, $1)
  %extend action: mission
      | "dance" _this ADJ //= λa.turn(a) ∧ dir(a, left) ∧ times(a, $1)"""


def test_what_a_pack_defines_and_uses_is_its_own(pack):
    dancer = robot(pack(TAKEN_NAMES), "babyai")
    for text, actions in ("twirl widdershins", ["LEFT"]), ("dance yon waltz", ["LEFT"] * 3):
        assert dancer.plan(text).actions == actions
    assert dancer.plan("twirl deosil").actions == dancer.plan("twirl sunwise").actions == ["RIGHT"]
    for text in (
        "twirl on the sofa",
        "dance yon red",
        "dance this waltz",
        "get yon book",
        "open the waltz door",
    ):
        assert dancer.plan(text).status == "not_understood"
    text = "put the red mug on the sofa"
    assert dancer.plan(text).actions == robot().plan(text).actions != []


def test_the_check_notes_a_name_that_is_taken(pack, cli):
    status, out, _ = cli("grammar", "check", pack(TAKEN_NAMES), "--pack", "babyai")
    assert status == 0 and ":6: note: another place exists" in out


def test_the_first_pack_to_give_a_name_keeps_it(pack):
    rules = 'rules: |\n  spin: "{}" //= left\n  %extend action: "{}" spin //= λa.turn(a) ∧ dir(a, $1)'
    first = pack(rules.format("widdershins", "twirl"), "first.yaml")
    second = pack(rules.format("larboard", "whirl"), "second.yaml")
    dancer = robot(first, second, pack('rules: |\n  %extend spin: "deosil" //= right'))
    texts = ["twirl widdershins", "whirl larboard", "twirl deosil", "twirl larboard", "whirl deosil"]
    assert [dancer.plan(text).actions for text in texts] == [["LEFT"], ["LEFT"], ["RIGHT"], [], []]
    assert robot(*dancer.language.packs).language.packs == dancer.language.packs


def test_a_new_category_takes_words(pack):
    rules = '%declare TUNE\n  %extend action: "dance the" TUNE //= λa.turn(a) ∧ dir(a, left) ∧ times(a, $1)'
    path = pack(f"words: {{TUNE: {{waltz: 3}}}}\nrules: |\n  {rules}")
    assert robot(path).plan("dance the waltz").actions == ["LEFT"] * 3


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("synonym: {go: [x]}", 2, "did you mean 'synonyms'"),
        ("synonyms: {go: ['fetch {x}']}", 2, "belongs under `phrases`"),
        ("phrases:\n- {say: 'foo {x}', means: 'put {y} down'}", 3, "must be in both"),
        ("phrases:\n- {say: 'foo {x', means: 'put {x} down'}", 3, "a slot is a name between braces"),
        ("phrases:\n- {say: 'foo {x}', means: 'frobnicate {x}'}", 3, "'frobnicate' is not a known word"),
        ("phrases:\n- {say: 'foo {x}', means: 'put {x} on the'}", 3, "stops short"),
        ("phrases:\n- {say: foo, means: baz}\n- {say: baz, means: foo}", 3, "a cycle: 'foo' → 'baz' → 'foo'"),
        ("phrases:\n- {say: 'foo {x}', term: 'λa.move(a) ∧ to({x}, a)'}", 3, "type e where ev is needed"),
        ("phrases:\n- {say: foo, term: 'λa.mvoe(a)'}", 3, "did you mean 'move'"),
        ("phrases:\n- {say: foo, term: 'λa.never(a, soggy(you))'}", 3, "'soggy' is not declared"),
        ("phrases:\n- {say: foo, term: '(λx.x(x))(λx.x(x))'}", 3, "has type"),
        ("phrases:\n- {say: foo, term: 'λa.move(a'}", 3, "expected ')'"),
        ("words:\n  NUON: {gizmo: mug}", 3, "did you mean 'NOUN'"),
        ("words:\n  NOUN: {gizmo: 'λx.on(x)'}", 3, "where <e,t> is needed"),
        ('rules: |\n  \n  %extend action: "zap" np //= λa.take($1, a)', 4, "type e where ev is needed"),
        ('rules: |\n  %extend action: "zap" (np //= λa.take(a, $1)', 3, "bracket"),
        ('rules: |\n  %extend action: "zap" nq //= λa.take(a, $1)', 3, "'nq' used but not defined"),
        ('rules: |\n  action: "zap" np | action "anew"', 3, "add to it with %extend"),
        ("rules: |\n  %import common.WORD", 3, "only %extend"),
        ('rules: |\n  %extend action: "zap"' + ' "a"?' * 20 + " //= λa.wait(a)", 3, "expansions"),
    ],
)
def test_a_broken_pack_is_located_on_loading(pack, cli, text, line, cause):
    status, out, err = cli("plan", "--pack", path := pack(text), "turn left")
    assert (status, out) == (2, "")
    assert err.startswith(f"wayword: {path}:{line}: ") and cause in err


def test_neither_a_pack_nor_a_world_runs_code(pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mark = tmp_path / "ran"
    (tmp_path / "code.py").write_text(f"open({str(mark)!r}, 'w')")
    (world := tmp_path / "workshop.yaml").write_text(f"{WORKSHOP}packs: [code.py]\n")
    with pytest.raises(InputError, match="runs no code"):
        robot(world=world)
    robot(pack(f"nouns: !!python/object/apply:os.mkdir [{mark.name}]"))
    assert not mark.exists()


def test_an_installed_pack_is_always_loaded(pack, tmp_path, monkeypatch):
    (tmp_path / "my_words.py").write_text(f"PACK = {str(pack('synonyms: {go: [bimble]}'))!r}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(plugins, "entry_points", lambda group: [EntryPoint("mine", "my_words:PACK", group)])
    monkeypatch.setattr(plugins, "_entry_points", plugins._entry_points.__wrapped__)
    assert len(robot().plan("bimble to the kitchen").actions) == 7
    assert len(robot("mine").language.packs) == 2


def test_a_plugin_that_fails_is_located(tmp_path, monkeypatch, cli):
    (path := tmp_path / "code.py").write_text("import wayword\n1 / 0\n")
    monkeypatch.setenv("WAYWORD_PLUGINS", str(path))
    assert cli("plan", "wait") == (2, "", f"wayword: {path}:2: ZeroDivisionError: division by zero\n")
