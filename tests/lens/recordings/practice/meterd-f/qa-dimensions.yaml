dimensions:
  configuration:
    paths: ["meterd/settings.py", ".env.example", "deploy/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Each setting appears in .env.example, the README table and deploy/meterd.yaml."}
      - {tag: review, check: "No real secrets in the repo."}
  durability:
    paths: ["meterd/app.py", "deploy/meterd.yaml"]
    severity: high
    checks:
      - {tag: run, check: "Start on a scratch journal written by the previous release; totals must be the same."}
      - {tag: review, check: "Would we lose readings if the pod were replaced?"}
  operations:
    paths: ["meterd/**", "deploy/**"]
    severity: high
    checks:
      - {tag: review, check: "The probe and the scraper in deploy/meterd.yaml still get a 200; they send no headers."}
      - {tag: review, check: "Metric names and meanings agree across the code, docs/metrics.md and deploy/alerts.yaml."}
  api:
    paths: ["meterd/app.py", "meterd/__main__.py"]
    severity: moderate
    checks:
      - {tag: run, check: "Try new routes or methods against a server you start on 127.0.0.1, not just through App.handle."}
      - {tag: review, check: "Errors should be helpful."}
      - {tag: review, check: "README routes and the changelog are up to date."}
