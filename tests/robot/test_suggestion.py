import pytest

from wayword import Robot
from wayword.logic import fill, read
from wayword.robot.paraphrase import paraphrase
from wayword.robot.protocols import Proposal

KITCHEN = "λa.move(a) ∧ to(a, ιx.kitchen(x))"


class Oracle:
    """A reader that proposes the same for any sentence."""

    def __init__(self, *meanings, score=-0.01):
        self.meanings, self.score = meanings, score

    def read(self, sentence, parser):
        span = sentence[0].start, sentence[-1].end
        return [Proposal(fill(read(meaning), [], span), self.score) for meaning in self.meanings]


def robot(*meanings, guess=False, **options):
    return Robot("flat", physics=False, guess=guess, reader=Oracle(*meanings, **options))


def test_a_suggestion_runs_only_on_a_yes():
    asking = robot(KITCHEN)
    asked = asking.say("gallivant kitchenwards. turn left")
    assert (asked.status, asked.actions, asking.state) == ("ambiguous", [], asking.world.start)
    assert asked.message == 'I do not know the word "gallivant". Did you mean "go to the kitchen. turn left"?'
    assert asking.say("yes please").actions == robot().plan("go to the kitchen. turn left").actions


@pytest.mark.parametrize("between", ["no", "where is the key", "yes", ""])
def test_any_other_turn_withdraws_it(between):
    asking = robot("λa.turn(a) ∧ dir(a, left)")
    asking.say("gallivant")
    asking.say(between)
    assert asking.say("yes").actions == []


def test_what_cannot_be_done_is_not_suggested():
    reply = robot("λa.take(a, ιx.sofa(x))", KITCHEN).plan("gallivant")
    assert reply.meaning == KITCHEN


@pytest.mark.parametrize(
    ("asking", "text"),
    [
        (lambda: robot(KITCHEN, score=-20), "gallivant"),
        (lambda: robot("λa.skip(a)", KITCHEN), "gallivant"),
        (lambda: robot(KITCHEN), "never gallivant to the kitchen"),
    ],
    ids=["unlikely", "like no command", "drops a negation"],
)
def test_some_proposals_are_not_offered(asking, text):
    assert asking().plan(text).status == "not_understood"


def test_under_guess_a_proposal_is_ranked_and_owned_up_to():
    reply = robot(KITCHEN, guess=True).plan("gallivant to the garage")
    assert reply.meaning == KITCHEN and "neural parser guessed" in reply.message


def test_a_sentence_that_parses_but_makes_no_sense_gets_a_suggestion():
    text = "turn left. wait at most twice"
    assert robot().plan(text).status == "not_understood"
    assert robot(KITCHEN).plan(text).message.endswith('Did you mean "turn left. go to the kitchen"?')


@pytest.mark.parametrize(
    ("text", "wins"),
    [("go to the sofa", False), ("go to the garage", True), ("go blip blop to blup the sofa", True)],
    ids=["a clean parse", "impossible here", "words skipped"],
)
def test_under_guess_a_proposal_wins_only_over_a_poor_reading(text, wins):
    assert (robot(KITCHEN, guess=True).plan(text).meaning == KITCHEN) == wins


AVOIDING = f"{KITCHEN} ∧ never(a, at(you, ιx.rug(x)))"
AFTER_THE_SOFA = "after(a, λb.move(b) ∧ to(b, ιx.sofa(x)))"


@pytest.mark.parametrize(("avoided", "status"), [("rug", "done"), ("bedroom", "ambiguous")])
def test_a_yes_settles_only_the_prohibitions_that_the_suggestion_names(avoided, status):
    asking = robot(AVOIDING.replace("rug", avoided))
    asking.say("gallivant to the kitchen without trampling the rug")
    assert asking.say("yes").status == status


def test_a_suggestion_does_not_get_round_an_earlier_prohibition_that_was_not_understood():
    asking = robot(KITCHEN)
    asking.say("never gallivant in the kitchen")
    assert [asking.say(text).actions for text in ("gallivant", "yes")] == [[], []]


@pytest.mark.parametrize(
    ("ban", "proposal", "wins"),
    [
        ("avoid the rug", AVOIDING, True),
        ("do not go through the rug", AVOIDING, True),
        ("avoid the rug", KITCHEN, False),
        ("avoid the rug", AVOIDING.replace("rug", "bedroom"), False),
        ("avoid the rug", f"λa.rule(a) ∧ never(a, at(you, ιx.rug(x))) ∧ {AFTER_THE_SOFA}", False),
        ("avoid the rug", f"λa.then(a, {AVOIDING}, λb.move(b) ∧ to(b, ιx.sofa(x)))", False),
        ("stay in the living room", KITCHEN, False),
        ("visit the kitchen at most once", KITCHEN, False),
    ],
)
def test_under_guess_a_proposal_never_drops_or_narrows_a_prohibition(ban, proposal, wins):
    reply = robot(proposal, guess=True).plan(f"blip blop blup {ban} and go to the lamp")
    assert ("neural parser guessed" in reply.message) == wins


@pytest.mark.parametrize(
    "text",
    [
        "pick up the red mug and put it on the sofa",
        "go forward 3 steps, then turn left",
        "do not go to the kitchen",
        "put every mug in the basket",
        "where is the key",
        "how many red mugs are there",
        "go to the kitchen at least 3 times",
        "visit the kitchen, the office and the bedroom in strict order",
        "avoid the kitchen until you reach the office",
        "take an apple to the office without going through the bedroom",
    ],
)
def test_a_meaning_is_worded_plainly(text):
    language = robot().language
    assert paraphrase(language.parser, language.read(text)[0][0].meaning) == text


def test_a_meaning_that_the_grammar_cannot_say_has_no_wording():
    assert paraphrase(robot().language.parser, read("λa.help(a) ∧ len(a, 3)")) is None
