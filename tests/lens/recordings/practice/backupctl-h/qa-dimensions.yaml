dimensions:
  never-lose-data:
    paths: ["lib/**"]
    severity: high
    checks:
      - {tag: run, check: "Back up two different directories into one scratch store, `prune 1`, and see that each keeps its newest."}
      - {tag: run, check: "Archives made by the last release still list, restore and prune."}
      - {tag: review, check: "Be paranoid around rm."}
  consumers:
    paths: ["bin/**", "lib/**", "contrib/**"]
    severity: high
    checks:
      - {tag: run, check: "Run contrib/nightly.sh against a scratch BACKUPCTL_DEST; it exits 0 and says nothing."}
      - {tag: review, check: "stdout is an interface. Who parses the lines you changed?"}
  portability:
    paths: ["bin/**", "lib/**", "tests/**"]
    severity: moderate
    checks:
      - {tag: review, check: "No bashisms; quote paths."}
      - {tag: review, check: "Would be nice if it still ran on Solaris."}
  discoverability:
    paths: ["bin/**", "completions/**"]
    severity: info
    checks:
      - {tag: review, check: "Commands and flags agree across usage(), the README and both completion files."}
      - {tag: review, check: "Changelog line."}
