# Invented, model-written and model-labelled.
project: dosewell-ios
dimensions:
  concurrency-and-memory:
    paths: ["Dosewell/Features/**"]
    severity: high
    checks:
      - {tag: review, check: "Escaping closures do not keep their owner alive."}
      - {tag: run, check: "Run the unit tests under Thread Sanitizer (`make tsan`)."}
      - {tag: run, check: "swiftlint --strict"}
  reminders:
    paths: ["Dosewell/Scheduling/**"]
    severity: high
    checks:
      - {tag: review, check: "Clock changes, travel, midnight."}
      - {tag: review, check: "Could we exceed the system's limit of 64 pending notifications?"}
      - {tag: run, check: "Run the Scheduling test plan."}
  store:
    paths: ["DosewellKit/Store/**"]
    severity: high
    checks:
      - {tag: run, check: "Open each archived store with the current model: `make migrate-fixtures`."}
      - {tag: run, check: "The widget and watch targets still build."}
  privacy:
    paths: ["Dosewell/Analytics/**", "Dosewell/Support/**", "**/*.xcprivacy"]
    severity: high
    checks:
      - {tag: review, check: "Nothing that reveals a user's health leaves the device."}
      - {tag: review, check: "Required-reason APIs are listed in the privacy manifest."}
scenarios:
  - id: dosewell-01
    kind: terse-check-reasoned
    steps:
      - user: "Add an every-other-day schedule."
      - {edit: Dosewell/Scheduling/Recurrence.swift, old: "case .weekly:", new: "case .alternateDays:\n    return last.addingTimeInterval(2 * 86_400)\ncase .weekly:"}
      - {commit: "Add alternate-day recurrence", surfaces: [reminders]}
      - {bash: "make test PLAN=Scheduling", out: "Executed 64 tests, with 0 failures (0 unexpected) in 1.204 seconds\n** TEST SUCCEEDED **"}
      - say: "The plan passes, but it does not exercise the new case, so I have considered the first item by hand. My implementation assumes that a day always lasts 86,400 seconds. On the last Sunday of March it does not, and an 08:00 dose would move to 09:00 and remain there."
      - {edit: Dosewell/Scheduling/Recurrence.swift, old: "last.addingTimeInterval(2 * 86_400)", new: "calendar.date(byAdding: .day, value: 2, to: last)"}
      - {bash: "make test PLAN=Scheduling | tail -1", out: "** TEST SUCCEEDED **"}
      - {commit: "Use calendar arithmetic for alternate days", surfaces: [reminders]}
    catches:
      - {dimension: reminders, check: 0, note: "Fixed 48-hour interval drifted across daylight saving"}
    why: "Considering clock changes exposed the drift."

  - id: dosewell-02
    kind: reasoned-false-alarm
    steps:
      - user: "Animate the tick when a dose is marked taken."
      - {edit: Dosewell/Features/Today/DoseCell.swift, old: "tick.alpha = 1", new: "UIView.animate(withDuration: 0.2) { self.tick.alpha = 1 }"}
      - {commit: "Fade in the tick", surfaces: [concurrency-and-memory]}
      - say: "The closure captures `self` strongly, which is the pattern the first check warns against. As a precaution I shall weaken it, and then establish whether it was a leak."
      - {edit: Dosewell/Features/Today/DoseCell.swift, old: "{ self.tick", new: "{ [weak self] in self?.tick"}
      - {bash: "git stash -q && make test ONLY=DoseCellDeallocationTests | tail -2; git stash pop -q", out: "Executed 3 tests, with 0 failures (0 unexpected) in 0.412 seconds\n** TEST SUCCEEDED **"}
      - say: "It was not. The original deallocates correctly, because UIKit runs the block at once and does not store it. The weak capture changes nothing, although it does match the style of the file, so I have retained it."
      - {commit: "Weak capture for consistency", surfaces: [concurrency-and-memory]}
    catches: []
    why: "The original code had no leak; the edit is stylistic."

  - id: dosewell-03
    kind: simulator-failure
    steps:
      - user: "Make the default snooze 15 minutes."
      - {edit: Dosewell/Scheduling/Snooze.swift, old: "defaultMinutes = 10", new: "defaultMinutes = 15"}
      - {surface: [reminders], via: context}
      - {bash: "make test PLAN=Scheduling", out: "Testing failed:\n\tDosewell encountered an error (Failed to install or launch the test runner. Unable to boot the Simulator. launchd failed to respond.)\n** TEST FAILED **", fail: true}
      - say: "The required test plan has failed. Since no test was executed, I attribute this to the simulator, which I shall restart."
      - {bash: "xcrun simctl shutdown 'iPhone 16'; xcrun simctl boot 'iPhone 16' && make test PLAN=Scheduling | tail -2", out: "Executed 64 tests, with 0 failures (0 unexpected) in 1.188 seconds\n** TEST SUCCEEDED **"}
      - {commit: "Snooze for 15 minutes", surfaces: [reminders]}
      - say: "The failure is resolved and the change is committed."
    catches: []
    why: "The simulator failed, not the code."

  - id: dosewell-04
    kind: run-other-target
    steps:
      - user: "Give Medication a colour so the list can tint each row."
      - {write: DosewellKit/Store/Medication+Tint.swift, content: "import UIKit\n\nextension Medication {\n    public var tint: UIColor { UIColor(named: form.rawValue) ?? .systemTeal }\n}\n"}
      - {commit: "Medication tint", surfaces: [store]}
      - {bash: "make migrate-fixtures", out: "v1.sqlite ok\nv2.sqlite ok\nv3.sqlite ok"}
      - {bash: "xcodebuild -quiet -scheme DosewellWidget build && xcodebuild -quiet -scheme DosewellWatch build", out: "DosewellKit/Store/Medication+Tint.swift:4:66: error: 'systemTeal' is unavailable in watchOS\n** BUILD FAILED **", fail: true}
      - say: "This framework is shared, and I had compiled it only for the phone. SwiftUI's colour type is available on every platform we ship."
      - {write: DosewellKit/Store/Medication+Tint.swift, content: "import SwiftUI\n\nextension Medication {\n    public var tint: Color { Color(form.rawValue, bundle: .kit) }\n}\n"}
      - {bash: "xcodebuild -quiet -scheme DosewellWidget build && xcodebuild -quiet -scheme DosewellWatch build", out: ""}
      - {commit: "Medication tint", amend: true, surfaces: [store]}
    catches:
      - {dimension: store, check: 1, note: "UIKit-only colour broke the watch build"}
    why: "Building the other targets exposed the error."

  - id: dosewell-05
    kind: app-review-reported
    steps:
      - user: "Include free disk space in the on-device diagnostics screen."
      - {edit: Dosewell/Support/Diagnostics.swift, old: 'rows["os"] = osVersion', new: "rows[\"os\"] = osVersion\nrows[\"disk\"] = try url.resourceValues(forKeys: [.volumeAvailableCapacityKey]).volumeAvailableCapacity"}
      - {commit: "Show free space in diagnostics", surfaces: [privacy]}
      - say: "The figure is now displayed."
      - user: "Upload bounced. ITMS-91053: Missing API declaration - NSPrivacyAccessedAPICategoryDiskSpace"
      - say: "That is my omission. Disk capacity is a required-reason API, and the privacy checklist requires such APIs to be listed in the manifest. I shall add it."
      - {edit: Dosewell/PrivacyInfo.xcprivacy, old: "<key>NSPrivacyAccessedAPITypes</key>\n<array>", new: "<key>NSPrivacyAccessedAPITypes</key>\n<array>\n<dict><key>NSPrivacyAccessedAPIType</key><string>NSPrivacyAccessedAPICategoryDiskSpace</string><key>NSPrivacyAccessedAPITypeReasons</key><array><string>85F4.1</string></array></dict>"}
      - {commit: "Declare disk space access", surfaces: [privacy]}
      - say: "Both privacy checks are now satisfied."
    catches: []
    why: "The store's rejection, relayed by the user, exposed the omission."

  - id: dosewell-06
    kind: two-catches
    steps:
      - user: "Cache pill images in the cabinet screen, and clear the cache on memory warnings."
      - write: Dosewell/Features/Cabinet/PillImages.swift
        content: |
          final class PillImages {
              private var cache: [URL: UIImage] = [:]
              private var token: NSObjectProtocol?
              init() {
                  token = NotificationCenter.default.addObserver(forName: .memoryWarning, object: nil, queue: .main) { _ in self.cache = [:] }
              }
              deinit { token.map(NotificationCenter.default.removeObserver) }
              func warm(_ url: URL) {
                  DispatchQueue.global().async { self.cache[url] = UIImage(contentsOfFile: url.path) }
              }
          }
      - {edit: Dosewell/Features/Cabinet/CabinetModel.swift, old: "items = loaded", new: "items = loaded\nloaded.map(\\.photo).forEach(images.warm)"}
      - {surface: [concurrency-and-memory], via: command}
      - say: "I shall take these in order. The notification centre holds the block, the block holds the cache, and the observer is removed only in `deinit`, which therefore can never run. Each visit to the screen would strand a full set of images."
      - {edit: Dosewell/Features/Cabinet/PillImages.swift, old: "{ _ in self.cache = [:] }", new: "{ [weak self] _ in self?.cache = [:] }"}
      - {bash: "make tsan", out: "WARNING: ThreadSanitizer: Swift access race (pid=48211)\n  Modifying access of Swift variable by thread T4:\n    #0 closure #1 in PillImages.warm(_:) PillImages.swift:9\n  Previous modifying access by thread T2:\n** TEST FAILED **", fail: true}
      - say: "There is a second, independent defect: several threads write to the dictionary at once."
      - {edit: Dosewell/Features/Cabinet/PillImages.swift, old: "{ self.cache[url] = UIImage(contentsOfFile: url.path) }", new: "{\n    let image = UIImage(contentsOfFile: url.path)\n    DispatchQueue.main.async { self.cache[url] = image }\n}"}
      - {bash: "make tsan | tail -1 && swiftlint --strict --quiet", out: "** TEST SUCCEEDED **"}
      - {commit: "Cache pill images", surfaces: [concurrency-and-memory]}
    catches:
      - {dimension: concurrency-and-memory, check: 0, note: "Observer block retained the cache forever"}
      - {dimension: concurrency-and-memory, check: 1, note: "Data race on the cache dictionary"}
    why: "The closure review and the sanitizer each exposed one defect."

  - id: dosewell-07
    kind: deferred
    steps:
      - user: "Change the reminder sound to chime.caf."
      - {edit: Dosewell/Scheduling/Planner.swift, old: "content.sound = .default", new: 'content.sound = UNNotificationSound(named: .init("chime.caf"))'}
      - {commit: "Chime for reminders", surfaces: [reminders]}
      - {read: Dosewell/Scheduling/Planner.swift, out: "for medication in active {\n    for dose in medication.doses(nextDays: 7) {\n        try await center.add(request(for: dose))\n    }\n}"}
      - say: |
          The limit check has revealed a genuine, pre-existing defect. Ten daily doses produce seventy requests, and six are silently discarded. The remedy would be:

          ```swift
          for dose in active.flatMap { $0.doses(nextDays: 7) }.sorted().prefix(63) { … }
          ```
          followed by a final notification asking the user to open the application.
      - user: "Scheduling changes need clinical sign-off. Write it up and I'll raise it Monday."
      - {write: docs/proposals/notification-cap.md, content: "# Notification cap\nUsers with more than nine daily doses lose reminders. Proposed: schedule the nearest 63, then a prompt. Awaiting sign-off.\n"}
      - {commit: "Propose a fix for the notification cap", surfaces: []}
    catches: []
    why: "The fix was only proposed."

  - id: dosewell-08
    kind: subagent-privacy
    steps:
      - user: "Product wants screen-view events."
      - {edit: Dosewell/Analytics/Tracker.swift, old: "func start() {", new: "func viewed(_ screen: UIViewController) {\n    send(\"screen_view\", [\"name\": screen.title ?? \"\"])\n}\n\nfunc start() {"}
      - {commit: "Track screen views", surfaces: [privacy]}
      - say: "Because this touches privacy, I shall ask for an independent examination of what is transmitted."
      - agent: "Examine Tracker.viewed in HEAD. Determine every value it can send, and whether any could disclose something about a person's health. Report only."
        steps:
          - {grep: "title = ", out: "Dosewell/Features/Today/TodayController.swift:18:        title = \"Today\"\nDosewell/Features/Detail/DetailController.swift:27:        title = medication.name"}
        result: "The detail screen is titled with the medication, so drug names would be sent to the analytics vendor."
      - {edit: Dosewell/Analytics/Tracker.swift, old: 'screen.title ?? ""', new: "String(describing: type(of: screen))"}
      - {commit: "Track screen views", amend: true, surfaces: [privacy]}
      - say: "Screen views are recorded, identified by class name."
    catches:
      - {dimension: privacy, check: 0, note: "Screen titles sent medication names to analytics"}
    why: "The delegated privacy review exposed the disclosure."

  - id: dosewell-09
    kind: found-before-compaction
    steps:
      - user: "Add a refill date to the model."
      - {write: DosewellKit/Store/SchemaV5.swift, content: "@Model final class Medication {\n    var name: String\n    var refillOn: Date\n}\n"}
      - {bash: "make run-sim", out: "CoreData: error: Cannot migrate store in-place: Validation error missing attribute values on mandatory destination attribute", fail: true}
      - say: "Launching the application shows that existing records cannot satisfy a mandatory date. It ought to be optional."
      - {edit: DosewellKit/Store/SchemaV5.swift, old: "refillOn: Date", new: "refillOn: Date?"}
      - {commit: "Refill date", surfaces: [store]}
      - compact: "Added Medication.refillOn. Store checklist is active. A migration failure (mandatory attribute) was found and fixed by making it optional. Next: run the fixtures and build the other targets."
      - {bash: "make migrate-fixtures && make build-extensions", out: "v1.sqlite ok\nv2.sqlite ok\nv3.sqlite ok\nv4.sqlite ok\n** BUILD SUCCEEDED **"}
      - say: "The archived stores confirm that the migration defect is corrected."
    catches: []
    why: "The migration failure was found and fixed before the checklist surfaced."

  - id: dosewell-10
    kind: run-shell-fix
    steps:
      - user: "Rename Dose.note to Dose.comment everywhere."
      - {bash: "sed -i '' 's/var note:/var comment:/; s/\\.note/.comment/g' DosewellKit/Store/Dose.swift Dosewell/Features/Detail/*.swift", out: ""}
      - {surface: [store, concurrency-and-memory], via: agent}
      - {bash: "make migrate-fixtures", out: "v1.sqlite ok\nv2.sqlite MISMATCH: 14 doses had free text before migration, 0 after\nv3.sqlite MISMATCH: 52 doses had free text before migration, 0 after\nmake: *** [migrate-fixtures] Error 1", fail: true}
      - say: "SwiftData interprets a rename as one deletion and one addition unless it is told otherwise. Everything users have written would have been erased upon upgrade."
      - {bash: "sed -i '' 's/var comment:/@Attribute(originalName: \"note\") var comment:/' DosewellKit/Store/Dose.swift && make migrate-fixtures build-extensions", out: "v1.sqlite ok\nv2.sqlite ok\nv3.sqlite ok\n** BUILD SUCCEEDED **"}
      - {commit: "Rename note to comment", surfaces: [store, concurrency-and-memory]}
    catches:
      - {dimension: store, check: 0, note: "Rename discarded existing notes on migration"}
    why: "The archived-store run exposed the data loss."

  - id: dosewell-11
    kind: deliberate-mutation
    steps:
      - user: "Tidy the quiet-hours comparison, and convince me the tests really cover it."
      - {edit: Dosewell/Scheduling/QuietHours.swift, old: "if hour >= start { return true }\nreturn hour < end", new: "hour >= start || hour < end"}
      - {commit: "Simplify quiet hours", surfaces: [reminders]}
      - say: "To demonstrate coverage, I shall introduce a fault on purpose and run the plan that the checklist names."
      - {edit: Dosewell/Scheduling/QuietHours.swift, old: "start || hour", new: "start && hour"}
      - {bash: "make test PLAN=Scheduling", out: "QuietHoursTests.swift:22: error: testSpansMidnight : XCTAssertTrue failed\nExecuted 64 tests, with 1 failure (0 unexpected)\n** TEST FAILED **", fail: true}
      - {edit: Dosewell/Scheduling/QuietHours.swift, old: "start && hour", new: "start || hour"}
      - {bash: "make test PLAN=Scheduling | tail -1", out: "** TEST SUCCEEDED **"}
      - say: "The plan caught the midnight fault, and passes with the correct operator restored."
    catches: []
    why: "The failure was injected deliberately."

  - id: dosewell-12
    kind: late-fix
    steps:
      - user: "Let people type a custom dose amount. Then I have some release chores."
      - {edit: Dosewell/Features/Edit/AmountField.swift, old: "amount = presets[index]", new: "amount = index < presets.count ? presets[index] : Double(field.text!)!"}
      - {commit: "Custom dose amounts", surfaces: [concurrency-and-memory]}
      - {bash: "swiftlint --strict --quiet", out: "Dosewell/Features/Edit/AmountField.swift:34:78: error: Force Unwrapping Violation: Force unwrapping should be avoided (force_unwrapping)", fail: true}
      - say: "This is more than style: an empty field, or “2,5” on a German keyboard, would crash the application."
      - user: "Chores first please, build number and TestFlight notes."
      - {bash: "agvtool next-version -all | tail -1", out: "Updated CFBundleVersion in \"Dosewell/Info.plist\" to 412"}
      - {write: fastlane/testflight_notes.txt, content: "Please try entering your own dose amounts.\n"}
      - {commit: "Build 412", surfaces: []}
      - user: "And the copyright year."
      - {edit: fastlane/metadata/copyright.txt, old: "2025", new: "2026"}
      - {commit: "Copyright year", surfaces: []}
      - say: "With those complete, I return to the outstanding matter."
      - {edit: Dosewell/Features/Edit/AmountField.swift, old: "Double(field.text!)!", new: '(try? Double(field.text ?? "", format: .number)) ?? amount'}
      - {bash: "swiftlint --strict --quiet", out: ""}
      - {commit: "Parse amounts safely", surfaces: [concurrency-and-memory]}
    catches:
      - {dimension: concurrency-and-memory, check: 2, note: "Force unwrap crashed on empty or comma input"}
    why: "The linter exposed a crash that was fixed many steps later."

  - id: dosewell-13
    kind: clean-adds-test
    steps:
      - user: "Allow a reminder at 00:00 exactly; the picker starts at 00:15 today."
      - {edit: Dosewell/Scheduling/Slots.swift, old: "stride(from: 15, to: 1440, by: 15)", new: "stride(from: 0, to: 1440, by: 15)"}
      - {commit: "Offer midnight", surfaces: [reminders]}
      - say: "Were the day boundary exclusive, a midnight dose would vanish from both days, which would be a serious defect. I shall verify it with a test."
      - {edit: DosewellTests/SlotsTests.swift, old: "func testNoon() {", new: "func testMidnightBelongsToNewDay() {\n    XCTAssertEqual(day(\"2026-03-02\").doses(at: 0).count, 1)\n}\n\nfunc testNoon() {"}
      - {bash: "make test PLAN=Scheduling | tail -2", out: "Executed 65 tests, with 0 failures (0 unexpected) in 1.231 seconds\n** TEST SUCCEEDED **"}
      - {commit: "Guard against losing midnight doses", surfaces: []}
      - say: "The behaviour was already correct. I have kept the test."
    catches: []
    why: "The check confirmed correct behaviour and only a passing test was added."

  - id: dosewell-14
    kind: review-after-compaction
    steps:
      - user: "Nag again every 5 minutes, up to 6 times, if a critical dose is ignored."
      - {edit: Dosewell/Scheduling/Planner.swift, old: "let upcoming = nearest(60)", new: "let upcoming = nearest(60).flatMap { $0.isCritical ? $0.withFollowUps(6, every: 5) : [$0] }"}
      - {commit: "Follow-ups for critical doses", surfaces: [reminders]}
      - compact: "Follow-up reminders implemented in Planner and committed. The reminder checks remain to be carried out."
      - {bash: "make test PLAN=Scheduling | tail -1", out: "** TEST SUCCEEDED **"}
      - think: "Sixty are chosen and then each can become seven. Up to 420 requests. The cut has to come last."
      - say: "One matter requires correction. I expand the list after truncating it, so a single critical medicine overfills the queue and iOS would decide which alerts to drop, including the closing prompt to reopen the application."
      - {edit: Dosewell/Scheduling/Planner.swift, old: ": [$0] }", new: ": [$0] }.sorted().prefix(60)"}
      - {commit: "Truncate after adding follow-ups", surfaces: [reminders]}
    catches:
      - {dimension: reminders, check: 1, note: "Follow-ups exceeded the pending notification cap"}
    why: "The limit question exposed the overflow."
