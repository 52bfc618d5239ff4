dimensions:
  log-formats:
    paths: ["lib/**", "bin/logsift"]
    severity: high
    checks:
      - {tag: run, check: "Try filters on t/data/billing.log as well as app.log. Nothing serious may drop out silently."}
      - {tag: review, check: "Stream. Some logs are 20 GB."}
  cli-contract:
    paths: ["bin/**", "contrib/**"]
    severity: high
    checks:
      - {tag: run, check: "sh contrib/nightly.sh t/data/app.log says 2 errors in 2 services."}
      - {tag: run, check: "Exit statuses are as the POD says, also for a file that does not exist."}
      - {tag: review, check: "Every option is in the POD and in the bash completion."}
  distribution:
    paths: ["lib/**", "bin/**", "t/**"]
    severity: moderate
    checks:
      - {tag: review, check: "New files are in MANIFEST."}
      - {tag: review, check: "Behaviour changes get a line in Changes."}
  style:
    paths: ["**/*.pm", "bin/logsift"]
    severity: info
    checks:
      - {tag: run, check: "podchecker bin/logsift"}
      - {tag: review, check: "Not too clever, please."}
