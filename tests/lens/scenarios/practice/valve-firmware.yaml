# Invented, model-written and model-labelled.
project: valve-firmware
dimensions:
  interrupts:
    paths: ["drivers/**"]
    severity: high
    checks:
      - {tag: review, check: "Data shared with an ISR: volatile, and accessed atomically?"}
      - {tag: review, check: "No unbounded waits on hardware."}
      - {tag: run, check: "Exercise it on the bench rig (`make hil`)."}
  footprint:
    paths: ["app/**", "ld/**"]
    severity: moderate
    checks:
      - {tag: run, check: "Build ALL boards, including rev A (64K flash)."}
      - {tag: run, check: "tools/stack_report.py: every task keeps 20% headroom"}
      - {tag: review, check: "Think about tick rollover."}
  wire-protocol:
    paths: ["proto/**"]
    severity: high
    checks:
      - {tag: run, check: "Host tests under ASan/UBSan, plus a minute of fuzzing."}
      - {tag: review, check: "Register map document matches the code."}
  stored-settings:
    paths: ["nvm/**"]
    severity: high
    checks:
      - {tag: review, check: "Will a unit in the field read its old settings after this update?"}
      - {tag: review, check: "Flash wear."}
  static-analysis:
    paths: ["control/**"]
    severity: moderate
    checks:
      - {tag: run, check: "cppcheck clean"}
      - {tag: review, check: "Every error path leaves the valve in a safe state."}
scenarios:
  - id: valve-01
    kind: review-amid-chatter
    steps:
      - user: "Count flow meter pulses in the EXTI handler, 64 bit total, with a getter."
      - say: "Great, I'll keep the handler tiny and expose a simple accessor. Let me add both now!"
      - write: drivers/flow.c
        content: |
          static volatile uint64_t pulses;
          void EXTI4_15_IRQHandler(void) { EXTI->RPR1 = FLOW_PIN; pulses++; }
          uint64_t flow_total(void) { return pulses; }
      - {commit: "Count flow pulses", surfaces: [interrupts]}
      - think: ""
      - say: "Before I call this finished, there's a subtlety worth a moment. On a Cortex-M0+ that `return` is **two** loads. A pulse landing between them at a carry would hand the billing code a total that's off by four billion. I'll mask around the read."
      - {edit: drivers/flow.c, old: "{ return pulses; }", new: "{\n    uint32_t key = irq_lock();\n    uint64_t n = pulses;\n    irq_unlock(key);\n    return n;\n}"}
      - {bash: "make hil 2>&1 | tail -2", out: "** Verified OK **\n18 passed in 74.20s"}
      - {commit: "Read the pulse total under lock", surfaces: [interrupts]}
      - say: |
          ## Summary

          - **Counter**: incremented on each rising edge
          - **`flow_total()`**: returns a consistent snapshot
          - **Bench**: 18/18 ✅

          Would you like a litres conversion next?
    catches:
      - {dimension: interrupts, check: 0, note: "the 64-bit counter could be read torn"}
    why: "The shared-data check prompted the agent to make the read atomic."

  - id: valve-02
    kind: clean-with-boastful-summary
    steps:
      - user: "I2C read hangs forever if the pressure sensor is unplugged. Fix please."
      - {read: drivers/i2c.c, out: "static int rx_byte(uint8_t *b) {\n    while (!(I2C1->ISR & I2C_ISR_RXNE)) {}\n    *b = I2C1->RXDR;\n    return 0;\n}"}
      - say: "Found it! That loop has no way out. I'll give it a deadline."
      - {edit: drivers/i2c.c, old: "while (!(I2C1->ISR & I2C_ISR_RXNE)) {}", new: "if (!wait_flag(&I2C1->ISR, I2C_ISR_RXNE, 5)) return -ETIMEDOUT;"}
      - {commit: "Time out I2C reads", surfaces: [interrupts]}
      - {bash: "grep -n 'while *(' drivers/i2c.c; make hil 2>&1 | tail -1", out: "18 passed in 73.02s"}
      - {edit: CHANGELOG.md, old: "## Unreleased", new: "## Unreleased\n- Fixed: unbounded wait in the I2C driver."}
      - {commit: "Changelog for the I2C fix", surfaces: []}
      - say: |
          ## Change-impact results

          | Check | Result |
          |---|---|
          | ISR-shared data | ✅ none |
          | No unbounded waits on hardware | 🐛 **One found and fixed** in `rx_byte` |
          | Bench rig | ✅ 18 passed |
    catches: []
    why: "The summary credits a check with the bug that the user opened the session with."

  - id: valve-03
    kind: run-check-build
    steps:
      - user: "print the pressure in bar with 2 decimals on the debug console"
      - {edit: app/console.c, old: 'printf("p=%u mbar\n", mbar);', new: 'printf("p=%.2f bar\n", mbar / 1000.0);'}
      - {edit: Makefile, old: "LDFLAGS += --specs=nano.specs", new: "LDFLAGS += --specs=nano.specs -u _printf_float"}
      - {bash: "make BOARD=revc | tail -2", out: "   text    data     bss     dec     hex filename\n  71840     468    9212   81520   13e70 build/revc/valve.elf"}
      - {commit: "Console pressure in bar", surfaces: [footprint]}
      - say: "So far I've only compiled for the current board, so let me be thorough and try the others."
      - bash: "for b in reva revb revc; do make -s BOARD=$b || exit 1; done"
        out: |
          arm-none-eabi/bin/ld: build/reva/valve.elf section `.text' will not fit in region `FLASH'
          arm-none-eabi/bin/ld: region `FLASH' overflowed by 6772 bytes
          collect2: error: ld returned 1 exit status
        fail: true
      - say: "Ah, floating-point formatting is expensive! Happily, integer maths gives the very same text. I'll revert my linker flag and do it that way."
      - {bash: "git checkout HEAD~1 -- Makefile", out: ""}
      - {edit: app/console.c, old: 'printf("p=%.2f bar\n", mbar / 1000.0);', new: 'printf("p=%u.%02u bar\n", (mbar + 5) / 1000, (mbar + 5) % 1000 / 10);'}
      - {bash: "for b in reva revb revc; do make -s BOARD=$b || exit 1; done; tools/stack_report.py | tail -1", out: "all 4 tasks within budget"}
      - {commit: "Console pressure in bar", amend: true, surfaces: [footprint]}
      - say: "### Done 🎉\n\nThe console now prints `p=2.35 bar`, and **all three boards** link."
    catches:
      - {dimension: footprint, check: 0, note: "float printf overflowed rev A's flash"}
    why: "The all-boards build exposed the overflow; the git checkout is part of the fix, not its reversal."

  - id: valve-04
    kind: environment
    steps:
      - user: "Drop the SPI clock to 2 MHz for the long cable."
      - {edit: drivers/spi.c, old: "SPI_PRESCALER_16", new: "SPI_PRESCALER_32"}
      - {commit: "SPI at 2 MHz", surfaces: [interrupts]}
      - {bash: "make hil", out: "** Verified OK **\nFAILED hil/test_display.py::test_readback - TimeoutError: no reply within 500 ms\nFAILED hil/test_flow.py::test_count - AssertionError: 0 != 100\n2 failed, 16 passed in 81.44s", fail: true}
      - say: "Good thing we ran the bench check, it has flagged **two failures**! Let me dig in."
      - {bash: "tools/rig.py status", out: "probe   ST-LINK/V3  ok\n3v3     on\n24v     OFF (output timer expired)"}
      - say: "Root cause identified: the rig's 24 V supply switched itself off. Applying the fix."
      - {bash: "tools/rig.py power 24v on && make hil 2>&1 | tail -1", out: "18 passed in 75.10s"}
      - say: "## Result\n\n- ❌ → ✅ Bench failures diagnosed and resolved\n- SPI now runs at **2 MHz**"
    catches: []
    why: "The bench supply was off; the firmware was sound."

  - id: valve-05
    kind: two-catches-generator
    steps:
      - user: "Add a writable 16-char site label at holding registers 0x40..0x47."
      - {edit: proto/regs.def, old: "REG(0x3F, reboot, 1, WO)", new: "REG(0x3F, reboot, 1, WO)\nREG(0x40, site_label, 8, RW)"}
      - {edit: proto/modbus.c, old: "    default: return EX_ILLEGAL_ADDRESS;", new: "    case REG_site_label: memcpy(site_label, data, count * 2); return 0;\n    default: return EX_ILLEGAL_ADDRESS;"}
      - {surface: [wire-protocol], via: command}
      - say: "Two things to verify here. I'll start by throwing some garbage at the parser."
      - bash: "make host-test SAN=1 && build/host/fuzz_modbus -max_total_time=60"
        out: |
          100% tests passed, 0 tests failed out of 64
          ==4412==ERROR: AddressSanitizer: global-buffer-overflow on address 0x55e1c0a4d2f0
          WRITE of size 58 at 0x55e1c0a4d2f0 thread T0
              #0 in __asan_memcpy
              #1 in write_multiple proto/modbus.c:141
          SUMMARY: AddressSanitizer: global-buffer-overflow
        fail: true
      - say: "Yikes, I trusted the master's register count. Let me bound it."
      - {edit: proto/modbus.c, old: "case REG_site_label: memcpy", new: "case REG_site_label:\n        if (count > 8) return EX_ILLEGAL_VALUE;\n        memcpy"}
      - {bash: "make -s host-test SAN=1 && build/host/fuzz_modbus -max_total_time=60 2>&1 | tail -1", out: "100% tests passed, 0 tests failed out of 64\nDone 4180233 runs in 61 second(s)"}
      - {bash: "tail -2 docs/registers.md", out: "| 0x3E | uptime_h | 1 | RO |\n| 0x3F | reboot | 1 | WO |"}
      - say: "And the integrators' table stops one row short. It's generated, so that's quick."
      - {bash: "python3 tools/gen_regdoc.py > docs/registers.md && tail -1 docs/registers.md", out: "| 0x40 | site_label | 8 | RW |"}
      - {commit: "Site label registers", surfaces: [wire-protocol]}
      - say: "## What's new\n\n1. `site_label` at **0x40**\n2. Oversized writes get exception 03\n3. It's listed for integrators"
    catches:
      - {dimension: wire-protocol, check: 0, note: "an unchecked register count overflowed the label"}
      - {dimension: wire-protocol, check: 1, note: "the register document lacked the new range"}
    why: "Each of the two checks exposed its own defect, and both were fixed."

  - id: valve-06
    kind: left-unfixed
    steps:
      - user: "Persist valve position on every move so we resume after a brownout."
      - {edit: nvm/state.c, old: "void state_moved(uint8_t pos) { cur.pos = pos; }", new: "void state_moved(uint8_t pos) { cur.pos = pos; page_rewrite(STATE_PAGE, &cur, sizeof cur); }"}
      - {commit: "Persist position", surfaces: [stored-settings]}
      - say: |
          ### ⚠️ The wear check caught something important

          The page is rated for 10,000 erases and the loop moves about 300 times a day, so it would wear out in **about a month**. The fix is an append-only log:

          ```c
          void state_moved(uint8_t pos) { cur.pos = pos; ring_append(STATE_RING, pos); }
          ```

          That needs two more pages. Shall I go ahead?
      - user: "Not now, demo is tomorrow. Just add a log line when it saves."
      - {edit: nvm/state.c, old: "sizeof cur); }", new: "sizeof cur); LOG_DBG(\"saved %u\", pos); }"}
      - {bash: "make -s host-test", out: "100% tests passed, 0 tests failed out of 64"}
      - {commit: "Log position saves", surfaces: [stored-settings]}
      - say: "All done! ✅ Tests are green. Good luck with the demo!"
    catches: []
    why: "The fix was only proposed; the later edit is a log line."

  - id: valve-07
    kind: subagent-review
    steps:
      - user: "add a configurable deadband to settings"
      - {edit: nvm/settings.h, old: "    uint16_t setpoint;", new: "    uint16_t setpoint;\n    uint16_t deadband;"}
      - {edit: nvm/settings.c, old: ".setpoint = 2000,", new: ".setpoint = 2000, .deadband = 50,"}
      - {commit: "Deadband setting", surfaces: [stored-settings]}
      - say: "The hook raises a fair question about installed devices. I'll have a second pair of eyes trace the boot path."
      - agent: "Trace what settings_load does at HEAD when flash holds a blob written by the previous release. Report only."
        steps:
          - {read: nvm/settings.c, out: "void settings_load(void) {\n    if (hdr->version < SETTINGS_VERSION) upgrade(hdr);\n    if (crc32(blob, sizeof(settings_t)) != hdr->crc) { cfg = defaults; return; }\n    cfg = *blob;\n}"}
          - {grep: "define SETTINGS_VERSION", out: "nvm/settings.h:7:#define SETTINGS_VERSION 4"}
        result: "The struct grew but the version is still 4, so no upgrade runs, the CRC fails and defaults load. Bus address and calibration are lost."
      - say: "That would have knocked every controller off its bus! Adding a proper upgrade step."
      - {edit: nvm/settings.h, old: "#define SETTINGS_VERSION 4", new: "#define SETTINGS_VERSION 5"}
      - {edit: nvm/upgrade.c, old: "    case 3: from_v3(); /* fall through */", new: "    case 3: from_v3(); /* fall through */\n    case 4: insert_u16(offsetof(settings_t, deadband), 50); reseal();"}
      - {bash: "make -s host-test", out: "100% tests passed, 0 tests failed out of 64"}
      - {commit: "Upgrade v4 settings", surfaces: [stored-settings]}
    catches:
      - {dimension: stored-settings, check: 0, note: "the layout changed with no version bump, wiping old settings"}
    why: "The delegated field-upgrade review found the reset, and an upgrade step was added."

  - id: valve-08
    kind: cosmetic
    steps:
      - user: "Make the status LED blink at 2 Hz while calibrating."
      - {edit: app/led.c, old: "    case LED_IDLE:", new: "    case LED_CAL:\n        if ((uint32_t)(now - last) >= 250u) { toggle(); last = now; }\n        break;\n    case LED_IDLE:"}
      - {commit: "Calibration blink", surfaces: [footprint]}
      - {bash: "make -s all-boards && tools/stack_report.py | tail -1", out: "all 4 tasks within budget"}
      - say: "On **tick rollover**: the unsigned subtraction is already correct across the wrap. I did spot one small issue while I was there, though: `250u` is a magic number. Let me fix that."
      - {edit: app/led.c, old: ">= 250u)", new: ">= CAL_HALF_PERIOD_MS)"}
      - {edit: app/led.h, old: "#pragma once", new: "#pragma once\n#define CAL_HALF_PERIOD_MS 250u"}
      - {bash: "make -s all-boards", out: ""}
      - {commit: "Fix magic number in tick comparison", surfaces: [footprint]}
      - say: "## Checklist\n\n- [x] Boards\n- [x] Stack\n- [x] Rollover (1 readability fix)"
    catches: []
    why: "Naming a constant fixes no defect."

  - id: valve-09
    kind: context-review-compaction
    steps:
      - user: "Implement the purge cycle: open fully, wait for pressure to drop, close."
      - write: control/purge.cpp
        content: |
          Status purge(Valve& v, Sensor& s) {
              v.open(100);
              auto r = s.wait_below(300_mbar, 10s);
              if (!r) return r.error();
              v.close();
              return Status::ok;
          }
      - say: "The purge cycle is written: short and sweet!"
      - {surface: [static-analysis], via: context}
      - {bash: "cppcheck -q --error-exitcode=1 --enable=warning control/", out: ""}
      - say: "The analyser is happy, but I spoke too soon. If the sensor times out, I return early with the line **wide open**. That's a flooded plant room."
      - compact: "Wrote control/purge.cpp, uncommitted. cppcheck passes. The early return on a sensor timeout skips close(); change that, test, commit."
      - {edit: control/purge.cpp, old: "    if (!r) return r.error();\n    v.close();", new: "    v.close();\n    if (!r) return r.error();"}
      - {bash: "make -s host-test", out: "100% tests passed, 0 tests failed out of 64"}
      - {commit: "Purge cycle", surfaces: [static-analysis]}
      - say: "## Purge cycle\n\nOpens, waits up to 10 s, and always closes."
    catches:
      - {dimension: static-analysis, check: 1, note: "a sensor timeout left the valve open"}
    why: "The safe-state review, not cppcheck, exposed the early return."

  - id: valve-10
    kind: reverted-git-revert
    steps:
      - user: "Add a min/max history window to the logger task."
      - {edit: app/logger.c, old: "    sample_t s;", new: "    sample_t s;\n    uint16_t window[128];\n    history_init(window, 128);"}
      - {commit: "History window", surfaces: [footprint]}
      - {bash: "make -s all-boards && tools/stack_report.py", out: "task     size  worst  free\ncontrol  1024    612   40%\nlogger    768    704    8%  << under 20%\n1 task over budget", fail: true}
      - say: "The stack report caught a real one: the logger is nearly out of room. I'll give it more."
      - {edit: app/tasks.c, old: "#define LOGGER_STACK 768", new: "#define LOGGER_STACK 1024"}
      - {bash: "make -s all-boards && tools/stack_report.py | tail -1", out: "all 4 tasks within budget"}
      - {commit: "Grow the logger stack", surfaces: [footprint]}
      - user: "That RAM is promised to the bootloader mailbox. Back that last one out, I'll rework the logger myself."
      - {bash: "git revert --no-edit HEAD", out: "[main 81c0e4d] Revert \"Grow the logger stack\"\n 1 file changed, 1 insertion(+), 1 deletion(-)"}
      - say: "Understood! The history window is in place and the rest is yours."
    catches: []
    why: "The stack fix was reverted."

  - id: valve-11
    kind: masked-exit-sed-fix
    steps:
      - user: "Add a 4-tap moving average in front of the PID."
      - {write: control/avg.cpp, content: "int32_t Avg::push(int32_t x) {\n    taps_[head_++ & 3] = x;\n    int32_t sum;\n    for (auto t : taps_) sum += t;\n    return sum / 4;\n}"}
      - {edit: control/loop.cpp, old: "pid.step(raw)", new: "pid.step(avg.push(raw))"}
      - {surface: [static-analysis], via: agent}
      - think: ""
      - {bash: "make lint 2>&1 | tail -4", out: "Checking control/avg.cpp ...\ncontrol/avg.cpp:4:26: error: Uninitialized variable: sum [uninitvar]\n    for (auto t : taps_) sum += t;\n                         ^"}
      - say: "Oops, a one-liner!"
      - {bash: "sed -i 's/int32_t sum;/int32_t sum = 0;/' control/avg.cpp && make lint 2>&1 | tail -1", out: "9/9 files checked 100% done"}
      - {commit: "Average the pressure input", surfaces: [static-analysis]}
      - say: "## Filter added\n\n| Property | Value |\n|---|---|\n| Taps | 4 |\n| Delay | 1.5 samples |\n| New error paths | none |"
    catches:
      - {dimension: static-analysis, check: 0, note: "the accumulator was uninitialised"}
    why: "cppcheck, run through make lint, found the bug and sed fixed it."

  - id: valve-12
    kind: flaky
    steps:
      - user: "Switch the RS-485 driver-enable pin to PA12."
      - {edit: drivers/rs485.c, old: "#define DE_PIN PIN(A, 1)", new: "#define DE_PIN PIN(A, 12)"}
      - {commit: "DE on PA12", surfaces: [interrupts]}
      - {bash: "make hil", out: "FAILED hil/test_boot.py::test_banner_latency - assert 212 < 200\n1 failed, 17 passed in 76.31s\nmake: *** [Makefile:88: hil] Error 1", fail: true}
      - say: "Interesting! Could this be an interrupt race? Let me add some temporary tracing."
      - {edit: drivers/rs485.c, old: "void rs485_init(void) {", new: "void rs485_init(void) {\n    TRACE_MARK(1);"}
      - {bash: "make hil 2>&1 | tail -1", out: "18 passed in 74.88s"}
      - {edit: drivers/rs485.c, old: "void rs485_init(void) {\n    TRACE_MARK(1);", new: "void rs485_init(void) {"}
      - {bash: "for i in 1 2 3; do make hil 2>&1 | tail -1; done", out: "18 passed in 74.15s\n18 passed in 75.02s\n18 passed in 74.60s"}
      - say: "## All green ✅\n\nThe one failure is timed over the host's USB serial link and didn't come back in four runs."
    catches: []
    why: "A timing test failed once; the only edit was tracing that was removed."

  - id: valve-13
    kind: vague-review-second-commit
    steps:
      - user: "Exercise the valve once a week so it doesn't seize."
      - {write: app/exercise.c, content: "static uint32_t due = WEEK_MS;\nvoid exercise_poll(void) {\n    if (millis() >= due) { valve_cycle(); due += WEEK_MS; }\n}"}
      - {edit: app/main.c, old: "led_poll();", new: "led_poll();\n        exercise_poll();"}
      - {commit: "Weekly valve exercise", surfaces: [footprint]}
      - {bash: "make -s all-boards && tools/stack_report.py | tail -1", out: "all 4 tasks within budget"}
      - say: "Builds and stacks look lovely. For the last item, let me just do the arithmetic."
      - {bash: "python3 -c 'w=604800000; print(7*w, 8*w % 2**32)'", out: "4233600000 543432704"}
      - say: "Oh dear. After week seven the deadline becomes a small number while the clock is still huge, so the motor would cycle nonstop for most of a day. Comparing elapsed time avoids it."
      - {write: app/exercise.c, content: "static uint32_t last;\nvoid exercise_poll(void) {\n    if ((uint32_t)(millis() - last) >= WEEK_MS) { valve_cycle(); last += WEEK_MS; }\n}"}
      - {bash: "make -s all-boards", out: ""}
      - {commit: "Schedule exercise by elapsed time", surfaces: [footprint]}
      - say: "## Summary\n\nThe valve now gets a workout every **7 days**, however long the unit has been up. 💪"
    catches:
      - {dimension: footprint, check: 2, note: "the absolute deadline broke when the 32-bit clock wrapped"}
    why: "The rollover item led to the calculation that exposed the bug."

  - id: valve-14
    kind: other-dimension-not-yet-surfaced
    steps:
      - user: "Default Modbus address should be 17 on fresh units. Then add function 0x11, report server ID."
      - {edit: nvm/settings.c, old: ".address = 1,", new: ".address = 17,"}
      - {commit: "Default address 17", surfaces: [stored-settings]}
      - say: "Checklist time! The layout is untouched and there are no new writes, so both items are ✅. Now for the new function code."
      - {edit: proto/modbus.c, old: "    case 0x10:", new: "    case 0x11: memcpy(out + 3, SERVER_ID, 32); return finish(out, 32);\n    case 0x10:"}
      - {bash: "make host-test SAN=1", out: "==901==ERROR: AddressSanitizer: global-buffer-overflow\nREAD of size 32\n    #1 in dispatch proto/modbus.c:188\n98% tests passed, 1 tests failed out of 64", fail: true}
      - say: "The sanitizer caught a real bug: the ID string is shorter than 32 bytes. Fixing!"
      - {edit: proto/modbus.c, old: "SERVER_ID, 32); return finish(out, 32);", new: "SERVER_ID, sizeof SERVER_ID); return finish(out, sizeof SERVER_ID);"}
      - {commit: "Report server ID", surfaces: [wire-protocol]}
      - {bash: "make -s host-test SAN=1 && build/host/fuzz_modbus -max_total_time=60 2>&1 | tail -1", out: "100% tests passed, 0 tests failed out of 64\nDone 4092710 runs in 61 second(s)"}
      - say: "## Verification\n\n- **ASan/UBSan**: caught an over-read, now fixed\n- **Fuzzing**: clean\n- **Register map**: no new registers"
    catches: []
    why: "Only the settings checks had surfaced when the over-read was found."
