# An invented project and an invented agent session. The commits are made for real.
files:
  qa-dimensions.yaml: |
    dimensions:
      data-coherence:
        paths: ["migrations/", "*.sql"]
        severity: high
        checks:
          - "[run] Apply the migration to a database that already has rows."
          - "[review] Can the previous release still read the new schema?"
      api-contract:
        paths: ["shop/api/"]
        severity: moderate
        checks:
          - "[review] Keep every response field that clients read."
      translations:
        paths: ["locales/"]
        severity: info
        checks:
          - "[review] Add each new string to every language."
  migrations/0001_orders.sql: "CREATE TABLE orders (id INTEGER PRIMARY KEY);\n"
  shop/api/orders.py: "FIELDS = ['id']\n"
  locales/en.json: "{}\n"
  shop/cart.py: "MOST_ITEMS = 10\n"

commits:
  - {subject: Allow larger carts, path: shop/cart.py, content: "MOST_ITEMS = 50\n"}
  - {subject: Return the order total, path: shop/api/orders.py, content: "FIELDS = ['id', 'total']\n"}

session:
  - user: Add a status column to orders, and commit it.
  - write: migrations/0002_status.sql
    content: "ALTER TABLE orders ADD COLUMN status TEXT NOT NULL;\n"
  - say: One check says to apply the migration to a database that already has rows.
  - run: sqlite3 fixtures/with-rows.db < migrations/0002_status.sql
    output: "Error: Cannot add a NOT NULL column with default value NULL"
    failed: true
  - edit: migrations/0002_status.sql
    old: TEXT NOT NULL;
    new: TEXT NOT NULL DEFAULT 'open';
  - run: sqlite3 fixtures/with-rows.db < migrations/0002_status.sql
    output: ""
  - commit: Add a status to orders
  - say: |-
      Orders now have a status, and it is committed.
      Caught-by: data-coherence/1 The migration would have failed on existing orders.
