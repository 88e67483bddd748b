"""Clauses made of clauses: choices, conditions, and corrections of what came before."""

from __future__ import annotations

from wayword.grounding import answers, motion, permissions, revision, rules
from wayword.grounding.anaphora import phrases_in, points_back, resolve, subjects_in
from wayword.grounding.assembly import assemble
from wayword.grounding.atlas import Entity
from wayword.grounding.beam import SEQUENCES, Beam, pruned, rewound
from wayword.grounding.draft import Draft, Rule, Work
from wayword.grounding.frames import HANDLING, Frame, Refusal, Unplaced, replaced, term
from wayword.grounding.reference import as_term, everyone, is_group, refer
from wayword.grounding.scene import TRUE_ENOUGH, Scene
from wayword.logic import App, Const, Term, constants
from wayword.logic.terms import NOT
from wayword.planner import Plan, solve
from wayword.planner.constraints import Choice, any_order


def compound(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    if frame.kind == "either":
        frame.allow(())
        if any(Frame.of(event).kind == "rule" for event in frame.args) and not beam.context.guess:
            raise Unplaced(frame.term)
        options = [beam.extend([draft], event)[0] for event in frame.args]
        if not (live := [option for option in options if not option.refusal]):
            return options[:1]
        if broken := [
            option for option in options if option.refusal and option.refusal.status == "not_understood"
        ]:
            return broken[:1]
        choice = Choice(tuple(assemble(o.steps[len(draft.steps) :], _added(draft, o)) for o in live))
        merged = rewound(draft, live[0], choice)
        return [
            merged._replace(
                rules=draft.rules,
                carrying=(),
                question=next((o.question for o in live if o.question), None),
                referents=tuple(r for o in live for r in o.referents),
            )
        ]
    first, second = frame.args
    if frame.has("anyorder") and frame.kind == "also":
        drafts = beam.interpret(beam, draft, frame.without("anyorder"))
        return [d if d.refusal else rewound(draft, d, any_order(d.steps[len(draft.steps) :])) for d in drafts]
    # Anything else that is said of a sequence belongs to its last clause.
    last = Frame(Frame.of(second).roles + frame.roles[1:])
    return beam.sequence([draft], [first, last.term], frame.kind == "then")


def conditional(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    if frame.kind != "if":
        if draft.declined is None:
            raise Unplaced(frame.term)
        return (
            beam.extend([draft], frame.args[0]) if draft.declined == (frame.kind == "otherwise") else [draft]
        )
    condition, then, otherwise = frame.args
    work = Work(beam.context, draft)
    if (each := _for_those_that_fit(work, frame)) is not None:
        return beam.extend([work.draft], each)
    true = _is_true(beam, work, condition)
    if not beam.context.atlas.is_halls and Frame.of(then if true else otherwise).kind == "skip":
        work.note("the condition did not call for it")
    if isinstance(condition, App) and condition.head == "feasible" and Frame.of(then).kind == "repeat":
        then = condition.args[0]  # "if you can get there, do it"
    if not true and Frame.of(otherwise).kind == "likewise":  # "bring me a mug, or else the book"
        otherwise = revision.substituted(work, [then], Frame.of(otherwise))[0]
    branch = Frame(Frame.of(then if true else otherwise).roles + frame.roles[1:])
    drafts = beam.extend([work.draft], branch.term)
    return [after._replace(declined=not true) for after in drafts]


def _for_those_that_fit(work: Work, frame: Frame) -> Term | None:
    """In "open the doors if they are shut", each door is tested. None if all or none of them fit."""
    condition, then, otherwise = frame.args
    groups = [p for p in subjects_in(condition) if p in phrases_in(then) and is_group(p)]
    if not groups or Frame.of(otherwise).kind != "skip" or len(frame.roles) > 1 or work.atlas.is_halls:
        return None
    members = everyone(refer(work, groups[0]))
    fitting = tuple(x for x in members if work.scene.truth(replaced(condition, groups[0], x)) >= TRUE_ENOUGH)
    return replaced(then, groups[0], as_term((fitting,))) if 0 < len(fitting) < len(members) else None


def _is_true(beam: Beam, work: Work, condition: Term) -> bool:
    if isinstance(condition, App) and condition.head == NOT:
        return not _is_true(beam, work, condition.args[0])
    if not (isinstance(condition, App) and condition.head == "feasible"):
        return work.scene.truth(answers.definite(work, condition)) >= TRUE_ENOUGH
    start = work.scene.state
    tried = beam.extend([work.draft._replace(steps=(), planned=0)], condition.args[0])[0]
    if tried.refusal:
        raise tried.refusal
    work.draft = work.draft._replace(
        mentions=tried.mentions, referents=tried.referents, question=tried.question
    )
    constraint = assemble(tried.steps, tried.rules, beam.context.orders)
    return isinstance(solve(work.atlas.world, start, constraint, beam.context.seconds / 3, why=False), Plan)


def ellipsis(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    work = Work(beam.context, draft)
    if beam.context.said and (frame.kind == "same" or frame.has("again")) and not draft.clauses:
        return beam.extend([draft], revision.substituted(work, [beam.context.said], frame)[0])
    if frame.kind == "same" or (frame.has("again") and not draft.clauses and beam.context.last):
        clauses = draft.clauses or revision.frozen(revision.last_command(work))
    else:
        clauses = [c for c in draft.clauses[-1:] if Frame.of(c).kind in (*HANDLING, "move", "rule")]
    if not clauses or (beam.context.atlas.is_halls and frame.kind == "likewise"):
        return beam.extend([draft], revision.fragment_alone(work, frame))
    clauses = [
        Frame.of(c)
        .without(*rules.RULE_ROLES[:3] * (Frame.of(c).kind != "rule"), "after", "before", "pre", "from")
        .term
        for c in clauses
    ]
    again = revision.substituted(work, clauses, frame)
    drafts = beam.sequence([draft], again, False)
    return [after._replace(clauses=tuple(again)) for after in drafts] if frame.kind == "same" else drafts


def correction(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """Within an utterance the last clause is withdrawn; after one, what it moved is put back."""
    work = Work(beam.context, draft)
    new = Frame.of(resolve(work, frame.args[0]))
    if frame.has("again"):
        revision.check_bare_no(work, frame.args[0])
    if new.kind == "turn" and new.has("again"):  # "the other way" is measured from the wrong one
        return beam.extend([work.draft], new.term)
    if beam.context.said and new.kind == "likewise" and not draft.before:  # of a question or a rule
        if beam.context.just_ordered:
            permissions.lift_the_last(work)
        return beam.extend([work.draft], revision.substituted(work, [beam.context.said], new)[0])
    if draft.before:
        old = list(draft.clauses[-1:])
        work.draft = revision.withdrawn(draft)
    elif new.kind == "likewise" or beam.context.last:
        old = revision.frozen(revision.last_command(work))
    else:
        old = []
    if not draft.before and new.kind == "turn" and [Frame.of(clause).kind for clause in old] == ["turn"]:
        new = revision.turn_from_the_start(work, new)
    clauses = revision.substituted(work, old, new) if new.kind == "likewise" else [new.term]
    if (
        not draft.before
        and beam.context.last
        and revision.handles(old)
        and revision.handles(clauses)
        and new.kind == "likewise"
    ):
        revision.put_back(
            work,
            beam.context.last,
            [x for c in clauses for p in phrases_in(c) for x in work.scene.members(p)],
        )
    return beam.sequence([work.draft], clauses)


def amendment(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """A sentence that only adds to the clause before it: "Any order will do"."""
    if not draft.before:
        raise Unplaced(frame.term)
    amended = Frame(Frame.of(draft.clauses[-1]).roles + Frame.of(frame.args[0]).roles)
    return beam.extend([revision.withdrawn(draft)], amended.term)


def topic(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "The red mug, put it on the table": a phrase up front must be taken up again."""
    phrase, rest = frame.args
    drafts = beam.extend([draft._replace(mentions=(phrase, *draft.mentions))], rest)
    if not drafts[0].refusal and "one" not in constants(rest) and not revision.takes_up(drafts[0], phrase):
        raise Unplaced(phrase)
    return drafts


def prepared(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    drafts = [draft]
    for condition in frame.each("pre"):
        about_robot = not {"you", "∃", "move", "take", "lies", "flanks", "seen", "held"}.isdisjoint(
            constants(condition)
        )
        if not about_robot and not beam.context.atlas.is_halls:
            return beam.extend(
                [draft], term("λa.if(a, $1, $2, λb.skip(b))", condition, frame.without("pre").term)
            )
        drafts = pruned(after for d in drafts for after in motion.prepare(beam.context, d, condition))
    return beam.extend(drafts, frame.without("pre").term)


def excepting(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    rest, scene = frame.without("except", "sparing").term, Work(beam.context, draft).scene
    if not all(_overlapping(scene, rest, spared, True) for spared in frame.each("sparing")):
        raise Unplaced(frame.term)  # unlike "except", it can only narrow a group
    frame = Frame(tuple(App(Const("except"), r.args) if r.head == "sparing" else r for r in frame.roles))
    if frame.kind in SEQUENCES and not any(_overlapping(scene, rest, x, True) for x in frame.each("except")):
        return compound(beam, draft, frame)
    for excluded in frame.each("except"):
        unwanted = scene.members(excluded)
        narrowed = _overlapping(scene, rest, excluded, frame.kind in SEQUENCES)
        for phrase in narrowed:
            rest = replaced(rest, phrase, term("but($1, $2)", phrase, excluded))
        if (
            unwanted
            and not narrowed
            and frame.kind in ("open", "close")
            and not any(x.sort == "room" for x in unwanted)
        ):
            rest = (
                Frame.of(rest)
                .plus("never", term("is($1, opened)" if frame.kind == "open" else "is($1, shut)", excluded))
                .term
            )
        elif unwanted and not narrowed:  # "go to the office, not the kitchen"
            rest = Frame.of(rest).plus("never", term("using($1)", excluded)).term
        if not unwanted and not scene.atlas.is_partial:
            raise Refusal(
                "impossible", f"There is no such thing as {beam.context.quote(excluded)} here.", "missing"
            )
    return beam.extend([draft], rest)


def _overlapping(scene: Scene, event: Term, excluded: Term, only_groups: bool) -> list[Term]:
    """The event's phrases that take in some of what is excluded."""
    plain = (p for p in (*phrases_in(event), excluded) if scene.is_closed(p) and not points_back(p))
    members = {phrase: scene.members(phrase).keys() for phrase in plain}
    unwanted = members.pop(excluded, set[Entity]())
    return [p for p, named in members.items() if named & unwanted and (len(named) > 1 or not only_groups)]


def foremost(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "…, starting with the red one" is the clause for that one, and then for the others."""
    whole, first = frame.without("foremost").term, frame.each("foremost")[0]
    work = Work(beam.context, draft)
    if not (groups := _overlapping(work.scene, whole, first, True)):
        raise Unplaced(first)
    others = term("but($1, $2)", groups[0], first)
    return beam.sequence([work.draft], [replaced(whole, groups[0], part) for part in (first, others)])


def _added(before: Draft, after: Draft) -> list[Rule]:
    return [
        rule._replace(scope=None, avoids=None)
        for rule in after.rules[len(before.rules) :]
        if not rule.implied
    ]
