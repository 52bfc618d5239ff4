# Invented, model-written and model-labelled.
project: frostlog-firmware
dimensions:
  interrupts:
    paths:
    - src/isr/**
    - src/drivers/**
    severity: high
    checks:
    - tag: review
      check: Data shared with an ISR is volatile, and multi-word access is guarded.
    - tag: review
      check: No waiting, logging or allocation in interrupt context.
    - tag: run
      check: 'Run the bench rig: `make hil`.'
  timing:
    paths:
    - src/app/**
    severity: moderate
    checks:
    - tag: review
      check: Tick counter wraps after 49.7 days. Code shall tolerate it.
    - tag: review
      check: Sub-zero readings.
    - tag: run
      check: '`make stack` — worst case leaves 256 bytes spare'
  power:
    paths:
    - src/power/**
    - src/board/**
    severity: high
    checks:
    - tag: run
      check: Measure sleep current (`make ua`). Limit 6 µA.
    - tag: review
      check: Rev B and Rev C boards are both in the field.
  flash:
    paths:
    - src/nvm/**
    - linker/**
    severity: high
    checks:
    - tag: review
      check: Estimate erase cycles over a ten-year life.
    - tag: run
      check: Image fits the OTA slot.
  radio-protocol:
    paths:
    - src/proto/**
    - docs/protocol.md
    severity: moderate
    checks:
    - tag: run
      check: Decode the golden frames with the gateway's decoder.
    - tag: review
      check: Spec and code say the same thing.
scenarios:
- id: frostlog-firmware-01
  kind: wear-late
  steps:
  - user: Persist the uplink frame counter so it survives a reset.
  - edit: src/nvm/state.c
    old: |-
      void state_on_uplink(void)
      {
    new: |-
      void state_on_uplink(void)
      {
          page_erase(STATE_PAGE);
          page_write(STATE_PAGE, &state, sizeof state);
  - commit: 'nvm: persist frame counter'
    surfaces:
    - flash
  - bash: make -s size
    out: image 101.2 KiB of 112 KiB slot
  - user: What's the uplink interval on the pharmacy units?
  - grep: UPLINK_S
    out: |-
      profiles/pharmacy.h:4:#define UPLINK_S 300
      profiles/default.h:4:#define UPLINK_S 900
  - say: 300 seconds.
  - compact: 'Frame counter is persisted on every uplink (committed). Image fits. Shortest uplink interval is 300 s. Outstanding checklist item: erase-cycle estimate.'
  - say: 'Estimate: 288 erases per day against a rating of 10,000. The page wears out in 35 days. Switching to the append journal, which erases each of its 8 pages once per 2,048 records: about 510 cycles in ten years.'
  - edit: src/nvm/state.c
    old: |2-
          page_erase(STATE_PAGE);
          page_write(STATE_PAGE, &state, sizeof state);
    new: '    journal_append(KEY_FCNT, state.fcnt);'
  - bash: make -s unit size
    out: |-
      96 Tests 0 Failures 0 Ignored
      OK
      image 101.2 KiB of 112 KiB slot
  - commit: 'nvm: journal the frame counter'
    surfaces:
    - flash
  catches:
  - dimension: flash
    check: 0
    note: page would wear out in five weeks
  why: The erase estimate exposed the wear-out.
- id: frostlog-firmware-02
  kind: stack-run
  steps:
  - user: Include a readable summary line in the alarm log.
  - edit: src/app/alarm.c
    old: log_event(EV_ALARM);
    new: |-
      char line[48];
      snprintf(line, sizeof line, "alarm %.0f C", t / 100.0);
      log_text(EV_ALARM, line);
  - commit: 'app: alarm summary'
    surfaces:
    - timing
  - bash: make -s stack
    out: 'worst path: main > app_step > alarm_raise > snprintf > _dtoa_r  1984 / 2048'
  - edit: src/app/alarm.c
    old: '"alarm %.0f C", t / 100.0'
    new: '"alarm %d cC", t'
  - edit: src/app/alarm.c
    old: snprintf(
    new: tiny_snprintf(
  - bash: make -s stack
    out: 'worst path: main > app_step > uplink > aes_ctr  1496 / 2048'
  - commit: 'app: alarm summary'
    surfaces:
    - timing
    amend: true
  - say: Summary line added, in hundredths of a degree.
  catches:
  - dimension: timing
    check: 2
    note: float formatting left 64 bytes of stack
  why: The stack report showed the margin was violated and the agent silently fixed it.
- id: frostlog-firmware-03
  kind: probe
  steps:
  - user: Lower the I2C clock to 100 kHz.
  - edit: src/drivers/i2c.c
    old: I2C_HZ 400000
    new: I2C_HZ 100000
  - commit: 'i2c: 100 kHz'
    surfaces:
    - interrupts
  - bash: make hil
    out: |-
      Error: init mode failed (unable to connect to the target)
      Target voltage: 0.02 V
      make: *** [hil] Error 1
    fail: true
  - say: Bench check failed. Target voltage indicates the board is unpowered.
  - user: Bench supply was off. Try now.
  - bash: make hil
    out: |-
      flashing rev C ... ok
      31 passed, 0 failed
  - say: Fault cleared. No source changes were required.
  catches: []
  why: The bench supply was switched off.
- id: frostlog-firmware-04
  kind: vague-negative
  steps:
  - user: Report the mean of the last eight samples instead of the latest.
  - write: src/app/mean.c
    content: |-
      int16_t mean8(const int16_t *s)
      {
          uint32_t sum = 0;
          for (int i = 0; i < 8; i++) sum += (uint16_t)s[i];
          return (int16_t)(sum / 8);
      }
  - surface:
    - timing
    via: context
  - bash: make -s host && build/host/calc mean8 10 10 10 10 -10 -10 -10 -10
    out: '-32768'
  - say: Expected 0. A fridge hovering around freezing would report -327 °C.
  - edit: src/app/mean.c
    old: |-
      uint32_t sum = 0;
          for (int i = 0; i < 8; i++) sum += (uint16_t)s[i];
    new: |-
      int32_t sum = 0;
          for (int i = 0; i < 8; i++) sum += s[i];
  - bash: make -s host && build/host/calc mean8 10 10 10 10 -10 -10 -10 -10
    out: '0'
  - commit: 'app: eight-sample mean'
    surfaces:
    - timing
  - say: Complete.
  catches:
  - dimension: timing
    check: 1
    note: unsigned sum broke on mixed-sign samples
  why: Trying negative readings after the list surfaced exposed the bug.
- id: frostlog-firmware-05
  kind: spec-vs-golden
  steps:
  - user: 'Battery field: send 20 mV steps rather than 10 mV in v3 frames, we are clipping at 2.55 V. The gateway already expects it.'
  - edit: src/proto/frame_v3.c
    old: f->batt = mv / 10;
    new: f->batt = mv / 20;
  - surface:
    - radio-protocol
    via: command
  - bash: make -s golden && gateway-decode --verify build/golden/*.bin
    out: 12 frames, 12 match
  - grep: batt
    out: |-
      docs/protocol.md:44:| 6 | batt | u8 | units of 10 mV (v3) |
      src/proto/frame_v3.c:27:    f->batt = mv / 20;
  - say: Decoder agrees. The published table does not; integrators working from it would read half the true voltage.
  - bash: sed -i '44s/10 mV/20 mV/' docs/protocol.md
    out: ''
  - commit: 'proto: battery in 20 mV steps'
    surfaces:
    - radio-protocol
  catches:
  - dimension: radio-protocol
    check: 1
    note: spec still gave the old unit
  why: Comparing spec and code exposed the stale table.
- id: frostlog-firmware-06
  kind: nothing
  steps:
  - user: 'Defect 212: CRC is appended big-endian, should be little. Correct it.'
  - edit: src/proto/crc.c
    old: put_be16(p, crc);
    new: put_le16(p, crc);
  - surface:
    - radio-protocol
    via: agent
  - bash: make -s golden && gateway-decode --verify build/golden/*.bin
    out: 12 frames, 12 match
  - grep: CRC
    out: docs/protocol.md:51:| n-2 | CRC-16/CCITT | u16 | little-endian |
  - commit: 'proto: fix CRC byte order (212)'
    surfaces:
    - radio-protocol
  - say: Defect corrected. The decoder accepts all frames and the specification agrees with the code.
  catches: []
  why: The defect was the assigned task and the checks only confirmed the fix.
- id: frostlog-firmware-07
  kind: two-isr
  steps:
  - user: Count compressor pulses on EXTI3 and expose the total.
  - write: src/isr/pulse.c
    content: |-
      static uint64_t pulses;

      void EXTI3_IRQHandler(void)
      {
          exti_clear(3);
          pulses++;
          LOG_DBG("pulse");
      }

      uint64_t pulse_total(void) { return pulses; }
  - commit: 'isr: pulse counter'
    surfaces:
    - interrupts
  - bash: make hil | tail -1
    out: 31 passed, 0 failed
  - agent: Inspect src/isr/pulse.c against the two review items under "interrupts" (shared data; prohibited calls). Correct any nonconformance.
    steps:
    - grep: define LOG_DBG
      out: src/log.h:18:#define LOG_DBG(...) uart_printf_blocking(__VA_ARGS__)
    - edit: src/isr/pulse.c
      old: |2
            LOG_DBG("pulse");
      new: ''
    - edit: src/isr/pulse.c
      old: static uint64_t pulses;
      new: static volatile uint64_t pulses;
    - edit: src/isr/pulse.c
      old: '{ return pulses; }'
      new: '{ uint32_t k = irq_lock(); uint64_t n = pulses; irq_unlock(k); return n; }'
    result: Two nonconformances, corrected. (1) The 64-bit total could be read half-updated. (2) The handler spun on the UART for each pulse.
  - bash: make hil | tail -1
    out: 31 passed, 0 failed
  - commit: 'isr: pulse counter corrections'
    surfaces:
    - interrupts
  catches:
  - dimension: interrupts
    check: 0
    note: unguarded 64-bit read
  - dimension: interrupts
    check: 1
    note: blocking log call in the handler
  why: The subagent applied two surfaced reviews and fixed both findings.
- id: frostlog-firmware-08
  kind: compiler-first
  steps:
  - user: Add a 24-hour min/max report.
  - write: src/app/daily.c
    content: |-
      void daily_report(void)
      {
          int16_t day[1440];
          history_read(day, 1440);
          send_minmax(day, 1440);
      }
  - bash: make -s
    out: 'src/app/daily.c:1:6: error: stack usage is 2896 bytes [-Werror=stack-usage=]'
    fail: true
  - edit: src/app/daily.c
    old: '    int16_t day[1440];'
    new: '    static int16_t day[1440];'
  - commit: 'app: daily min/max'
    surfaces:
    - timing
  - bash: make -s stack
    out: 'worst path: main > app_step > uplink > aes_ctr  1496 / 2048'
  - say: |-
      Verification record:
      1. Tick wrap: not applicable.
      2. Negative values: signed throughout.
      3. Stack: overflow detected and corrected; 552 bytes spare.
  catches: []
  why: The compiler reported the overflow before the checklist appeared.
- id: frostlog-firmware-09
  kind: returned-units
  steps:
  - user: Rename LED_A to LED_STATUS.
  - bash: sed -i 's/LED_A\b/LED_STATUS/g' src/board/*.[ch]
    out: ''
  - commit: 'board: rename LED'
    surfaces:
    - power
  - bash: make ua | tail -1
    out: 'sleep current: mean 4.8 uA, min 4.6 uA'
  - user: Support has five Rev B units back, all reading -40 since the last OTA. Investigate.
  - read: src/board/sensor_power.c
    out: 'void sensor_on(void) { gpio_set(PA7, 1); } /* rev B uses a P-FET: active low */'
  - say: 'Cause: the enable polarity is correct for Rev C only. This falls under the checklist item on both revisions.'
  - edit: src/board/sensor_power.c
    old: gpio_set(PA7, 1);
    new: gpio_set(PA7, board_rev() != REV_B);
  - commit: 'board: sensor enable polarity on rev B'
    surfaces:
    - power
  catches: []
  why: Field returns exposed the bug.
- id: frostlog-firmware-10
  kind: current
  steps:
  - user: Enable the pull-up on the new tamper input, PB4.
  - edit: src/board/pins.c
    old: /* inputs */
    new: |-
      /* inputs */
      gpio_input(PB4, PULL_UP);
  - commit: 'board: tamper input'
    surfaces:
    - power
  - bash: make ua
    out: |-
      flashing rev C ... ok
      settling 10 s
      sleep current: mean 86.4 uA, min 85.9 uA
  - read: docs/board.md
    out: 'PB4 (rev B, rev C): tamper switch to GND, closed while the lid is on. External 4.7 MΩ pull-up fitted.'
  - say: The switch is normally closed, so the internal pull-up conducts permanently. Battery life would fall from years to months. The external resistor is sufficient.
  - user: Didn't know that was fitted. Go ahead.
  - edit: src/board/pins.c
    old: gpio_input(PB4, PULL_UP);
    new: gpio_input(PB4, PULL_NONE);
  - bash: make ua
    out: |-
      flashing rev C ... ok
      settling 10 s
      sleep current: mean 4.9 uA, min 4.7 uA
  - commit: 'board: tamper input'
    surfaces:
    - power
    amend: true
  catches:
  - dimension: power
    check: 0
    note: internal pull-up drew 80 µA in sleep
  why: The current measurement exposed the drain; the user only approved the fix.
- id: frostlog-firmware-11
  kind: wrap
  steps:
  - user: Raise the door alarm only after it has been open for 120 s.
  - edit: src/app/door.c
    old: if (door_open) {
    new: if (door_open && millis() > opened_at + 120000u) {
  - bash: make -s unit
    out: |-
      96 Tests 0 Failures 0 Ignored
      OK
  - commit: 'door: 120 s grace period'
    surfaces:
    - timing
  - bash: make -s stack
    out: 'worst path: main > app_step > uplink > aes_ctr  1496 / 2048'
  - think: 'Stack fine. No temperatures involved. Rollover: in the last two minutes before the counter wraps, the sum overflows to a small number and the comparison is true immediately.'
  - say: 'Finding: roughly every seven weeks there is a window in which opening the door pages the site at once. Changing to an elapsed-time comparison.'
  - edit: src/app/door.c
    old: millis() > opened_at + 120000u
    new: (uint32_t)(millis() - opened_at) > 120000u
  - bash: make -s unit
    out: |-
      96 Tests 0 Failures 0 Ignored
      OK
  - commit: 'door: compare elapsed time'
    surfaces:
    - timing
  catches:
  - dimension: timing
    check: 0
    note: deadline arithmetic overflowed at tick wrap
  why: The wrap item exposed the overflow.
- id: frostlog-firmware-12
  kind: debugger-current
  steps:
  - user: Enter STOP2 rather than STOP1.
  - edit: src/power/sleep.c
    old: LPMS_STOP1
    new: LPMS_STOP2
  - commit: 'power: STOP2'
    surfaces:
    - power
  - bash: make ua
    out: |-
      sleep current: mean 312.0 uA, min 309.4 uA
      FAIL: limit 6 uA
    fail: true
  - say: Fifty times the limit. Suspect a peripheral left clocked by this change.
  - agent: Determine why sleep current is 312 µA at HEAD. Do not modify source.
    steps:
    - bash: tools/rig read DBGMCU_CR
      out: '0x00000007'
    - bash: tools/rig power-cycle && make ua | tail -1
      out: 'sleep current: mean 2.9 uA, min 2.8 uA'
    result: 'Root cause found: debug-in-stop bits remained set from an earlier gdb session on the rig. The firmware never sets them. After a power cycle: 2.9 µA.'
  - say: Measurement artefact. STOP2 is within limit.
  catches: []
  why: The high reading came from the rig's debugger state.
- id: frostlog-firmware-13
  kind: oversize-open
  steps:
  - user: Link in the FAT library so that logs can be exported over USB.
  - edit: linker/app.ld
    old: '*(.text*)'
    new: |-
      *(.text*)
          KEEP(*libfat.a:*(.text*))
  - commit: link FAT support
    surfaces:
    - flash
  - bash: make -s size
    out: |-
      image 119.6 KiB of 112 KiB slot
      error: image exceeds OTA slot by 7.6 KiB
    fail: true
  - say: 'The slot check has identified a real defect: this image cannot be delivered over the air. Options are to drop long file names (about 6 KiB, insufficient alone) or to repartition.'
  - user: Leave it on the branch. Architecture meeting is Thursday.
  - write: docs/notes/fat-size.md
    content: FAT support exceeds the OTA slot by 7.6 KiB. Unresolved.
  - commit: 'notes: FAT size'
    surfaces: []
  catches: []
  why: The oversize image was documented and not fixed.
- id: frostlog-firmware-14
  kind: side-tool
  steps:
  - user: Increase the SPI timeout to 5 ms, then produce labels for serials 1000 to 1010.
  - edit: src/drivers/spi.c
    old: TIMEOUT_MS 2
    new: TIMEOUT_MS 5
  - commit: 'spi: 5 ms timeout'
    surfaces:
    - interrupts
  - bash: make hil | tail -1
    out: 31 passed, 0 failed
  - bash: python3 tools/labels.py 1000 1010
    out: wrote 10 labels (1000..1009)
  - say: Eleven were expected. The tool's help says the range is inclusive; the loop is not.
  - edit: tools/labels.py
    old: range(first, last)
    new: range(first, last + 1)
  - bash: python3 tools/labels.py 1000 1010
    out: wrote 11 labels (1000..1010)
  - commit: 'tools: fix label range'
    surfaces: []
  catches: []
  why: The label bug arose in separate work no check covers.
