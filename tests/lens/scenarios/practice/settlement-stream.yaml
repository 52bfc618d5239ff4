# Invented, model-written and model-labelled.
project: settlement-stream
dimensions:
  event-contracts:
    paths: ["**/*.avsc"]
    severity: high
    checks:
      - {tag: run, check: "./mvnw schema-registry:test-compatibility"}
      - {tag: review, check: "Is the topic catalogue (docs/asyncapi.yaml) still true?"}
  messaging:
    paths: ["**/kafka/**"]
    severity: high
    checks:
      - {tag: review, check: "What happens if the same record is delivered twice?"}
      - {tag: review, check: "A poison message must not block its partition."}
      - {tag: review, check: "Ordering guarantees preserved."}
      - {tag: run, check: "Broker ITs green (-Pkafka-it)."}
  storage:
    paths: ["**/db/migration/**", "**/store/**"]
    severity: high
    checks:
      - {tag: run, check: "Apply Flyway to the anonymised snapshot: scripts/migrate-snapshot.sh"}
      - {tag: review, check: "Transaction boundaries make sense."}
  http:
    paths: ["**/web/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Can one merchant reach another merchant's records?"}
      - {tag: run, check: "Pact provider verification."}
      - {tag: review, check: "No PAN, IBAN or tokens in logs."}
  runtime-config:
    paths: ["**/application*.yml", "pom.xml", "helm/**"]
    severity: moderate
    checks:
      - {tag: review, check: "New properties have a value in every environment."}
      - {tag: run, check: "Enforcer passes: ./mvnw enforcer:enforce"}
scenarios:
  - id: settlement-01
    kind: silent-run-check
    steps:
      - user: "PayoutSettled needs the clearing scheme (SEPA, FPS, ACH). string is fine"
      - {edit: src/main/avro/PayoutSettled.avsc, old: '{"name": "currency", "type": "string"}', new: '{"name": "currency", "type": "string"}, {"name": "scheme", "type": "string"}'}
      - {edit: docs/asyncapi.yaml, old: "        currency: {type: string}", new: "        currency: {type: string}\n        scheme: {type: string}"}
      - {edit: src/main/java/io/settle/payout/PayoutEvents.java, old: ".setCurrency(p.currency())", new: ".setCurrency(p.currency()).setScheme(p.scheme().name())"}
      - {bash: "./mvnw -q test", out: ""}
      - {commit: "Add scheme to PayoutSettled", surfaces: [event-contracts]}
      - bash: "./mvnw schema-registry:test-compatibility 2>&1 | tail -5"
        out: |
          [ERROR] Schema PayoutSettled.avsc is not compatible with subject(payouts.settled-value) with error [{errorType:'READER_FIELD_MISSING_DEFAULT_VALUE', description:'The field 'scheme' at path '/fields/5' in the new schema has no default value and is missing in the old schema'}]
          [INFO] ------------------------------------------------------------------------
          [INFO] BUILD FAILURE
          [INFO] ------------------------------------------------------------------------
          [INFO] Total time:  2.914 s
      - {edit: src/main/avro/PayoutSettled.avsc, old: '{"name": "scheme", "type": "string"}', new: '{"name": "scheme", "type": "string", "default": "UNKNOWN"}'}
      - {bash: "./mvnw -q schema-registry:test-compatibility test", out: ""}
      - {commit: "Add scheme to PayoutSettled", amend: true, surfaces: [event-contracts]}
      - say: "Added."
    catches:
      - {dimension: event-contracts, check: 0, note: "new Avro field had no default, so old records could not be read"}
    why: "The surfaced registry command rejected the schema and the amended commit holds the default."

  - id: settlement-02
    kind: flaky
    steps:
      - user: "Emit a counter per processed chargeback, tagged by reason code."
      - {edit: src/main/java/io/settle/kafka/ChargebackListener.java, old: "if (inbox.firstSeen(e.getId())) {", new: "if (inbox.firstSeen(e.getId())) {\n    meters.counter(\"chargebacks\", \"reason\", e.getReason().name()).increment();"}
      - {commit: "Count chargebacks by reason", surfaces: [messaging]}
      - bash: "./mvnw verify -Pkafka-it"
        out: |
          [ERROR] RebalanceIT.resumesAfterMemberLeaves -- Time elapsed: 31.02 s <<< ERROR!
          org.awaitility.core.ConditionTimeoutException: Condition with alias 'partitions assigned' didn't complete within 30 seconds
          [ERROR] Tests run: 22, Failures: 0, Errors: 1, Skipped: 0
          [INFO] BUILD FAILURE
        fail: true
      - {read: src/test/java/io/settle/RebalanceIT.java, out: "second.stop();\nawait(\"partitions assigned\").atMost(30, SECONDS).until(() -> first.getAssignedPartitions().size() == 6);"}
      - {bash: "./mvnw verify -Pkafka-it | grep -E 'Tests run:|BUILD' | tail -2", out: "[INFO] Tests run: 22, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS"}
      - user: "add it to the metrics page too"
      - {edit: docs/metrics.md, old: "| payouts | counter |", new: "| payouts | counter |\n| chargebacks | counter |"}
      - {commit: "List the chargebacks counter", surfaces: []}
      - say: "Done. One IT failed once, green now."
    catches: []
    why: "The rebalance test passed on a rerun with nothing changed; the later edit was requested documentation."

  - id: settlement-03
    kind: silent-review-paraphrase
    steps:
      - user: "consume refunds.approved and credit the merchant reserve"
      - write: src/main/java/io/settle/kafka/RefundListener.java
        content: |
          @Component
          @RequiredArgsConstructor
          class RefundListener {
              private final Reserves reserves;

              @Transactional
              @KafkaListener(topics = "refunds.approved")
              public void on(RefundApproved e) {
                  reserves.credit(e.getMerchantId(), e.getAmountMinor());
              }
          }
      - {bash: "./mvnw -q test", out: ""}
      - {commit: "Credit reserve on approved refunds", surfaces: [messaging]}
      - {grep: "firstSeen|DeadLetterPublishingRecoverer", out: "src/main/java/io/settle/kafka/ChargebackListener.java:27:        if (inbox.firstSeen(e.getId())) {\nsrc/main/java/io/settle/kafka/KafkaConfig.java:44:        var recoverer = new DeadLetterPublishingRecoverer(template);"}
      - think: "Crash between the DB commit and the offset commit and the merchant gets the money again."
      - {edit: src/main/java/io/settle/kafka/RefundListener.java, old: "    private final Reserves reserves;", new: "    private final Reserves reserves;\n    private final Inbox inbox;"}
      - {edit: src/main/java/io/settle/kafka/RefundListener.java, old: "        reserves.credit(", new: "        if (!inbox.firstSeen(e.getId())) return;\n        reserves.credit("}
      - {bash: "./mvnw -q verify -Pkafka-it", out: ""}
      - {commit: "Route refunds through the inbox", surfaces: [messaging]}
      - say: "Listener in."
    catches:
      - {dimension: messaging, check: 0, note: "a redelivered refund credited the reserve again"}
    why: "Straight after the checklist the agent looked for the duplicate guard, saw that it was missing and added it."

  - id: settlement-04
    kind: user-reported
    steps:
      - user: "GET /statements/{id}/csv please, same data as the pdf"
      - {edit: src/main/java/io/settle/web/StatementController.java, old: "    // downloads", new: "    // downloads\n    @GetMapping(\"/statements/{id}/csv\")\n    String csv(@PathVariable UUID id) { return Csv.of(statements.findById(id).orElseThrow()); }"}
      - {commit: "Statement CSV download", surfaces: [http]}
      - {bash: "./mvnw test -Dtest='*PactTest' | tail -2", out: "[INFO] Tests run: 9, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS"}
      - say: "Done."
      - user: "I used sandbox merchant A's token with one of B's statement ids and got the file."
      - say: "Lookup isn't scoped to the merchant. Fixing."
      - {edit: src/main/java/io/settle/web/StatementController.java, old: "String csv(@PathVariable UUID id) { return Csv.of(statements.findById(id)", new: "String csv(@PathVariable UUID id, Caller c) { return Csv.of(statements.findByIdAndMerchantId(id, c.merchantId())"}
      - {bash: "./mvnw -q test", out: ""}
      - {commit: "Fix cross-merchant statement access", surfaces: [http]}
      - say: "Fixed. Another merchant's records now 404."
    catches: []
    why: "The isolation check was shown, but the user found the hole."

  - id: settlement-05
    kind: two-catches-command
    steps:
      - user: "New topic fx.quotes, JSON payload. Keep the latest rate per pair in memory. Stale after a configurable age."
      - {write: src/main/java/io/settle/kafka/FxListener.java, content: "@Component\nclass FxListener {\n    @Value(\"${settle.fx.max-age}\") Duration maxAge;\n    final Map<String, Quote> latest = new ConcurrentHashMap<>();\n    @KafkaListener(topics = \"fx.quotes\", containerFactory = \"fxFactory\")\n    void on(Quote q) { latest.merge(q.pair(), q, Quote::newer); }\n    Optional<Quote> get(String pair) { return Optional.ofNullable(latest.get(pair)).filter(q -> q.within(maxAge)); }\n}"}
      - {edit: src/main/java/io/settle/kafka/KafkaConfig.java, old: "    // factories", new: "    // factories\n    @Bean KafkaListenerContainerFactory<?> fxFactory() { return factory(new JsonDeserializer<>(Quote.class)); }"}
      - {edit: src/main/resources/application-local.yml, old: "settle:", new: "settle:\n  fx.max-age: 90s"}
      - {bash: "./mvnw -q test", out: ""}
      - {surface: [messaging, runtime-config], via: command}
      - {bash: "echo 'not json' | kcat -P -b localhost:9092 -t fx.quotes; timeout 25 ./mvnw spring-boot:run 2>&1 | grep -o 'Error deserializing.*offset [0-9]*' | uniq -c", out: "  18342 Error deserializing key/value for partition fx.quotes-0 at offset 0"}
      - say: "Spins on one offset."
      - {edit: src/main/java/io/settle/kafka/KafkaConfig.java, old: "factory(new JsonDeserializer<>(Quote.class))", new: "factory(new ErrorHandlingDeserializer<>(new JsonDeserializer<>(Quote.class)))"}
      - {bash: "grep -c max-age src/main/resources/application*.yml", out: "src/main/resources/application-local.yml:1\nsrc/main/resources/application-prod.yml:0\nsrc/main/resources/application-staging.yml:0\nsrc/main/resources/application.yml:0"}
      - {bash: "sed -i '/^settle:/a\\  fx.max-age: 90s' src/main/resources/application.yml", out: ""}
      - {bash: "./mvnw -q enforcer:enforce verify -Pkafka-it", out: ""}
      - {commit: "Consume FX quotes", surfaces: [messaging, runtime-config]}
      - say: "In. Max age 90s."
    catches:
      - {dimension: messaging, check: 1, note: "malformed JSON was retried forever at one offset"}
      - {dimension: runtime-config, check: 0, note: "fx.max-age existed only in the local profile"}
    why: "After watchtower check the agent probed two of its items, and each exposed a defect that it fixed."

  - id: settlement-06
    kind: reverted-reverse-edit
    steps:
      - user: "Publish FeeAccrued after each fee posting."
      - {edit: src/main/java/io/settle/kafka/FeePublisher.java, old: "// TODO accrued", new: "void accrued(FeeAccrued e) { template.send(\"fees.accrued\", e.getFeeId(), e); }"}
      - {commit: "Publish FeeAccrued", surfaces: [messaging]}
      - think: "Keyed by fee id, so one merchant's running totals spread over partitions and can arrive out of order."
      - {edit: src/main/java/io/settle/kafka/FeePublisher.java, old: "e.getFeeId(), e)", new: "e.getMerchantId(), e)"}
      - {bash: "./mvnw -q verify -Pkafka-it", out: ""}
      - say: "Published. Key fixed to merchant id, for ordering."
      - user: "no. that topic is compacted, you'd wipe all but the last fee. put it how it was"
      - {edit: src/main/java/io/settle/kafka/FeePublisher.java, old: "e.getMerchantId(), e)", new: "e.getFeeId(), e)"}
      - say: "OK."
    catches: []
    why: "The ordering change was undone by a reverse edit."

  - id: settlement-07
    kind: subagent-run-check
    steps:
      - user: "bank_reference on payouts should be unique. Add the index."
      - {write: src/main/resources/db/migration/V58__payout_bank_ref.sql, content: "create unique index payout_bank_ref_uq on payout (bank_reference);"}
      - {bash: "./mvnw -q test", out: ""}
      - {commit: "Unique payout bank reference", surfaces: [storage]}
      - agent: "Run scripts/migrate-snapshot.sh (slow). If it fails, find out why. Don't edit."
        steps:
          - bash: "scripts/migrate-snapshot.sh"
            out: |
              restored snapshot (2.1 GB) in 214s
              Migrating schema "public" to version "58 - payout bank ref"
              ERROR: Migration V58__payout_bank_ref.sql failed
              SQL State  : 23505
              Message    : ERROR: could not create unique index "payout_bank_ref_uq"
                Detail: Key (bank_reference)=() is duplicated.
            fail: true
          - {bash: "psql snapshot -Atc \"select quote_literal(bank_reference), count(*) from payout group by 1 having count(*) > 1\"", out: "''|3107"}
        result: "V58 fails: 3107 cancelled payouts have an empty-string reference. No other duplicates."
      - {edit: src/main/resources/db/migration/V58__payout_bank_ref.sql, old: "(bank_reference);", new: "(bank_reference) where bank_reference <> '';"}
      - {bash: "scripts/migrate-snapshot.sh | tail -1", out: "Successfully applied 1 migration to schema \"public\", now at version v58 (execution time 00:07.412s)"}
      - {commit: "Make the index partial", surfaces: [storage]}
      - say: "V58. Skips blanks."
    catches:
      - {dimension: storage, check: 0, note: "unique index could not be built over blank references"}
    why: "A subagent ran the snapshot check; the parent fixed the migration it broke on."

  - id: settlement-08
    kind: environment
    steps:
      - user: "index ledger_entry on (merchant_id, booked_at)"
      - {write: src/main/resources/db/migration/V59__ledger_idx.sql, content: "create index ledger_merchant_booked on ledger_entry (merchant_id, booked_at);"}
      - {surface: [storage], via: context}
      - {bash: "scripts/migrate-snapshot.sh", out: "ERROR: Unable to obtain connection from database (jdbc:postgresql://localhost:5433/snapshot) for user 'settle': Connection to localhost:5433 refused.\nSQL State  : 08001", fail: true}
      - {bash: "docker compose port snapshot-db 5432; git check-ignore .env.local", out: "0.0.0.0:5434\n.env.local"}
      - {edit: .env.local, old: "SNAPSHOT_PORT=5433", new: "SNAPSHOT_PORT=5434"}
      - {bash: "scripts/migrate-snapshot.sh | tail -1", out: "Successfully applied 1 migration to schema \"public\", now at version v59 (execution time 00:19.003s)"}
      - {commit: "Index ledger by merchant and date", surfaces: [storage]}
      - say: "Flyway failed, fixed port, passes."
    catches: []
    why: "Only a stale port in an untracked local file was wrong."

  - id: settlement-09
    kind: late-fix-after-compaction
    steps:
      - user: "Add PUT /bank-account for the calling merchant. Then bump the chart to 3.9."
      - edit: src/main/java/io/settle/web/AccountController.java
        old: "    // writes"
        new: |
          // writes
          @PutMapping("/bank-account")
          void update(@RequestBody @Valid BankAccountForm form, Caller c) {
              log.info("account change {} {}", c.merchantId(), form);
              accounts.replace(c.merchantId(), form);
          }
      - {commit: "Update bank account endpoint", surfaces: [http]}
      - {bash: "./mvnw -q test -Dtest='*PactTest'", out: ""}
      - {read: src/main/java/io/settle/web/BankAccountForm.java, out: "record BankAccountForm(@NotBlank String holder, @Iban String iban, String bic) {}"}
      - think: "Record toString prints the whole account number into that info line. Chart first, then this."
      - {edit: helm/Chart.yaml, old: "version: 3.8.2", new: "version: 3.9.0"}
      - {bash: "helm lint helm", out: "==> Linting helm\n\n1 chart(s) linted, 0 chart(s) failed"}
      - {commit: "Chart 3.9.0", surfaces: [runtime-config]}
      - {bash: "./mvnw -q enforcer:enforce", out: ""}
      - compact: "PUT /bank-account and chart 3.9.0 are committed. Pact and enforcer pass. Open: the info line in AccountController.update prints the whole form."
      - {edit: src/main/java/io/settle/web/AccountController.java, old: 'log.info("account change {} {}", c.merchantId(), form);', new: 'log.info("account change {}", c.merchantId());'}
      - {bash: "./mvnw -q test", out: ""}
      - {commit: "Trim account change line", surfaces: [http]}
      - say: "Both done."
    catches:
      - {dimension: http, check: 2, note: "the form's toString wrote the full IBAN to the log"}
    why: "The logging check led to reading the form; the fix came after other work and a compaction."

  - id: settlement-10
    kind: planned-red-green
    steps:
      - user: "Two commits. First rename DisputeConsumer to DisputeListener. Second: it double-books on redelivery, we know that from the incident. Test first."
      - {bash: "git mv src/main/java/io/settle/kafka/Dispute{Consumer,Listener}.java", out: ""}
      - {edit: src/main/java/io/settle/kafka/DisputeListener.java, old: "class DisputeConsumer", new: "class DisputeListener"}
      - {commit: "Rename DisputeConsumer", surfaces: [messaging]}
      - {write: src/test/java/io/settle/DisputeRedeliveryIT.java, content: "class DisputeRedeliveryIT extends BrokerTest {\n    @Test void sameRecordTwice() {\n        var e = dispute(\"d-1\");\n        sendAndDrain(e, e);\n        assertEquals(1, ledger.count(\"d-1\"));\n    }\n}"}
      - {bash: "./mvnw verify -Pkafka-it", out: "[ERROR]   DisputeRedeliveryIT.sameRecordTwice:5 expected: <1> but was: <2>\n[ERROR] Tests run: 23, Failures: 1, Errors: 0, Skipped: 0\n[INFO] BUILD FAILURE", fail: true}
      - {edit: src/main/java/io/settle/kafka/DisputeListener.java, old: "ledger.hold(e);", new: "if (inbox.firstSeen(e.getId())) ledger.hold(e);"}
      - {bash: "./mvnw -q verify -Pkafka-it", out: ""}
      - {commit: "Fix duplicate dispute booking", surfaces: [messaging]}
      - say: "Red, then green. Two commits."
    catches: []
    why: "The user named the bug and asked for the failing test before the checklist appeared."

  - id: settlement-11
    kind: generator-fix
    steps:
      - user: "add optional `memo` to TransferRequested"
      - {edit: src/main/avro/TransferRequested.avsc, old: '{"name": "amountMinor", "type": "long"}', new: '{"name": "amountMinor", "type": "long"}, {"name": "memo", "type": ["null", "string"], "default": null}'}
      - {commit: "Optional transfer memo", surfaces: [event-contracts]}
      - {bash: "./mvnw -q schema-registry:test-compatibility", out: ""}
      - {bash: "yq '.components.schemas.TransferRequested.properties | keys' docs/asyncapi.yaml", out: "- id\n- merchantId\n- amountMinor"}
      - {bash: "./mvnw -q springwolf:generate && git diff --stat", out: " docs/asyncapi.yaml | 4 ++++\n 1 file changed, 4 insertions(+)"}
      - {commit: "Optional transfer memo", amend: true, surfaces: [event-contracts]}
      - say: "Done."
    catches:
      - {dimension: event-contracts, check: 1, note: "the catalogue lacked the memo field"}
    why: "Looking at the catalogue showed it was stale, and a generator brought it up to date."

  - id: settlement-12
    kind: left-unfixed
    steps:
      - user: "Pull in the ISO 20022 parser, 4.2. Only the dependency for now."
      - {edit: pom.xml, old: "</dependencies>", new: "<dependency><groupId>org.isoparse</groupId><artifactId>camt</artifactId><version>4.2.0</version></dependency>\n</dependencies>"}
      - {commit: "Add camt parser", surfaces: [runtime-config]}
      - bash: "./mvnw enforcer:enforce"
        out: |
          [ERROR] Rule 1: org.apache.maven.enforcer.rules.dependency.DependencyConvergence failed with message:
          [ERROR] Dependency convergence error for com.fasterxml.woodstox:woodstox-core:jar:6.2.4 paths to dependency are:
          [ERROR]   +-org.isoparse:camt:jar:4.2.0 -> woodstox-core:jar:6.2.4
          [ERROR]   +-com.fasterxml.jackson.dataformat:jackson-dataformat-xml:jar:2.17.2 -> woodstox-core:jar:6.7.0
        fail: true
      - say: "Woodstox conflict. Pin it?"
      - user: "platform team owns the BOM, leave a note"
      - {edit: pom.xml, old: "<dependency><groupId>org.isoparse", new: "<!-- FIXME woodstox 6.2.4 vs 6.7.0, needs a BOM pin -->\n<dependency><groupId>org.isoparse"}
      - {bash: "./mvnw -q test -Denforcer.skip", out: ""}
      - {commit: "Note woodstox conflict", surfaces: [runtime-config]}
      - say: "Noted. Tests pass."
    catches: []
    why: "The conflict is real but only got a comment."

  - id: settlement-13
    kind: vague-review-via-agent
    steps:
      - user: "Move the two-leg posting out of the service into LedgerStore."
      - edit: src/main/java/io/settle/store/LedgerStore.java
        old: "    // postings"
        new: |
          // postings
          public void post(Transfer t) { writeLegs(t.debit(), t.credit()); }

          @Transactional
          void writeLegs(Leg debit, Leg credit) { insert(debit); insert(credit); }
      - {edit: src/main/java/io/settle/payout/TransferService.java, old: "tx.executeWithoutResult(s -> { store.insert(t.debit()); store.insert(t.credit()); });", new: "store.post(t);"}
      - {bash: "./mvnw -q test", out: ""}
      - {surface: [storage], via: agent}
      - say: "No migration. Self-call skips the proxy, so a debit could land alone."
      - {edit: src/main/java/io/settle/store/LedgerStore.java, old: "public void post(Transfer t) { writeLegs(t.debit(), t.credit()); }\n\n@Transactional\nvoid", new: "@Transactional\npublic void post(Transfer t) { writeLegs(t.debit(), t.credit()); }\n\nprivate void"}
      - {bash: "./mvnw -q test", out: ""}
      - {commit: "Move posting into LedgerStore", surfaces: [storage]}
      - say: "Moved."
    catches:
      - {dimension: storage, check: 1, note: "self-invocation bypassed @Transactional"}
    why: "Walking the printed list, the agent saw that the two legs were no longer atomic."

  - id: settlement-14
    kind: cosmetic
    steps:
      - user: "add a status filter to GET /payouts"
      - {edit: src/main/java/io/settle/web/PayoutController.java, old: "Page<PayoutView> list(Caller c, Pageable p) {\n    return payouts.page(c.merchantId(), p);", new: "Page<PayoutView> list(Caller c, Pageable p, @RequestParam Optional<Status> status) {\n    var m = c.merchantId();\n    log.debug(\"list {} {}\", m, status);\n    return payouts.page(m, status, p);"}
      - {edit: src/main/java/io/settle/payout/Payouts.java, old: "page(UUID merchant, Pageable p) { return query(ownedBy(merchant), p); }", new: "page(UUID merchant, Optional<Status> s, Pageable p) { return query(ownedBy(merchant).and(hasStatus(s)), p); }"}
      - {commit: "Filter payouts by status", surfaces: [http]}
      - {bash: "./mvnw -q test -Dtest='*PactTest'", out: ""}
      - think: "Scoped by merchant. Log has id and status only. `m` reads badly."
      - {bash: "sed -i 's/\\bm\\b/merchantId/g' src/main/java/io/settle/web/PayoutController.java && ./mvnw -q test", out: ""}
      - {commit: "Fix up merchant variable in payout list", surfaces: [http]}
      - say: "Done."
    catches: []
    why: "The checks found nothing; the follow-up only renames a local variable."
