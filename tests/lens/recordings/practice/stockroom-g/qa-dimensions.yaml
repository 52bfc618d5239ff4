dimensions:
  file-compatibility:
    paths: ["src/StockFile.java", "src/Item.java", "samples/**"]
    severity: high
    checks:
      - {tag: run, check: "List every file in samples/ with the new build and compare each field with the file."}
      - {tag: review, check: "Changed fields mean a new version, a row in docs/format.md and a sample."}
  data-safety:
    paths: ["src/**"]
    severity: high
    checks:
      - {tag: run, check: "On a scratch copy, save text that is empty or contains a | and read it back."}
      - {tag: review, check: "A failed command leaves the file alone."}
  command-line:
    paths: ["src/Main.java", "scripts/**"]
    severity: moderate
    checks:
      - {tag: run, check: "make build && sh scripts/low-stock.sh samples/v2.stock prints only T-77 Duct tape."}
      - {tag: review, check: "Usage text, README table and changelog keep up with the commands."}
  general:
    paths: ["src/**", "Makefile"]
    severity: info
    checks:
      - {tag: run, check: "make test"}
      - {tag: review, check: "Nothing newer than Java 17."}
      - {tag: review, check: "Should stay fast enough."}
