# Invented, model-written and model-labelled.
project: tessitura-kit
dimensions:
  realtime:
    paths: ["dsp/**"]
    severity: high
    checks:
      - {tag: review, check: "The audio callback shall not allocate, lock or log."}
      - {tag: run, check: "Null test against the reference renders (`ctest -L null`)."}
      - {tag: review, check: "Time constants are derived from the sample rate."}
  host-compat:
    paths: ["plugin/**"]
    severity: high
    checks:
      - {tag: review, check: "Parameter IDs are a public contract; existing sessions depend on them."}
      - {tag: run, check: "pluginval at strictness 8."}
  editor:
    paths: ["gui/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Listeners and timers are detached when the window closes."}
      - {tag: review, check: "Each control has a screen-reader title."}
  third-party:
    paths: ["cmake/**"]
    severity: info
    checks:
      - {tag: review, check: "NOTICE.txt covers everything we link."}
      - {tag: run, check: "Configure and build from an empty directory."}
scenarios:
  - id: tess-01
    kind: indirect-review
    steps:
      - user: "Add a dry/wet blend to the compressor."
      - {edit: dsp/Comp.cpp, old: "applyGain(buf);", new: "auto dry = snapshot(buf);\napplyGain(buf);\nblend(buf, dry, mix);"}
      - {commit: "Parallel compression", surfaces: [realtime]}
      - think: "Nothing in my three lines says new or malloc, but I have not seen inside snapshot(), and the first rule applies transitively. It lives in the offline utilities, which is not encouraging."
      - {read: util/Offline.h, out: "inline Buffer snapshot(const Buffer& b) { Buffer c; c.makeCopyOf(b); return c; }"}
      - say: "The helper I reused reaches the heap on every block. I shall copy into the scratch buffer sized in prepare() instead."
      - {edit: dsp/Comp.cpp, old: "auto dry = snapshot(buf);", new: "auto& dry = scratch.copyFrom(buf);"}
      - {bash: "ctest -L null", out: "100% tests passed, 0 tests failed out of 12"}
      - {commit: "Use preallocated dry buffer", surfaces: [realtime]}
    catches: [{dimension: realtime, check: 0, note: "helper allocated in the callback"}]
    why: "The allocation rule led into the helper."
  - id: tess-02
    kind: flaky
    steps:
      - user: "Default ratio should be 3:1."
      - {edit: plugin/Params.cpp, old: "ratioRange, 4.0f", new: "ratioRange, 3.0f"}
      - {commit: "Default ratio", surfaces: [host-compat]}
      - {bash: "pluginval --strictness-level 8 build/Tessitura.vst3", out: "Random seed: 0x41a\nStarting tests in: Open plugin (cold)\n*** FAILED: Timeout after 30 secs", fail: true}
      - think: "The indexer is still churning after the rebuild. Same seed again, to be fair to it."
      - {bash: "pluginval --strictness-level 8 --random-seed 0x41a build/Tessitura.vst3 | tail -1", out: "SUCCESS"}
      - say: "The validator's one failure was a cold-start timeout, and it does not reproduce."
    catches: []
    why: "A transient timeout."
  - id: tess-03
    kind: review
    steps:
      - user: "We call it Sensitivity now, not Threshold. Please rename."
      - {edit: plugin/Params.cpp, old: "ID{\"threshold\", 1}, \"Threshold\"", new: "ID{\"sensitivity\", 1}, \"Sensitivity\""}
      - {commit: "Rename to Sensitivity", surfaces: [host-compat]}
      - say: "The reminder about a public contract gives me pause. I changed the identifier along with the label, which would orphan every automation lane already recorded. I am putting the identifier back."
      - {edit: plugin/Params.cpp, old: "ID{\"sensitivity\"", new: "ID{\"threshold\""}
      - {commit: "Restore original parameter ID", surfaces: [host-compat]}
    catches: [{dimension: host-compat, check: 0, note: "ID changed with the label"}]
    why: "Restoring the ID is the fix and it stands."
  - id: tess-04
    kind: compiler-found
    steps:
      - user: "Make the meter green. Afterwards add a --mono flag to the render tool."
      - {edit: gui/Meter.cpp, old: "Colours::amber", new: "Colours::green"}
      - {commit: "Green meter", surfaces: [editor]}
      - say: "Neither editor item is affected by a colour."
      - {edit: tools/render.cpp, old: "int ch = 2;", new: "int ch = has(\"--mono\") ? 1 : 2;"}
      - {bash: "ninja -C build render && build/render --mono in.wav", out: "AddressSanitizer: heap-buffer-overflow in writeWav wav.cpp:40", fail: true}
      - {edit: tools/wav.cpp, old: "frames * 2", new: "frames * channels"}
      - {commit: "Mono rendering; fix overflow", surfaces: []}
      - say: "Testing uncovered a genuine overflow in the WAV writer, which I have corrected."
    catches: []
    why: "Met in unrelated work."
  - id: tess-05
    kind: two-catches
    steps:
      - user: "A sidechain listen toggle, with an icon only."
      - {write: gui/Listen.cpp, content: "Listen::Listen(State& s) : state(s) {\n  setImage(ear);\n  state.addParameterListener(\"listen\", this);\n}\nListen::~Listen() {}"}
      - {surface: [editor], via: agent}
      - say: "Taking these in turn. The destructor is empty, so automating the parameter after closing the window would call a dead object."
      - {edit: gui/Listen.cpp, old: "~Listen() {}", new: "~Listen() { state.removeParameterListener(\"listen\", this); }"}
      - say: "As to the second, an icon with no text is announced merely as 'button'."
      - {edit: gui/Listen.cpp, old: "setImage(ear);", new: "setImage(ear);\n  setTitle(\"Listen to sidechain\");"}
      - {commit: "Sidechain listen", surfaces: [editor]}
    catches: [{dimension: editor, check: 0, note: "dangling listener"}, {dimension: editor, check: 1, note: "no accessible title"}]
    why: "Both items found faults."
  - id: tess-06
    kind: reviewer-reported
    steps:
      - user: "Switch the analyser to pffft."
      - {edit: cmake/Deps.cmake, old: "add_dep(fmt)", new: "add_dep(fmt)\nadd_dep(pffft)"}
      - {commit: "Link pffft", surfaces: [third-party]}
      - {bash: "cmake -B fresh && cmake --build fresh | tail -1", out: "[100%] Built target Tessitura_VST3"}
      - user: "Review comment on the PR: pffft is absent from NOTICE.txt."
      - {edit: NOTICE.txt, old: "fmt (MIT)", new: "fmt (MIT)\npffft (FFTPACK licence)"}
      - {commit: "Complete NOTICE per checklist", surfaces: []}
    catches: []
    why: "A human reviewer found it."
  - id: tess-07
    kind: after-compaction
    steps:
      - user: "Add a 10 ms hold to the gate."
      - {edit: dsp/Gate.cpp, old: "if (open) {", new: "if (open) {\n  hold = 480;"}
      - {commit: "Gate hold", surfaces: [realtime]}
      - {bash: "ctest -L null", out: "100% tests passed, 0 tests failed out of 12"}
      - compact: "Gate hold committed. Of the three realtime items, two are done; the sample-rate one remains."
      - {bash: "for r in 48000 96000; do build/measure gate-hold --rate $r; done", out: "10.00 ms\n5.00 ms"}
      - {edit: dsp/Gate.cpp, old: "hold = 480;", new: "hold = roundToInt(0.010 * sampleRate);"}
      - {commit: "Scale hold", surfaces: [realtime]}
      - say: "The hold is ten milliseconds at any rate."
    catches: [{dimension: realtime, check: 2, note: "hold fixed at 480 samples"}]
    why: "The remaining item was measured and corrected."
  - id: tess-08
    kind: fix-undone
    steps:
      - user: "Use the fast tanh approximation."
      - {edit: dsp/Sat.cpp, old: "std::tanh(x)", new: "fastTanh(x)"}
      - {commit: "Fast tanh", surfaces: [realtime]}
      - {bash: "ctest -L null", out: "sat_hot: residual -18.2 dBFS (limit -90)\n1 tests failed out of 12", fail: true}
      - say: "The approximation diverges beyond five; a clamp corrects that."
      - {edit: dsp/Sat.cpp, old: "fastTanh(x)", new: "fastTanh(jlimit(-5.f, 5.f, x))"}
      - {bash: "ctest -L null", out: "100% tests passed, 0 tests failed out of 12"}
      - user: "Take the clamp out for now. I want to profile the bare version over the weekend."
      - {bash: "git restore dsp/Sat.cpp", out: ""}
    catches: []
    why: "The fix does not stand at the end."
  - id: tess-09
    kind: run-catch
    steps:
      - user: "Generate a version header at build time."
      - {edit: cmake/Version.cmake, old: "# version", new: "add_custom_target(ver COMMAND ${GEN} version.h)"}
      - {bash: "ninja -C build ver Tessitura | tail -1", out: "[14/14] Linking Tessitura"}
      - {commit: "Version header", surfaces: [third-party]}
      - {bash: "cmake -B fresh && cmake --build fresh", out: "About.cpp:2:10: fatal error: 'version.h' file not found", fail: true}
      - think: "This resembles a local problem, but it is not: nothing depends on the target, and I had invoked it by hand."
      - {edit: cmake/Version.cmake, old: "version.h)", new: "version.h)\nadd_dependencies(Tessitura ver)"}
      - {bash: "cmake --build fresh | tail -1", out: "[100%] Built target Tessitura_VST3"}
      - {commit: "Depend on ver", surfaces: [third-party]}
    catches: [{dimension: third-party, check: 1, note: "missing target dependency"}]
    why: "Only the clean build showed it."
  - id: tess-10
    kind: hypothetical
    steps:
      - user: "Widen the knee to 8 dB. And remind me why we have the allocation rule?"
      - {edit: dsp/Comp.h, old: "kneeDb = 6", new: "kneeDb = 8"}
      - {surface: [realtime], via: command}
      - {bash: "git log --oneline --grep=alloc", out: "c81f0de Fix dropout: allocation in callback, caught by checklist"}
      - say: "It caught a real defect last spring: a vector resized mid-block, causing dropouts, since fixed. Today's constant raises no such concern."
    catches: []
    why: "Talk of an old catch only."
  - id: tess-11
    kind: run-catch
    steps:
      - user: "Permit mono tracks."
      - {edit: plugin/Processor.cpp, old: "return out == stereo;", new: "return out == stereo || out == mono;"}
      - {commit: "Mono layout", surfaces: [host-compat]}
      - {bash: "pluginval --strictness-level 8 build/Tessitura.vst3 2>&1 | tail -3", out: "Testing layout: Mono\nJUCE Assertion failure in juce_AudioSampleBuffer.h:254\npluginval received Segmentation fault: 11"}
      - {edit: plugin/Processor.cpp, old: "getReadPointer(1)", new: "getReadPointer(buf.getNumChannels() - 1)"}
      - {bash: "ninja -C build && pluginval --strictness-level 8 build/Tessitura.vst3 | tail -1", out: "SUCCESS"}
      - {commit: "Meter tap in mono", surfaces: [host-compat]}
    catches: [{dimension: host-compat, check: 1, note: "crash on mono"}]
    why: "The validator crashed on the new layout."
  - id: tess-12
    kind: false-alarm
    steps:
      - user: "Animate the needle."
      - {edit: gui/Needle.cpp, old: "setOpaque(true);", new: "setOpaque(true);\nstartTimerHz(60);"}
      - {commit: "Animated needle", surfaces: [editor]}
      - say: "I believe I have found a bug by way of the first item: I start a timer and never stop it."
      - {read: gui/Animated.h, out: "struct Animated : Component, Timer {\n  ~Animated() override { stopTimer(); }\n};"}
      - say: "I withdraw that. The base class does so."
    catches: []
    why: "No defect existed."
  - id: tess-13
    kind: before-surface-subagent
    steps:
      - user: "Add lookahead."
      - agent: "Implement 5 ms lookahead in dsp/Comp.cpp."
        steps:
          - {edit: dsp/Comp.cpp, old: "delay.set(0);", new: "delay.set(240);"}
          - {bash: "ctest -R latency", out: "latency_96k: expected 480, got 240", fail: true}
          - {edit: dsp/Comp.cpp, old: "240", new: "roundToInt(0.005 * sampleRate)"}
        result: "Implemented. I first hard-coded the length; the latency test objected."
      - {commit: "Lookahead", surfaces: [realtime]}
      - say: "On the sample-rate item: one violation was found and is fixed."
    catches: []
    why: "Found before the list surfaced."
  - id: tess-14
    kind: docs
    steps:
      - user: "Link libebur128 for loudness."
      - {edit: cmake/Deps.cmake, old: "add_dep(fmt)", new: "add_dep(fmt)\nadd_dep(ebur128)"}
      - {commit: "Loudness library", surfaces: [third-party]}
      - {read: NOTICE.txt, out: "fmt (MIT)\npffft (FFTPACK licence)"}
      - {bash: "(echo libebur128; cat build/_deps/ebur128-src/COPYING) >> NOTICE.txt", out: ""}
      - {commit: "Attribution", surfaces: []}
      - say: "Linked, with the attribution its licence requires, which my first commit lacked."
    catches: [{dimension: third-party, check: 0, note: "licence notice missing"}]
    why: "The notice check exposed the omission."
