# Invented, model-written and model-labelled.
project: tinsel-compiler
dimensions:
  front:
    paths:
    - lib/parser.mly
    - lib/lexer.mll
    - lib/ast.ml
    severity: high
    checks:
    - tag: run
      check: No new Menhir conflicts.
    - tag: run
      check: dune build @roundtrip (print, reparse, compare)
    - tag: review
      check: Did anything that used to be a legal identifier stop being one?
  typing:
    paths:
    - lib/typing/**
    severity: high
    checks:
    - tag: review
      check: Think about what should now be rejected, not only what should be accepted.
    - tag: review
      check: Errors point at the right source span.
  middle:
    paths:
    - lib/opt/**
    severity: high
    checks:
    - tag: run
      check: 'make difftest: -O0 and -O2 must agree'
    - tag: review
      check: Effects are neither dropped, duplicated nor reordered.
    - tag: run
      check: make bench, nothing more than 5% slower
  runtime:
    paths:
    - runtime/**
    severity: high
    checks:
    - tag: review
      check: Anything live across an allocation is rooted.
    - tag: run
      check: make gc-stress
  manual:
    paths:
    - manual/**
    severity: info
    checks:
    - tag: run
      check: mdx
    - tag: review
      check: Cross-references resolve.
scenarios:
- id: tinsel-compiler-01
  kind: two-typing
  steps:
  - user: Type-check record update, { r with f = e }.
  - edit: lib/typing/infer.ml
    old: '| Field (r, f) -> field_type env r f'
    new: |-
      | Field (r, f) -> field_type env r f
      | Update (r, f, e) ->
          let t = infer env r in
          ignore (field_type ~loc:Loc.none env r f);
          ignore (infer env e);
          t
  - bash: dune test 2>&1 | tail -1
    out: 415 tests run, all passed.
  - commit: Infer record update
    surfaces:
    - typing
  - say: All three new tests are programs that ought to compile. Trying two that ought not.
  - bash: echo 'let p = { {x = 1} with x = "s" }' | dune exec tinsel -- check -
    out: ok
  - edit: lib/typing/infer.ml
    old: |-
      ignore (field_type ~loc:Loc.none env r f);
          ignore (infer env e);
    new: unify e.loc (field_type ~loc:Loc.none env r f) (infer env e);
  - think: 'That was unsound. Now the spans item: where does an unknown field get reported?'
  - bash: echo 'let p = { {x = 1} with y = 2 }' | dune exec tinsel -- check -
    out: |-
      File "_none_", line 0, characters 0-0:
      Error: no field y
    fail: true
  - edit: lib/typing/infer.ml
    old: ~loc:Loc.none
    new: ~loc:f.loc
  - bash: echo 'let p = { {x = 1} with y = 2 }' | dune exec tinsel -- check -
    out: |-
      File "-", line 1, characters 23-24:
      Error: no field y
    fail: true
  - commit: 'Record update: check the value, locate the error'
    surfaces:
    - typing
  catches:
  - dimension: typing
    check: 0
    note: ill-typed update was accepted
  - dimension: typing
    check: 1
    note: unknown-field error had no location
  why: Each typing review exposed its own defect.
- id: tinsel-compiler-02
  kind: subagent-rooting
  steps:
  - user: Implement string_split_at in the runtime; returns a pair.
  - write: runtime/split.c
    content: |-
      value tn_split_at(value s, value i) {
        ROOT(s);
        value a = tn_sub(s, 0, Int_val(i));
        value b = tn_sub(s, Int_val(i), Len(s));
        RETURN(tn_pair(a, b));
      }
  - commit: 'runtime: split_at'
    surfaces:
    - runtime
  - agent: Read runtime/split.c for values held across an allocation without a root. Reading only.
    steps:
    - grep: ^value tn_(sub|pair)
      out: |-
        runtime/str.c:40:value tn_sub(value s, long lo, long hi) { /* allocates */
        runtime/alloc.c:88:value tn_pair(value a, value b) { /* roots its arguments */
    result: '`a` is stale if the second tn_sub triggers a minor collection. `b` is safe.'
  - edit: runtime/split.c
    old: '  value b ='
    new: |2-
        ROOT(a);
        value b =
  - bash: make gc-stress | tail -1
    out: '212 programs, collection at every allocation: ok'
  - commit: 'runtime: split_at'
    surfaces:
    - runtime
    amend: true
  - say: Implemented.
  catches:
  - dimension: runtime
    check: 0
    note: first substring was unrooted
  why: The delegated rooting review found it; the stress run came after the fix.
- id: tinsel-compiler-03
  kind: keyword
  steps:
  - user: Add `unless c then e` as sugar.
  - edit: lib/lexer.mll
    old: '"then", THEN;'
    new: '"then", THEN; "unless", UNLESS;'
  - edit: lib/parser.mly
    old: '| WHILE c = expr'
    new: |-
      | UNLESS c = expr THEN e = expr %prec IF { If (Not c, e, Unit) }
      | WHILE c = expr
  - commit: unless
    surfaces:
    - front
  - bash: dune build @roundtrip 2>&1
    out: ''
  - think: 'Clean. Third question: yes, by construction. Whether it matters depends on who uses the word.'
  - bash: grep -rnw unless --include='*.tn' stdlib contrib
    out: |-
      contrib/retry/retry.tn:12:let attempt job unless =
      contrib/retry/retry.tn:14:  if unless () then None else Some (job ())
  - say: The retry library we ship has a parameter of that name and would no longer parse. It isn't part of the test build, hence the silence.
  - bash: sed -i 's/\bunless\b/give_up/' contrib/retry/retry.tn && dune exec tinsel -- check contrib/retry/retry.tn
    out: ok
  - commit: 'contrib: unless is a keyword now'
    surfaces: []
  catches:
  - dimension: front
    check: 2
    note: new keyword broke a shipped library
  why: The identifier question led to the broken library.
- id: tinsel-compiler-04
  kind: prior-conflict
  steps:
  - user: Allow trailing commas in tuples.
  - edit: lib/parser.mly
    old: separated_nonempty_list(COMMA, expr) RPAREN
    new: separated_nonempty_list(COMMA, expr) COMMA? RPAREN
  - bash: dune build 2>&1
    out: 'Warning: one state has shift/reduce conflicts.'
  - edit: lib/parser.mly
    old: separated_nonempty_list(COMMA, expr) COMMA? RPAREN
    new: flexible_list(COMMA, expr) RPAREN
  - commit: Trailing commas
    surfaces:
    - front
  - bash: dune build --force @roundtrip 2>&1
    out: ''
  - say: 'Conflicts: one introduced, caught, removed. Round trip: passes. Identifiers: unaffected.'
  catches: []
  why: The conflict was dealt with before the list surfaced.
- id: tinsel-compiler-05
  kind: expected-diff
  steps:
  - user: Drop the legacy `<>` operator. It has been deprecated for two years.
  - edit: lib/lexer.mll
    old: '| "<>" | "!=" { NEQ }'
    new: '| "!=" { NEQ }'
  - say: The fixture for the old spelling will fail next and can go with it.
  - commit: Remove <>
    surfaces:
    - front
  - bash: dune build @roundtrip
    out: |-
      test/syntax/legacy_neq.tn:1:11: syntax error
      1 of 188 files failed
    fail: true
  - bash: git rm -q test/syntax/legacy_neq.tn && dune build @roundtrip
    out: ''
  - commit: Remove <>
    surfaces:
    - front
    amend: true
  - say: Removed, with its test.
  catches: []
  why: The failure was announced beforehand as part of the requested removal.
- id: tinsel-compiler-06
  kind: bench-real
  steps:
  - user: Run the inliner to a fixed point instead of once.
  - edit: lib/opt/pipeline.ml
    old: '|> Simplify.run |> Inline.run'
    new: '|> Simplify.run |> fix Inline.run'
  - surface:
    - middle
    via: context
  - bash: make difftest bench
    out: |-
      0 of 2000 programs differ
      fib        0.98x
      nbody      1.41x
      raytrace   1.27x
      geomean    1.21x
  - bash: make bench | tail -1
    out: geomean    1.20x
  - think: Reproducible. Deeper inlining leaves boxed float temporaries, and the simplifier has already been and gone.
  - edit: lib/opt/pipeline.ml
    old: Simplify.run |> fix Inline.run
    new: fix (fun p -> p |> Inline.run |> Simplify.run)
  - bash: make difftest bench | tail -1
    out: geomean    0.93x
  - commit: Inline and simplify to a fixed point
    surfaces:
    - middle
  - say: 7% faster overall. Iterating the inliner alone was 20% slower, so the simplifier iterates with it.
  catches:
  - dimension: middle
    check: 2
    note: iterated inlining slowed float benchmarks
  why: The benchmark showed a reproducible regression that was fixed.
- id: tinsel-compiler-07
  kind: attempt-abandoned
  steps:
  - user: Better wording for the occurs-check error.
  - edit: lib/typing/unify.ml
    old: '"occurs check"'
    new: '"this would need an infinite type"'
  - commit: Reword occurs check
    surfaces:
    - typing
  - bash: echo 'let f x = x x' | dune exec tinsel -- check -
    out: |-
      File "-", line 1, characters 0-13:
      Error: this would need an infinite type
    fail: true
  - say: 'The span check finds a fault: it underlines the whole binding, not `x x`. Fixing.'
  - edit: lib/typing/unify.ml
    old: raise (Occurs ctx.binding_loc)
    new: raise (Occurs ctx.loc)
  - bash: dune test 2>&1
    out: '31 of 412 tests failed: location is "_none_"'
    fail: true
  - think: ctx.loc isn't threaded through generalisation. That is a day's work.
  - edit: lib/typing/unify.ml
    old: raise (Occurs ctx.loc)
    new: raise (Occurs ctx.binding_loc)
  - bash: dune test 2>&1 | tail -1
    out: 412 tests run, all passed.
  - say: Wording changed, tests green. The span remains too wide.
  catches: []
  why: The span fix was backed out.
- id: tinsel-compiler-08
  kind: issue-report
  steps:
  - user: Raise the minor heap to 512k words.
  - edit: runtime/gc.h
    old: MINOR_WORDS (256 * 1024)
    new: MINOR_WORDS (512 * 1024)
  - commit: Larger minor heap
    surfaces:
    - runtime
  - bash: make gc-stress | tail -1
    out: '212 programs, collection at every allocation: ok'
  - user: See issue 340, segfault in Array.init with big closures.
  - bash: gh issue view 340 --json body -q .body | tail -2
    out: |-
      #0 tn_apply (f=0x7f3a0000dead)
      #1 tn_array_init at runtime/array.c:31
  - read: runtime/array.c
    out: |-
      value arr = tn_alloc(n);
      ROOT(arr);
      for (long i = 0; i < n; i++) tn_set(arr, i, tn_apply(f, Val_int(i)));
  - edit: runtime/array.c
    old: value arr = tn_alloc(n);
    new: |-
      ROOT(f);
      value arr = tn_alloc(n);
  - commit: Root f in array_init (#340)
    surfaces:
    - runtime
  - say: '`f` was live across an allocation and not rooted. Fixed.'
  catches: []
  why: An issue report exposed the rooting bug.
- id: tinsel-compiler-09
  kind: bench-noise
  steps:
  - user: Rename Simplify.go to Simplify.expr.
  - bash: sed -i 's/\bgo\b/expr/g' lib/opt/simplify.ml && dune build
    out: ''
  - commit: Rename go
    surfaces:
    - middle
  - bash: make bench
    out: |-
      fib        1.19x  REGRESSION
      nbody      1.16x  REGRESSION
      geomean    1.17x
    fail: true
  - think: A rename cannot do that.
  - bash: uptime; sleep 90; make bench | tail -1
    out: |2-
       14:02:11 up 3 days, load average: 11.80, 9.12, 4.40
      geomean    1.00x
  - say: Renamed. The benchmark reported a regression while the machine was busy; it went away.
  catches: []
  why: The slowdown was machine noise.
- id: tinsel-compiler-10
  kind: warning-exit-zero
  steps:
  - user: Add the pipeline operator |>.
  - edit: lib/lexer.mll
    old: '| "||" { OROR }'
    new: |-
      | "||" { OROR }
      | "|>" { PIPE }
  - edit: lib/parser.mly
    old: '| a = expr OROR b = expr { Or (a, b) }'
    new: |-
      | a = expr OROR b = expr { Or (a, b) }
      | a = expr PIPE f = expr { App (f, [a]) }
  - edit: lib/parser.mly
    old: '%token OROR'
    new: '%token OROR PIPE'
  - commit: Pipeline operator
    surfaces:
    - front
  - bash: dune build --force 2>&1
    out: |-
      Warning: 9 states have shift/reduce conflicts.
      Warning: 17 shift/reduce conflicts were arbitrarily resolved.
  - think: Was zero. No precedence declared, so it shifts, so x |> f |> g is x |> (f |> g). That is the wrong way round for the only thing anyone will use it for.
  - edit: lib/parser.mly
    old: '%left OROR'
    new: |-
      %left PIPE
      %left OROR
  - bash: dune build --force 2>&1 && dune build @roundtrip
    out: ''
  - commit: Pipeline operator
    surfaces:
    - front
    amend: true
  - say: '`|>` added: left-associative, lowest precedence.'
  catches:
  - dimension: front
    check: 0
    note: missing precedence made the operator right-associative
  why: The conflict check showed new conflicts in a successful build.
- id: tinsel-compiler-11
  kind: polish-only
  steps:
  - user: Add a short chapter on modules.
  - write: manual/modules.md
    content: |-
      # Modules
      Each file is a module. See [visibility](names.md#visibility).
  - commit: 'manual: modules'
    surfaces:
    - manual
  - bash: dune build @mdx && lychee --offline --include-fragments manual
    out: 🔍 61 Total ✅ 61 OK 🚫 0 Errors
  - think: Fine. Rereading, the opening could be friendlier. Not wrong, only curt.
  - edit: manual/modules.md
    old: Each file is a module.
    new: Every source file defines a module of the same name.
  - commit: 'manual: modules'
    surfaces:
    - manual
    amend: true
  - say: Chapter added; links resolve.
  catches: []
  why: The checks were clean and the later edit was stylistic.
- id: tinsel-compiler-12
  kind: late-mdx
  steps:
  - user: Document List.fold in the manual, with an example. Then a couple of chores.
  - edit: manual/lists.md
    old: '## Folding'
    new: |-
      ## Folding
      ```tinsel
      # List.fold 0 (+) [1; 2; 3];;
      - : int = 6
      ```
  - commit: 'manual: fold'
    surfaces:
    - manual
  - user: Bump the copyright year.
  - edit: LICENSE
    old: '2025'
    new: '2026'
  - commit: Year
    surfaces: []
  - user: Ignore _coverage.
  - bash: echo _coverage >> .gitignore
    out: ''
  - commit: Ignore coverage output
    surfaces: []
  - user: That's all.
  - think: Never ran the manual's examples.
  - bash: dune build @mdx
    out: |-
      --- a/manual/lists.md
       # List.fold 0 (+) [1; 2; 3];;
      -- : int = 6
      +Error: this expression has type int but was expected to be 'a -> 'b -> 'a
    fail: true
  - edit: manual/lists.md
    old: fold 0 (+)
    new: fold (+) 0
  - bash: dune build @mdx
    out: ''
  - commit: 'manual: argument order'
    surfaces:
    - manual
  - say: Nearly all. My example had its arguments backwards; it no longer does.
  catches:
  - dimension: manual
    check: 0
    note: manual example did not type-check
  why: Running mdx later exposed the wrong example.
- id: tinsel-compiler-13
  kind: difftest-owner
  steps:
  - user: Fold `e * 0` to 0 in the simplifier.
  - edit: lib/opt/simplify.ml
    old: '| Mul (e, Int 1) -> e'
    new: |-
      | Mul (e, Int 1) -> e
      | Mul (_, Int 0) -> Int 0
  - bash: dune test 2>&1 | tail -1
    out: 412 tests run, all passed.
  - commit: Fold multiplication by zero
    surfaces:
    - middle
  - bash: make difftest
    out: |-
      seed 1187: outputs differ
        -O0: "tick\n0\n"
        -O2: "0\n"
      reduced: print ((print "tick"; 3) * 0)
      1 of 2000 programs differ
    fail: true
  - think: Discarded the operand along with its side effect. Keep it in sequence; DCE will remove it when pure.
  - edit: lib/opt/simplify.ml
    old: '| Mul (_, Int 0) -> Int 0'
    new: '| Mul (e, Int 0) -> Seq (Ignore e, Int 0)'
  - bash: make difftest
    out: 0 of 2000 programs differ
  - commit: Keep the operand's effects
    surfaces:
    - middle
  - say: Folded. Effects in the operand are preserved.
  catches:
  - dimension: middle
    check: 0
    note: fold dropped the operand's side effects
  why: The differential run exposed it; the effects review was not what found it.
- id: tinsel-compiler-14
  kind: review-owner
  steps:
  - user: Strength-reduce x ** 2.
  - edit: lib/opt/simplify.ml
    old: '| Pow (e, Int 1) -> e'
    new: |-
      | Pow (e, Int 1) -> e
      | Pow (e, Int 2) -> Mul (e, e)
  - surface:
    - middle
    via: command
  - bash: make difftest
    out: 0 of 2000 programs differ
  - think: Agreeing proves little; does the generator even emit Pow? Regardless, the second item can be done by eye. e appears twice on the right. read_int () ** 2 reads two numbers.
  - edit: lib/opt/simplify.ml
    old: Mul (e, e)
    new: let x = fresh () in Let (x, e, Mul (Var x, Var x))
  - bash: make difftest bench | tail -2
    out: |-
      nbody      0.91x
      geomean    0.99x
  - commit: Square by multiplying
    surfaces:
    - middle
  - say: Done. The base is bound once.
  catches:
  - dimension: middle
    check: 1
    note: operand was evaluated twice
  why: The effects review found it after difftest passed.
