# The missions of Minigrid's BabyAI levels (Chevalier-Boisvert et al. 2019).
# There "and" binds more tightly than "then" and "after you", and a place such as "on your left" belongs to
# the noun just before it. Any match will do for "the", as for "a".
format: 1

nouns: [ball, box, key, door]
adjectives: [red, green, blue, purple, yellow, grey]

rules: |
  mission: mission_group
      | mission_group "then" mission_group            //= λa.then(a, $1, $2)
      | mission_group "after you" mission_group       //= λa.then(a, $2, $1)
  mission_group: mission_task
      | mission_task "and" mission_task               //= λa.also(a, $1, $2)
  mission_task: "go to" mission_np                    //= λa.move(a) ∧ to(a, $1)
      | "pick up" mission_np                          //= λa.take(a, $1)
      | "open" mission_np                             //= λa.open(a, $1)
      | "put" mission_np "next to" mission_np         //= λa.put(a, $1) ∧ place(a, λx.beside(x, $2))
  mission_np: ("the" | "a") mission_noun              //= εx.$1(x)
      | ("the" | "a") mission_noun mission_side       //= εx.$1(x) ∧ $2(x)
  mission_noun: NOUN
      | ADJ NOUN                                      //= λx.$1(x) ∧ $2(x)
  mission_side: "on your" SIDE                        //= λx.side(x, $1, you)
      | "in front of you"                             //= λx.side(x, front, you)
      | "behind you"                                  //= λx.side(x, rear, you)
  %extend sentence: mission                           //= $1  @20
