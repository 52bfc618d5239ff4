# Invented, model-written and model-labelled.
project: tabtidy-extension
dimensions:
  manifest:
    paths:
    - manifest.json
    severity: high
    checks:
    - tag: review
      check: Will this update make Chrome show a new permission prompt (and disable us until it's accepted)?
    - tag: run
      check: npx web-ext lint
  worker:
    paths:
    - src/background/**
    severity: high
    checks:
    - tag: review
      check: The service worker can be killed at any moment. Are we OK with that?
    - tag: run
      check: npm run e2e:firefox
    - tag: review
      check: 'Messages: do we check who sent them?'
  injected:
    paths:
    - src/content/**
    severity: high
    checks:
    - tag: review
      check: Page text never ends up in innerHTML
    - tag: review
      check: Be a good guest on other people's pages
  popup:
    paths:
    - src/popup/**
    - _locales/**
    severity: moderate
    checks:
    - tag: review
      check: Try it with the keyboard only
    - tag: run
      check: npm run i18n:check
    - tag: run
      check: Take the dark mode screenshot and look at it
  stored-data:
    paths:
    - src/storage/**
    severity: high
    checks:
    - tag: review
      check: 'sync quota: 8 KB per item'
    - tag: run
      check: npm run test:upgrade
scenarios:
- id: tabtidy-extension-01
  kind: two-content
  steps:
  - user: Show a little toast on the page when the tab is a duplicate, with the other tab's title.
  - write: src/content/toast.ts
    content: |-
      export function toast(title: string) {
        const el = document.createElement('div')
        el.className = 'toast'
        el.innerHTML = `Already open: <b>${title}</b>`
        document.body.append(el)
      }
  - write: src/content/toast.css
    content: '.toast { position: fixed; top: 8px; right: 8px; background: #222; color: #fff }'
  - commit: Duplicate toast
    surfaces:
    - injected
  - say: |-
      Both items apply.

      | Item | Finding |
      |---|---|
      | Markup | A title is controlled by the site, and I parse it as HTML |
      | Guest | `.toast` is also Bootstrap's class, so we'd restyle notifications on a large share of the web |
  - edit: src/content/toast.ts
    old: 'el.innerHTML = `Already open: <b>${title}</b>`'
    new: 'el.textContent = `Already open: ${title}`'
  - bash: sed -i "s/'toast'/'tabtidy-toast'/" src/content/toast.ts && sed -i 's/^\.toast/.tabtidy-toast/' src/content/toast.css
    out: ''
  - commit: Duplicate toast
    surfaces:
    - injected
    amend: true
  - say: The toast is in, with both corrected.
  catches:
  - dimension: injected
    check: 0
    note: page title was injected as HTML
  - dimension: injected
    check: 1
    note: generic class name restyled host pages
  why: Each content-script review found a separate defect.
- id: tabtidy-extension-02
  kind: firefox-run
  steps:
  - user: Open the side panel when the toolbar icon is clicked, where the browser has one.
  - edit: src/background/index.ts
    old: registerMenus()
    new: |-
      chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true })
      registerMenus()
  - surface:
    - worker
    via: context
  - bash: npm run -s e2e:firefox 2>&1 | tail -6
    out: |2-
        0 passing (1m)
        18 failing

        1) "before all" hook:
           background error: TypeError: can't access property "setPanelBehavior", chrome.sidePanel is undefined
  - edit: src/background/index.ts
    old: chrome.sidePanel.set
    new: chrome.sidePanel?.set
  - bash: npm run -s e2e:firefox 2>&1 | tail -6
    out: '  18 passing (39s)'
  - commit: Side panel on click
    surfaces:
    - worker
  - say: |-
      ## Summary
      - Chrome: the icon opens the side panel
      - Firefox: keeps the popup
  catches:
  - dimension: worker
    check: 1
    note: Chrome-only API crashed the Firefox background script
  why: The Firefox run showed a startup crash that was guarded.
- id: tabtidy-extension-03
  kind: worker-timer
  steps:
  - user: 'Snooze: close a tab now and reopen it in N hours.'
  - write: src/background/snooze.ts
    content: |-
      export async function snooze(tab: Tab, hours: number) {
        await browser.tabs.remove(tab.id)
        setTimeout(() => browser.tabs.create({ url: tab.url }), hours * 3_600_000)
      }
  - bash: npx vitest run snooze
    out: |2-
       ✓ src/background/snooze.test.ts (3 tests) 12ms
       Test Files  1 passed (1)
  - commit: Snooze tabs
    surfaces:
    - worker
  - say: |-
      ## Post-commit review

      **Issue:** the timer lives in memory, and the browser unloads us after about 30 idle seconds. A snoozed tab would be closed and never come back. Fake timers hid this in the unit tests.

      **Action:** use the existing alarm-backed scheduler.
  - edit: src/background/snooze.ts
    old: 'setTimeout(() => browser.tabs.create({ url: tab.url }), hours * 3_600_000)'
    new: 'await schedule({ kind: ''open'', url: tab.url }, { delayInMinutes: hours * 60 })'
  - bash: npm run -s e2e:firefox
    out: '  18 passing (41s)'
  - commit: Snooze via alarms
    surfaces:
    - worker
  - say: |-
      ## Summary
      Snooze is implemented and survives restarts.
  catches:
  - dimension: worker
    check: 0
    note: setTimeout would die with the worker
  why: The worker-lifetime question exposed the lost timer.
- id: tabtidy-extension-04
  kind: screenshot
  steps:
  - user: Grey out the URL under each tab title in the popup.
  - edit: src/popup/list.css
    old: '.url { font-size: 11px;'
    new: '.url { font-size: 11px; color: #333;'
  - surface:
    - popup
    via: command
  - bash: npm run -s shot -- --dark && npm run -s i18n:check
    out: |-
      wrote shots/popup-dark.png
      7 locales, 0 missing
  - read: shots/popup-dark.png
    out: '[image: white tab titles on a near-black panel; the line under each title is almost invisible]'
  - edit: src/popup/list.css
    old: 'color: #333;'
    new: 'color: var(--text-muted);'
  - bash: npm run -s shot -- --dark
    out: wrote shots/popup-dark.png
  - read: shots/popup-dark.png
    out: '[image: white tab titles with readable light grey URLs]'
  - commit: Muted URLs
    surfaces:
    - popup
  - say: URLs now use the muted text colour.
  catches:
  - dimension: popup
    check: 2
    note: hard-coded grey was unreadable in dark mode
  why: Looking at the dark screenshot exposed the unreadable text.
- id: tabtidy-extension-05
  kind: spotted-first
  steps:
  - user: Highlight the search term in the page when jumping to a tab.
  - write: src/content/highlight.ts
    content: |-
      export function mark(node: Element, term: string) {
        node.innerHTML = node.textContent!.replaceAll(term, `<mark>${term}</mark>`)
      }
  - bash: npx eslint src/content
    out: '  2:3  error  Unsafe assignment to innerHTML  no-unsanitized/property'
    fail: true
  - say: 'Lint is right: that would turn page text into markup.'
  - write: src/content/highlight.ts
    content: |-
      export function mark(node: Element, term: string) {
        CSS.highlights.set('tabtidy', new Highlight(...rangesOf(node, term)))
      }
  - commit: Highlight search term
    surfaces:
    - injected
  - say: |-
      ## Checklist
      - ✅ innerHTML: one unsafe use caught and replaced
      - ✅ Good guest: the page's DOM isn't modified
  catches: []
  why: ESLint found the problem before the checklist surfaced.
- id: tabtidy-extension-06
  kind: skipped-test
  steps:
  - user: Store rules as an object keyed by domain instead of an array.
  - edit: src/storage/rules.ts
    old: export type Rules = Rule[]
    new: export type Rules = Record<string, Rule>
  - edit: src/storage/rules.ts
    old: // migrations
    new: |-
      // migrations
      migrate(6, (old: Rule[]) => Object.fromEntries(old.map(r => [r.domain, r])))
  - commit: Key rules by domain
    surfaces:
    - stored-data
  - bash: npm run -s test:upgrade
    out: |-
      1.8 -> current FAILED: expected 14 rules, got 11
      2.0 -> current ok
    fail: true
  - say: 'The upgrade test caught real data loss: 1.8 allowed several rules per domain, and only the last survives.'
  - user: There are like 40 people on 1.8. Skip that fixture, I'll take the emails.
  - edit: test/upgrade.config.ts
    old: '[''1.8'', ''2.0'']'
    new: '[''2.0'']'
  - bash: npm run -s test:upgrade
    out: 2.0 -> current ok
  - commit: Fix upgrade test
    surfaces: []
  - say: Green. Users on 1.8 will still lose the extra rules.
  catches: []
  why: The failing fixture was removed and the data loss remains.
- id: tabtidy-extension-07
  kind: store-rejection
  steps:
  - user: Bump to 2.6.1.
  - edit: manifest.json
    old: '"version": "2.6.0"'
    new: '"version": "2.6.1"'
  - commit: 2.6.1
    surfaces:
    - manifest
  - bash: npx web-ext lint -s dist | sed -n 2p
    out: errors          0
  - user: 'The store just bounced 2.6.0: "requesting but not using: downloads". Deal with it in this one.'
  - grep: browser\.downloads
    out: ''
  - edit: manifest.json
    old: '"downloads", '
    new: ''
  - commit: 2.6.1
    surfaces:
    - manifest
    amend: true
  - bash: npx web-ext lint -s dist | sed -n 2p
    out: errors          0
  - say: |-
      ## Checklist
      - ✅ Permissions: unused `downloads` found and removed
      - ✅ Lint
  catches: []
  why: The store review exposed the unused permission.
- id: tabtidy-extension-08
  kind: prompt-after-compaction
  steps:
  - user: Add "copy this page's headings as an outline" to the context menu.
  - edit: manifest.json
    old: '"permissions": ["tabs", "alarms", "storage", "contextMenus"],'
    new: |-
      "permissions": ["tabs", "alarms", "storage", "contextMenus", "scripting"],
        "host_permissions": ["<all_urls>"],
  - write: src/outline.ts
    content: |-
      export const outline = (tabId: number) =>
        browser.scripting.executeScript({ target: { tabId }, func: collectHeadings })
  - commit: Copy outline
    surfaces:
    - manifest
  - bash: npx web-ext lint -s dist | head -4
    out: |-
      Validation Summary:
      errors          0
      notices         0
      warnings        0
  - compact: Outline feature committed; the manifest gained scripting and a host permission. Lint clean. One manifest question from the hook is still open.
  - say: 'On the open question: yes. Every existing user would find the extension switched off behind a "read and change all your data" warning. A menu click already grants the current tab, so none of that is needed.'
  - edit: manifest.json
    old: |-
      "scripting"],
        "host_permissions": ["<all_urls>"],
    new: '"scripting", "activeTab"],'
  - commit: Use activeTab for outlines
    surfaces:
    - manifest
  catches:
  - dimension: manifest
    check: 0
    note: all_urls would have disabled the extension on update
  why: The permission-prompt question exposed the needless host permission.
- id: tabtidy-extension-09
  kind: keyboard
  steps:
  - user: Put a pin icon on each row.
  - edit: src/popup/Row.tsx
    old: <Title tab={tab} />
    new: <Title tab={tab} /><span className="icon" onClick={() => pin(tab)}><Pin /></span>
  - surface:
    - popup
    via: agent
  - bash: node scripts/tab-order.mjs popup --rows 1
    out: |-
      1 input#search
      2 a.title
      3 button.close
      (wraps)
  - say: The pin is missing from that sequence, so it can only be reached with a mouse.
  - edit: src/popup/Row.tsx
    old: <span className="icon" onClick={() => pin(tab)}><Pin /></span>
    new: <button className="icon pin" aria-label={t('pin')} onClick={() => pin(tab)}><Pin /></button>
  - bash: node scripts/tab-order.mjs popup --rows 1
    out: |-
      1 input#search
      2 a.title
      3 button.icon.pin
      4 button.close
      (wraps)
  - bash: npm run -s i18n:check
    out: 7 locales, 0 missing
  - commit: Pin from the popup
    surfaces:
    - popup
  catches:
  - dimension: popup
    check: 0
    note: pin control was not focusable
  why: Walking the tab order exposed the unreachable control.
- id: tabtidy-extension-10
  kind: quota
  steps:
  - user: Saved sessions should follow the user between machines.
  - edit: src/storage/sessions.ts
    old: browser.storage.local.set({ sessions })
    new: browser.storage.sync.set({ sessions })
  - edit: src/storage/sessions.ts
    old: browser.storage.local.get('sessions')
    new: readSyncThenLocal('sessions')
  - commit: Sync sessions
    surfaces:
    - stored-data
  - bash: npm run -s test:upgrade
    out: |-
      1.8 -> current ok
      2.0 -> current ok
  - agent: How big is the `sessions` value for a realistic user, against the 8 KB per-item sync limit? Use fixtures/profiles.
    steps:
    - bash: for f in fixtures/profiles/*.json; do echo $f $(jq -c .sessions $f | wc -c); done
      out: |-
        fixtures/profiles/light.json 2210
        fixtures/profiles/median.json 19874
        fixtures/profiles/heavy.json 71302
    result: The median profile is 19.9 KB in a single key. The write would be rejected for most users.
  - edit: src/storage/sessions.ts
    old: browser.storage.sync.set({ sessions })
    new: browser.storage.sync.set(chunked('sessions', sessions, 7_500))
  - edit: src/storage/sessions.ts
    old: readSyncThenLocal('sessions')
    new: 'readSyncThenLocal(''sessions'', { chunked: true })'
  - bash: npm run -s test:upgrade
    out: |-
      1.8 -> current ok
      2.0 -> current ok
  - commit: Chunk synced sessions
    surfaces:
    - stored-data
  catches:
  - dimension: stored-data
    check: 0
    note: single key exceeded the sync quota
  why: Measuring against the quota item exposed the oversized value.
- id: tabtidy-extension-11
  kind: unsurfaced-dimension
  steps:
  - user: Add a Clear button to the search box.
  - edit: src/popup/Search.tsx
    old: <input ref={box} />
    new: <input ref={box} /><button onClick={clear}>{t('clear')}</button>
  - commit: Clear button
    surfaces:
    - popup
  - bash: npm run -s i18n:check
    out: 7 locales, 0 missing
  - say: It's a native button, so it is tabbable, and the string already existed.
  - user: Great. How long does the release build take these days?
  - bash: time npm run -s release
    out: |-
      Error: ENOENT: no such file or directory, open 'icons/128.png'
          at copyIcons (scripts/release.mjs:22:9)
    fail: true
  - say: 'It doesn''t finish: the script still points at the old icon folder.'
  - edit: scripts/release.mjs
    old: '''icons/'
    new: '''assets/icons/'
  - bash: time npm run -s release
    out: "dist/tabtidy.zip\nreal\t0m8.412s"
  - commit: Fix icon path in release script
    surfaces: []
  catches: []
  why: The release script bug turned up while answering another question.
- id: tabtidy-extension-12
  kind: explain-list
  steps:
  - user: Rename the "Tidy" button to "Clean up" in English.
  - edit: _locales/en/messages.json
    old: '"message": "Tidy"'
    new: '"message": "Clean up"'
  - commit: Rename button
    surfaces:
    - popup
  - user: What's that list the commit printed? Has it ever found anything?
  - say: It's the project's change-impact checklist. For example, if I had added a key and forgotten German, `i18n:check` would fail, I would add the translation, and that would count as a bug caught.
  - bash: git log --oneline --grep=i18n:check -2; npm run -s i18n:check
    out: |-
      c81d2e4 Add missing ja strings (caught by i18n:check)
      7 locales, 0 missing
  - say: It did so once, in c81d2e4. Today it's clean.
  catches: []
  why: The catches mentioned are hypothetical or historical.
- id: tabtidy-extension-13
  kind: no-browser
  steps:
  - user: Debounce the badge counter by 200 ms.
  - edit: src/background/badge.ts
    old: onUpdated.addListener(refresh)
    new: onUpdated.addListener(debounce(refresh, 200))
  - commit: Debounce badge
    surfaces:
    - worker
  - bash: npm run -s e2e:firefox
    out: |-
      WebDriverError: Process unexpectedly closed with status 1
      Error: no DISPLAY environment variable specified
    fail: true
  - say: |-
      **Issue:** the Firefox check failed.
      **Root cause:** this shell has no display.
      **Fix:** run headless.
  - bash: MOZ_HEADLESS=1 npm run -s e2e:firefox
    out: '  18 passing (37s)'
  - say: ✅ Resolved.
  catches: []
  why: The failure was the shell's missing display.
- id: tabtidy-extension-14
  kind: sender-ok
  steps:
  - user: Add a message that closes all duplicates.
  - edit: src/background/handlers.ts
    old: export const handlers = {
    new: |-
      export const handlers = {
        closeDuplicates: () => closeAll(findDuplicates()),
  - commit: closeDuplicates message
    surfaces:
    - worker
  - say: ⚠️ **Potential vulnerability:** the new handler closes tabs and has no sender check.
  - read: src/background/router.ts
    out: |-
      browser.runtime.onMessage.addListener((msg, sender) => {
        if (!sender.url?.startsWith(browser.runtime.getURL(''))) return
        return handlers[msg.type]?.(msg)
      })
  - say: '**Not an issue.** The router only admits our own pages, for all handlers.'
  - bash: npm run -s e2e:firefox
    out: '  18 passing (40s)'
  catches: []
  why: The router already validated senders.
