dimensions:
  api-contract:
    paths: ["routeplan/api.py", "routeplan/planner.py", "docs/**"]
    severity: high
    checks:
      - {tag: review, check: "No /v1 response field is removed or renamed; installed driver apps update slowly."}
      - {tag: run, check: "Run `python3 -m tools.gen_docs | diff - docs/api.md`; there is no difference."}
      - {tag: review, check: "Bad input gets a JSON 400, never a traceback."}
  planning:
    paths: ["routeplan/planner.py", "routeplan/sheet.py"]
    severity: high
    checks:
      - {tag: run, check: "Run `python3 -m unittest discover -s tests`."}
      - {tag: run, check: "Run `echo a,52.1,5.0 | python3 -m routeplan.sheet config.sample.json`."}
      - {tag: review, check: "Performance stays reasonable."}
      - {tag: review, check: "Routes across the date line still work."}
  config:
    paths: ["config.sample.json", "routeplan/**"]
    severity: moderate
    checks:
      - {tag: review, check: "New settings have a default, so existing depot configs keep working."}
      - {tag: review, check: "Each setting is in the sample config and the README table."}
  history:
    paths: ["CHANGELOG.md"]
    severity: info
    checks:
      - {tag: review, check: "The changelog says what depots will notice."}
