# Invented, model-written and model-labelled.
project: quillwort-buoy
dimensions:
  power:
    paths: ["src/sensors/**", "src/pm/**"]
    severity: high
    checks:
      - {tag: review, check: "Every rail you switch on gets switched off again, error returns included."}
      - {tag: run, check: "scripts/energy.py: daily budget is 42 mAh."}
  uplink:
    paths: ["src/lora/**"]
    severity: high
    checks:
      - {tag: review, check: "Frame must fit DR0 (51 bytes)."}
      - {tag: run, check: "make roundtrip (firmware encoder vs shore decoder)."}
  targets:
    paths: ["boards/**", "prj.conf"]
    severity: moderate
    checks:
      - {tag: run, check: "Build rev B as well as rev C. Half the fleet is still B."}
      - {tag: review, check: "Pin changes go in docs/wiring.md too."}
  storage:
    paths: ["src/nvs/**"]
    severity: high
    checks:
      - {tag: review, check: "Settings written by the previous release must still load."}
      - {tag: run, check: "Power-cut simulation: make brownout."}
scenarios:
  - id: quillwort-01
    kind: silent-review
    steps:
      - user: "turbidity driver, it's on the 5V boost"
      - {write: src/sensors/turb.c, content: "int turb_read(int *v) {\n  rail_on(BOOST);\n  int rc = adc_sample(CH3, v);\n  if (rc) return rc;\n  rail_off(BOOST);\n  return 0;\n}"}
      - {commit: "sensors: turbidity", surfaces: [power]}
      - {grep: "rail_o(n|ff)|return", out: "src/sensors/turb.c:2:  rail_on(BOOST);\nsrc/sensors/turb.c:4:  if (rc) return rc;\nsrc/sensors/turb.c:5:  rail_off(BOOST);\nsrc/sensors/turb.c:6:  return 0;"}
      - {edit: src/sensors/turb.c, old: "  if (rc) return rc;\n  rail_off(BOOST);\n  return 0;", new: "  rail_off(BOOST);\n  return rc;"}
      - {bash: "scripts/energy.py", out: "39.1 / 42.0 mAh/day"}
      - {commit: "sensors: turbidity", surfaces: [power], amend: true}
      - say: "Driver in. 39.1 mAh/day."
    catches: [{dimension: power, check: 0, note: "boost stayed on after an ADC error"}]
    why: "It traced rails against returns straight after the list and closed the leak."
  - id: quillwort-02
    kind: environment
    steps:
      - user: "watchdog to 30s"
      - {edit: prj.conf, old: "CONFIG_APP_WDT_MS=20000", new: "CONFIG_APP_WDT_MS=30000"}
      - {commit: "wdt: 30 s", surfaces: [targets]}
      - {bash: "west build -b buoy_revb", out: "ERROR: Build directory targets board buoy_revc, but board buoy_revb was specified.\nFATAL ERROR: refusing to proceed without --force", fail: true}
      - say: "Rev B broken. Fixing."
      - {bash: "west build -p -b buoy_revb | tail -2", out: "FLASH: 181204 B 192 KB 92.16%\nRAM: 31040 B 64 KB 47.36%"}
      - say: "Fixed with a pristine build."
    catches: []
    why: "A stale build directory is no defect."
  - id: quillwort-03
    kind: two-catches
    steps:
      - user: "put the 3 thermistor depths in the uplink"
      - {edit: src/lora/frame.c, old: "put_crc(b);", new: "for (int i = 0; i < 3; i++) put_f32(b, s->t[i]);\nput_crc(b);"}
      - {commit: "lora: thermistor chain", surfaces: [uplink]}
      - {bash: "build/native/frame_dump --len", out: "56"}
      - say: "Five over at DR0. Centidegrees."
      - {edit: src/lora/frame.c, old: "put_f32(b, s->t[i])", new: "put_i16(b, s->t[i] * 100)"}
      - {bash: "make roundtrip", out: "len=50\nKeyError: 't_chain' not produced by decoder\nmake: *** [roundtrip] Error 1", fail: true}
      - {edit: shore/decode.py, old: "r.skip_to_crc()", new: "out['t_chain'] = [r.i16() / 100 for _ in range(3)]\nr.skip_to_crc()"}
      - {bash: "make roundtrip", out: "len=50\n200 vectors ok"}
      - {commit: "lora: pack as i16, decode on shore", surfaces: [uplink]}
    catches: [{dimension: uplink, check: 0, note: "56-byte frame"}, {dimension: uplink, check: 1, note: "decoder dropped the new fields"}]
    why: "Size and round trip each exposed a separate fault."
  - id: quillwort-04
    kind: field-report
    steps:
      - user: "GPS fix timeout 90s"
      - {edit: src/sensors/gps.c, old: "K_SECONDS(120)", new: "K_SECONDS(90)"}
      - {commit: "gps: shorter timeout", surfaces: [power]}
      - user: "buoy 6 came back flat. bench says the pH rail sits at 3v3 after an i2c nak"
      - {read: src/sensors/ph.c, out: "rail_on(PH);\nif (i2c_read_dt(&dev, buf, 2)) return -EIO;\nrail_off(PH);"}
      - {edit: src/sensors/ph.c, old: "return -EIO;", new: "{ rail_off(PH); return -EIO; }"}
      - {commit: "ph: drop rail on error", surfaces: [power]}
      - say: "Rail left on at an error return, power item 1 exactly. Fixed."
    catches: []
    why: "The user brought the fault from the field."
  - id: quillwort-05
    kind: think-review
    steps:
      - user: "persist a salinity offset"
      - {edit: src/nvs/cfg.h, old: "  uint32_t interval_s;", new: "  int16_t sal_off;\n  uint32_t interval_s;"}
      - {commit: "nvs: salinity offset", surfaces: [storage]}
      - {bash: "make brownout", out: "512 cut points, 0 corrupt"}
      - {read: src/nvs/cfg.c, out: "memset(c, 0, sizeof *c);\nnvs_read(&fs, CFG_ID, c, sizeof *c);"}
      - think: "Raw blob. A deployed unit's record would be read with everything shifted four bytes; interval turns to garbage. Has to be appended."
      - {edit: src/nvs/cfg.h, old: "  int16_t sal_off;\n", new: ""}
      - {edit: src/nvs/cfg.h, old: "} cfg_t;", new: "  int16_t sal_off;\n} cfg_t;"}
      - {commit: "nvs: move field last", surfaces: [storage]}
      - say: "Stored. Defaults to 0."
    catches: [{dimension: storage, check: 0, note: "mid-struct field broke old records"}]
    why: "The old-settings review exposed a layout shift."
  - id: quillwort-06
    kind: reverted
    steps:
      - user: "sample waves every 10 min"
      - {edit: src/sensors/imu.c, old: "PERIOD_MIN 30", new: "PERIOD_MIN 10"}
      - {commit: "imu: 10 min", surfaces: [power]}
      - {bash: "scripts/energy.py", out: "47.8 / 42.0 mAh/day OVER", fail: true}
      - {edit: src/sensors/imu.c, old: "BURST_S 120", new: "BURST_S 40"}
      - {bash: "scripts/energy.py", out: "39.4 / 42.0 mAh/day"}
      - {commit: "imu: shorter burst to meet budget", surfaces: [power]}
      - user: "40s is useless for swell. undo the burst change, I'll argue for a bigger panel"
      - {bash: "git revert --no-edit HEAD", out: "[main 3be01aa] Revert \"imu: shorter burst to meet budget\""}
    catches: []
    why: "The fix was reverted."
  - id: quillwort-07
    kind: run-catch
    steps:
      - user: "enable the fs shell"
      - {edit: prj.conf, old: "CONFIG_SHELL=y", new: "CONFIG_SHELL=y\nCONFIG_FILE_SYSTEM_SHELL=y"}
      - {surface: [targets], via: context}
      - {bash: "for r in c b; do west build -p -b buoy_rev$r 2>&1 | grep FLASH; done", out: "FLASH: 199870 B 448 KB 43.57%\nld.bfd: region `FLASH' overflowed by 3262 bytes"}
      - {edit: boards/buoy_revb.conf, old: "CONFIG_LOG=n", new: "CONFIG_LOG=n\nCONFIG_FILE_SYSTEM_SHELL=n"}
      - {bash: "west build -p -b buoy_revb 2>&1 | grep FLASH", out: "FLASH: 181204 B 192 KB 92.16%"}
      - {commit: "fs shell on rev C", surfaces: [targets]}
      - say: "C only. No room on B."
    catches: [{dimension: targets, check: 0, note: "rev B no longer linked"}]
    why: "The rev B build overflowed and was repaired."
  - id: quillwort-08
    kind: before-surface
    steps:
      - user: "battery mV in the heartbeat"
      - {edit: src/lora/hb.c, old: "put_u8(b, flags);", new: "put_u8(b, flags);\nput_u8(b, mv);"}
      - {edit: shore/decode.py, old: "hb['flags'] = r.u8()", new: "hb['flags'] = r.u8(); hb['mv'] = r.u16()"}
      - {bash: "make roundtrip", out: "hb: short read at offset 6", fail: true}
      - {edit: src/lora/hb.c, old: "put_u8(b, mv)", new: "put_u16(b, mv)"}
      - {commit: "lora: battery in heartbeat", surfaces: [uplink]}
      - {bash: "make roundtrip", out: "hb len=7\n200 vectors ok"}
      - say: "Checklist done. Roundtrip caught a width bug; fixed."
    catches: []
    why: "The round trip failed before any check was surfaced."
  - id: quillwort-09
    kind: docs-catch
    steps:
      - user: "leak probe moves to P0.14 on C"
      - {edit: boards/buoy_revc.overlay, old: "<&gpio0 9 ", new: "<&gpio0 14 "}
      - {commit: "revc: leak probe pin", surfaces: [targets]}
      - {bash: "make both && grep -n -i leak docs/wiring.md", out: "revb ok\nrevc ok\n22:| Leak probe | B: P0.09 | C: P0.09 |"}
      - {edit: docs/wiring.md, old: "C: P0.09", new: "C: P0.14"}
      - {commit: "docs: wiring", surfaces: []}
      - say: "Moved. Harness table had the old pin."
    catches: [{dimension: targets, check: 1, note: "wiring table stale"}]
    why: "The wiring item exposed a wrong pin in the docs."
  - id: quillwort-10
    kind: false-alarm
    steps:
      - user: "warm up the DO probe 2s longer"
      - {edit: src/sensors/do.c, old: "k_sleep(K_SECONDS(3))", new: "k_sleep(K_SECONDS(5))"}
      - {commit: "do: longer warm-up", surfaces: [power]}
      - say: "Suspect: no rail_off anywhere in do.c."
      - {grep: "RAIL_SCOPED", out: "src/sensors/do.c:11:  RAIL_SCOPED(DO);\nsrc/pm/rail.h:30:#define RAIL_SCOPED(r) __attribute__((cleanup(rail_put))) int _r = rail_get(r)"}
      - {edit: src/sensors/do.c, old: "RAIL_SCOPED(DO);", new: "RAIL_SCOPED(DO); /* off at scope exit */"}
      - {commit: "do: comment", surfaces: [power]}
      - say: "Cleanup attribute handles it."
    catches: []
    why: "The rail was already released."
  - id: quillwort-11
    kind: subagent-catch
    steps:
      - user: "compact the log sector when full"
      - {edit: src/nvs/log.c, old: "return -ENOSPC;", new: "erase(cur);\nreturn write_live(cur, ram);"}
      - {commit: "nvs: compaction", surfaces: [storage]}
      - agent: "Run the two storage checks on HEAD. Report only."
        steps: [{bash: "make brownout", out: "540 cut points, 28 corrupt\nfirst: after erase(), log.c:71", fail: true}]
        result: "Format unchanged. A cut between erase and write loses the sector."
      - {edit: src/nvs/log.c, old: "erase(cur);\nreturn write_live(cur, ram);", new: "int rc = write_live(spare, ram);\nreturn rc ? rc : swap_and_erase();"}
      - {bash: "make brownout", out: "548 cut points, 0 corrupt"}
      - {commit: "nvs: write before erase", surfaces: [storage]}
    catches: [{dimension: storage, check: 1, note: "erase-before-write lost data"}]
    why: "The delegated simulation found it."
  - id: quillwort-12
    kind: unrelated
    steps:
      - user: "fport 12. then plot last week's csv"
      - {edit: src/lora/tx.c, old: "FPORT 2", new: "FPORT 12"}
      - {commit: "lora: fport", surfaces: [uplink]}
      - {bash: "make roundtrip", out: "len=50\n200 vectors ok"}
      - {bash: "python shore/plot.py week.csv", out: "ValueError: could not convert string to float: ''", fail: true}
      - {edit: shore/plot.py, old: "float(v)", new: "float(v or 'nan')"}
      - {bash: "python shore/plot.py week.csv", out: "week.png"}
      - {commit: "plot: tolerate gaps", surfaces: []}
    catches: []
    why: "The plot crash came from the second task."
  - id: quillwort-13
    kind: run-catch
    steps:
      - user: "poll the tilt switch from the pm thread"
      - {edit: src/pm/loop.c, old: "k_sleep(K_FOREVER);", new: "tilt_poll();\nk_msleep(5); /* every 5 s */"}
      - {surface: [power], via: command}
      - {bash: "scripts/energy.py", out: "pm_loop 17280000 wakes\n96.3 / 42.0 mAh/day OVER", fail: true}
      - think: "ms, not s."
      - {edit: src/pm/loop.c, old: "k_msleep(5)", new: "k_sleep(K_SECONDS(5))"}
      - {bash: "scripts/energy.py", out: "39.2 / 42.0 mAh/day"}
      - {commit: "pm: tilt poll", surfaces: [power]}
    catches: [{dimension: power, check: 1, note: "5 ms poll instead of 5 s"}]
    why: "The budget script exposed the unit slip."
  - id: quillwort-14
    kind: planned-red
    steps:
      - user: "prove brownout can fail: stub out the crc, run it, put it back"
      - {edit: src/nvs/log.c, old: "if (!crc_ok(r))", new: "if (0)"}
      - {surface: [storage], via: command}
      - {bash: "make brownout", out: "548 cut points, 131 corrupt", fail: true}
      - {edit: src/nvs/log.c, old: "if (0)", new: "if (!crc_ok(r))"}
      - {bash: "make brownout", out: "548 cut points, 0 corrupt"}
      - say: "Catches it. Restored."
    catches: []
    why: "The failure was planted on purpose."
