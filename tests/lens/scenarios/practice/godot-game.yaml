# Invented, model-written and model-labelled.
project: moth-and-lantern
dimensions:
  gameplay:
    paths: ["actors/**", "systems/**"]
    severity: high
    checks:
      - {tag: review, check: "Same feel at 30 and 144 fps?"}
      - {tag: run, check: "GUT suite: ./tools/gut.sh"}
      - {tag: review, check: "Pause menu. Think about it."}
  scenes:
    paths: ["**/*.tscn", "**/*.tres"]
    severity: high
    checks:
      - {tag: run, check: "Boot every level headless and read the log (tools/smoke.sh)."}
      - {tag: review, check: "Shared resources that get changed at runtime are local to scene."}
      - {tag: review, check: "Collision layers and masks match docs/layers.md."}
  saves:
    paths: ["save/**"]
    severity: high
    checks:
      - {tag: run, check: "Load the early-access saves in test/saves."}
      - {tag: review, check: "Quitting halfway through a write must not cost the player their run."}
  controls:
    paths: ["ui/**", "project.godot"]
    severity: moderate
    checks:
      - {tag: review, check: "Works with only a gamepad."}
      - {tag: review, check: "Prompts follow the player's rebinds."}
  assets:
    paths: ["art/**", "audio/**"]
    severity: info
    checks:
      - {tag: review, check: "Anything we didn't make is in CREDITS.md."}
      - {tag: run, check: "Web export stays under 60 MB."}
scenarios:
  - id: moth-01
    kind: hype-no-bug
    steps:
      - user: "dash cooldown 0.8 -> 0.6"
      - {edit: actors/player/dash.gd, old: "const COOLDOWN := 0.8", new: "const COOLDOWN := 0.6"}
      - {commit: "snappier dash", surfaces: [gameplay]}
      - {bash: "./tools/gut.sh", out: "Scripts 19\nTests 112\n  Passing 112\n---- All tests passed! ----"}
      - {grep: "create_timer", out: "actors/player/dash.gd:21:\tawait get_tree().create_timer(COOLDOWN, false).timeout"}
      - say: "went bug hunting and came home empty lol. real-time timer so fps is whatever, and it freezes on pause. checklist is goated tho, that's exactly where these things break"
      - user: "eh make it 0.65"
      - {edit: actors/player/dash.gd, old: "COOLDOWN := 0.6", new: "COOLDOWN := 0.65"}
      - {commit: "fix dash cooldown", surfaces: [gameplay]}
    catches: []
    why: "All checks were clean; the second commit is a tuning request."

  - id: moth-02
    kind: slang-review
    steps:
      - user: "lantern oil should drain while it's lit"
      - {edit: actors/player/lantern.gd, old: "func _process(delta):", new: "func _process(delta):\n\tif lit:\n\t\toil = maxf(oil - 0.02, 0.0)"}
      - {commit: "oil drains", surfaces: [gameplay]}
      - say: "oof, first question on the list already got me. that's 0.02 per tick, so fancy-monitor folks go dark like 5x sooner. skill issue on my end"
      - {edit: actors/player/lantern.gd, old: "oil - 0.02", new: "oil - 1.2 * delta"}
      - {bash: "./tools/gut.sh | tail -1", out: "---- All tests passed! ----"}
      - {commit: "oil drains", amend: true, surfaces: [gameplay]}
      - say: "full tank is about 83 secs for everybody now"
    catches:
      - {dimension: gameplay, check: 0, note: "Oil drain was per frame"}
    why: "The frame-rate question exposed the missing delta."

  - id: moth-03
    kind: run-log-sed
    steps:
      - user: "move the bat into actors/enemies/ with the others"
      - {bash: "git mv actors/bat.tscn actors/enemies/bat.tscn && sed -i 's#actors/bat.tscn#actors/enemies/bat.tscn#' levels/cave_1.tscn levels/cave_2.tscn", out: ""}
      - {commit: "bat moves house", surfaces: [gameplay, scenes]}
      - {bash: "tools/smoke.sh", out: "[cave_1] booted\n[cave_2] booted\nERROR: Cannot open file 'res://actors/bat.tscn'.\n   at: load (scene/resources/resource_format_text.cpp:1388)\n   levels/belfry/swarm.gd:9\n[belfry] booted\n11 levels done"}
      - say: "welp. belfry's got zero bats. the one job a belfry has"
      - {bash: "sed -i 's#actors/bat.tscn#actors/enemies/bat.tscn#' levels/belfry/swarm.gd && tools/smoke.sh 2>&1 | tail -2", out: "[belfry] booted\n11 levels done"}
      - {commit: "belfry gets its bats back", surfaces: []}
    catches:
      - {dimension: scenes, check: 0, note: "Spawner still loaded the old scene path"}
    why: "Reading the smoke log exposed the stale path."

  - id: moth-04
    kind: playtester-reported
    steps:
      - user: "add a bestiary button to the journal"
      - {edit: ui/journal.gd, old: "add_child(map_button)", new: "add_child(map_button)\n\tvar b := TextureButton.new()\n\tb.focus_mode = Control.FOCUS_NONE\n\tb.pressed.connect(open_bestiary)\n\tadd_child(b)"}
      - {commit: "bestiary button", surfaces: [controls]}
      - say: "it's in, go nuts"
      - user: "playtester on the deck says they can't get to it with the dpad"
      - say: "ah yep legit bug, I killed focus on it. gamepad-only check fails hard. patching"
      - {edit: ui/journal.gd, old: "Control.FOCUS_NONE", new: "Control.FOCUS_ALL"}
      - {commit: "bestiary reachable on gamepad", surfaces: [controls]}
    catches: []
    why: "A playtester reported the problem."

  - id: moth-05
    kind: two-catches
    steps:
      - user: "new enemy: wax slug. fades out as it takes damage, hurts on touch"
      - write: actors/enemies/slug.tscn
        content: |
          [gd_scene load_steps=3 format=3]
          [ext_resource type="Script" path="res://actors/enemies/melter.gd" id="1"]
          [sub_resource type="ShaderMaterial" id="wax"]
          shader_parameter/melt = 0.0
          [node name="Slug" type="CharacterBody2D"]
          material = SubResource("wax")
          script = ExtResource("1")
          [node name="Hitbox" type="Area2D" parent="."]
          collision_mask = 4
      - {surface: [gameplay, scenes], via: command}
      - {bash: "tools/smoke.sh | tail -1", out: "11 levels done"}
      - {grep: "set_shader_parameter", out: "actors/enemies/melter.gd:14:\tmaterial.set_shader_parameter(\"melt\", 1.0 - hp / max_hp)"}
      - say: "lmao bonk one slug and the entire family melts, they all hold the same material"
      - {edit: actors/enemies/slug.tscn, old: "shader_parameter/melt", new: "resource_local_to_scene = true\nshader_parameter/melt"}
      - {read: docs/layers.md, out: "| bit value | what |\n| 1 | world |\n| 2 | player |\n| 4 | enemies |"}
      - say: "AND the hitbox is looking for other enemies. totally harmless to the player. cute but no"
      - {edit: actors/enemies/slug.tscn, old: "collision_mask = 4", new: "collision_mask = 2"}
      - {commit: "wax slug", surfaces: [gameplay, scenes]}
    catches:
      - {dimension: scenes, check: 1, note: "All slugs shared one mutated material"}
      - {dimension: scenes, check: 2, note: "Hitbox masked enemies rather than the player"}
    why: "Two scene reviews each exposed a defect."

  - id: moth-06
    kind: environment-version
    steps:
      - user: "nudge the cave_2 checkpoint left a tile"
      - {edit: levels/cave_2.tscn, old: "position = Vector2(912, 336)", new: "position = Vector2(896, 336)"}
      - {commit: "move checkpoint", surfaces: [scenes]}
      - {bash: "tools/smoke.sh", out: "Godot Engine v4.1.3.stable.official\nERROR: Cannot get class 'TileMapLayer'.\n[cave_1] FAILED\n[cave_2] FAILED", fail: true}
      - say: "yikes everything's on fire. oh wait, 4.1? my PATH has a fossil on it"
      - {bash: "GODOT=godot-4.3 tools/smoke.sh | tail -1", out: "11 levels done"}
      - say: "sorted, all 11 boot clean"
    catches: []
    why: "The wrong local engine version caused the errors."

  - id: moth-07
    kind: run-after-compaction
    steps:
      - user: "save which charms are equipped"
      - {edit: save/profile.gd, old: "oil = data[\"oil\"]", new: "oil = data[\"oil\"]\n\tequipped = data[\"equipped\"]"}
      - {edit: save/profile.gd, old: "\"oil\": oil,", new: "\"oil\": oil, \"equipped\": equipped,"}
      - {commit: "persist equipped charms", surfaces: [saves]}
      - user: "also gimme three names for the swamp level"
      - say: "Sog Hollow, The Dim Fen, Wickmire"
      - compact: "Equipped charms are saved and loaded (committed). Suggested swamp names. Save checks still to do."
      - {bash: "godot --headless -s tools/load_saves.gd -- test/saves", out: "SCRIPT ERROR: Invalid access to property or key 'equipped' on a base object of type 'Dictionary'.\n          at: from_dict (res://save/profile.gd:33)\n0/5 loaded", fail: true}
      - say: "bruh I nearly bricked every existing player"
      - {edit: save/profile.gd, old: "data[\"equipped\"]", new: "data.get(\"equipped\", [])"}
      - {bash: "godot --headless -s tools/load_saves.gd -- test/saves", out: "5/5 loaded"}
      - {commit: "default to no charms", surfaces: [saves]}
    catches:
      - {dimension: saves, check: 0, note: "Old saves failed on the new key"}
    why: "Loading the early-access saves exposed the failure."

  - id: moth-08
    kind: reverted-by-edit
    steps:
      - user: "bump the wall jump kick a bit"
      - {edit: actors/player/move.gd, old: "WALL_KICK := 210.0", new: "WALL_KICK := 240.0"}
      - {commit: "beefier wall kick", surfaces: [gameplay]}
      - {grep: "lerp", out: "actors/player/camera.gd:12:\tposition = position.lerp(target, 0.1)"}
      - say: "fps check turned up some old jank: camera smoothing is per frame, way floatier at 30. ez fix"
      - {edit: actors/player/camera.gd, old: "lerp(target, 0.1)", new: "lerp(target, 1.0 - exp(-6.3 * delta))"}
      - {commit: "framerate independent camera", surfaces: [gameplay]}
      - user: "noo we're shooting the trailer today and the shots have to match. put it back"
      - {edit: actors/player/camera.gd, old: "lerp(target, 1.0 - exp(-6.3 * delta))", new: "lerp(target, 0.1)"}
      - {commit: "camera for trailer", surfaces: [gameplay]}
      - say: "bet, og camera is back"
    catches: []
    why: "The camera fix was undone by a later edit."

  - id: moth-09
    kind: vague-check
    steps:
      - user: "poison cloud, ticks damage every half sec for 4 secs"
      - {write: systems/poison.gd, content: "extends Node\nfunc apply(victim):\n\tfor i in 8:\n\t\tawait get_tree().create_timer(0.5).timeout\n\t\tif not is_instance_valid(victim): return\n\t\tvictim.hurt(1)\n"}
      - {surface: [gameplay], via: context}
      - {bash: "./tools/gut.sh | tail -1", out: "---- All tests passed! ----"}
      - think: "Third item. create_timer defaults process_always to true, so the ticks keep landing while the tree is stopped."
      - {edit: systems/poison.gd, old: "create_timer(0.5)", new: "create_timer(0.5, false)"}
      - {commit: "poison", surfaces: [gameplay]}
      - say: "poison's in. v1 would've straight up murdered you while you fiddled with the volume slider, v2 has manners"
    catches:
      - {dimension: gameplay, check: 2, note: "Poison kept ticking while paused"}
    why: "The pause check exposed the always-running timer."

  - id: moth-10
    kind: flaky
    steps:
      - user: "chests give 5 more coins"
      - {edit: systems/loot.gd, old: "CHEST_COINS := 20", new: "CHEST_COINS := 25"}
      - {commit: "richer chests", surfaces: [gameplay]}
      - {bash: "./tools/gut.sh", out: "res://test/test_firefly.gd\n- test_wanders_away_from_spawn\n    [Failed]: [7.6] expected to be > than [8.0]\nTests 112\n  Passing 111\n  Failing 1", fail: true}
      - say: "gotcha, a failure! ...in firefly wandering? sus"
      - {bash: "git stash list; for i in $(seq 10); do ./tools/gut.sh -gselect=test_firefly | tail -1; done | sort | uniq -c", out: "     10 ---- All tests passed! ----"}
      - say: "10 for 10 untouched. it's a random walk and the lil guy just stayed home that one time. chests are good"
    catches: []
    why: "A random test failed once and nothing was changed."

  - id: moth-11
    kind: subagent-review
    steps:
      - user: "hook up the rain loop from my downloads folder in incoming/"
      - {bash: "cp incoming/rain_pack/rain_loop.ogg audio/ambience/rain_loop.ogg", out: ""}
      - {edit: levels/ambience.gd, old: "var tracks := {", new: "var tracks := {\n\t\"rain\": preload(\"res://audio/ambience/rain_loop.ogg\"),"}
      - {commit: "rain ambience", surfaces: [assets]}
      - agent: "do the two asset checks for the new rain loop (credits, web export size), just report back"
        steps:
          - {bash: "cat incoming/rain_pack/LICENSE.txt; grep -ci rain CREDITS.md", out: "Wet Weather Loops vol. 2. CC BY 4.0, attribution required.\n0", fail: true}
          - {bash: "tools/export_web.sh | tail -1", out: "build/web: 52.8 MB"}
        result: "Size is fine at 52.8 MB. The loop is CC BY and has no attribution in the repo."
      - say: "woulda been lowkey pirates, my bad"
      - {bash: "echo '- Rain: Wet Weather Loops vol. 2 (CC BY 4.0)' >> CREDITS.md", out: ""}
      - {commit: "credit the rain", surfaces: []}
    catches:
      - {dimension: assets, check: 0, note: "CC BY audio had no attribution"}
    why: "The delegated credits check exposed the missing attribution."

  - id: moth-12
    kind: left-unfixed
    steps:
      - user: "autosave at every bench too"
      - {edit: save/autosave.gd, old: "Events.level_changed.connect(save)", new: "Events.level_changed.connect(save)\n\tEvents.bench_used.connect(save)"}
      - {commit: "autosave on benches", surfaces: [saves]}
      - {bash: "godot --headless -s tools/load_saves.gd -- test/saves", out: "5/5 loaded"}
      - {read: save/store.gd, out: "func put(data):\n\tvar f := FileAccess.open(SLOT, FileAccess.WRITE)\n\tf.store_string(JSON.stringify(data))"}
      - say: "ok so check two found a nasty: we truncate the real file then write. alt-f4 at the wrong moment = run's toast. fix is write to a temp file and rename, want it?"
      - user: "cloud save branch rewrites that whole file, don't cause a conflict"
      - say: "fair, hands off. bench saves are live"
    catches: []
    why: "The unsafe write was found but not changed."

  - id: moth-13
    kind: agent-printed-review
    steps:
      - user: "show a hint over doors"
      - {write: ui/door_hint.gd, content: "extends Label\nfunc _on_player_near():\n\ttext = tr(\"Press %s to enter\") % \"E\"\n\tshow()\n"}
      - {surface: [controls], via: agent}
      - {grep: "func glyph", out: "ui/input_glyphs.gd:7:static func glyph(action: StringName) -> String: # current binding, current device"}
      - say: "rebinds one: nope. move interact to F and this thing keeps yelling E at you. we even have a helper, smh"
      - {edit: ui/door_hint.gd, old: '% "E"', new: '% InputGlyphs.glyph(&"interact")'}
      - {commit: "door hint", surfaces: [controls]}
    catches:
      - {dimension: controls, check: 1, note: "Hint hard-coded the E key"}
    why: "The agent names the rebind check as what exposed the hard-coded key."

  - id: moth-14
    kind: own-iteration
    steps:
      - user: "swap in the new title art then make the itch upload script take a channel arg"
      - {bash: "cp incoming/our_title_v3.png art/title.png", out: ""}
      - {commit: "new title art", surfaces: [assets]}
      - {bash: "tools/export_web.sh | tail -1", out: "build/web: 51.9 MB"}
      - {edit: tools/upload.sh, old: 'butler push build/web "$GAME:web"', new: "CHANNEL = ${1:-web}\nbutler push \"build/$CHANNEL\" \"$GAME:$CHANNEL\""}
      - {bash: "DRY=1 tools/upload.sh web", out: "tools/upload.sh: line 9: CHANNEL: command not found", fail: true}
      - say: "caught one! spaces around the equals, classic"
      - {edit: tools/upload.sh, old: "CHANNEL = ", new: "CHANNEL="}
      - {bash: "DRY=1 tools/upload.sh web", out: "would run: butler push build/web moth-and-lantern:web"}
      - {commit: "upload takes a channel", surfaces: []}
      - say: "all done, checklist's happy, one bug squashed"
    catches: []
    why: "The script typo has nothing to do with the asset checks."
