dimensions:
  data-coherence:
    paths: ["migrations/**", "*.sql"]
    severity: high
    checks:
      - {tag: run, check: "Apply new migrations to a database that already has rows."}
      - {tag: review, check: "schema.sql matches what the migrations produce."}
      - {tag: review, check: "Everything that reads or writes entries still makes sense with the new shape."}
  money:
    paths: ["ledgerly/*.py"]
    severity: high
    checks:
      - {tag: run, check: "Export a ledger holding 19.99 and -0.29, import it into an empty one, compare the balances."}
      - {tag: review, check: "No floats on the way in. Ever."}
  cli:
    paths: ["ledgerly/cli.py", "scripts/**"]
    severity: moderate
    checks:
      - {tag: run, check: "If output changed, run `sh scripts/monthly.sh DB` on a few entries and read the totals."}
      - {tag: review, check: "Errors should be friendly."}
  docs:
    paths: ["ledgerly/**", "README.md"]
    severity: info
    checks:
      - {tag: review, check: "README command table and CHANGELOG cover user-visible changes."}
      - {tag: review, check: "Screenshots, if we have any, are current."}
