dimensions:
  cache:
    paths: ["lib/cache.js", "lib/tile.js", "bin/seed.js"]
    severity: high
    checks:
      - {tag: run, check: "Run npm test."}
      - {tag: review, check: "A tile written by the seeder is a HIT for the server."}
      - {tag: review, check: "Nothing on the hot path gets noticeably slower."}
  http:
    paths: ["bin/serve.js", "lib/tile.js"]
    severity: high
    checks:
      - {tag: review, check: "No URL can reach a file outside sourceDir or cacheDir."}
      - {tag: review, check: "Error responses do not reveal local paths."}
  packaging:
    paths: ["package.json", "lib/**", "index.d.ts"]
    severity: moderate
    checks:
      - {tag: run, check: "Run npm pack --dry-run and confirm that every required module is listed."}
      - {tag: review, check: "index.d.ts describes the public API as it is."}
      - {tag: review, check: "We still have no dependencies."}
  docs:
    paths: ["lib/config.js", "config.sample.json", "*.md"]
    severity: info
    checks:
      - {tag: review, check: "Defaults, the sample config and the README table agree."}
      - {tag: review, check: "Notable changes are in the changelog."}
