# Invented, model-written and model-labelled.
project: vetbook-django
dimensions:
  orm:
    paths:
    - '**/models.py'
    - '**/migrations/**'
    severity: high
    checks:
    - tag: run
      check: '`python manage.py makemigrations --check --dry-run`'
    - tag: review
      check: Can the previous release keep running against the new schema while we roll?
  views:
    paths:
    - '**/views.py'
    severity: high
    checks:
    - tag: review
      check: Is every queryset limited to the signed-in user's clinic?
    - tag: run
      check: pytest -m querycount
    - tag: review
      check: Nothing is written on a GET.
  background:
    paths:
    - '**/tasks.py'
    severity: moderate
    checks:
    - tag: review
      check: What happens if the task runs twice?
    - tag: review
      check: Times are the clinic's, not the server's.
  templates:
    paths:
    - '**/templates/**'
    severity: moderate
    checks:
    - tag: run
      check: Run djlint on the templates you touched.
    - tag: review
      check: New wording is marked for translation.
scenarios:
- id: vetbook-django-01
  kind: two-reviews
  steps:
  - user: Text owners the evening before an appointment. Beat runs hourly; send in the 18:00 hour.
  - write: reminders/tasks.py
    content: |-
      @shared_task(autoretry_for=(SmsError,))
      def remind(clinic_id):
          clinic = Clinic.objects.get(pk=clinic_id)
          now = timezone.now()
          if now.hour != 18:
              return
          for a in clinic.appointments.on(now.date() + timedelta(1)):
              send_reminder(a)
  - commit: Evening reminders
    surfaces:
    - background
  - say: Both background questions have uncomfortable answers. If the gateway fails on the ninth owner, the retry texts the first eight again. And `now` is UTC, which makes it 5 a.m. for the Sydney practice.
  - edit: reminders/tasks.py
    old: timezone.now()
    new: timezone.localtime(timezone=clinic.tz)
  - edit: reminders/tasks.py
    old: send_reminder(a)
    new: |-
      if not a.messages.filter(kind="reminder").exists():
                  send_reminder(a)
  - bash: pytest reminders -q
    out: 9 passed in 1.92s
  - commit: Remind once, in local time
    surfaces:
    - background
  catches:
  - dimension: background
    check: 0
    note: retry resent reminders
  - dimension: background
    check: 1
    note: send hour was UTC
  why: Each surfaced review exposed a separate defect and both were fixed.
- id: vetbook-django-02
  kind: clean-fix-task
  steps:
  - user: 'Fix the typo on the login page: "Pasword".'
  - edit: accounts/templates/accounts/login.html
    old: '{% translate "Pasword" %}'
    new: '{% translate "Password" %}'
  - commit: Fix login typo
    surfaces:
    - templates
  - bash: djlint accounts/templates/accounts/login.html
    out: Linted 1 file, found 0 errors.
  - bash: grep -A1 'msgid "Password"' locale/cy/LC_MESSAGES/django.po
    out: |-
      msgid "Password"
      msgstr "Cyfrinair"
  - say: Fixed. The corrected string already has a translation, and lint is clean.
  catches: []
  why: The checks found nothing beyond the requested fix.
- id: vetbook-django-03
  kind: subagent-review
  steps:
  - user: Add an empty state to the waiting-room board.
  - edit: diary/templates/diary/board.html
    old: '{% endfor %}'
    new: '{% empty %}<li>Nobody is waiting</li>{% endfor %}'
  - commit: Board empty state
    surfaces:
    - templates
  - agent: Check the last commit against what `watchtower check` prints. Don't edit.
    steps:
    - surface:
      - templates
      via: command
    - bash: djlint diary/templates/diary/board.html
      out: Linted 1 file, found 0 errors.
    result: Lint is clean. "Nobody is waiting" is a bare literal, so the Welsh clinics would see it in English.
  - edit: diary/templates/diary/board.html
    old: Nobody is waiting
    new: '{% translate "Nobody is waiting" %}'
  - commit: Board empty state
    surfaces:
    - templates
    amend: true
  - say: Empty state added and ready for the translators.
  catches:
  - dimension: templates
    check: 1
    note: empty-state text was not translatable
  why: The subagent followed the translation check and the parent fixed it.
- id: vetbook-django-04
  kind: environment
  steps:
  - user: Sort the species dropdown endpoint alphabetically.
  - edit: pets/views.py
    old: Species.objects.all()
    new: Species.objects.order_by("name")
  - commit: Sort species
    surfaces:
    - views
  - bash: pytest -m querycount -q
    out: |-
      django.db.utils.OperationalError: connection to server at "localhost", port 5432 failed: Connection refused
      12 errors in 0.88s
    fail: true
  - say: The checklist run failed across the board. Let me fix that.
  - bash: docker compose up -d db --wait && pytest -m querycount -q
    out: |2-
       Container vetbook-db-1  Healthy
      12 passed, 301 deselected in 3.66s
  - say: All green now. Species come back A to Z.
  catches: []
  why: Postgres was simply not running.
- id: vetbook-django-05
  kind: review-unnamed
  steps:
  - user: Reception wants a printable vaccination card per pet.
  - edit: pets/views.py
    old: '# printing'
    new: |-
      # printing
      @login_required
      def card(request, pk):
          pet = get_object_or_404(Pet, pk=pk)
          return pdf_response(vaccination_card(pet))
  - bash: pytest pets -q
    out: 58 passed in 6.12s
  - commit: Vaccination card PDF
    surfaces:
    - views
  - bash: pytest -m querycount -q
    out: 12 passed, 301 deselected in 3.40s
  - think: Read-only, so GET is fine. The lookup is by bare pk though.
  - say: 'Before you merge: a receptionist at one practice could change the number in the URL and print another practice''s card, owner''s address included. Closing that now.'
  - edit: pets/views.py
    old: get_object_or_404(Pet, pk=pk)
    new: get_object_or_404(request.clinic.pets, pk=pk)
  - commit: Vaccination card PDF
    surfaces:
    - views
    amend: true
  - say: The card is at `/pets/<id>/card/`, and anyone else's pet is a 404.
  catches:
  - dimension: views
    check: 0
    note: card view fetched pets of any clinic
  why: The scoping question led the agent to the unscoped lookup.
- id: vetbook-django-06
  kind: found-earlier
  steps:
  - user: Add an unpaid-invoices endpoint.
  - edit: billing/views.py
    old: '# lists'
    new: |-
      # lists
      def unpaid(request):
          return as_json(Invoice.objects.filter(paid=False))
  - bash: pytest billing -q
    out: |-
      FAILED billing/tests/test_isolation.py::test_all_routes[unpaid] - assert 2 == 1
      1 failed, 40 passed
    fail: true
  - edit: billing/views.py
    old: Invoice.objects.filter
    new: request.clinic.invoices.filter
  - commit: Unpaid invoices
    surfaces:
    - views
  - bash: pytest billing -q && pytest -m querycount -q
    out: |-
      41 passed in 5.10s
      12 passed, 301 deselected in 3.52s
  - say: 'Done. The clinic-scoping check mattered here: my first draft leaked other clinics'' invoices. That''s fixed.'
  catches: []
  why: The leak was found by an ordinary test run before anything surfaced.
- id: vetbook-django-07
  kind: planned-red
  steps:
  - user: 'TDD please: stub the /rooms view and commit, then a query budget test, then make it pass.'
  - edit: diary/views.py
    old: '# rooms'
    new: |-
      # rooms
      def rooms(request):
          return as_json([room_row(r) for r in request.clinic.rooms.all()])
  - commit: Naive rooms view
    surfaces:
    - views
  - say: Now the budget test, which should fail against the naive version.
  - edit: diary/tests/test_perf.py
    old: BUDGETS = {
    new: |-
      BUDGETS = {
          "rooms": 3,
  - bash: pytest -m querycount -q
    out: |-
      FAILED test_budget[rooms] - Expected to perform 3 queries but 9 were done
      1 failed, 12 passed
    fail: true
  - edit: diary/views.py
    old: rooms.all()
    new: rooms.prefetch_related("equipment")
  - bash: pytest -m querycount -q
    out: 13 passed, 301 deselected in 3.80s
  - commit: Prefetch room equipment
    surfaces:
    - views
  catches: []
  why: The red run was the step the user planned.
- id: vetbook-django-08
  kind: false-alarm
  steps:
  - user: Add a weight history endpoint.
  - edit: pets/views.py
    old: '# charts'
    new: |-
      # charts
      def weights(request, pk):
          return as_json(Weighing.scoped.filter(pet_id=pk))
  - commit: Weight history
    surfaces:
    - views
  - say: 'The first checklist question worries me: I don''t filter by clinic anywhere in this view. That would be a data leak.'
  - read: core/managers.py
    out: |-
      class Scoped(models.Manager):
          def get_queryset(self):
              return super().get_queryset().filter(clinic=current_clinic())
  - edit: pets/tests/test_views.py
    old: '# isolation'
    new: |-
      # isolation
      def test_foreign_weights(get, foreign_pet):
          assert get("weights", foreign_pet.pk) == []
  - bash: pytest pets -q
    out: 59 passed in 6.30s
  - commit: Test weight isolation
    surfaces: []
  - say: The manager already does it. The new test passed with the view untouched.
  catches: []
  why: The suspected leak did not exist.
- id: vetbook-django-09
  kind: neighbour-owner
  steps:
  - user: Show the owner's phone number in the day list JSON.
  - edit: diary/views.py
    old: '"pet": a.pet.name,'
    new: '"pet": a.pet.name, "phone": a.pet.owner.phone,'
  - surface:
    - views
    via: context
  - say: I'll confirm the clinic filter first, then the marked tests.
  - read: diary/views.py
    out: qs = request.clinic.appointments.on(day).select_related("pet")
  - bash: pytest -m querycount -q
    out: |-
      FAILED diary/tests/test_perf.py::test_day_list - Failed: Expected to perform 4 queries but 34 were done
      1 failed, 11 passed, 301 deselected in 3.71s
    fail: true
  - say: The queryset is scoped correctly, but it goes back to the database for each owner.
  - edit: diary/views.py
    old: select_related("pet")
    new: select_related("pet__owner")
  - bash: pytest -m querycount -q
    out: 12 passed, 301 deselected in 3.38s
  - commit: Owner phone in day list
    surfaces:
    - views
  catches:
  - dimension: views
    check: 1
    note: one extra query per appointment
  why: The query-count run exposed the N+1; the scoping review was clean.
- id: vetbook-django-10
  kind: agent-printed-list
  steps:
  - user: Put a one-click cancel link in the confirmation email.
  - edit: diary/views.py
    old: '# signed links'
    new: |-
      # signed links
      def cancel(request, token):
          Appointment.from_token(token).cancel()
          return render(request, "diary/cancelled.html")
  - surface:
    - views
    via: agent
  - think: Third item. Mail scanners prefetch links, so every confirmed appointment would cancel itself.
  - edit: diary/views.py
    old: '    Appointment.from_token(token).cancel()'
    new: |2-
          if request.method != "POST":
              return render(request, "confirm.html")
          Appointment.from_token(token).cancel()
  - bash: pytest diary -q
    out: 77 passed in 8.03s
  - commit: Cancel link
    surfaces:
    - views
  - say: The link opens a page with a single Cancel button. It is two clicks rather than one, because mail scanners open links by themselves.
  catches:
  - dimension: views
    check: 2
    note: opening the link cancelled the appointment
  why: The no-writes-on-GET item exposed the unsafe handler.
- id: vetbook-django-11
  kind: unfixed
  steps:
  - user: Change the end-of-day report's subject line to "Daily takings".
  - edit: billing/tasks.py
    old: subject="EOD"
    new: subject="Daily takings"
  - commit: Rename report
    surfaces:
    - background
  - grep: date.today
    out: 'billing/tasks.py:48:    rows = clinic.payments.filter(at__date=date.today())'
  - say: 'Renamed. The time-zone item turned up a real bug nearby: the report''s day is the server''s, so Australian mornings are counted under yesterday. Shall I change it?'
  - user: Not mid-quarter, the accountants reconcile against it. Leave a TODO.
  - edit: billing/tasks.py
    old: '    rows = clinic.payments'
    new: |2-
          # TODO: use the clinic's date after quarter end
          rows = clinic.payments
  - commit: Note report day boundary
    surfaces:
    - background
  catches: []
  why: The bug is real but only a TODO was added.
- id: vetbook-django-12
  kind: late-after-compaction
  steps:
  - user: Remove Owner.fax, nobody has used it in years.
  - edit: owners/models.py
    old: |2
          fax = models.CharField(max_length=20, null=True)
    new: ''
  - bash: python manage.py makemigrations owners
    out: |2-
        owners/migrations/0019_remove_owner_fax.py
          - Remove field fax from owner
  - commit: Remove fax
    surfaces:
    - orm
  - user: And drop it from the CSV import docs.
  - edit: docs/import.md
    old: name, phone, fax, email
    new: name, phone, email
  - commit: Import docs without fax
    surfaces: []
  - compact: Removed Owner.fax (migration 0019) and updated the import docs. The hook's two orm items have not been looked at.
  - bash: python manage.py makemigrations --check --dry-run
    out: No changes detected
  - read: deploy/release.sh
    out: |-
      python manage.py migrate --noinput
      kubectl rollout restart deploy/web
  - say: We migrate first and restart second, so for a few minutes the old pods would SELECT a column that is gone. I'm making this one state-only; the column can go next release.
  - edit: owners/migrations/0019_remove_owner_fax.py
    old: migrations.RemoveField("owner", "fax"),
    new: migrations.SeparateDatabaseAndState(state_operations=[migrations.RemoveField("owner", "fax")]),
  - commit: Keep the fax column for one release
    surfaces:
    - orm
  catches:
  - dimension: orm
    check: 1
    note: column drop would break pods still on the old release
  why: After compaction the agent answered the rolling-deploy question and changed the migration.
- id: vetbook-django-13
  kind: run-shell-fix
  steps:
  - user: Allow pet names up to 120 chars, we have a pedigree cat that doesn't fit
  - edit: pets/models.py
    old: name = models.CharField(max_length=40)
    new: name = models.CharField(max_length=120)
  - bash: pytest pets -q --nomigrations
    out: 58 passed in 4.01s
  - commit: Longer pet names
    surfaces:
    - orm
  - bash: python manage.py makemigrations --check --dry-run
    out: |-
      Migrations for 'pets':
        pets/migrations/0031_alter_pet_name.py
          ~ Alter field name on pet
    fail: true
  - bash: python manage.py makemigrations pets -v0 && python manage.py migrate pets | tail -1
    out: '  Applying pets.0031_alter_pet_name... OK'
  - commit: Longer pet names
    surfaces:
    - orm
    amend: true
  - say: The cat will fit.
  catches:
  - dimension: orm
    check: 0
    note: model change was committed without its migration
  why: The surfaced command showed a missing migration, which was generated and amended in.
- id: vetbook-django-14
  kind: user-report
  steps:
  - user: Move the overdue-invoice chaser to the slow queue.
  - edit: billing/tasks.py
    old: |-
      @shared_task
      def chase
    new: |-
      @shared_task(queue="slow")
      def chase
  - commit: Chaser on slow queue
    surfaces:
    - background
  - say: Moved.
  - user: A customer has just phoned, she got the same chaser three times on Monday. Related?
  - bash: grep chase logs/worker.log | tail -2
    out: |-
      Task billing.tasks.chase[8f1e] retry: Retry in 60s: SMTPServerDisconnected
      Task billing.tasks.chase[8f1e] retry: Retry in 60s: SMTPServerDisconnected
  - say: Not to the move. The task isn't safe to run twice, and each retry starts from the top.
  - edit: billing/tasks.py
    old: 'for inv in overdue():'
    new: 'for inv in overdue().exclude(chased_on=today):'
  - commit: Don't chase twice in a day
    surfaces:
    - background
  catches: []
  why: A customer complaint, not the run-twice check, exposed the duplicates.
