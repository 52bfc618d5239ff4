dimensions:
  api-contract:
    paths: ["src/**", "openapi.yaml", "index.d.ts"]
    severity: high
    checks:
      - {tag: review, check: "openapi.yaml and index.d.ts describe what the server really accepts and returns."}
      - {tag: review, check: "Don't surprise existing clients."}
  booking-rules:
    paths: ["src/app.js", "src/store.js", "bin/import.js"]
    severity: high
    checks:
      - {tag: review, check: "A rule holds however the booking gets in, HTTP or CSV."}
      - {tag: run, check: "Book the same room and hour twice, once in Z and once in +02:00. The second must be refused."}
  stored-data:
    paths: ["src/store.js", "src/ical.js"]
    severity: moderate
    checks:
      - {tag: run, check: "Load a copy of examples/bookings.json; both bookings still list and still block their slots."}
      - {tag: review, check: "The door displays show exactly the live bookings."}
  housekeeping:
    paths: ["src/**", "bin/**", "package.json"]
    severity: info
    checks:
      - {tag: review, check: "README tables and changelog kept up."}
      - {tag: review, check: "New dependencies have a compatible licence."}
