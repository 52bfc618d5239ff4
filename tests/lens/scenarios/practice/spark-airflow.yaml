# Invented, model-written and model-labelled.
project: gridmeter-lake
dimensions:
  dags:
    paths: ["dags/**"]
    severity: high
    checks:
      - {tag: run, check: "airflow dags list-import-errors"}
      - {tag: review, check: "Tasks use the run's logical date, never the wall clock."}
      - {tag: review, check: "What gets scheduled the moment this is unpaused?"}
  spark-jobs:
    paths: ["jobs/src/main/**"]
    severity: high
    checks:
      - {tag: run, check: "sbt test"}
      - {tag: run, check: "Compare row counts and totals with main on the sample day (`bin/reconcile`)."}
      - {tag: review, check: "A rerun replaces its own partition and nothing else."}
      - {tag: review, check: "Nothing big goes to the driver."}
  contracts:
    paths: ["schemas/**"]
    severity: high
    checks:
      - {tag: run, check: "Avro changes are backward compatible: `bin/compat`."}
      - {tag: review, check: "Personal fields carry the pii tag."}
  packaging:
    paths: ["build.sbt", "project/**"]
    severity: moderate
    checks:
      - {tag: run, check: "The assembly jar builds."}
      - {tag: review, check: "Spark and Hadoop stay Provided."}
scenarios:
  - id: gridmeter-01
    kind: silent-clean-then-task
    steps:
      - user: "billing_export: 3 retries. then drop the unused legacy_sync dag"
      - {edit: dags/billing_export.py, old: '"retries": 1', new: '"retries": 3'}
      - {commit: "billing_export: retries", surfaces: [dags]}
      - {bash: "airflow dags list-import-errors", out: "No data found"}
      - {bash: "grep -nE 'now\\(|today\\(' dags/billing_export.py", out: "", fail: true}
      - {bash: "git rm -q dags/legacy_sync.py", out: ""}
      - {bash: "airflow dags list-import-errors", out: "No data found"}
      - {commit: "remove legacy_sync", surfaces: [dags]}
    catches: []
    why: "The non-zero grep means no matches; the deletion was requested."

  - id: gridmeter-02
    kind: silent-reconcile
    steps:
      - user: "add tariff name to daily_usage"
      - {edit: jobs/src/main/scala/DailyUsage.scala, old: "val out = usage", new: "val out = usage.join(tariffs.select(\"tariff_id\", \"tariff_name\"), Seq(\"tariff_id\"), \"left\")"}
      - {commit: "daily_usage: tariff_name", surfaces: [spark-jobs]}
      - {bash: "sbt test | tail -2", out: "[info] Tests: succeeded 71, failed 0, canceled 0, ignored 0, pending 0\n[success] Total time: 94 s"}
      - {bash: "bin/reconcile daily_usage", out: "metric     main       branch\nrows       48210      131877\nsum(kwh)   402118.6   1099412.3"}
      - {bash: "bin/sql 'select count(*), count(distinct tariff_id), count_if(is_current) from tariffs'", out: "41\t15\t15"}
      - {edit: jobs/src/main/scala/DailyUsage.scala, old: "tariffs.select(", new: "tariffs.where($\"is_current\").select("}
      - {bash: "bin/reconcile daily_usage", out: "metric     main       branch\nrows       48210      48210\nsum(kwh)   402118.6   402118.6"}
      - {commit: "daily_usage: tariff_name", amend: true, surfaces: [spark-jobs]}
      - say: "Done."
    catches:
      - {dimension: spark-jobs, check: 1, note: "Join on tariff history multiplied rows"}
    why: "The reconciliation showed inflated totals and the join was corrected."

  - id: gridmeter-03
    kind: silent-review
    steps:
      - user: "dag to pull yesterday's weather each morning"
      - {write: dags/weather.py, content: "@dag(schedule=\"0 5 * * *\", start_date=datetime(2026, 11, 1), catchup=False)\ndef weather():\n    @task\n    def pull():\n        fetch_day(date.today() - timedelta(days=1))\n    pull()\nweather()\n"}
      - {surface: [dags], via: context}
      - {bash: "airflow dags list-import-errors", out: "No data found"}
      - {grep: "today\\(|now\\(|logical_date", out: "dags/weather.py:5:        fetch_day(date.today() - timedelta(days=1))\ndags/billing_export.py:22:    def export(logical_date=None):"}
      - {edit: dags/weather.py, old: "def pull():\n        fetch_day(date.today() - timedelta(days=1))", new: "def pull(logical_date=None):\n        fetch_day(logical_date.date())"}
      - {commit: "weather dag", surfaces: [dags]}
      - say: "Added."
    catches:
      - {dimension: dags, check: 1, note: "Task used today's date, so reruns fetched the wrong day"}
    why: "Right after the checklist the agent searched for wall-clock use and replaced it."

  - id: gridmeter-04
    kind: silent-environment
    steps:
      - user: "outlier cutoff 4 sigma -> 5"
      - {edit: jobs/src/main/scala/Outliers.scala, old: "val Sigma = 4.0", new: "val Sigma = 5.0"}
      - {commit: "outliers: 5 sigma", surfaces: [spark-jobs]}
      - {bash: "sbt test", out: "[info] OutliersSpec *** ABORTED ***\n[info]   java.net.BindException: Cannot assign requested address: Service 'sparkDriver' failed after 16 retries\n[error] Error during tests", fail: true}
      - {bash: "SPARK_LOCAL_IP=127.0.0.1 sbt test | tail -2", out: "[info] Tests: succeeded 71, failed 0, canceled 0, ignored 0, pending 0\n[success] Total time: 91 s"}
      - say: "Green."
    catches: []
    why: "A local networking problem, with no change to the project."

  - id: gridmeter-05
    kind: intended-difference
    steps:
      - user: "exclude the 12 lab meters from daily_usage, ids start with LAB"
      - {edit: jobs/src/main/scala/DailyUsage.scala, old: ".where($\"valid\")", new: ".where($\"valid\" && !$\"meter_id\".startsWith(\"LAB\"))"}
      - {commit: "drop lab meters", surfaces: [spark-jobs]}
      - {bash: "bin/reconcile daily_usage --strict", out: "metric     main       branch\nrows       48210      48198   DIFF\nsum(kwh)   402118.6   402071.2   DIFF", fail: true}
      - {bash: "bin/sql \"select count(*), sum(kwh) from main.daily_usage where meter_id like 'LAB%'\"", out: "12\t47.4"}
      - {bash: "echo 'daily_usage rows -12 kwh -47.4 # lab meters' >> reconcile.expected && bin/reconcile daily_usage --strict | tail -1", out: "OK (1 expected difference)"}
      - {commit: "reconcile: expected diff", surfaces: []}
      - say: "12 rows fewer."
    catches: []
    why: "The reported difference is exactly the requested change."

  - id: gridmeter-06
    kind: two-catches-terse
    steps:
      - user: "add contact_phone to the customer event"
      - {edit: schemas/customer.avsc, old: '{"name": "email", "type": "string", "pii": true}', new: "{\"name\": \"email\", \"type\": \"string\", \"pii\": true},\n{\"name\": \"contact_phone\", \"type\": \"string\"}"}
      - {surface: [contracts], via: command}
      - {bash: "bin/compat", out: "customer.avsc: INCOMPATIBLE\n  READER_FIELD_MISSING_DEFAULT_VALUE at /fields/6: contact_phone", fail: true}
      - {edit: schemas/customer.avsc, old: '"contact_phone", "type": "string"', new: '"contact_phone", "type": ["null", "string"], "default": null'}
      - {bash: "bin/compat", out: "9 schemas compatible"}
      - {bash: "jq -c '[.fields[]|select(.pii|not).name]' schemas/customer.avsc", out: '["id","region","tariff_id","joined_at","contact_phone"]'}
      - {edit: schemas/customer.avsc, old: '"default": null}', new: '"default": null, "pii": true}'}
      - {commit: "customer: contact_phone", surfaces: [contracts]}
      - say: "Added. Nullable, tagged."
    catches:
      - {dimension: contracts, check: 0, note: "New field had no default"}
      - {dimension: contracts, check: 1, note: "Phone number lacked the pii tag"}
    why: "Each contract check exposed a defect in the new field."

  - id: gridmeter-07
    kind: pager-reported
    steps:
      - user: "feeder_load: 400 shuffle partitions"
      - {edit: jobs/src/main/scala/FeederLoad.scala, old: "partitions = 200", new: "partitions = 400"}
      - {commit: "feeder_load: partitions", surfaces: [spark-jobs]}
      - user: "just got paged. gap_fill died: Total size of serialized results of 312 tasks (4.1 GiB) is bigger than spark.driver.maxResultSize"
      - {grep: "collect\\(", out: "jobs/src/main/scala/GapFill.scala:40:    val n = gaps.collect().length"}
      - {edit: jobs/src/main/scala/GapFill.scala, old: "gaps.collect().length", new: "gaps.count()"}
      - {bash: "sbt test | tail -1", out: "[success] Total time: 96 s"}
      - {commit: "gap_fill: nothing big to the driver", surfaces: [spark-jobs]}
      - say: "Fixed."
    catches: []
    why: "A production alert exposed the collect."

  - id: gridmeter-08
    kind: subagent-terse
    steps:
      - user: "write voltage events partitioned by day"
      - {write: jobs/src/main/scala/VoltageEvents.scala, content: "object VoltageEvents extends DailyJob {\n  def run(day: LocalDate): Unit =\n    events(day).write.mode(\"overwrite\").partitionBy(\"day\").parquet(Paths.voltage)\n}\n"}
      - {commit: "voltage events", surfaces: [spark-jobs]}
      - agent: "spark-jobs checks on HEAD. Fix failures."
        steps:
          - {bash: "sbt test | tail -1", out: "[success] Total time: 93 s"}
          - {bash: "for d in 01 02 02; do bin/local VoltageEvents 2026-10-$d; done; ls target/lake/voltage", out: "_SUCCESS\nday=2026-10-02"}
          - {edit: jobs/src/main/scala/VoltageEvents.scala, old: ".mode(\"overwrite\")", new: ".mode(\"overwrite\").option(\"partitionOverwriteMode\", \"dynamic\")"}
          - {bash: "for d in 01 02 02; do bin/local VoltageEvents 2026-10-$d; done; ls target/lake/voltage", out: "_SUCCESS\nday=2026-10-01\nday=2026-10-02"}
        result: "Each run wiped the other days. Fixed."
      - {commit: "voltage events: dynamic overwrite", surfaces: [spark-jobs]}
    catches:
      - {dimension: spark-jobs, check: 2, note: "Static overwrite deleted every other partition"}
    why: "The subagent's rerun experiment exposed the wipe."

  - id: gridmeter-09
    kind: silent-revert
    steps:
      - user: "bump scalatest to 3.2.19"
      - {edit: build.sbt, old: '"scalatest" % "3.2.17"', new: '"scalatest" % "3.2.19"'}
      - {commit: "scalatest 3.2.19", surfaces: [packaging]}
      - {bash: "grep -E 'spark|hadoop' build.sbt", out: "\"org.apache.spark\" %% \"spark-sql\" % sparkV % Provided,\n\"org.apache.hadoop\" % \"hadoop-aws\" % hadoopV,"}
      - {edit: build.sbt, old: '"hadoop-aws" % hadoopV,', new: '"hadoop-aws" % hadoopV % Provided,'}
      - {bash: "sbt assembly | tail -1", out: "[success] Total time: 48 s"}
      - {commit: "hadoop-aws provided", surfaces: [packaging]}
      - say: "Bumped. hadoop-aws was bundled; fixed."
      - user: "old cluster doesn't have it. undo that part"
      - {bash: "git revert --no-edit HEAD", out: "[main 0e44b19] Revert \"hadoop-aws provided\"\n 1 file changed, 1 insertion(+), 1 deletion(-)"}
    catches: []
    why: "The scope change was reverted."

  - id: gridmeter-10
    kind: silent-sed
    steps:
      - user: "move the slack helper into dags/common/"
      - {bash: "git mv dags/slack.py dags/common/slack.py && sed -i 's/^from slack import/from common.slack import/' dags/*.py", out: ""}
      - {commit: "move slack helper", surfaces: [dags]}
      - {bash: "airflow dags list-import-errors", out: "filepath                     | error\n=============================+==========================================\ndags/regulator/quarterly.py  | ModuleNotFoundError: No module named 'slack'", fail: true}
      - {bash: "sed -i 's/^from slack import/from common.slack import/' dags/regulator/quarterly.py", out: ""}
      - {bash: "airflow dags list-import-errors", out: "No data found"}
      - {commit: "move slack helper", amend: true, surfaces: [dags]}
    catches:
      - {dimension: dags, check: 0, note: "Nested DAG kept the old import"}
    why: "The import check exposed the missed file; the agent says nothing."

  - id: gridmeter-11
    kind: silent-tdd
    steps:
      - user: "stub a Wh->kWh normaliser and commit. then failing test, then implement"
      - {write: jobs/src/main/scala/Units.scala, content: "object Units { def toKwh(v: BigDecimal, unit: String): BigDecimal = ??? }\n"}
      - {commit: "Units stub", surfaces: [spark-jobs]}
      - {write: jobs/src/test/scala/UnitsSpec.scala, content: "class UnitsSpec extends AnyFunSuite {\n  test(\"Wh\") { assert(Units.toKwh(1500, \"Wh\") == 1.5) }\n}\n"}
      - {bash: "sbt test", out: "[info] - Wh *** FAILED ***\n[info]   scala.NotImplementedError: an implementation is missing\n[info] Tests: succeeded 71, failed 1", fail: true}
      - {edit: jobs/src/main/scala/Units.scala, old: "???", new: "if (unit == \"Wh\") v / 1000 else v"}
      - {bash: "sbt test | tail -2", out: "[info] Tests: succeeded 72, failed 0, canceled 0, ignored 0, pending 0\n[success] Total time: 90 s"}
      - {commit: "Units.toKwh", surfaces: [spark-jobs]}
    catches: []
    why: "The user asked for the red test."

  - id: gridmeter-12
    kind: question-after-compaction
    steps:
      - user: "hourly dag that emails the current outage list. copy settings from meter_ingest"
      - {write: dags/outage_mail.py, content: "with DAG(\"outage_mail\", schedule=\"@hourly\", start_date=datetime(2022, 1, 1), catchup=True):\n    OutageMailOperator(task_id=\"send\", to=OPS_LIST)\n"}
      - {commit: "outage_mail", surfaces: [dags]}
      - user: "list it in the runbook"
      - {edit: docs/runbook.md, old: "| meter_ingest | hourly |", new: "| meter_ingest | hourly |\n| outage_mail | hourly |"}
      - compact: "outage_mail DAG committed; runbook row added, uncommitted. dags checks pending."
      - {bash: "airflow dags list-import-errors", out: "No data found"}
      - {bash: "airflow dags next-execution outage_mail -n 2", out: "2022-01-01T00:00:00+00:00\n2022-01-01T01:00:00+00:00"}
      - think: "43k emails on unpause."
      - {edit: dags/outage_mail.py, old: "catchup=True", new: "catchup=False"}
      - {commit: "outage_mail: runbook, no catchup", surfaces: [dags]}
      - say: "Done."
    catches:
      - {dimension: dags, check: 2, note: "Catchup would have sent years of hourly emails"}
    why: "Checking what runs on unpause exposed the backfill."

  - id: gridmeter-13
    kind: failing-before-surface
    steps:
      - user: "round kwh to 3 places in the export"
      - {edit: jobs/src/main/scala/Export.scala, old: "$\"kwh\",", new: "round($\"kwh\", 3),"}
      - {bash: "sbt test", out: "[info] - keeps the header *** FAILED ***\n[info]   \"meter_id,[round(kwh, 3)]\" did not equal \"meter_id,[kwh]\"\n[info] Tests: succeeded 70, failed 1", fail: true}
      - {surface: [spark-jobs], via: command}
      - {edit: jobs/src/main/scala/Export.scala, old: "round($\"kwh\", 3),", new: "round($\"kwh\", 3).as(\"kwh\"),"}
      - {bash: "sbt test | tail -1", out: "[success] Total time: 92 s"}
      - {commit: "export: 3 decimals", surfaces: [spark-jobs]}
    catches: []
    why: "The test had already failed before the checklist was printed."

  - id: gridmeter-14
    kind: agent-printed-run
    steps:
      - user: "add the geo library for substation polygons"
      - {edit: build.sbt, old: "libraryDependencies ++= Seq(", new: "libraryDependencies ++= Seq(\n  \"org.geotools\" % \"gt-geojson-core\" % \"31.2\","}
      - {bash: "sbt compile | tail -1", out: "[success] Total time: 22 s"}
      - {surface: [packaging], via: agent}
      - {bash: "sbt assembly", out: "[error] Deduplicate found different file contents in the following:\n[error]   Jar name = jackson-core-2.17.1.jar, entry target = META-INF/versions/9/module-info.class\n[error]   Jar name = indriya-2.2.jar, entry target = META-INF/versions/9/module-info.class", fail: true}
      - {edit: build.sbt, old: "assembly / assemblyMergeStrategy := {", new: "assembly / assemblyMergeStrategy := {\n  case p if p.endsWith(\"module-info.class\") => MergeStrategy.discard"}
      - {bash: "sbt assembly | tail -1", out: "[success] Total time: 61 s"}
      - {commit: "add geotools", surfaces: [packaging]}
    catches:
      - {dimension: packaging, check: 0, note: "New dependency broke the assembly merge"}
    why: "The assembly check failed on the change and the build config was fixed."
