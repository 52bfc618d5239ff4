dimensions:
  money:
    paths: ["payslip/calc.py", "ledger.py"]
    severity: high
    checks:
      - {tag: run, check: "Run python3 -m unittest discover -s tests."}
      - {tag: review, check: "Amounts stay Decimal and round half up; no floats."}
      - {tag: review, check: "Edge cases have been considered."}
  export:
    paths: ["payslip/**", "examples/**", "ledger.py"]
    severity: high
    checks:
      - {tag: run, check: "Run python3 -m payslip examples/timesheet.csv | diff - examples/payroll.csv; there is no difference."}
      - {tag: run, check: "Run python3 ledger.py on a fresh export; debits equal credits."}
      - {tag: review, check: "Column changes are in docs/format.md and the changelog."}
  privacy:
    paths: ["payslip/**", "examples/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Error messages carry no names or pay figures."}
      - {tag: review, check: "Example data is fictional."}
  docs:
    paths: ["README.md", "payslip/calc.py", "pyproject.toml"]
    severity: info
    checks:
      - {tag: review, check: "Rates and thresholds in the README match the code."}
      - {tag: review, check: "The version in pyproject.toml matches the latest changelog release."}
