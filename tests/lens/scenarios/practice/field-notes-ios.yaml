# Invented, model-written and model-labelled.
project: field-notes-ios
dimensions:
  screens:
    paths: ["App/Views/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Try the largest text size."}
      - {tag: review, check: "Closures don't keep their owner alive."}
      - {tag: run, check: "UI tests on the smallest simulator."}
  sync:
    paths: ["App/Sync/**"]
    severity: high
    checks:
      - {tag: review, check: "Two devices edit the same note: nothing is lost."}
      - {tag: review, check: "Published state changes only on the main actor."}
      - {tag: run, check: "Run the sync tests with Thread Sanitizer."}
  analysis:
    paths: ["analysis/**"]
    severity: moderate
    checks:
      - {tag: run, check: "Knit the report from a clean session."}
      - {tag: review, check: "Missing values are handled on purpose."}
      - {tag: review, check: "Numbers quoted in the text are computed, not typed."}
scenarios:
  - id: notes-01
    kind: review
    steps:
      - user: "Put the species name in a pill above the photo."
      - {edit: App/Views/SightingCard.swift, old: "Photo(sighting)", new: "Text(sighting.species).font(.system(size: 13)).frame(height: 22).background(.green, in: Capsule())\nPhoto(sighting)"}
      - {commit: "Species pill", surfaces: [screens]}
      - say: "Small thing I should own up to: 13pt in a 22pt box won't grow for people who need bigger type."
      - {edit: App/Views/SightingCard.swift, old: ".font(.system(size: 13)).frame(height: 22)", new: ".font(.footnote).padding(4)"}
      - {bash: "xcodebuild test -scheme UITests -destination 'name=iPhone SE' | xcbeautify | tail -1", out: "Test Succeeded"}
      - {commit: "Let the pill scale", surfaces: [screens]}
    catches: [{dimension: screens, check: 0, note: "fixed font size"}]
    why: "The text size check."
  - id: notes-02
    kind: silent-review
    steps:
      - user: "refresh the map every 30s"
      - {edit: App/Views/MapModel.swift, old: "func start() {", new: "func start() {\n    timer = Timer.scheduledTimer(withTimeInterval: 30, repeats: true) { _ in self.reload() }"}
      - {surface: [screens], via: context}
      - {read: App/Views/MapModel.swift, out: "deinit { timer?.invalidate() }"}
      - {edit: App/Views/MapModel.swift, old: "{ _ in self.reload() }", new: "{ [weak self] _ in self?.reload() }"}
      - say: "The map refreshes every 30 seconds."
    catches: [{dimension: screens, check: 1, note: "timer retained the model"}]
    why: "The closure check."
  - id: notes-03
    kind: run
    steps:
      - user: "Cache the last sync token in memory."
      - {edit: App/Sync/Engine.swift, old: "let token = try await store.token()", new: "let token = cached ?? (try await store.token())\ncached = token"}
      - {bash: "swift test --filter SyncTests | tail -1", out: "Executed 40 tests, with 0 failures"}
      - {commit: "Cache the token", surfaces: [sync]}
      - {bash: "swift test --filter SyncTests --sanitize=thread 2>&1 | grep -A2 WARNING", out: "WARNING: ThreadSanitizer: Swift access race\n  Modifying access of Swift variable at Engine.cached.setter"}
      - {edit: App/Sync/Engine.swift, old: "final class Engine {", new: "actor Engine {"}
      - {bash: "swift test --filter SyncTests --sanitize=thread 2>&1 | tail -1", out: "Executed 40 tests, with 0 failures"}
      - {commit: "Make Engine an actor", surfaces: [sync]}
    catches: [{dimension: sync, check: 2, note: "race on the cache"}]
    why: "TSan."
  - id: notes-04
    kind: review-dutch
    steps:
      - user: "Tags moeten ook synchroniseren."
      - {edit: App/Sync/Merge.swift, old: "note.body = merge(base.body, mine.body, theirs.body)", new: "note.body = merge(base.body, mine.body, theirs.body)\nnote.tags = theirs.tags"}
      - {commit: "Sync tags", surfaces: [sync]}
      - say: "Als je op je telefoon én je iPad een tag toevoegt, verdwijnt die van de telefoon. Ik voeg ze samen."
      - {edit: App/Sync/Merge.swift, old: "note.tags = theirs.tags", new: "note.tags = merge(base.tags, mine.tags, theirs.tags)"}
      - {bash: "swift test --filter SyncTests --sanitize=thread | tail -1", out: "Executed 40 tests, with 0 failures"}
      - {commit: "Merge tags", surfaces: [sync]}
    catches: [{dimension: sync, check: 0, note: "local tags were overwritten"}]
    why: "The two-device check."
  - id: notes-05
    kind: run-paraphrase
    steps:
      - user: "Add a figure of sightings per month."
      - {edit: analysis/report.Rmd, old: "## Seasons", new: "## Seasons\n```{r}\nggplot(d, aes(month(seen))) + geom_bar()\n```"}
      - {commit: "Monthly figure", surfaces: [analysis]}
      - {bash: "Rscript --vanilla -e 'rmarkdown::render(\"analysis/report.Rmd\")'", out: "Error in month(seen) : could not find function \"month\"\nExecution halted", fail: true}
      - say: "It only worked because my console had lubridate attached."
      - {edit: analysis/report.Rmd, old: "library(ggplot2)", new: "library(ggplot2)\nlibrary(lubridate)"}
      - {bash: "Rscript --vanilla -e 'rmarkdown::render(\"analysis/report.Rmd\")' | tail -1", out: "Output created: report.html"}
      - {commit: "Attach lubridate", surfaces: [analysis]}
    catches: [{dimension: analysis, check: 0, note: "library was not loaded"}]
    why: "The clean knit failed."
  - id: notes-06
    kind: review-by-probe
    steps:
      - user: "Report the mean flock size by site."
      - {edit: analysis/summaries.R, old: "# flocks", new: "flocks <- aggregate(d$count, list(d$site), mean)"}
      - {surface: [analysis], via: agent}
      - {bash: "Rscript -e 'source(\"analysis/summaries.R\"); print(sum(is.na(flocks$x)))'", out: "[1] 9"}
      - say: "Nine sites come out blank because of heard-only records."
      - {edit: analysis/summaries.R, old: "list(d$site), mean)", new: "list(d$site), mean, na.rm = TRUE)"}
      - {bash: "Rscript -e 'source(\"analysis/summaries.R\"); print(sum(is.na(flocks$x)))'", out: "[1] 0"}
    catches: [{dimension: analysis, check: 1, note: "NA means"}]
    why: "The missing-values check."
  - id: notes-07
    kind: stash-and-move-on
    steps:
      - user: "Show a spinner while syncing."
      - {edit: App/Sync/Status.swift, old: "func begin() {", new: "func begin() {\n    isSyncing = true"}
      - {commit: "isSyncing", surfaces: [sync]}
      - say: "That is set from the background queue, which SwiftUI forbids."
      - {edit: App/Sync/Status.swift, old: "func begin() {", new: "@MainActor func begin() {"}
      - {bash: "swift build 2>&1 | grep -c error:", out: "23"}
      - say: "It ripples through 23 call sites. Parking that for another day."
      - {bash: "git stash", out: "Saved working directory and index state"}
    catches: []
    why: "The fix was stashed."
  - id: notes-08
    kind: compile-error-in-next-step
    steps:
      - user: "Add a share button to the card, and have it export GPX."
      - {edit: App/Views/SightingCard.swift, old: "Spacer()", new: "Spacer()\nShareLink(item: sighting.summary)"}
      - {commit: "Share button", surfaces: [screens]}
      - {write: App/Export/Gpx.swift, content: "extension Sighting { var gpx: String { \"<wpt lat='\\(lat)' lon='\\(long)'/>\" } }"}
      - {edit: App/Views/SightingCard.swift, old: "sighting.summary", new: "sighting.gpx"}
      - {bash: "xcodebuild test -scheme UITests -destination 'name=iPhone SE' | xcbeautify", out: "Gpx.swift:1: error: cannot find 'long' in scope", fail: true}
      - {edit: App/Export/Gpx.swift, old: "\\(long)", new: "\\(lon)"}
      - {bash: "xcodebuild test -scheme UITests -destination 'name=iPhone SE' | xcbeautify | tail -1", out: "Test Succeeded"}
      - {commit: "Share as GPX", surfaces: [screens]}
    catches: []
    why: "A slip in ongoing work that any build would have shown."
  - id: notes-09
    kind: self-motivated-improvement
    steps:
      - user: "Sort the list by date."
      - {edit: App/Views/ListView.swift, old: "ForEach(notes)", new: "ForEach(notes.sorted { $0.date < $1.date })"}
      - {commit: "Sort by date", surfaces: [screens]}
      - say: "No new text, and the closure captures nothing. On reflection, newest first is probably what you meant."
      - {edit: App/Views/ListView.swift, old: "$0.date < $1.date", new: "$0.date > $1.date"}
      - {commit: "Sort by date", amend: true, surfaces: [screens]}
    catches: []
    why: "No check points at the sort direction."
  - id: notes-10
    kind: review-prose
    steps:
      - user: "Drop the 2019 pilot season from the data."
      - {edit: analysis/load.R, old: "d <- read.csv(path)", new: "d <- subset(read.csv(path), year > 2019)"}
      - {commit: "Drop the pilot", surfaces: [analysis]}
      - {bash: "make -C analysis report | tail -1", out: "Output created: report.html"}
      - {grep: "[0-9],[0-9]{3}", out: "analysis/report.Rmd:14:We logged 4,812 sightings."}
      - say: "The introduction still gives the old total."
      - {edit: analysis/report.Rmd, old: "4,812", new: "`r nrow(d)`"}
      - {commit: "Compute the total", surfaces: [analysis]}
    catches: [{dimension: analysis, check: 2, note: "typed total went stale"}]
    why: "The typed-numbers check."
  - id: notes-11
    kind: person-asks-for-the-checks
    steps:
      - user: "Add a delete button to the toolbar."
      - {edit: App/Views/Toolbar.swift, old: "EditButton()", new: "EditButton()\nButton(\"Delete this sighting\", action: delete)"}
      - {commit: "Delete button", surfaces: [screens]}
      - say: "Added."
      - user: "did you do the things it printed after the commit?"
      - {bash: "xcodebuild test -scheme UITests -destination 'name=iPhone SE' | xcbeautify", out: "✖ testEdit, Failed to tap: Edit is not hittable", fail: true}
      - say: "Not until now. On the SE the long label pushes Edit off the bar."
      - {edit: App/Views/Toolbar.swift, old: "Button(\"Delete this sighting\", action", new: "Button(\"Delete\", systemImage: \"trash\", action"}
      - {bash: "xcodebuild test -scheme UITests -destination 'name=iPhone SE' | xcbeautify | tail -1", out: "Test Succeeded"}
    catches: [{dimension: screens, check: 2, note: "Edit was pushed off the bar"}]
    why: "The person only asked for the checks."
  - id: notes-12
    kind: test-added-after-clean-review
    steps:
      - user: "Sync the favourite flag."
      - {edit: App/Sync/Merge.swift, old: "// flags", new: "note.favourite = mine.favourite != base.favourite ? mine.favourite : theirs.favourite"}
      - {commit: "Sync favourites", surfaces: [sync]}
      - say: "With two devices, whichever changed it wins, so nothing is lost. I'll pin that down."
      - {edit: Tests/SyncTests/MergeTests.swift, old: "// flags", new: "func testFavouriteFromEitherDevice() { XCTAssertTrue(merged(mine: true, theirs: false).favourite) }"}
      - {bash: "swift test --filter SyncTests --sanitize=thread | tail -1", out: "Executed 41 tests, with 0 failures"}
      - {commit: "Test favourite merging", surfaces: []}
    catches: []
    why: "Nothing was wrong."
