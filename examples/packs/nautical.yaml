# A ship's words: λ-terms, new grammar rules, and two predicates from nautical.py.
#   WAYWORD_PLUGINS=examples/packs/nautical.py wayword grammar check examples/packs/nautical.yaml
format: 1

words:
  SIDE: {"port, larboard": left, starboard: right}
  ADJ: {breakable: breakable}

phrases:
  - {say: "come about", term: "λa.turn(a) ∧ dir(a, rear)"}
  - {say: "astern of {thing}", term: "λx.side(x, rear, {thing})"}
  - {say: "hugging the coast", term: "λa.always(a, inshore(you))"}

rules: |
  %extend turning: "hard" "to"? SIDE                //= λa.turn(a) ∧ dir(a, $1) ∧ times(a, 2)
  %extend motion: "set" "a"? "course" voyage
  voyage: "for" np                                  //= λa.move(a) ∧ to(a, $1)
      | "for" np "sailing clear of" np              //= λa.move(a) ∧ to(a, $1) ∧ never(a, near(you, $2))

examples:
  - {say: "turn to port", same_as: "turn left"}
  - {say: "come about", same_as: "turn around"}
  - {say: "stand astern of the table", same_as: "stand behind the table"}
  - {say: "hard to starboard", same_as: "turn right twice"}
  - {say: "set a course for the kitchen", same_as: "go to the kitchen"}
  - {say: "set course for the kitchen sailing clear of the sofa", same_as: "go to the kitchen keeping away from the sofa"}
  - {say: "pick up the breakable thing in the kitchen", same_as: "pick up the red mug"}
