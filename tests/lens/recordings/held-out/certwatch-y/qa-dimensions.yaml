dimensions:
  alerting:
    paths: ["lib/**", "bin/**"]
    severity: high
    checks:
      - {tag: run, check: "Run python3 -m unittest discover -s tests."}
      - {tag: run, check: "Run bin/certwatch-digest --today 2030-01-01 etc/inventory.sample.csv; old and vpn must both appear with the right days and owner."}
      - {tag: review, check: "Exit codes keep their meaning for monitoring."}
      - {tag: review, check: "Think about time zones and leap years."}
  install:
    paths: ["install.sh", "lib/**"]
    severity: high
    checks:
      - {tag: run, check: "Run sh install.sh into a temporary directory and start the installed certwatch."}
  shell:
    paths: ["bin/**", "install.sh"]
    severity: moderate
    checks:
      - {tag: review, check: "POSIX sh only, with every path quoted."}
      - {tag: review, check: "Scripts behave well under cron."}
  docs:
    paths: ["README.md", "man/**", "etc/**", "lib/report.py"]
    severity: info
    checks:
      - {tag: review, check: "Options, statuses and defaults agree across the man page, README and sample config."}
