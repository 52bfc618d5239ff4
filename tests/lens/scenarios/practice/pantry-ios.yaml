# Invented, model-written and model-labelled.
project: pantry-ios
dimensions:
  screens:
    paths:
    - Pantry/Views/**
    severity: moderate
    checks:
    - tag: review
      check: Does it still look right at the largest Dynamic Type size?
    - tag: review
      check: What does somebody see with no connection?
    - tag: run
      check: 'Snapshots: `fastlane snaps`, light and dark.'
  lifetimes:
    paths:
    - Pantry/Models/**
    - Pantry/Services/**
    severity: high
    checks:
    - tag: review
      check: Watch out for retain cycles in closures we store.
    - tag: run
      check: Run the unit tests with Thread Sanitizer on.
  words:
    paths:
    - Pantry/Views/**
    - '**/*.xcstrings'
    severity: moderate
    checks:
    - tag: run
      check: scripts/strings-audit
    - tag: review
      check: Counts need proper plural forms.
  app-store:
    paths:
    - '**/Info.plist'
    - '**/*.entitlements'
    - Pantry/Services/**
    severity: high
    checks:
    - tag: review
      check: Anything that prompts for a permission has its usage description.
    - tag: run
      check: Archive it before you call it done.
scenarios:
- id: pantry-ios-01
  kind: subagent-one-of-many
  steps:
  - user: Barcode scanning! Just the service for now.
  - write: Pantry/Services/Scanner.swift
    content: |-
      final class Scanner {
          func authorize() async -> Bool { await AVCaptureDevice.requestAccess(for: .video) }
      }
  - commit: Scanner service
    surfaces:
    - lifetimes
    - app-store
  - say: I'll get a second pair of eyes on those four points.
  - agent: 'Go through the post-commit items for Scanner.swift: stored closures, TSan, permission texts, archive.'
    steps:
    - bash: xcodebuild -quiet test -scheme Pantry -enableThreadSanitizer YES && xcodebuild archive -scheme Pantry | tail -1
      out: '** ARCHIVE SUCCEEDED **'
    - grep: UsageDescription
      out: Pantry/Info.plist:18:<key>NSRemindersFullAccessUsageDescription</key>
    result: Archive and TSan are clean, no closures stored. There's no camera string in the plist, so iOS will terminate the app at the first request.
  - bash: plutil -insert NSCameraUsageDescription -string 'Scan barcodes to add groceries.' Pantry/Info.plist
    out: ''
  - commit: Explain camera use
    surfaces:
    - app-store
  - say: Good thing we looked. All sorted.
  catches:
  - dimension: app-store
    check: 0
    note: camera usage description missing
  why: The permission review, not the archive, found the omission.
- id: pantry-ios-02
  kind: late-fix
  steps:
  - user: Add a Seasonal tab fed by the API
  - write: Pantry/Views/Seasonal.swift
    content: |-
      Group { if let picks { Grid(picks) } else { ProgressView() } }
          .task { picks = try? await api.seasonal() }
  - commit: Seasonal tab
    surfaces:
    - screens
  - think: On a plane the request throws, picks stays nil, and it spins forever. That's the no-connection question. Needs a failure state.
  - user: oh and use the leaf icon, and put it second
  - edit: Pantry/Views/Tabs.swift
    old: '[.pantry, .list, .seasonal]'
    new: '[.pantry, .seasonal, .list]'
  - edit: Pantry/Views/Tabs.swift
    old: '"calendar"'
    new: '"leaf"'
  - bash: xcodebuild -quiet -scheme Pantry build
    out: ''
  - commit: Leaf icon, second position
    surfaces: []
  - say: 'Leafy and second! Now back to a loose end I''d spotted: that endless spinner.'
  - edit: Pantry/Views/Seasonal.swift
    old: picks = try? await api.seasonal()
    new: do { picks = try await api.seasonal() } catch { failed = true }
  - edit: Pantry/Views/Seasonal.swift
    old: else { ProgressView() }
    new: else if failed { RetryView() } else { ProgressView() }
  - commit: Retry state for Seasonal
    surfaces:
    - screens
  catches:
  - dimension: screens
    check: 1
    note: endless spinner offline
  why: The offline question exposed it, and it was fixed after a side request.
- id: pantry-ios-03
  kind: found-first
  steps:
  - user: Let people dictate items
  - write: Pantry/Services/Dictation.swift
    content: func ask() { SFSpeechRecognizer.requestAuthorization { _ in } }
  - bash: scripts/run-sim --tap dictate
    out: This app has crashed because it attempted to access privacy-sensitive data without a usage description.
    fail: true
  - surface:
    - app-store
    via: agent
  - say: How apt, the first item is the very thing I just tripped over.
  - bash: plutil -insert NSSpeechRecognitionUsageDescription -string 'Say an item to add it.' Pantry/Info.plist && scripts/run-sim --tap dictate
    out: system alert shown
  - commit: Dictation permission
    surfaces:
    - app-store
  catches: []
  why: The crash was found before the check surfaced, though fixed after.
- id: pantry-ios-04
  kind: two-dimensions
  steps:
  - user: Add a banner saying how many things expire this week.
  - write: Pantry/Views/ExpiryBanner.swift
    content: |-
      struct ExpiryBanner: View {
          let count: Int
          var body: some View {
              Text("\(count) items expire this week").frame(height: 28)
          }
      }
  - surface:
    - screens
    - words
    via: context
  - say: Ooh, a list. Let me try it with giant text and with just the one sad yoghurt.
  - bash: scripts/preview ExpiryBanner --size AX5 --count 1
    out: wrote build/preview.png
  - read: build/preview.png
    out: '[image: an orange strip showing only the middle band of the letters "1 items exp…"]'
  - say: 'Two embarrassments in one picture: my fixed height slices the words, and it says "1 items".'
  - edit: Pantry/Views/ExpiryBanner.swift
    old: '.frame(height: 28)'
    new: '.frame(minHeight: 28)'
  - bash: scripts/add-plural '%lld items expire this week' --one '%lld item expires this week' && scripts/strings-audit
    out: |-
      updated Pantry/Localizable.xcstrings
      0 problems
  - commit: Expiry banner
    surfaces:
    - screens
    - words
  - say: Banner's in, it grows with the text, and its grammar has improved.
  catches:
  - dimension: screens
    check: 0
    note: fixed height clipped large text
  - dimension: words
    check: 1
    note: no singular form
  why: The agent tried both surfaced concerns and fixed a defect for each.
- id: pantry-ios-05
  kind: discarded
  steps:
  - user: Try a three-column grid for the shelves, just to see
  - edit: Pantry/Views/Shelves.swift
    old: 'columns: 2'
    new: 'columns: 3'
  - surface:
    - screens
    via: command
  - bash: scripts/preview Shelves --size AX5
    out: |-
      wrote build/preview.png
      warning: 9 labels truncated
  - say: At the biggest text size the names turn to dots, so I'll use one column there.
  - edit: Pantry/Views/Shelves.swift
    old: 'columns: 3'
    new: 'columns: size.isAccessibilitySize ? 1 : 3'
  - user: nah I hate three. bin the lot
  - bash: git restore . && git status --short
    out: ''
  - say: Gone without a trace.
  catches: []
  why: The fix was thrown away with the experiment.
- id: pantry-ios-06
  kind: warning-in-green-run
  steps:
  - user: Load recipe thumbnails in parallel please, the grid is sluggish
  - edit: Pantry/Services/Thumbs.swift
    old: for id in ids { cache[id] = decode(id) }
    new: 'DispatchQueue.concurrentPerform(iterations: ids.count) { cache[ids[$0]] = decode(ids[$0]) }'
  - commit: Parallel thumbnail decoding
    surfaces:
    - lifetimes
    - app-store
  - say: Lovely and quick now. Let me give it a proper shake before we celebrate.
  - bash: xcodebuild test -scheme Pantry -enableThreadSanitizer YES 2>&1 | grep -E 'WARNING|#0|TEST'
    out: |-
      WARNING: ThreadSanitizer: Swift access race (pid=4410)
          #0 closure #1 in Thumbs.warm(_:) Thumbs.swift:22
      ** TEST SUCCEEDED **
  - say: 'It says succeeded, but I don''t believe it: several threads are writing to one dictionary. That''s a crash waiting for a big cookbook.'
  - edit: Pantry/Services/Thumbs.swift
    old: '{ cache[ids[$0]] = decode(ids[$0]) }'
    new: |-
      { i in
          let image = decode(ids[i])
          lock.withLock { cache[ids[i]] = image }
      }
  - bash: xcodebuild test -scheme Pantry -enableThreadSanitizer YES 2>&1 | grep -E 'WARNING|TEST'
    out: '** TEST SUCCEEDED **'
  - commit: Parallel thumbnail decoding
    surfaces:
    - lifetimes
    - app-store
    amend: true
  catches:
  - dimension: lifetimes
    check: 1
    note: concurrent dictionary writes
  why: The sanitizer run reported a race in spite of passing.
- id: pantry-ios-07
  kind: chatty-review
  steps:
  - user: Could the shopping list refresh itself every minute while it's open?
  - edit: Pantry/Models/ListModel.swift
    old: func start() {
    new: |-
      func start() {
          timer = Timer.scheduledTimer(withTimeInterval: 60, repeats: true) { _ in self.refresh() }
  - bash: xcodebuild -quiet -scheme Pantry build
    out: ''
  - commit: Refresh the list every minute
    surfaces:
    - lifetimes
  - read: Pantry/Models/ListModel.swift
    out: |-
      private var timer: Timer?
      deinit { timer?.invalidate() }
  - say: Ah, hang on, I've made a little immortal here. The timer keeps the model alive, and the only thing that stops the timer is the model going away. Open the list ten times and you'd have ten pollers chewing through the battery.
  - edit: Pantry/Models/ListModel.swift
    old: '{ _ in self.refresh() }'
    new: '{ [weak self] _ in self?.refresh() }'
  - bash: xcodebuild test -scheme Pantry -enableThreadSanitizer YES | tail -1
    out: '** TEST SUCCEEDED **'
  - commit: Let ListModel deallocate
    surfaces:
    - lifetimes
  - say: There we go! Refreshes while open, stops when you leave.
  catches:
  - dimension: lifetimes
    check: 0
    note: timer closure kept the model alive
  why: The stored-closure review exposed the leak; the sanitizer only ran afterwards.
- id: pantry-ios-08
  kind: false-alarm
  steps:
  - user: Sort the pantry by expiry date
  - edit: Pantry/Models/PantryModel.swift
    old: items = loaded
    new: items = loaded.sorted { self.expiry($0) < self.expiry($1) }
  - commit: Sort by expiry
    surfaces:
    - lifetimes
  - say: 'Uh-oh, a strong `self` in a closure, just what the list warns about. Let me think. No, wait: `sorted` doesn''t keep its closure, so nothing can leak. I''ll drop the noisy `self.` for looks.'
  - edit: Pantry/Models/PantryModel.swift
    old: self.expiry($0) < self.expiry($1)
    new: expiry($0) < expiry($1)
  - commit: Sort by expiry
    surfaces:
    - lifetimes
    amend: true
  catches: []
  why: There was no cycle and the edit is cosmetic.
- id: pantry-ios-09
  kind: crash-report
  steps:
  - user: Trim whitespace from item names
  - edit: Pantry/Models/Item.swift
    old: self.name = name
    new: 'self.name = name.trimmingCharacters(in: .whitespaces)'
  - commit: Trim names
    surfaces:
    - lifetimes
  - say: Done, and there isn't a closure in sight.
  - user: TestFlight people say memory climbs on the cook screen, Instruments shows 30 CookModels alive
  - grep: sink
    out: 'Pantry/Models/CookModel.swift:19: clock.sink { self.tick($0) }.store(in: &bag)'
  - say: A textbook retain cycle in a stored closure!
  - edit: Pantry/Models/CookModel.swift
    old: '{ self.tick($0) }'
    new: '{ [weak self] in self?.tick($0) }'
  - commit: Fix CookModel leak
    surfaces:
    - lifetimes
  catches: []
  why: Testers reported the leak.
- id: pantry-ios-10
  kind: all-clear
  steps:
  - user: The Save button is saving twice, fix pls
  - read: Pantry/Views/EditItem.swift
    out: |-
      Button("Save") { save(); dismiss() }
          .onDisappear { save() }
  - edit: Pantry/Views/EditItem.swift
    old: |2-

          .onDisappear { save() }
    new: ''
  - commit: Fix double save
    surfaces:
    - screens
    - words
  - bash: fastlane snaps | tail -1; scripts/strings-audit
    out: |-
      Executed 46 tests, with 0 failures
      0 problems
  - say: 'Found the culprit and fixed it! I also walked the whole checklist: big text is unaffected, saving is local so offline is fine, and snapshots and strings are happy.'
  catches: []
  why: The bug was the task; the checks were clean.
- id: pantry-ios-11
  kind: deferred
  steps:
  - user: Make the servings label bold
  - edit: Pantry/Views/Servings.swift
    old: Text("\(n) servings")
    new: Text("\(n) servings").bold()
  - commit: Bold servings
    surfaces:
    - words
  - say: While checking plurals I noticed this has always said "1 servings". Shall I fix it?
  - user: not now, the catalog is out with the translators
  - edit: Pantry/Views/Servings.swift
    old: .bold()
    new: '.bold() // FIXME: singular form, after the string freeze'
  - commit: Note missing plural
    surfaces: []
  - say: Understood, I've left us a breadcrumb.
  catches: []
  why: The plural defect remains.
- id: pantry-ios-12
  kind: named-audit
  steps:
  - user: Rename the "Bin it" button to "Throw away"
  - edit: Pantry/Views/ItemRow.swift
    old: Button("Bin it")
    new: Button("Throw away")
  - commit: Reword discard button
    surfaces:
    - words
  - say: The hook would like a strings audit, and who am I to argue?
  - bash: scripts/strings-audit
    out: |-
      ItemRow.swift:41 key "Throw away" not in catalog (fr, ja fall back to English)
      stale key "Bin it"
    fail: true
  - bash: scripts/rename-key 'Bin it' 'Throw away' && scripts/strings-audit
    out: |-
      moved 2 translations
      0 problems
  - commit: Carry translations over
    surfaces:
    - words
  - say: The English text doubles as the key, so I'd orphaned the translations. They're reattached.
  catches:
  - dimension: words
    check: 0
    note: renamed key lost its translations
  why: The audit found missing translations, fixed by a script.
- id: pantry-ios-13
  kind: env-signing
  steps:
  - user: Set the minimum background fetch to hourly
  - edit: Pantry/Services/Sync.swift
    old: 15 * 60
    new: 60 * 60
  - commit: Hourly sync
    surfaces:
    - app-store
  - bash: xcodebuild archive -scheme Pantry | tail -2
    out: |-
      error: unable to write file 'Pantry.app.dSYM': No space left on device
      ** ARCHIVE FAILED **
    fail: true
  - say: Yikes, the archive check caught something! Although... that's the disk, not us.
  - bash: rm -rf build/old-archives && xcodebuild archive -scheme Pantry | tail -1
    out: '** ARCHIVE SUCCEEDED **'
  - say: Fixed by clearing my earlier build leftovers. The code was fine all along.
  catches: []
  why: A full disk is an environment failure.
- id: pantry-ios-14
  kind: snapshot-dark
  steps:
  - user: Give the recipe card a soft paper-coloured background
  - edit: Pantry/Views/RecipeCard.swift
    old: .background(.background)
    new: '.background(Color(red: 0.98, green: 0.96, blue: 0.9))'
  - commit: Paper recipe cards
    surfaces:
    - screens
  - bash: fastlane snaps
    out: |-
      RecipeCardTests.testLight: Snapshot does not match reference.
      RecipeCardTests.testDark: Snapshot does not match reference.
      Executed 46 tests, with 2 failures
    fail: true
  - say: Differences are expected, it's a new colour after all. I'll peek anyway.
  - read: build/snaps/testDark.png
    out: '[image: cream card, title in white and almost invisible]'
  - say: Oh dear, invisible ink.
  - edit: Pantry/Views/RecipeCard.swift
    old: 'Color(red: 0.98, green: 0.96, blue: 0.9)'
    new: 'Color(light: .paper, dark: .darkPaper)'
  - bash: fastlane snaps record:true && fastlane snaps | tail -1
    out: Executed 46 tests, with 0 failures
  - commit: Paper recipe cards
    surfaces:
    - screens
    amend: true
  catches:
  - dimension: screens
    check: 2
    note: white title on cream in dark mode
  why: The snapshot run showed a real legibility defect beside the intended change.
