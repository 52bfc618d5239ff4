# Invented, model-written and model-labelled.
project: lanternfall-godot
dimensions:
  gameplay:
    paths:
    - scripts/actors/**
    - scripts/systems/**
    severity: moderate
    checks:
    - tag: review
      check: Does it feel the same at 30 and 144 fps?
    - tag: review
      check: What if the node's already been freed?
    - tag: run
      check: Play back the recorded runs (tools/replays.sh)
  saves:
    paths:
    - scripts/save/**
    - data/items/**
    severity: high
    checks:
    - tag: run
      check: Load the saves in test/saves, they came from real players
    - tag: review
      check: Pulling the plug mid-save must not cost anyone their game
  menus:
    paths:
    - ui/**
    severity: moderate
    checks:
    - tag: review
      check: Controller works, no mouse needed
    - tag: run
      check: Pseudolocale screenshots
    - tag: review
      check: Pause means pause
  assets:
    paths:
    - art/**
    - audio/**
    severity: info
    checks:
    - tag: review
      check: We have the rights, and it's in CREDITS
    - tag: run
      check: tools/budget.py
  shipping:
    paths:
    - export_presets.cfg
    - project.godot
    severity: high
    checks:
    - tag: run
      check: Export and boot the actual build
    - tag: review
      check: No cheats or debug stuff left on
scenarios:
- id: lanternfall-godot-01
  kind: old-saves
  steps:
  - user: rename the item rusty_key to crypt_key, it's confusing
  - bash: git mv data/items/rusty_key.tres data/items/crypt_key.tres && grep -rl rusty_key data levels | xargs sed -i 's/rusty_key/crypt_key/g'
    out: ''
  - surface:
    - saves
    via: context
  - bash: godot --headless -s tools/load_saves.gd
    out: |-
      demo_0.7.sav      ok
      stuck_in_crypt.sav FAIL unknown item "rusty_key", dropped
      endgame.sav       ok
    fail: true
  - say: oof. anyone carrying it would lose it and be locked in the crypt forever
  - edit: scripts/save/migrate.gd
    old: const RENAMED = {
    new: "const RENAMED = {\n\t\"rusty_key\": \"crypt_key\","
  - bash: godot --headless -s tools/load_saves.gd
    out: |-
      demo_0.7.sav      ok
      stuck_in_crypt.sav ok
      endgame.sav       ok
  - commit: rusty_key -> crypt_key
    surfaces:
    - saves
  catches:
  - dimension: saves
    check: 0
    note: old saves lost the renamed key
  why: Loading player saves exposed the lost item.
- id: lanternfall-godot-02
  kind: framerate
  steps:
  - user: lantern should slowly burn oil while lit, full tank = about 3 min
  - edit: scripts/actors/lantern.gd
    old: 'func _process(delta):'
    new: "func _process(delta):\n\tif lit:\n\t\toil -= 1.0 / 10800.0"
  - commit: lantern burns oil
    surfaces:
    - gameplay
  - bash: tools/replays.sh
    out: |-
      crypt_any%   ok
      marsh_100%   ok
      2/2 replays reached the exit
  - think: Replays are locked to 60. On a fast monitor that's 10800 frames in 75 seconds.
  - say: hm, folks with nice monitors would be in the dark after a minute and a bit. making it per-second
  - edit: scripts/actors/lantern.gd
    old: 1.0 / 10800.0
    new: delta / 180.0
  - commit: lantern burns oil
    surfaces:
    - gameplay
    amend: true
  - say: three minutes for everyone now
  catches:
  - dimension: gameplay
    check: 0
    note: oil drain depended on frame rate
  why: The frame-rate question exposed the per-frame drain.
- id: lanternfall-godot-03
  kind: own-diff-first
  steps:
  - user: set the window to start fullscreen
  - edit: project.godot
    old: window/size/mode=0
    new: window/size/mode=3
  - bash: git diff --stat; git diff | grep '^[+-][a-z]'
    out: |2-
       project.godot | 4 ++--
      -window/size/mode=0
      +window/size/mode=3
      -cheats/enabled=false
      +cheats/enabled=true
  - say: whoa, god mode's been flipped on in the working copy. turning it off before it sneaks in
  - edit: project.godot
    old: cheats/enabled=true
    new: cheats/enabled=false
  - commit: start fullscreen
    surfaces:
    - shipping
  - bash: godot --headless --export-release Linux out/game >/dev/null && out/game --headless --quit-after 300
    out: Lanternfall 0.9.1
  - say: 'list says no cheats left on: caught one, it''s off. build boots'
  catches: []
  why: The flag was noticed in the diff before the list surfaced.
- id: lanternfall-godot-04
  kind: intended-desync
  steps:
  - user: nerf the jump, 420 -> 380. yes it'll break the speedrun route, that's the point
  - edit: scripts/actors/player.gd
    old: JUMP = 420
    new: JUMP = 380
  - commit: lower jump
    surfaces:
    - gameplay
  - bash: tools/replays.sh
    out: |-
      crypt_any%   FAIL fell at frame 2210 (gate skip)
      marsh_100%   ok
      1/2 replays reached the exit
    fail: true
  - say: replay check failed, at exactly the gate skip you wanted dead. swapping in the normal-route recording
  - bash: cp recordings/crypt_normal.rec test/replays/crypt_any%.rec && tools/replays.sh | tail -1
    out: 2/2 replays reached the exit
  - commit: fix crypt replay
    surfaces: []
  catches: []
  why: The replay failure was the intended effect.
- id: lanternfall-godot-05
  kind: credits
  steps:
  - user: drop in the rain loop from my downloads folder for the marsh
  - bash: cp incoming/rain_loop/rain.ogg audio/ambience/rain.ogg
    out: ''
  - edit: levels/marsh.tscn
    old: ambience/wind.ogg
    new: ambience/rain.ogg
  - commit: marsh rain
    surfaces:
    - assets
  - bash: tools/budget.py; cat incoming/rain_loop/LICENSE.txt; grep -ci rain CREDITS.md
    out: |-
      audio 38.2 / 60 MB
      art 141.0 / 200 MB
      "Rain on reeds", Wetland Sound Archive. CC BY 4.0. Attribution required.
      0
  - bash: echo '- "Rain on reeds", Wetland Sound Archive, CC BY 4.0' >> CREDITS.md
    out: ''
  - commit: marsh rain
    surfaces:
    - assets
    amend: true
  - say: it's raining. licence needs a credit and we didn't have one, so that's in too
  catches:
  - dimension: assets
    check: 0
    note: required attribution was missing
  why: The rights review exposed the missing credit.
- id: lanternfall-godot-06
  kind: replay-not-freed-review
  steps:
  - user: bats should wait half a sec then dive at whatever they spotted
  - edit: scripts/actors/bat.gd
    old: dive(target.position)
    new: "await get_tree().create_timer(0.5).timeout\n\tdive(target.position)"
  - commit: bat windup
    surfaces:
    - gameplay
  - bash: tools/replays.sh
    out: |-
      crypt_any%   ok
      SCRIPT ERROR: Invalid access to property or key 'position' on a base object of type 'previously freed'.
                at: _on_spotted (res://scripts/actors/bat.gd:33)
      marsh_100%   ok
      2/2 replays reached the exit
  - say: both finish but there's an error in the middle of the marsh one. the decoy it spotted pops during the wait
  - edit: scripts/actors/bat.gd
    old: dive(target.position)
    new: "if is_instance_valid(target):\n\t\tdive(target.position)"
  - bash: tools/replays.sh
    out: |-
      crypt_any%   ok
      marsh_100%   ok
      2/2 replays reached the exit
  - commit: bat gives up if the target is gone
    surfaces:
    - gameplay
  catches:
  - dimension: gameplay
    check: 2
    note: bat used a freed target after the wait
  why: The replay output exposed the error, though a neighbouring review describes it.
- id: lanternfall-godot-07
  kind: while-doing-other
  steps:
  - user: swap in the new title art
  - bash: cp incoming/title.png art/title.png
    out: ''
  - commit: new title art
    surfaces:
    - assets
  - bash: tools/budget.py; grep -c 'title art' CREDITS.md
    out: |-
      audio 36.0 / 60 MB
      art 143.1 / 200 MB
      1
  - user: 'sweet. add a 7th loading tip: "Moths fear nothing."'
  - read: scripts/tips.gd
    out: "func pick():\n\treturn TIPS[randi() % 5]"
  - say: lol there's six already and it only ever picks from the first five. fixing that too
  - edit: scripts/tips.gd
    old: TIPS[randi() % 5]
    new: TIPS.pick_random()
  - edit: scripts/tips.gd
    old: const TIPS = [
    new: "const TIPS = [\n\t\"Moths fear nothing.\","
  - commit: new tip, fix tip picker
    surfaces: []
  catches: []
  why: The tip bug was met in unrelated work.
- id: lanternfall-godot-08
  kind: wontfix
  steps:
  - user: add a "Photosensitivity mode" toggle in options
  - edit: ui/options.tscn
    old: '[node name="Back"'
    new: |-
      [node name="Photo" type="CheckButton" parent="List"]
      text = "OPT_PHOTOSENSITIVE"

      [node name="Back"
  - commit: photosensitivity toggle
    surfaces:
    - menus
  - bash: tools/shots.sh --pseudo options
    out: |-
      List/Photo: text 412px in 300px, clipped
      1 screenshot, 1 clipped label
    fail: true
  - say: 'pseudolocale caught one: it''ll get chopped in german for sure. proper fix is letting the column grow, which means redoing the panel art'
  - user: nah not before the festival. stick it on the board
  - bash: 'echo ''- [ ] options: long labels clip'' >> TODO.md'
    out: ''
  - commit: todo
    surfaces: []
  - say: on the board, still clips
  catches: []
  why: The clipping was left unfixed.
- id: lanternfall-godot-09
  kind: physics-false-alarm
  steps:
  - user: give the crates a little friction so they stop sliding
  - edit: scripts/actors/crate.gd
    old: move_and_slide()
    new: "velocity.x *= 0.9\n\tmove_and_slide()"
  - surface:
    - gameplay
    via: agent
  - say: uh oh, first item. no delta in there, that's a framerate bug
  - read: scripts/actors/crate.gd
    out: "func _physics_process(_delta):\n\tvelocity.x *= 0.9\n\tmove_and_slide()"
  - bash: for f in 30 144; do tools/drive.sh --fps $f push_crate --print crate.x; done
    out: |-
      crate.x: 212.4
      crate.x: 212.4
  - say: nope, it's in the physics tick, which is fixed. same spot both times
  - commit: crate friction
    surfaces:
    - gameplay
  catches: []
  why: The code was already frame-rate independent.
- id: lanternfall-godot-10
  kind: late-atomic
  steps:
  - user: autosave every time you go through a door
  - write: scripts/save/autosave.gd
    content: "func on_door():\n\tvar f = FileAccess.open(Save.slot_path(), FileAccess.WRITE)\n\tf.store_var(World.snapshot())"
  - commit: autosave on doors
    surfaces:
    - saves
  - bash: godot --headless -s tools/load_saves.gd | grep -c ok
    out: '3'
  - user: ooh also what should we call the swamp boss
  - say: the Bog Warden? Old Wick? Mother Tallow?
  - user: MOTHER TALLOW. put it in the design doc
  - edit: docs/bosses.md
    old: '## swamp boss (tbd)'
    new: '## Mother Tallow'
  - commit: name the swamp boss
    surfaces: []
  - compact: Door autosave committed (scripts/save/autosave.gd), player saves load. Named the swamp boss. The power-cut item from the saves list hasn't been considered yet.
  - say: 'one leftover: opening the slot for writing empties it straight away, so a dead battery in a doorway = no save at all'
  - edit: scripts/save/autosave.gd
    old: "Save.slot_path(), FileAccess.WRITE)\n\tf.store_var(World.snapshot())"
    new: "Save.slot_path() + \".tmp\", FileAccess.WRITE)\n\tf.store_var(World.snapshot())\n\tf.close()\n\tDirAccess.rename_absolute(Save.slot_path() + \".tmp\", Save.slot_path())"
  - commit: autosave via temp file
    surfaces:
    - saves
  catches:
  - dimension: saves
    check: 1
    note: autosave truncated the only copy
  why: The power-cut review, picked up later, exposed the unsafe write.
- id: lanternfall-godot-11
  kind: templates
  steps:
  - user: bump the version to 0.9.2
  - edit: project.godot
    old: config/version="0.9.1"
    new: config/version="0.9.2"
  - commit: 0.9.2
    surfaces:
    - shipping
  - bash: godot --headless --export-release Linux out/game
    out: |-
      ERROR: Cannot export project with preset "Linux" due to configuration errors:
      No export template found at the expected path: export_templates/4.3.stable/linux_release.x86_64
    fail: true
  - say: export's broken! ...on this machine, anyway. no templates
  - bash: tools/install_templates.sh && godot --headless --export-release Linux out/game >/dev/null && out/game --headless --quit-after 300
    out: |-
      installed 4.3.stable
      Lanternfall 0.9.2
  - say: sorted, boots fine, cheats are off
  catches: []
  why: Export templates were missing locally.
- id: lanternfall-godot-12
  kind: two-menus
  steps:
  - user: add a "really quit?" popup to the pause menu
  - write: ui/quit_confirm.gd
    content: "extends Panel\n\nfunc open():\n\tshow()\n\nfunc _on_no_pressed():\n\thide()\n\tget_tree().paused = false"
  - commit: quit confirmation
    surfaces:
    - menus
  - say: running down the menu list
  - bash: tools/shots.sh --pseudo quit_confirm
    out: 1 screenshot, 0 clipped labels
  - bash: tools/drive.sh pause quit 'pad:right' 'pad:a' --print focus
    out: 'focus: PauseMenu/Quit (behind QuitConfirm)'
  - say: on a pad you can't reach yes or no at all, focus stays underneath
  - edit: ui/quit_confirm.gd
    old: |2-

      func open():
    new: "\nfunc open():\n\t$No.grab_focus.call_deferred()"
  - say: 'and the pause one: saying no drops you back to the pause menu but I restart the world behind it, so you''d get eaten while reading options'
  - edit: ui/quit_confirm.gd
    old: get_tree().paused = false
    new: '%Quit.grab_focus()'
  - bash: tools/drive.sh pause quit 'pad:a' --print focus,paused
    out: |-
      focus: PauseMenu/Quit
      paused: true
  - commit: 'quit popup: focus + stay paused'
    surfaces:
    - menus
  catches:
  - dimension: menus
    check: 0
    note: popup could not be reached with a controller
  - dimension: menus
    check: 2
    note: cancelling unpaused the game behind the menu
  why: Two menu checks each exposed a defect.
- id: lanternfall-godot-13
  kind: subagent-export
  steps:
  - user: set up a linux export preset for the festival demo
  - edit: export_presets.cfg
    old: ; presets
    new: |-
      ; presets
      [preset.2]
      name="Linux demo"
      platform="Linux"
      export_filter="all_resources"
      include_filter=""
  - commit: linux demo preset
    surfaces:
    - shipping
  - agent: Export "Linux demo", boot it headless into the first level, and check no debug features are on. Fix the preset if needed.
    steps:
    - bash: godot --headless --export-release 'Linux demo' out/demo >/dev/null && out/demo --headless --quit-after 300 -- --level 1
      out: |-
        ERROR: Cannot open file 'res://dialogue/intro.txt'.
           at: load_lines (res://scripts/dialogue.gd:14)
    - edit: export_presets.cfg
      old: include_filter=""
      new: include_filter="dialogue/*.txt"
    - bash: godot --headless --export-release 'Linux demo' out/demo >/dev/null && out/demo --headless --quit-after 300 -- --level 1
      out: level 1 ready (41 dialogue lines)
    - grep: cheats/enabled
      out: project.godot:52:cheats/enabled=false
    result: The export had no dialogue, since plain text files aren't packed by default. Added a filter. Cheats are off.
  - commit: pack dialogue in the demo
    surfaces:
    - shipping
  - say: preset's ready, and people can talk in it
  catches:
  - dimension: shipping
    check: 0
    note: dialogue files were missing from the export
  why: Booting the exported build exposed the missing files.
- id: lanternfall-godot-14
  kind: playtester
  steps:
  - user: make the settings sliders a bit fatter
  - edit: ui/theme.tres
    old: grabber_size = 12
    new: grabber_size = 18
  - commit: fatter sliders
    surfaces:
    - menus
  - bash: tools/shots.sh --pseudo settings
    out: 1 screenshot, 0 clipped labels
  - say: chonky
  - user: playtester on discord says poison keeps ticking while paused lol
  - grep: create_timer
    out: "scripts/systems/poison.gd:9:\tawait get_tree().create_timer(1.0).timeout"
  - say: ha, "pause means pause" strikes again. those timers ignore pause unless you tell them
  - edit: scripts/systems/poison.gd
    old: create_timer(1.0)
    new: create_timer(1.0, false)
  - commit: poison respects pause
    surfaces:
    - gameplay
  - bash: tools/replays.sh | tail -1
    out: 2/2 replays reached the exit
  catches: []
  why: A playtester reported the bug.
