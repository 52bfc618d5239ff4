dimensions:
  user-files:
    paths: ["bin/**", "lib/**"]
    severity: high
    checks:
      - {tag: run, check: "With a temporary HOME, run `bin/dotsync install` then `bin/dotsync-restore`; the original files are back."}
      - {tag: review, check: "With -n nothing is created, moved or removed, in any command."}
      - {tag: review, check: "Nothing surprising happens to people's files."}
  portability:
    paths: ["bin/**", "lib/**", "tests/**"]
    severity: high
    checks:
      - {tag: run, check: "Run `sh tests/run.sh`."}
      - {tag: review, check: "No bashisms or GNU-only flags."}
      - {tag: review, check: "Paths with spaces survive: expansions are quoted."}
  interface:
    paths: ["bin/dotsync", "man/**", "completions/**", "README.md"]
    severity: moderate
    checks:
      - {tag: review, check: "Usage line, man page, README and completions list the same commands and options."}
  release:
    paths: ["CHANGELOG.md", "man/**"]
    severity: info
    checks:
      - {tag: review, check: "The version agrees in common.sh, the man page and the changelog."}
