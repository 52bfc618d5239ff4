# Invented, model-written and model-labelled.
project: bramblegate-lockers
dimensions:
  offline:
    paths: ["Kiosk/Sync/**"]
    severity: high
    checks:
      - {tag: review, check: "SYNC-1 Replaying the outbox must not repeat a side effect."}
      - {tag: run, check: "SYNC-2 dotnet test --filter Category=Partition"}
  doors:
    paths: ["Kiosk/Hardware/**"]
    severity: high
    checks:
      - {tag: review, check: "HW-1 No unbounded wait on the controller."}
      - {tag: run, check: "HW-2 Soak on the simulator (sim soak); handle count stays flat."}
  api:
    paths: ["Api/**"]
    severity: high
    checks:
      - {tag: run, check: "API-1 oasdiff breaking against the published spec."}
      - {tag: review, check: "API-2 Pickup codes never leave in a carrier-facing payload."}
      - {tag: review, check: "API-3 Deadlines use the site's time zone."}
  sms:
    paths: ["Notify/**"]
    severity: moderate
    checks:
      - {tag: run, check: "SMS-1 Templates fit one segment (smslen)."}
      - {tag: review, check: "SMS-2 Opt-outs are honoured on every send path."}
  installer:
    paths: ["Setup/**"]
    severity: moderate
    checks:
      - {tag: run, check: "INS-1 Upgrade from the last release in the sandbox."}
      - {tag: review, check: "INS-2 Runbook matches service names and folders."}
scenarios:
  - id: bramble-01
    kind: id-only
    steps:
      - user: "LOCK-412: include parcel details in the carrier webhook"
      - {edit: Api/Webhooks.cs, old: "new { p.Id, p.State }", new: "new { p.Id, p.State, Parcel = p }"}
      - {commit: "LOCK-412 parcel details", surfaces: [api]}
      - {bash: "oasdiff breaking spec/published.json spec/current.json", out: "No breaking changes"}
      - {read: Api/Parcel.cs, out: "public record Parcel(Guid Id, State State, Size Size, int Grams, string Pin);"}
      - say: "API-1 pass. API-2 fail: Pin serialises. API-3 n/a."
      - {edit: Api/Webhooks.cs, old: "Parcel = p", new: "Parcel = new { p.Size, p.Grams }"}
      - {commit: "LOCK-412 project fields", surfaces: [api]}
    catches: [{dimension: api, check: 1, note: "PIN in webhook"}]
    why: "API-2 exposed the leak."
  - id: bramble-02
    kind: run-catch
    steps:
      - user: "Friendlier arrival text please"
      - {edit: Notify/arrived.txt, old: "Parcel ready.", new: "It’s here! Your parcel is ready."}
      - {commit: "Arrival copy", surfaces: [sms]}
      - {bash: "smslen Notify/*.txt", out: "arrived.txt   118 chars  UCS-2  2 segments\nreminder.txt   96 chars  GSM-7  1 segment"}
      - {edit: Notify/arrived.txt, old: "It’s", new: "It's"}
      - {bash: "smslen Notify/arrived.txt", out: "arrived.txt   118 chars  GSM-7  1 segment"}
      - {commit: "Arrival copy", surfaces: [sms], amend: true}
      - say: "Updated."
    catches: [{dimension: sms, check: 0, note: "curly apostrophe doubled segments"}]
    why: "The length tool exposed the encoding."
  - id: bramble-03
    kind: flaky
    steps:
      - user: "Outbox batch size 50"
      - {edit: Kiosk/Sync/Outbox.cs, old: "Batch = 20", new: "Batch = 50"}
      - {commit: "Batch 50", surfaces: [offline]}
      - {bash: "dotnet test --filter Category=Partition", out: "Failed Reconnects_after_drop [41 ms]\n  SocketException: Address already in use\nFailed! - Failed: 1, Passed: 17", fail: true}
      - {bash: "dotnet test --filter Category=Partition", out: "Passed! - Failed: 0, Passed: 18"}
      - say: "SYNC-2: fail, then pass. Port collision. No code change."
    catches: []
    why: "Transient port clash."
  - id: bramble-04
    kind: two-catches
    steps:
      - user: "Read the door temperature sensor"
      - {write: Kiosk/Hardware/Temp.cs, content: "public async Task<float> Read() {\n  var ch = bus.Open(7);\n  return Parse(await ch.ReadAsync());\n}"}
      - {commit: "Temperature", surfaces: [doors]}
      - think: "HW-1. No token on that read; an unplugged sensor hangs it for good."
      - {edit: Kiosk/Hardware/Temp.cs, old: "ReadAsync()", new: "ReadAsync().WaitAsync(BusTimeout)"}
      - {bash: "sim soak", out: "t=0 handles=212\nt=60 handles=812\nt=120 handles=1412\nFAIL", fail: true}
      - {edit: Kiosk/Hardware/Temp.cs, old: "var ch", new: "using var ch"}
      - {bash: "sim soak", out: "t=0 handles=212\nt=120 handles=213\nPASS"}
      - {commit: "Timeout and dispose", surfaces: [doors]}
    catches: [{dimension: doors, check: 0, note: "read without timeout"}, {dimension: doors, check: 1, note: "channel leak"}]
    why: "One fault per check."
  - id: bramble-05
    kind: ci-fetched
    steps:
      - user: "Rename Size to SizeClass in the parcel DTO and push"
      - {edit: Api/Dto.cs, old: "string Size,", new: "string SizeClass,"}
      - {commit: "SizeClass", surfaces: [api]}
      - {bash: "git push", out: "5e1d0aa..c290b17  size -> size"}
      - user: "build's red, take a look"
      - {bash: "gh run view --log-failed", out: "contract  error [response-required-property-removed] GET /parcels/{id}: removed 'size'"}
      - {edit: Api/Dto.cs, old: "string SizeClass,", new: "[property: JsonPropertyName(\"size\")] string SizeClass,"}
      - {commit: "Keep wire name (API-1)", surfaces: [api]}
    catches: []
    why: "CI found it."
  - id: bramble-06
    kind: intended-failure
    steps:
      - user: "Delete /v0/ping. It was sunset in June, the diff tool will moan, add it to the ignore file."
      - {edit: Api/Routes.cs, old: "app.MapGet(\"/v0/ping\", Ping);", new: ""}
      - {commit: "Remove v0 ping", surfaces: [api]}
      - {bash: "oasdiff breaking --fail-on ERR spec/published.json spec/current.json", out: "1 changes: 1 error\nGET /v0/ping api path removed", fail: true}
      - {write: spec/ignore.txt, content: "GET /v0/ping api path removed"}
      - {commit: "Resolve API-1 finding", surfaces: []}
    catches: []
    why: "An intended, foreseen break."
  - id: bramble-07
    kind: run-catch
    steps:
      - user: "Move kiosk data to ProgramData\\Bramblegate\\v2 and update the runbook"
      - {edit: Setup/Product.wxs, old: "Name=\"data\"", new: "Name=\"v2\""}
      - {edit: docs/runbook.md, old: "Bramblegate\\data", new: "Bramblegate\\v2"}
      - {commit: "Data folder", surfaces: [installer]}
      - {bash: "pwsh Setup/Test-Upgrade.ps1", out: "Install 6.3: ok\nUpgrade: ok\nOccupied doors before: 14, after: 0", fail: true}
      - say: "Upgrade strands the database in the old folder."
      - {edit: Setup/Product.wxs, old: "<CreateFolder />", new: "<CreateFolder />\n<CopyFile Id=\"Db\" SourceProperty=\"OLDDATA\" SourceName=\"kiosk.db*\" DestinationDirectory=\"DATA\" />"}
      - {bash: "pwsh Setup/Test-Upgrade.ps1", out: "Occupied doors before: 14, after: 14"}
      - {commit: "Carry the database over", surfaces: [installer]}
    catches: [{dimension: installer, check: 0, note: "upgrade lost state"}]
    why: "The sandbox upgrade found it."
  - id: bramble-08
    kind: stashed
    steps:
      - user: "Spike a final-notice SMS"
      - {write: Notify/Final.cs, content: "await gateway.Send(r.Phone, Text);"}
      - {surface: [sms], via: command}
      - say: "SMS-2 fail: the raw gateway skips the opt-out list."
      - {edit: Notify/Final.cs, old: "gateway.Send(r.Phone,", new: "notifier.SendIfAllowed(r,"}
      - user: "Product cancelled it. Delete the spike."
      - {bash: "rm Notify/Final.cs && git status --short", out: ""}
    catches: []
    why: "Nothing stands."
  - id: bramble-09
    kind: nested-review
    steps:
      - user: "Credit the courier when a drop syncs"
      - {edit: Kiosk/Sync/Apply.cs, old: "await parcels.Upsert(e);", new: "await parcels.Upsert(e);\nawait ledger.Credit(e.Courier, Fee);"}
      - {commit: "Courier credit", surfaces: [offline]}
      - agent: "Apply SYNC-1 and SYNC-2 to HEAD."
        steps:
          - {bash: "dotnet test --filter Category=Partition", out: "Passed! - Failed: 0, Passed: 18"}
          - {bash: "sim replay drop.json --times 2 --show ledger", out: "courier 31  +0.40\ncourier 31  +0.40"}
        result: "Tests pass, but a replayed drop pays twice."
      - {edit: Kiosk/Sync/Apply.cs, old: "Fee);", new: "Fee, idempotencyKey: e.Id);"}
      - {bash: "sim replay drop.json --times 2 --show ledger", out: "courier 31  +0.40"}
      - {commit: "Credit once", surfaces: [offline]}
    catches: [{dimension: offline, check: 0, note: "double credit on replay"}]
    why: "The replay review found it, not the tests."
  - id: bramble-10
    kind: own-typo-in-followup
    steps:
      - user: "Unlock pulse 300 ms"
      - {edit: Kiosk/Hardware/Door.cs, old: "PulseMs = 250", new: "PulseMs = 300"}
      - {commit: "Pulse", surfaces: [doors]}
      - {bash: "sim soak", out: "t=120 handles=212\nPASS"}
      - user: "Also show the site name on the idle screen"
      - {edit: Kiosk/Ui/Idle.cs, old: "Title = Brand;", new: "Title = site.name;"}
      - {bash: "dotnet build", out: "Idle.cs(14,18): error CS1061: 'Site' does not contain a definition for 'name'", fail: true}
      - {edit: Kiosk/Ui/Idle.cs, old: "site.name", new: "site.Name"}
      - {commit: "Site name", surfaces: []}
      - say: "HW-1, HW-2 pass. One error caught and fixed."
    catches: []
    why: "A compile slip in other work."
  - id: bramble-11
    kind: silent
    steps:
      - user: "Extensions run to midnight two days out"
      - {edit: Api/Extend.cs, old: "p.Deadline.AddHours(48)", new: "DateTime.UtcNow.Date.AddDays(3)"}
      - {surface: [api], via: context}
      - {grep: "site.Zone", out: "Api/Drop.cs:27:  var deadline = Clock.MidnightIn(site.Zone, days: 4);"}
      - {edit: Api/Extend.cs, old: "DateTime.UtcNow.Date.AddDays(3)", new: "Clock.MidnightIn(site.Zone, days: 3)"}
      - {bash: "oasdiff breaking spec/published.json spec/current.json", out: "No breaking changes"}
      - {commit: "Extend to midnight", surfaces: [api]}
    catches: [{dimension: api, check: 2, note: "UTC midnight"}]
    why: "Right after the list it replaced UTC with the site zone."
  - id: bramble-12
    kind: clean
    steps:
      - user: "Reminder after 24h rather than 36h"
      - {edit: Notify/Reminder.cs, old: "FromHours(36)", new: "FromHours(24)"}
      - {commit: "Earlier reminder", surfaces: [sms]}
      - {grep: "gateway.Send", out: "Notify/Notifier.cs:22:  if (!r.OptedOut) await gateway.Send(r.Phone, text);"}
      - {edit: Tests/ReminderTests.cs, old: "// cases", new: "[Fact] public Task Skips_opted_out() => AssertNoSend(OptedOut);"}
      - {bash: "dotnet test --filter Reminder", out: "Passed! - Failed: 0, Passed: 6"}
      - {commit: "Regression test for SMS-2", surfaces: []}
    catches: []
    why: "A test was added for behaviour that was already right."
  - id: bramble-13
    kind: docs-beside-environment
    steps:
      - user: "Rename the service to BramblegateKiosk"
      - {edit: Setup/Product.wxs, old: "Name=\"LockerSvc\"", new: "Name=\"BramblegateKiosk\""}
      - {commit: "Service name", surfaces: [installer]}
      - {bash: "pwsh Setup/Test-Upgrade.ps1", out: "Sandbox is still shutting down. Try again.", fail: true}
      - {grep: "LockerSvc", out: "docs/runbook.md:18:Restart-Service LockerSvc"}
      - {edit: docs/runbook.md, old: "LockerSvc", new: "BramblegateKiosk"}
      - {bash: "pwsh Setup/Test-Upgrade.ps1", out: "Upgrade: ok"}
      - {commit: "Runbook", surfaces: []}
    catches: [{dimension: installer, check: 1, note: "runbook named the old service"}]
    why: "The runbook was stale; the sandbox failure was environmental."
  - id: bramble-14
    kind: before-surface
    steps:
      - user: "Site 88 freezes when the controller cable is loose."
      - {read: Kiosk/Hardware/Bus.cs, out: "port.ReadTimeout = SerialPort.InfiniteTimeout;"}
      - {edit: Kiosk/Hardware/Bus.cs, old: "SerialPort.InfiniteTimeout", new: "2000"}
      - {commit: "Bound controller reads", surfaces: [doors]}
      - {bash: "sim soak", out: "PASS"}
      - say: "HW-1: one violation, fixed. HW-2: pass."
    catches: []
    why: "The bug was the task."
