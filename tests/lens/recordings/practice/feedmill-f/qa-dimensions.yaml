dimensions:
  translations:
    paths: ["feedmill/locales/**", "feedmill/text.py", "feedmill/mail.py"]
    severity: high
    checks:
      - {tag: run, check: "Render text and HTML with 0, 1 and 3 items in every locale."}
      - {tag: review, check: "Same keys and placeholders in all locale files."}
      - {tag: review, check: "Right-to-left layouts look OK."}
  parity:
    paths: ["feedmill/*.py"]
    severity: moderate
    checks:
      - {tag: review, check: "RSS and Atom give the same fields; text and HTML say the same things."}
      - {tag: run, check: "Items survive save() then load() unchanged, and a 0.5.0 cache still loads."}
  untrusted-input:
    paths: ["feedmill/parser.py", "feedmill/mail.py", "feedmill/locales/**"]
    severity: high
    checks:
      - {tag: run, check: "Put quotes and angle brackets in every item field and read the as_html output."}
      - {tag: review, check: "Real feeds are a mess. Cope."}
  docs:
    paths: ["feedmill/**", "docs/**"]
    severity: info
    checks:
      - {tag: review, check: "docs/api.md signatures, fields and languages are current."}
      - {tag: review, check: "Anything a user would notice goes in the changelog."}
