dimensions:
  storage:
    paths: ["libloans/db.py", "migrations/**"]
    severity: high
    checks:
      - {tag: review, check: "Released migrations are never edited; a schema change gets a new numbered file."}
      - {tag: run, check: "Run `python3 -m libloans --db OLD.db add-member Test` on a database made by the previous version."}
      - {tag: review, check: "Every query naming a changed column is updated, including those in nightly.py."}
  lending-rules:
    paths: ["libloans/loans.py", "nightly.py"]
    severity: high
    checks:
      - {tag: run, check: "Run `python3 -m unittest discover -s tests`."}
      - {tag: review, check: "The fine in the reminder equals the fine charged at the desk."}
      - {tag: review, check: "Think about date edge cases."}
  desk:
    paths: ["libloans/__main__.py", "README.md"]
    severity: moderate
    checks:
      - {tag: review, check: "The README table matches the commands and their limits."}
      - {tag: review, check: "Messages make sense to a volunteer."}
  release:
    paths: ["MANIFEST", "CHANGELOG.md", "migrations/**"]
    severity: info
    checks:
      - {tag: review, check: "New modules and migrations are listed in MANIFEST."}
      - {tag: review, check: "Visible changes have a changelog line."}
