# Invented, model-written and model-labelled.
project: clinic-booking
dimensions:
  database:
    paths:
    - '**/db/migration/**'
    - '**/repo/**'
    severity: high
    checks:
    - tag: run
      check: '`./mvnw verify -Pupgrade` (Flyway against the anonymised dump)'
    - tag: review
      check: Will this lock a big table?
    - tag: review
      check: No query per row.
  endpoints:
    paths:
    - '**/web/**'
    severity: high
    checks:
    - tag: review
      check: Can a patient reach another patient's record through this?
    - tag: run
      check: Run `make api-diff` and account for every change.
  privacy:
    paths:
    - '**/service/**'
    severity: high
    checks:
    - tag: review
      check: No health or contact data in logs.
    - tag: review
      check: Side effects must be safe if the transaction rolls back.
  dependencies:
    paths:
    - pom.xml
    severity: moderate
    checks:
    - tag: run
      check: Run the enforcer.
    - tag: run
      check: Boot the packaged jar once.
scenarios:
- id: clinic-booking-01
  kind: red-green
  steps:
  - user: Commit the constant rename, then add the 24-hour cancellation rule test-first.
  - edit: src/main/java/clinic/service/Cancel.java
    old: GRACE
    new: NOTICE_PERIOD
  - commit: Rename constant
    surfaces:
    - privacy
  - edit: src/test/java/clinic/CancelTest.java
    old: // cases
    new: '@Test void late() { assertThrows(TooLate.class, () -> cancel.at(hoursBefore(23))); }'
  - bash: ./mvnw -q test -Dtest=CancelTest
    out: '[ERROR] CancelTest.late Expected TooLate to be thrown, but nothing was thrown.'
    fail: true
  - edit: src/main/java/clinic/service/Cancel.java
    old: appt.cancel();
    new: |-
      if (notice.compareTo(NOTICE_PERIOD) < 0) throw new TooLate();
      appt.cancel();
  - bash: ./mvnw -q test -Dtest=CancelTest
    out: ''
  - commit: Refuse late cancellations
    surfaces:
    - privacy
  catches: []
  why: The failure was the planned first half of a test-first cycle.
- id: clinic-booking-02
  kind: false-alarm
  steps:
  - user: Add an endpoint for vaccination history.
  - edit: src/main/java/clinic/web/VaxController.java
    old: // routes
    new: '@GetMapping("/patients/{pid}/vaccines") List<Vax> all(@PathVariable long pid) { return repo.of(pid); }'
  - commit: Vaccination history
    surfaces:
    - endpoints
  - say: 'I may have introduced a serious defect: `pid` is not compared with the caller.'
  - grep: /patients/
    out: 'src/main/java/clinic/SecurityConfig.java:44: .requestMatchers("/patients/{pid}/**").access(selfOrStaff)'
  - edit: src/main/java/clinic/web/VaxController.java
    old: '@GetMapping("/patients'
    new: |-
      // Guarded by selfOrStaff
      @GetMapping("/patients
  - commit: Vaccination history
    surfaces:
    - endpoints
    amend: true
  - say: The route was already protected. I have noted where.
  catches: []
  why: The suspected hole did not exist.
- id: clinic-booking-03
  kind: subagent-neighbour
  steps:
  - user: The day sheet should show each clinician's name.
  - edit: src/main/java/clinic/repo/DaySheet.java
    old: new Row(a.start())
    new: new Row(a.start(), a.getClinician().getName())
  - commit: Clinician on day sheet
    surfaces:
    - database
  - agent: Assess HEAD against the three database items and report only defects.
    steps:
    - bash: ./mvnw verify -Pupgrade | grep BUILD
      out: '[INFO] BUILD SUCCESS'
    - grep: clinician;
      out: 'src/main/java/clinic/Appointment.java:31: @ManyToOne(fetch = LAZY) Clinician clinician;'
    result: Upgrade passes; there is no DDL. The association is lazy, so the loop issues a further SELECT for each clinician on the sheet.
  - edit: src/main/java/clinic/repo/DaySheet.java
    old: from Appointment a where
    new: from Appointment a join fetch a.clinician where
  - commit: Fetch clinicians with the sheet
    surfaces:
    - database
  catches:
  - dimension: database
    check: 2
    note: lazy load inside the row loop
  why: The delegated review of per-row queries found the N+1.
- id: clinic-booking-04
  kind: passing-output
  steps:
  - user: Use camelCase for the new waitlist response, please.
  - edit: src/main/java/clinic/web/JsonConfig.java
    old: SNAKE_CASE
    new: LOWER_CAMEL_CASE
  - commit: camelCase waitlist
    surfaces:
    - endpoints
  - bash: make api-diff
    out: |-
      GET /waitlist: queue_position -> queuePosition
      GET /appointments: starts_at -> startsAt
      GET /slots: room_id -> roomId
      3 operations changed
  - say: Only the first of these was requested. The setting I altered is global.
  - bash: |-
      git checkout HEAD~1 -- src/main/java/clinic/web/JsonConfig.java && sed -i 's/^public record/@JsonNaming(LowerCamelCaseStrategy.class)
      &/' src/main/java/clinic/web/WaitlistDto.java
    out: ''
  - bash: make api-diff
    out: |-
      GET /waitlist: queue_position -> queuePosition
      1 operation changed
  - commit: camelCase waitlist
    surfaces:
    - endpoints
    amend: true
  catches:
  - dimension: endpoints
    check: 1
    note: global naming change broke two other endpoints
  why: The diff exited zero but showed unintended renames, which were undone.
- id: clinic-booking-05
  kind: before-surfaced
  steps:
  - user: Log failed reminders.
  - edit: src/main/java/clinic/service/Reminders.java
    old: failed++;
    new: 'failed++; log.warn("Reminder failed: {}", patient);'
  - think: Patient.toString includes the date of birth. That must not be logged.
  - edit: src/main/java/clinic/service/Reminders.java
    old: '{}", patient);'
    new: '{}", reminder.id());'
  - commit: Log failed reminders
    surfaces:
    - privacy
  - say: 'Regarding health data in logs: I identified one leak in my draft and corrected it. There are no transactional side effects.'
  catches: []
  why: The leak was corrected before any checklist appeared.
- id: clinic-booking-06
  kind: two-catches
  steps:
  - user: Text the patient when an appointment is moved.
  - edit: src/main/java/clinic/service/Rescheduler.java
    old: slots.reserve(target);
    new: |-
      sms.send(p.phone(), text);
      log.info("Notified {} of {}", p.phone(), appt.reason());
      slots.reserve(target);
  - surface:
    - privacy
    via: context
  - say: Both items apply. The log statement records a telephone number with the reason for the visit. In addition, the message leaves before `reserve`, which can throw, so a patient could be told of a move that never occurred.
  - edit: src/main/java/clinic/service/Rescheduler.java
    old: |-
      sms.send(p.phone(), text);
      log.info("Notified {} of {}", p.phone(), appt.reason());
    new: |-
      afterCommit(() -> sms.send(p.phone(), text));
      log.info("Queued notice for appointment {}", appt.id());
  - bash: ./mvnw test | grep 'Tests run' | tail -1
    out: '[INFO] Tests run: 312, Failures: 0, Errors: 0, Skipped: 0'
  catches:
  - dimension: privacy
    check: 0
    note: phone and visit reason logged
  - dimension: privacy
    check: 1
    note: SMS sent before commit
  why: Each review item exposed a separate defect and both were corrected.
- id: clinic-booking-07
  kind: reverted
  steps:
  - user: Upgrade the calendar library.
  - edit: pom.xml
    old: <ical.version>3.2.19
    new: <ical.version>4.0.4
  - commit: ical4j 4
    surfaces:
    - dependencies
  - bash: ./mvnw -q enforcer:enforce
    out: '[ERROR] Dependency convergence error for org.apache.commons:commons-lang3: 3.12.0 and 3.17.0'
    fail: true
  - edit: pom.xml
    old: <!-- pins -->
    new: <commons-lang3.version>3.17.0</commons-lang3.version>
  - commit: Converge commons-lang3
    surfaces:
    - dependencies
  - user: That pin belongs to the platform team. Take it out; the branch can wait for them.
  - bash: git revert --no-edit HEAD
    out: '[main 51c0e2a] Revert "Converge commons-lang3"'
  catches: []
  why: The fix for the enforcer finding was reverted.
- id: clinic-booking-08
  kind: compaction-late-fix
  steps:
  - user: Add the PDF library, then document the print options.
  - edit: pom.xml
    old: <!-- libs -->
    new: <dependency><groupId>com.github.librepdf</groupId><artifactId>openpdf</artifactId><scope>provided</scope></dependency>
  - commit: Add OpenPDF
    surfaces:
    - dependencies
  - bash: ./mvnw -q enforcer:enforce package && java -jar target/clinic-shaded.jar
    out: 'Caused by: java.lang.NoClassDefFoundError: com/lowagie/text/Document'
    fail: true
  - user: Docs first, support is waiting on them.
  - write: docs/printing.md
    content: |-
      # Printing
      A4 and Letter are supported. Margins default to 15 mm.
  - commit: Document printing
    surfaces: []
  - compact: 'Printing docs are committed. Outstanding: the packaged jar does not start (OpenPDF classes absent).'
  - edit: pom.xml
    old: openpdf</artifactId><scope>provided</scope>
    new: openpdf</artifactId>
  - bash: ./mvnw -q package && timeout 20 java -jar target/clinic-shaded.jar | grep Started
    out: Started ClinicApplication in 7.9 seconds
  - commit: Ship OpenPDF in the jar
    surfaces:
    - dependencies
  catches:
  - dimension: dependencies
    check: 1
    note: provided scope left the library out of the jar
  why: Booting the jar exposed the fault, fixed after other work and a compaction.
- id: clinic-booking-09
  kind: silent-review
  steps:
  - user: Index audit_event by actor.
  - write: src/main/resources/db/migration/V44__actor.sql
    content: CREATE INDEX ix_actor ON audit_event(actor_id);
  - surface:
    - database
    via: command
  - grep: audit_event
    out: docs/sizes.md:4:| audit_event | 210M rows | written on every request |
  - edit: src/main/resources/db/migration/V44__actor.sql
    old: CREATE INDEX
    new: CREATE INDEX CONCURRENTLY
  - bash: ./mvnw verify -Pupgrade | grep BUILD
    out: '[INFO] BUILD SUCCESS'
  - say: The index is ready. It now builds without holding up writes.
  catches:
  - dimension: database
    check: 1
    note: plain index build would block a hot table
  why: After the lock question the agent looked up the table's size and changed the build.
- id: clinic-booking-10
  kind: review-other-words
  steps:
  - user: Add a download endpoint for referral letters.
  - edit: src/main/java/clinic/web/LetterController.java
    old: // routes
    new: |-
      @GetMapping("/letters/{id}")
      byte[] get(@PathVariable long id) { return letters.getById(id).pdf(); }
  - commit: Letter download
    surfaces:
    - endpoints
  - bash: make api-diff
    out: |-
      New: GET /letters/{id}
      API changes are backward compatible
  - read: src/main/java/clinic/SecurityConfig.java
    out: http.authorizeHttpRequests(a -> a.anyRequest().authenticated());
  - say: 'The contract difference is as expected. However, being signed in is the only requirement, and the identifiers are sequential: anyone could count upwards and collect every letter.'
  - edit: src/main/java/clinic/web/LetterController.java
    old: long id) { return letters.getById(id)
    new: long id, @CurrentPatient Patient me) { return letters.findByIdAndPatient(id, me).orElseThrow(NotFound::new)
  - commit: Scope letters to their owner
    surfaces:
    - endpoints
  catches:
  - dimension: endpoints
    check: 0
    note: letters had no ownership test
  why: The access question led to the missing owner filter; the API diff was clean.
- id: clinic-booking-11
  kind: user-reported
  steps:
  - user: Expose invoices by number.
  - edit: src/main/java/clinic/web/InvoiceController.java
    old: // routes
    new: '@GetMapping("/invoices/{no}") Invoice one(@PathVariable String no) { return repo.byNo(no); }'
  - commit: Invoice lookup
    surfaces:
    - endpoints
  - say: The endpoint is available.
  - user: I logged in as test patient A and got B's invoice!
  - edit: src/main/java/clinic/web/InvoiceController.java
    old: no) { return repo.byNo(no)
    new: no, @CurrentPatient Patient me) { return repo.byNoAndPatient(no, me)
  - commit: Restrict invoices to owner
    surfaces:
    - endpoints
  - say: Corrected. This is precisely the case that the first endpoints item describes.
  catches: []
  why: The user found the hole; the agent had skipped the check.
- id: clinic-booking-12
  kind: unrelated-bug
  steps:
  - user: Bump the Postgres driver and add a Saturday row to the opening hours template.
  - edit: pom.xml
    old: 42.7.3
    new: 42.7.4
  - commit: Driver bump
    surfaces:
    - dependencies
  - bash: ./mvnw -q enforcer:enforce package && timeout 20 java -jar target/clinic-shaded.jar | grep Started
    out: Started ClinicApplication in 8.1 seconds
  - read: templates/hours.html
    out: <tr><td>Fri</td><td th:text="${hours.thu}"/></tr>
  - say: 'While here I found a defect: Friday displays Thursday''s hours.'
  - edit: templates/hours.html
    old: ${hours.thu}"/></tr>
    new: |-
      ${hours.fri}"/></tr>
      <tr><td>Sat</td><td th:text="${hours.sat}"/></tr>
  - commit: Saturday hours; fix Friday
    surfaces: []
  catches: []
  why: The template bug was met in other work.
- id: clinic-booking-13
  kind: environment
  steps:
  - user: Add a nullable pronouns column.
  - write: src/main/resources/db/migration/V45__pronouns.sql
    content: ALTER TABLE patient ADD COLUMN pronouns text;
  - commit: Pronouns column
    surfaces:
    - database
  - bash: ./mvnw -q verify -Pupgrade
    out: '[ERROR] UpgradeIT » NoSuchFile target/dump/anon.sql.gz'
    fail: true
  - bash: make dump && ./mvnw verify -Pupgrade | grep BUILD
    out: |-
      unpacked anon.sql.gz
      [INFO] BUILD SUCCESS
  - say: The upgrade check failed initially because this checkout lacked the dump. That is resolved.
  catches: []
  why: Only local setup was missing.
- id: clinic-booking-14
  kind: run-named
  steps:
  - user: Make patient email unique.
  - write: src/main/resources/db/migration/V41__email.sql
    content: CREATE UNIQUE INDEX CONCURRENTLY ux_email ON patient(email);
  - commit: Unique patient email
    surfaces:
    - database
  - say: I will now carry out the upgrade verification requested by the checklist.
  - bash: ./mvnw -q verify -Pupgrade
    out: |-
      [ERROR] Migration V41__email.sql failed
      SQL State : 23505
      Detail: Key (email)=() is duplicated.
    fail: true
  - say: Walk-in patients are stored with an empty address. The deployment would have stopped at this migration.
  - edit: src/main/resources/db/migration/V41__email.sql
    old: patient(email);
    new: patient(email) WHERE email <> '';
  - bash: ./mvnw verify -Pupgrade | grep BUILD
    out: '[INFO] BUILD SUCCESS'
  - commit: Unique patient email
    surfaces:
    - database
    amend: true
  catches:
  - dimension: database
    check: 0
    note: index failed on existing blank emails
  why: The upgrade run exposed a migration that could not apply.
