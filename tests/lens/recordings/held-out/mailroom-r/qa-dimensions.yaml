dimensions:
  storage:
    paths: ["mailroom/store.py", "migrations/**", "schema.sql"]
    severity: high
    checks:
      - {tag: run, check: "Run python3 -m unittest discover -s tests."}
      - {tag: review, check: "A database created by the previous release upgrades with its rows intact; shipped migrations are never edited."}
      - {tag: review, check: "schema.sql matches the result of applying all migrations."}
  delivery:
    paths: ["mailroom/__main__.py", "mailroom/spool.py", "worker.py", "*.ini"]
    severity: high
    checks:
      - {tag: review, check: "The cron worker and the flush command honour the same settings and produce the same mail."}
      - {tag: review, check: "No caller-supplied value can add a header line to a message."}
      - {tag: review, check: "Failures are handled sensibly."}
  templates:
    paths: ["mailroom/templates/**", "mailroom/render.py"]
    severity: moderate
    checks:
      - {tag: review, check: "The README template table lists every template and its variables."}
      - {tag: review, check: "Wording is friendly and on brand."}
  docs:
    paths: ["README.md", "mailroom/__main__.py"]
    severity: info
    checks:
      - {tag: run, check: "Run python3 -m mailroom --help and compare the commands with the README."}
