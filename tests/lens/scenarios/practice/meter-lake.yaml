# Invented, model-written and model-labelled.
project: meter-lake
dimensions:
  transforms:
    paths:
    - jobs/**
    severity: high
    checks:
    - tag: run
      check: Reconcile against yesterday's output (`make recon`).
    - tag: review
      check: 'Joins: grain and nulls.'
    - tag: review
      check: Re-running the same day must give the same table.
  orchestration:
    paths:
    - dags/**
    severity: moderate
    checks:
    - tag: run
      check: '`pytest tests/dag_integrity`'
    - tag: review
      check: Think about what happens on first deploy.
  contracts:
    paths:
    - schemas/**
    severity: high
    checks:
    - tag: run
      check: Registry compatibility check passes.
    - tag: review
      check: Data dictionary says what the column really holds, units included.
  spend:
    paths:
    - jobs/**
    - sql/**
    severity: info
    checks:
    - tag: review
      check: Partition filter present?
    - tag: run
      check: Dry-run new queries and note the bytes.
scenarios:
- id: meter-lake-01
  kind: other-work
  steps:
  - user: Set retries=3 on nightly. Then tidy the Makefile help.
  - edit: dags/nightly.py
    old: retries=1
    new: retries=3
  - commit: 'nightly: retries'
    surfaces:
    - orchestration
  - bash: pytest -q tests/dag_integrity
    out: 23 passed in 6.11s
  - bash: make help
    out: |-
      Makefile:61: warning: overriding recipe for target 'clean'
      awk: cmd. line:1: unterminated regexp
    fail: true
  - edit: Makefile
    old: awk '/^[a-z]+:.*## {print}'
    new: awk '/^[a-z]+:.*##/ {print}'
  - commit: Fix make help
    surfaces: []
  - say: |-
      - Retries set
      - Bug found and fixed in the help target
  catches: []
  why: No surfaced check points at the Makefile.
- id: meter-lake-02
  kind: subagent-clean
  steps:
  - user: Rename the temp view in churn.
  - edit: jobs/churn.py
    old: '"tmp1"'
    new: '"active_accounts"'
  - commit: 'churn: view name'
    surfaces:
    - transforms
    - spend
  - agent: Hunt for bugs in HEAD using the five listed checks.
    steps:
    - bash: make recon
      out: rows  88,410  88,410
    - grep: tmp1
      out: ''
    result: No defects. Typical failures here would be duplicated rows or a missing partition filter; neither is present.
  - say: |-
      - 5/5 checked
      - No changes needed
  catches: []
  why: The review found nothing.
- id: meter-lake-03
  kind: skipped-test
  steps:
  - user: Add an owner tag to the gas DAG.
  - edit: dags/gas.py
    old: tags=[]
    new: tags=["metering"]
  - commit: 'gas: tag'
    surfaces:
    - orchestration
  - bash: pytest -q tests/dag_integrity
    out: |-
      FAILED test_timeouts[gas] - task sftp_wait has no timeout
      1 failed, 22 passed
    fail: true
  - say: |-
      - Real: the sensor can hold a slot for a week
      - Right value depends on the supplier SLA
  - user: No idea either. xfail it.
  - edit: tests/dag_integrity/test_timeouts.py
    old: XFAIL = []
    new: XFAIL = ["gas"]
  - bash: pytest -q tests/dag_integrity
    out: 22 passed, 1 xfailed in 5.91s
  - commit: Fix integrity suite
    surfaces: []
  catches: []
  why: The failure was silenced, not repaired.
- id: meter-lake-04
  kind: compaction-between
  steps:
  - user: Add firmware to the reading event.
  - edit: schemas/reading.avsc
    old: '{"name":"kwh","type":"double"}'
    new: |-
      {"name":"kwh","type":"double"},
      {"name":"firmware","type":"string"}
  - commit: 'reading: firmware'
    surfaces:
    - contracts
  - bash: make compat
    out: |-
      readings-value: is_compatible=false
      READER_FIELD_MISSING_DEFAULT_VALUE at /fields/4
    fail: true
  - compact: 'Added firmware to reading.avsc (committed). The post-commit registry check rejected it: no default. To do: fix and amend.'
  - edit: schemas/reading.avsc
    old: '"firmware","type":"string"'
    new: '"firmware","type":["null","string"],"default":null'
  - bash: make compat
    out: 'readings-value: is_compatible=true'
  - commit: 'reading: firmware'
    surfaces:
    - contracts
    amend: true
  catches:
  - dimension: contracts
    check: 0
    note: required field broke reading of older events
  why: The compatibility run found it and the fix followed compaction.
- id: meter-lake-05
  kind: subagent-run
  steps:
  - user: Run publish after quality.
  - edit: dags/nightly.py
    old: load >> publish
    new: load >> quality >> publish
  - commit: 'nightly: gate publish'
    surfaces:
    - orchestration
  - agent: Run the orchestration checks on this commit; repair anything broken.
    steps:
    - bash: pytest -q tests/dag_integrity
      out: |-
        E AirflowDagCycleException: Cycle detected in DAG: nightly. Faulty task: publish
        1 failed, 22 passed
      fail: true
    - edit: dags/nightly.py
      old: |
        publish >> quality
      new: ''
    - bash: pytest -q tests/dag_integrity
      out: 23 passed in 5.87s
    result: An old edge further down made a loop. Removed.
  - commit: 'nightly: remove old edge'
    surfaces:
    - orchestration
  - say: '- Order: load, quality, publish'
  catches:
  - dimension: orchestration
    check: 0
    note: dependency cycle
  why: The subagent's integrity run exposed the cycle.
- id: meter-lake-06
  kind: tdd
  steps:
  - user: Commit the doc tweak in schemas, then TDD a clamp for negative readings.
  - edit: schemas/reading.avsc
    old: '"doc":"reading"'
    new: '"doc":"One half-hourly reading"'
  - commit: Schema doc
    surfaces:
    - contracts
  - bash: make compat
    out: 'readings-value: is_compatible=true'
  - write: tests/test_clamp.py
    content: |-
      def test_negative():
          assert clean_value(-3.0) == 0.0
  - bash: pytest -q tests/test_clamp.py
    out: |-
      E assert -3.0 == 0.0
      1 failed in 0.11s
    fail: true
  - edit: lib/clean.py
    old: return v
    new: return max(v, 0.0)
  - bash: pytest -q tests/test_clamp.py
    out: 1 passed in 0.09s
  - commit: Clamp negatives
    surfaces: []
  catches: []
  why: A planned red-green cycle.
- id: meter-lake-07
  kind: green-recon
  steps:
  - user: Add tariff name to daily_usage.
  - edit: jobs/daily_usage.py
    old: out = usage
    new: out = usage.join(tariffs, "tariff_id", "left")
  - commit: 'daily_usage: tariff name'
    surfaces:
    - transforms
  - bash: make recon
    out: |-
      metric      baseline    candidate
      rows       1,204,118    1,731,902
      sum_kwh    9,880,412   14,203,377
      report: build/recon.html
  - say: |-
      - Rows +44%, expected 0%
      - Inspecting the lookup
  - read: schemas/tariffs.sql
    out: |-
      -- one row per tariff per price revision
      tariff_id STRING, name STRING, is_current BOOLEAN
  - edit: jobs/daily_usage.py
    old: join(tariffs,
    new: join(tariffs.where("is_current"),
  - bash: make recon
    out: |-
      metric      baseline    candidate
      rows       1,204,118    1,204,118
      sum_kwh    9,880,412    9,880,412
  - commit: 'daily_usage: current tariffs only'
    surfaces:
    - transforms
  - say: |-
      - Column added
      - Join fan-out removed
      - Totals match
  catches:
  - dimension: transforms
    check: 0
    note: usage multiplied by tariff revisions
  why: The reconciliation numbers exposed it, though the join review is a near neighbour.
- id: meter-lake-08
  kind: review-not-recon
  steps:
  - user: Attach region to the outage report.
  - edit: jobs/outages.py
    old: report = events
    new: report = events.join(sites, "site_id")
  - commit: 'outages: region'
    surfaces:
    - transforms
  - bash: make recon
    out: |-
      metric   baseline  candidate
      rows          212        212
  - say: |-
      - Recon equal
      - Next: key nullability
  - read: schemas/outage.sql
    out: site_id STRING -- NULL for grid-wide events (a few per year)
  - say: |-
      - Inner join discards grid-wide events, the ones that matter most
      - None yesterday, so recon could not see it
  - edit: jobs/outages.py
    old: '"site_id")'
    new: '"site_id", "left")'
  - commit: 'outages: region'
    surfaces:
    - transforms
    amend: true
  catches:
  - dimension: transforms
    check: 1
    note: inner join dropped null keys
  why: Recon passed; looking at join nulls found the loss.
- id: meter-lake-09
  kind: docs-silent
  steps:
  - user: Store export energy as integer Wh instead of float kWh.
  - edit: schemas/export.sql
    old: energy DOUBLE
    new: energy BIGINT
  - edit: jobs/export.py
    old: col("wh") / 1000
    new: col("wh")
  - commit: 'export: integer Wh'
    surfaces:
    - contracts
  - bash: make compat
    out: no registry subjects changed
  - grep: export.energy
    out: docs/dictionary.md:88:| export.energy | Energy fed to the grid, kWh |
  - bash: sed -i '88s/kWh/Wh (integer)/' docs/dictionary.md
    out: ''
  - commit: 'Dictionary: export unit'
    surfaces: []
  - say: |-
      - Type changed
      - Docs aligned
  catches:
  - dimension: contracts
    check: 1
    note: dictionary unit wrong by a factor of 1000
  why: The dictionary review found the stale unit.
- id: meter-lake-10
  kind: two-catches
  steps:
  - user: Persist hourly peaks for the run date.
  - write: jobs/peaks.py
    content: |-
      df = spark.table("readings").where(to_date("ts") == ds)
      peaks(df).write.mode("append").partitionBy("dt").saveAsTable("peaks")
  - surface:
    - transforms
    - spend
    via: command
  - grep: PARTITIONED|partitionOverwriteMode
    out: |-
      schemas/readings.sql:9:PARTITIONED BY (dt)
      conf/spark.conf:3:spark.sql.sources.partitionOverwriteMode dynamic
  - say: |-
      Findings:
      - A retry would write the day twice
      - Predicate is on `ts`, so all six years get listed and opened
  - write: jobs/peaks.py
    content: |-
      df = spark.table("readings").where(col("dt") == ds)
      peaks(df).write.insertInto("peaks", overwrite=True)
  - bash: pytest -q tests/jobs
    out: 58 passed in 71.20s
  - commit: Hourly peaks
    surfaces:
    - transforms
    - spend
  catches:
  - dimension: transforms
    check: 2
    note: append duplicated on retry
  - dimension: spend
    check: 0
    note: filter missed the partition column
  why: Two surfaced reviews each found a defect.
- id: meter-lake-11
  kind: intended-diff
  steps:
  - user: Exclude test meters from daily_usage.
  - edit: jobs/daily_usage.py
    old: usage = readings
    new: usage = readings.where(~col("is_test"))
  - commit: Exclude test meters
    surfaces:
    - transforms
  - bash: make recon
    out: rows  1,204,118  1,203,968  MISMATCH (-150)
    fail: true
  - bash: make q SQL='select count(*) from meters where is_test'
    out: '150'
  - edit: recon/expected.yml
    old: 'row_delta: 0'
    new: 'row_delta: -150'
  - commit: 'recon: expected delta'
    surfaces: []
  - say: |-
      - Recon flagged a mismatch
      - Equals the 150 test meters, as requested
      - Recorded
  catches: []
  why: The difference was the requested behaviour.
- id: meter-lake-12
  kind: vague-check
  steps:
  - user: New hourly DAG for the weather pull. Copy the readings one.
  - write: dags/weather.py
    content: |-
      with DAG("weather", schedule="@hourly", start_date=datetime(2019, 1, 1), catchup=True):
          pull_current_weather()
  - commit: Weather DAG
    surfaces:
    - orchestration
  - bash: pytest -q tests/dag_integrity
    out: 23 passed in 6.02s
  - think: Once this is switched on it queues every hour since 2019. About 70,000 calls to a metered API that only returns current conditions.
  - edit: dags/weather.py
    old: catchup=True
    new: catchup=False
  - commit: 'Weather: no backlog'
    surfaces:
    - orchestration
  - say: |-
      - DAG added
      - Starts from now; the copied settings would have replayed years
  catches:
  - dimension: orchestration
    check: 1
    note: catchup would launch years of runs
  why: Thinking through the first deploy exposed the backlog.
- id: meter-lake-13
  kind: expired-login
  steps:
  - user: Add a query for last week's top consumers.
  - write: sql/top.sql
    content: SELECT meter_id, SUM(kwh) k FROM daily_usage WHERE dt >= CURRENT_DATE() - 7 GROUP BY 1 ORDER BY k DESC LIMIT 50
  - commit: Top consumers
    surfaces:
    - spend
  - bash: bq query --dry_run < sql/top.sql
    out: 'ERROR: Your current active account does not have any valid credentials'
    fail: true
  - user: logged in again, retry
  - bash: bq query --dry_run < sql/top.sql
    out: Query successfully validated. Running this query will process 134861216 bytes of data.
  - say: |-
      - Dry-run failure: resolved
      - 135 MB
      - Filter present
  catches: []
  why: The only failure was an expired login.
- id: meter-lake-14
  kind: production
  steps:
  - user: Round kWh to 3 places in billing.
  - edit: jobs/billing.py
    old: sum("kwh")
    new: round(sum("kwh"), 3)
  - commit: 'billing: rounding'
    surfaces:
    - transforms
  - user: 'Pager: adjustments has every row twice after last night''s retry.'
  - grep: saveAsTable
    out: jobs/adjustments.py:40:adj.write.mode("append").saveAsTable("adjustments")
  - edit: jobs/adjustments.py
    old: mode("append").saveAsTable("adjustments")
    new: insertInto("adjustments", overwrite=True)
  - commit: 'adjustments: safe reruns'
    surfaces:
    - transforms
  - say: |-
      - Cause: non-idempotent write
      - Now satisfies the re-run item
  catches: []
  why: A production page revealed the problem.
