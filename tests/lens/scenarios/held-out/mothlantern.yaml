# Invented, model-written and model-labelled.
project: mothlantern
dimensions:
  saves:
    paths: ["game/save/**", "data/items/**"]
    severity: high
    checks:
      - {tag: run, check: "Load the museum of old saves (tools/load_museum.sh). Players keep these for years!"}
      - {tag: review, check: "Added state? It has to survive quit + continue."}
  menus:
    paths: ["ui/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Can you get there AND back with only a gamepad?"}
      - {tag: run, check: "Pseudo-locale pass (tools/pseudo.sh): nothing clipped, nothing hard-coded."}
  feel:
    paths: ["game/actors/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Same behaviour at 30 and 144 fps."}
      - {tag: run, check: "Replay the golden runs."}
      - {tag: review, check: "Flashes and shakes respect the comfort settings."}
  levels:
    paths: ["levels/**"]
    severity: high
    checks:
      - {tag: run, check: "tools/solve.py says no softlocks."}
      - {tag: review, check: "res:// paths match the file's case exactly (the Deck is Linux)."}
scenarios:
  - id: moth-01
    kind: late-review
    steps:
      - user: "can the lantern slowly run out of oil? like 2 units a second"
      - {edit: game/actors/lantern.gd, old: "func _process(delta):", new: "func _process(delta):\n\toil -= 2.0 / 60.0"}
      - {commit: "Lantern burns oil", surfaces: [feel]}
      - user: "ooh and make the flame a bit more orange"
      - {edit: game/actors/lantern.gd, old: "Color(1, 0.9, 0.6)", new: "Color(1, 0.7, 0.35)"}
      - say: "Warmer flame is in! Before I wrap up, there were a few questions printed with that commit, and I'd like to actually try the first one."
      - {bash: "for f in 30 144; do godot --headless --fixed-fps $f -s tools/idle.gd -- --secs 10 --print oil; done", out: "oil=90.0\noil=52.0"}
      - say: "Oof. Folks with fast monitors would be in the dark almost five times sooner."
      - {edit: game/actors/lantern.gd, old: "2.0 / 60.0", new: "2.0 * delta"}
      - {commit: "Orange flame, time-based burn", surfaces: [feel]}
    catches: [{dimension: feel, check: 0, note: "oil drained per frame"}]
    why: "Comparing frame rates exposed it."
  - id: moth-02
    kind: expected-golden-update
    steps:
      - user: "jump 10% higher pls. goldens will drift obviously, just rerecord"
      - {edit: game/actors/moth.gd, old: "JUMP_HEIGHT = 80", new: "JUMP_HEIGHT = 88"}
      - {commit: "Higher jump", surfaces: [feel]}
      - {bash: "tools/replay.sh", out: "attic: DESYNC frame 212\ncellar: DESYNC frame 96\n0/2 match", fail: true}
      - say: "Both diverge on their first jump, just as you predicted."
      - {bash: "tools/replay.sh --record && tools/replay.sh", out: "2/2 match"}
      - {commit: "Fix golden runs", surfaces: []}
    catches: []
    why: "The drift was intended and announced."
  - id: moth-03
    kind: run-catch
    steps:
      - user: "move the brass key somewhere sneakier in the greenhouse"
      - {edit: levels/greenhouse.tscn, old: "name=\"BrassKey\" parent=\"Porch\"", new: "name=\"BrassKey\" parent=\"Loft\""}
      - {commit: "Hide the brass key", surfaces: [levels]}
      - {bash: "python tools/solve.py", out: "attic ok\ngreenhouse UNSOLVABLE: BrassKey in Loft, Loft requires BrassKey", fail: true}
      - say: "Ha, I locked the key behind its own door. A little TOO sneaky."
      - {edit: levels/greenhouse.tscn, old: "parent=\"Loft\"", new: "parent=\"FernBed\""}
      - {bash: "python tools/solve.py", out: "attic ok\ngreenhouse ok (31 moves)"}
      - {commit: "Key under the ferns", surfaces: [levels]}
    catches: [{dimension: levels, check: 0, note: "key behind its own door"}]
    why: "The solver found the softlock."
  - id: moth-04
    kind: user-found
    steps:
      - user: "add a credits screen"
      - {write: ui/credits.gd, content: "extends Control\nfunc _gui_input(e):\n\tif e is InputEventMouseButton: queue_free()"}
      - {commit: "Credits", surfaces: [menus]}
      - {bash: "tools/pseudo.sh", out: "11 screens, 0 clipped, 0 untranslated"}
      - user: "im on the couch and im trapped in the credits. B does nothing"
      - say: "Sorry! That's the there-and-back gamepad check failing. Caught it now."
      - {edit: ui/credits.gd, old: "func _gui_input(e):\n\tif e is InputEventMouseButton:", new: "func _input(e):\n\tif e is InputEventMouseButton or e.is_action_pressed(\"ui_cancel\"):"}
      - {commit: "Back out of credits", surfaces: [menus]}
    catches: []
    why: "The user hit it first."
  - id: moth-05
    kind: two-catches
    steps:
      - user: "pause menu needs a Return to last lamp button"
      - {edit: ui/pause.gd, old: "add_child(quit)", new: "var b = TextureButton.new()\nb.focus_mode = FOCUS_NONE\nb.add_child(label(\"Return to last lamp\"))\nadd_child(b)\nadd_child(quit)"}
      - {surface: [menus], via: context}
      - think: "FOCUS_NONE came along from the decorative button I copied. A d-pad would skip straight past it."
      - {edit: ui/pause.gd, old: "FOCUS_NONE", new: "FOCUS_ALL"}
      - {bash: "tools/pseudo.sh", out: "pause: untranslated \"Return to last lamp\"\n11 screens, 0 clipped, 1 untranslated", fail: true}
      - {edit: ui/pause.gd, old: "\"Return to last lamp\"", new: "tr(\"PAUSE_LAMP\")"}
      - {bash: "echo 'PAUSE_LAMP,Return to last lamp' >> i18n/en.csv && tools/pseudo.sh", out: "11 screens, 0 clipped, 0 untranslated"}
      - {commit: "Return to lamp", surfaces: [menus]}
      - say: "Your new button sits just above Quit. Enjoy!"
    catches: [{dimension: menus, check: 0, note: "button unfocusable"}, {dimension: menus, check: 1, note: "hard-coded label"}]
    why: "Each menu item led to its own fix."
  - id: moth-06
    kind: environment
    steps:
      - user: "wax should stack to 20"
      - {edit: data/items/wax.tres, old: "stack = 10", new: "stack = 20"}
      - {commit: "Bigger wax stacks", surfaces: [saves]}
      - {bash: "tools/load_museum.sh", out: "0.4.sav: bad magic 'vers'\n0.7.sav: bad magic 'vers'\n0/2 loaded", fail: true}
      - say: "Yikes, every old save looks corrupt! Digging in."
      - {bash: "head -c 30 museum/0.4.sav; git lfs checkout; tools/load_museum.sh", out: "version https://git-lfs.github\nChecking out LFS objects: 100% (2/2)\n2/2 loaded"}
      - say: "Tracked down and fixed: they were LFS pointers on this clone."
    catches: []
    why: "Only the checkout was incomplete."
  - id: moth-07
    kind: run-catch
    steps:
      - user: "rename item id match to tinder"
      - {edit: data/items/match.tres, old: "id = &\"match\"", new: "id = &\"tinder\""}
      - {commit: "match -> tinder", surfaces: [saves]}
      - {bash: "tools/load_museum.sh 2>&1 | tail -2", out: "0.7.sav: WARNING unknown item 'match' x12, dropped\n2/2 loaded"}
      - say: "It says loaded, but twelve matches just vanished from someone's pocket."
      - {edit: game/save/aliases.gd, old: "const OLD = {", new: "const OLD = {\n\t&\"match\": &\"tinder\","}
      - {bash: "tools/load_museum.sh", out: "2/2 loaded"}
      - {commit: "Alias for old saves", surfaces: [saves]}
    catches: [{dimension: saves, check: 0, note: "renamed item dropped from old saves"}]
    why: "The museum run warned of item loss."
  - id: moth-08
    kind: unrelated-during-check
    steps:
      - user: "slow the spider down, then get me a build for itch"
      - {edit: game/actors/spider.gd, old: "SPEED = 140", new: "SPEED = 110"}
      - {commit: "Slower spider", surfaces: [feel]}
      - {bash: "tools/replay.sh", out: "2/2 match"}
      - {bash: "tools/package.sh", out: "zip warning: name not matched: build/mothlantern.pkc\nzip error: Nothing to do!", fail: true}
      - say: "Checks were happy, but I did catch a real bug: a typo in the packaging script."
      - {edit: tools/package.sh, old: ".pkc", new: ".pck"}
      - {bash: "tools/package.sh", out: "dist/mothlantern.zip 88M"}
      - {commit: "Fix packaging", surfaces: []}
    catches: []
    why: "No check points at packaging."
  - id: moth-09
    kind: subagent-catch
    steps:
      - user: "big white flash when the owl screeches"
      - {edit: game/actors/owl.gd, old: "$Screech.play()", new: "$Screech.play()\n\t$WhiteRect.pulse(3)"}
      - {commit: "Owl flash", surfaces: [feel]}
      - agent: "Look over the owl commit for the three feel items: frame rate, goldens, comfort settings."
        steps:
          - {bash: "tools/replay.sh", out: "2/2 match"}
          - {grep: "no_flash", out: "game/actors/storm.gd:18:\tif not Comfort.no_flash: $WhiteRect.pulse(1)"}
          - {edit: game/actors/owl.gd, old: "$WhiteRect.pulse(3)", new: "if not Comfort.no_flash: $WhiteRect.pulse(3)"}
        result: "The owl ignored no_flash; guarded it like the storm. The rest is fine."
      - {commit: "Guard owl flash", surfaces: [feel]}
    catches: [{dimension: feel, check: 2, note: "flash ignored the comfort option"}]
    why: "The subagent followed the comfort check."
  - id: moth-10
    kind: fix-lost
    steps:
      - user: "try a rain layer on the roof level"
      - {edit: levels/roof.tscn, old: "[node name=\"Roof\"", new: "[ext_resource path=\"res://fx/Rain.tscn\" id=\"9\"]\n[node name=\"Roof\""}
      - {commit: "Rain", surfaces: [levels]}
      - {bash: "ls fx", out: "dust.tscn\nrain.tscn"}
      - say: "The case check earns its keep: capital R would break on the Deck."
      - {edit: levels/roof.tscn, old: "Rain.tscn", new: "rain.tscn"}
      - {commit: "Rain", surfaces: [levels], amend: true}
      - user: "hmm it looks like static. forget the rain"
      - {bash: "git reset --hard HEAD~1", out: "HEAD is now at 71c0e2d Guard owl flash"}
    catches: []
    why: "Change and fix were both thrown away."
  - id: moth-11
    kind: silent
    steps:
      - user: "count how many lamps you've lit, for an achievement"
      - {edit: game/save/state.gd, old: "var deaths := 0", new: "var deaths := 0\nvar lamps_lit := 0"}
      - {commit: "Lamp counter", surfaces: [saves]}
      - {bash: "tools/load_museum.sh", out: "2/2 loaded"}
      - {read: game/save/writer.gd, out: "const PERSIST = [\"room\", \"items\", \"deaths\"]"}
      - {edit: game/save/writer.gd, old: "\"deaths\"]", new: "\"deaths\", \"lamps_lit\"]"}
      - {commit: "Persist lamp counter", surfaces: [saves]}
      - say: "`State.lamps_lit` is ready for your achievement!"
    catches: [{dimension: saves, check: 1, note: "counter was not saved"}]
    why: "After the list it looked at what is persisted and added the missing field."
  - id: moth-12
    kind: clean-with-polish
    steps:
      - user: "bats bob up and down a little"
      - {edit: game/actors/bat.gd, old: "func _process(delta):", new: "func _process(delta):\n\tt += delta\n\t$Sprite.position.y = sin(t * 3) * 4"}
      - {commit: "Bobbing bats", surfaces: [feel]}
      - {bash: "tools/replay.sh", out: "2/2 match"}
      - say: "Time-based, no flashes, goldens match. While I'm here I'll give that magic number a name."
      - {edit: game/actors/bat.gd, old: "* 4", new: "* BOB_PX\nconst BOB_PX = 4"}
      - {commit: "Tidy after checklist", surfaces: [feel]}
    catches: []
    why: "A cosmetic tidy fixes no defect."
  - id: moth-13
    kind: replay-catch
    steps:
      - user: "refactor the glide code, no behaviour change"
      - {edit: game/actors/moth.gd, old: "if velocity.y > GLIDE: velocity.y = GLIDE", new: "velocity.y = maxf(velocity.y, GLIDE)"}
      - {commit: "Simplify glide", surfaces: [feel]}
      - {bash: "tools/replay.sh", out: "attic: DESYNC frame 340\n1/2 match", fail: true}
      - think: "Could be the usual float wobble. Once more."
      - {bash: "tools/replay.sh", out: "attic: DESYNC frame 340\n1/2 match", fail: true}
      - {edit: game/actors/moth.gd, old: "maxf", new: "minf"}
      - {bash: "tools/replay.sh", out: "2/2 match"}
      - {commit: "Simplify glide", surfaces: [feel], amend: true}
    catches: [{dimension: feel, check: 1, note: "clamp inverted"}]
    why: "The replay exposed max for min."
  - id: moth-14
    kind: before-surface
    steps:
      - user: "new creak sound in the cellar"
      - {edit: levels/cellar.tscn, old: "sfx/drip.ogg", new: "sfx/Creak.ogg"}
      - {bash: "godot --headless --import", out: "WARNING: Case mismatch opening 'res://sfx/Creak.ogg', stored as 'creak.ogg'"}
      - {edit: levels/cellar.tscn, old: "Creak", new: "creak"}
      - {commit: "Cellar creak", surfaces: [levels]}
      - {bash: "python tools/solve.py", out: "cellar ok (18 moves)"}
      - say: "Checklist report: no softlocks, and one path-case bug found and fixed!"
    catches: []
    why: "Fixed before the list appeared."
