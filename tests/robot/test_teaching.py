import pytest

from wayword import Robot
from wayword.robot.dialogue import Memory
from wayword.world import load_world

FLAT = load_world("flat")


def fresh(**options):
    return Robot(FLAT, physics=False, **options)


@pytest.mark.parametrize(
    "lesson",
    [
        '"bedtime" means take the book to the bed',
        "bedtime means take the book to the bed",
        "When I say ‘bedtime’, I mean take the book to the bed.",
        "when I say bedtime I want you to take the book to the bed",
        "if I say bedtime, take the book to the bed",
        "by “bedtime” I mean “take the book to the bed”",
        "From now on, 'bedtime' means take the book to the bed, please",
        "Hi! Let me teach you a new word. «Bedtime» is short for take the book to the bed",
        "define `bedtime` as take the book to the bed",
        'Learn a new command: "bedtime" means take the book to the bed.',
        "Here is another phrase for you. Bedtime means take the book to the bed",
        "when I say bedtime then you must take the book to the bed",
        "bedtime = take the book to the bed",
    ],
)
def test_the_ways_to_say_a_lesson(lesson):
    robot = fresh()
    reply = robot.say(lesson)
    assert (reply.status, reply.actions) == ("done", [])
    assert reply.message == 'I have learned that "bedtime" means "take the book to the bed".'
    assert robot.plan("bedtime").actions == robot.plan("take the book to the bed").actions != []


@pytest.mark.parametrize(
    ("lesson", "say", "same_as"),
    [
        (
            '"shelve the book" means put the book on the shelf',
            "shelve the apple",
            "put the apple on the shelf",
        ),
        ('"shelve the book" means put it on the shelf', "shelve a mug", "put a mug on the shelf"),
        ('"shelve" means put it on the shelf', "shelve the ball", "put the ball on the shelf"),
        ("to shelve something is to put it on the shelf", "shelve the ball", "put the ball on the shelf"),
        ('"ferry X to Y" means take X to Y', "ferry the key to the sofa", "take the key to the sofa"),
        ('"lollop 3" means go forward 3 steps', "lollop two", "go forward 2 steps"),
        ('"twizzle" means turn left four times', "twizzle twice", "turn left 8 times"),
        ('"bimble" means go', "after bimbling to the sofa, turn left", "go to the sofa, then turn left"),
        ('"yoink" means pick up', "yoink the ball", "pick up the ball"),
        ("a tome is a book", "get the tome", "get the book"),
        ("tomes are books", "get a tome", "get the book"),
        ("davenport is another word for sofa", "go to the davenport", "go to the sofa"),
        ("sofa is another word for davenport", "go to the davenport", "go to the sofa"),
        ("let's call the red mug Rufus", "bring me Rufus", "bring me the red mug"),
        ("call the mug on the table my favourite", "get my favourite", "get the red mug"),
        ("let's name the bedroom door Gandalf", "open Gandalf", "open the bedroom door"),
        ("galley is another name for the kitchen", "go to the galley", "go to the kitchen"),
        ('"home" means the bedroom', "go home", "go to the bedroom"),
        ('"let\'s roll" means go to the hallway', "let's roll", "go to the hallway"),
        ('Let "base" be the hallway.', "go to base", "go to the hallway"),
        ("let the kitchen be known as HQ", "go to HQ", "go to the kitchen"),
        ("when i say coffee time you bring me the red mug", "coffee time", "bring me the red mug"),
        ("if I say tea break you should go to the table", "tea break", "go to the table"),
        ('when I say "cosy", you are in the bedroom', "unless cosy, turn left", "turn left"),
        ("Remember that the blue mug is my mug.", "get my mug", "get the blue mug"),
        ("from now on our room is the bedroom", "go to our room", "go to the bedroom"),
        ('"jig" means turn left twice', "do a jig", "turn left twice"),
        ("the kitchen is called HQ", "go to HQ", "go to the kitchen"),
        (
            '"carefully" means avoiding the rug',
            "go to the kitchen carefully",
            "go to the kitchen avoiding the rug",
        ),
    ],
)
def test_a_lesson_generalises(lesson, say, same_as):
    robot = fresh()
    assert robot.say(lesson).status == "done"
    assert robot.plan(say).actions == fresh().plan(same_as).actions != []


def test_a_name_stays_with_its_thing():
    robot = fresh()
    for text in ("call the mug on the table Rufus", "put Rufus on the sofa", "put the blue mug on the table"):
        robot.say(text)
    assert robot.say("get Rufus").actions[-1] == "PICK red_mug"


def test_a_name_leaves_its_noun_to_the_others():
    robot = fresh()
    robot.say("call the red mug my mug")
    assert robot.plan("get the mug").status == "ambiguous"


@pytest.mark.parametrize(
    ("turns", "say", "same_as"),
    [
        (
            ["Put the book on the shelf.", 'Call that "tidying".'],
            "Do the tidying.",
            "put the book on the shelf",
        ),
        (["get the mug", "the blue one", "save that as coffee"], "coffee", "get the blue mug"),
        (["get the key", "put it on the bed", "call that routine Zed"], "do Zed", "put the key on the bed"),
        (["go to the sofa", "turn left twice", "call that jig"], "jig twice", "turn left 4 times"),
        (
            ["Go to the kitchen. Avoid the rug.", "call what you just did snack time"],
            "snack time",
            "go to the kitchen, avoiding the rug",
        ),
        (
            ["put the book where the apple is", "remember that as hiding"],
            "do the hiding",
            "put the book where the apple is",
        ),
        (["get the red mug", "call that Rufus"], "get Rufus", "get the red mug"),
    ],
)
def test_what_was_just_done_can_be_named(turns, say, same_as):
    teacher, pupil = fresh(), fresh()
    assert [teacher.say(turn) for turn in turns][-1].message.startswith("I have learned")
    pupil.memory = Memory(lessons=teacher.memory.lessons)
    assert pupil.plan(say).actions == fresh().plan(same_as).actions != []


def test_it_asks_which_thing_is_being_named():
    robot = fresh()
    assert [robot.say(text).status for text in ("call the mug Rufus", "the blue one")] == [
        "ambiguous",
        "done",
    ]
    assert robot.say("get Rufus").actions[-1] == "PICK blue_mug"


def test_a_spot_can_be_named():
    robot = fresh()
    for text in ("call this spot camp", "go to the kitchen", "go to camp"):
        robot.say(text)
    assert robot.state.cell == FLAT.start.cell and robot.state != FLAT.start


def test_a_lesson_can_be_used_at_once_replaced_asked_about_and_forgotten():
    robot = fresh()
    assert robot.say('"Jig" means turn left. Jig.').actions == ["LEFT"]
    robot.say("jig means turn right")
    assert robot.say("jig").actions == ["RIGHT"]
    assert robot.say("what does jig mean?").message == '"jig" means "turn right".'
    assert [robot.say(text).status for text in ("forget jig", "jig")] == ["done", "not_understood"]


@pytest.mark.parametrize(
    ("lesson", "reason"),
    [
        ('"blorp" means flarg the mug', '"flarg"'),
        ("a spanner is a wrench", '"wrench"'),
        ('"mug" means sofa', "already a word"),
        ('"never" means go to the sofa', "keep its meaning"),
        ('"blorp" means put the mug on the', "stops short"),
        ('"blorp" means blorp', "by itself"),
        ("save that as blorp", "done nothing yet"),
        ('go to the sofa. "blorp" means go', "before any command"),
    ],
)
def test_it_says_why_it_cannot_learn(lesson, reason):
    robot = fresh()
    reply = robot.say(lesson)
    assert (reply.status, reply.actions, robot.memory.lessons) == ("not_understood", [], ())
    assert reply.message.startswith("I cannot learn that") and reason in reply.message


@pytest.mark.parametrize(
    "text",
    [
        "the mug means a lot to me",
        "that means go to the kitchen",
        "the spill means you should avoid the rug",
        "go to the red mug, I mean the blue mug",
        "by the sofa I mean next to the sofa",
        "call me later",
        "call me a taxi",
        "a kitchen is a mess",
        "a mug is on the table",
        "a tome is a book?",
        'go to the "kitchen"',
        '"go to the kitchen"',
        '"the red mug" is on the table',
        "what do you mean",
        "let me be clear, I mean it",
        "let the frobnitz be",
        "remember that the red mug is on my left",
        "remember that my mug is red",
        "from now on the kitchen is off limits",
        "is the red mug my mug?",
    ],
)
def test_commands_and_remarks_teach_nothing(text):
    robot = fresh()
    assert "learn" not in robot.say(text).message and robot.memory.lessons == ()


def test_lessons_stay_with_their_robot_and_plan_remembers_none():
    taught, other = fresh(), fresh()
    assert taught.language is other.language
    assert other.plan('"jig" means turn left').message.startswith("I would learn")
    taught.say('"jig" means turn left')
    assert [robot.say("jig").actions for robot in (taught, other, fresh())] == [["LEFT"], [], []]
