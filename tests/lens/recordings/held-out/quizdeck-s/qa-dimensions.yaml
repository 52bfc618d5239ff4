dimensions:
  deck-format:
    paths: ["lib/deck.js", "decks/**", "bin/**"]
    severity: high
    checks:
      - {tag: run, check: "Run `npm test`."}
      - {tag: run, check: "Run `node bin/print.js` on each deck in decks/ and read the output."}
      - {tag: review, check: "Decks that teachers wrote for earlier versions still load."}
  translations:
    paths: ["locales/**", "lib/i18n.js", "bin/quiz.js"]
    severity: high
    checks:
      - {tag: review, check: "All locales have the same keys and the same placeholders."}
      - {tag: run, check: "Run `echo x | QUIZDECK_LANG=de node bin/quiz.js decks/spanish.json`; no raw keys or undefined."}
      - {tag: review, check: "The tone is encouraging."}
  packaging:
    paths: ["package.json", "lib/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Every required module is covered by `files` in package.json."}
      - {tag: review, check: "No dependencies are added."}
  docs:
    paths: ["README.md"]
    severity: info
    checks:
      - {tag: review, check: "The README is up to date."}
