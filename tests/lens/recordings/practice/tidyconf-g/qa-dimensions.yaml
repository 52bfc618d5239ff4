dimensions:
  grammar:
    paths: ["src/parse.rs", "src/fmt.rs"]
    severity: high
    checks:
      - {tag: run, check: "Run new syntax through `fmt`: nothing is lost and the output parses to the same values."}
      - {tag: run, check: "Every value in examples/app.conf reads the same as before."}
      - {tag: review, check: "docs/format.md is the spec; keep it true."}
  cli-contract:
    paths: ["src/main.rs", "src/json.rs", "scripts/**"]
    severity: high
    checks:
      - {tag: run, check: "`cargo run -q -- json examples/app.conf | python3 -m json.tool` succeeds."}
      - {tag: review, check: "Exit codes match the README and what scripts/ expects."}
  rust:
    paths: ["src/**", "Cargo.toml"]
    severity: moderate
    checks:
      - {tag: review, check: "No panics on user input."}
      - {tag: review, check: "Any unsafe block is justified."}
      - {tag: review, check: "Keep it small."}
  release-notes:
    paths: ["src/**"]
    severity: info
    checks:
      - {tag: review, check: "Behaviour changes are under Unreleased."}
      - {tag: review, check: "USAGE and the README table agree."}
