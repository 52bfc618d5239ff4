dimensions:
  time-handling:
    paths: ["shiftplan/rota.py", "shiftplan/ical.py"]
    severity: high
    checks:
      - {tag: run, check: "Export examples/support.json for 2025-03-29 and 2025-10-25; the night shift is really 7 and 9 hours long."}
      - {tag: review, check: "No naive datetimes."}
  exports:
    paths: ["shiftplan/*.py"]
    severity: high
    checks:
      - {tag: review, check: "Anything new on an assignment reaches both CSV and iCal, or there is a reason why not."}
      - {tag: run, check: "UIDs in an ics export are unique, and unchanged for existing plans."}
      - {tag: run, check: "sh scripts/payroll.sh examples/support.json 2025-03-03 7 still adds up to 168 hours."}
      - {tag: review, check: "Free text in iCal is escaped per RFC 5545 (commas, semicolons, newlines)."}
  docs:
    paths: ["shiftplan/**", "docs/**", "README.md"]
    severity: moderate
    checks:
      - {tag: review, check: "Plan keys are in docs/formats.md, options in the README table."}
      - {tag: review, check: "Users would notice? Then it goes in the changelog."}
  upkeep:
    paths: ["**/*.py"]
    severity: info
    checks:
      - {tag: run, check: "python3 -m unittest"}
      - {tag: review, check: "Keep it small; standard library only."}
