dimensions:
  entry-points:
    paths: ["src/**", "index.*"]
    severity: high
    checks:
      - {tag: run, check: "Price the same cart through import and require (try 2 x 1299 at 19% tax) and compare the results."}
      - {tag: review, check: "index.d.ts describes what is really exported."}
  money:
    paths: ["src/price.js", "src/coupons.js", "index.cjs"]
    severity: high
    checks:
      - {tag: review, check: "Whole minor units everywhere. A total is never negative."}
      - {tag: review, check: "Think about odd carts."}
  packaging:
    paths: ["package.json", "src/**", "index.*"]
    severity: moderate
    checks:
      - {tag: run, check: "npm pack --dry-run --offline lists every file the entry points load."}
      - {tag: run, check: "node examples/receipt.js prints a sensible receipt."}
      - {tag: review, check: "No runtime dependencies."}
  release-notes:
    paths: ["src/**", "index.d.ts"]
    severity: info
    checks:
      - {tag: review, check: "README and CHANGELOG mention API changes."}
      - {tag: review, check: "Removing an export means a major version."}
