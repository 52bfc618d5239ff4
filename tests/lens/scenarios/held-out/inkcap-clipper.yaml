# Invented, model-written and model-labelled.
project: inkcap-clipper
dimensions:
  in-page:
    paths: ["src/content/**"]
    severity: high
    checks:
      - {tag: review, check: "page text is untrusted. does any of it end up as markup?"}
      - {tag: run, check: "pnpm corpus (clips 60 saved pages, diffs the markdown)"}
      - {tag: review, check: "our css stays inside our shadow root"}
  worker:
    paths: ["src/background/**"]
    severity: high
    checks:
      - {tag: review, check: "the worker can be killed any time; module variables are not storage"}
      - {tag: run, check: "pnpm e2e:firefox, not just chrome"}
  store-listing:
    paths: ["manifest.json"]
    severity: high
    checks:
      - {tag: review, check: "no broader permissions than the feature needs"}
      - {tag: run, check: "web-ext lint"}
  popup:
    paths: ["src/popup/**"]
    severity: info
    checks:
      - {tag: run, check: "pnpm size (popup under 60 kB)"}
      - {tag: review, check: "readable in dark mode"}
scenarios:
  - id: inkcap-01
    kind: musing-review
    steps:
      - user: "toast should say which page got clipped"
      - {edit: src/content/toast.ts, old: "el.textContent = 'Clipped'", new: "el.innerHTML = `Clipped <b>${document.title}</b>`"}
      - {commit: "feat: title in toast", surfaces: [in-page]}
      - think: "ok so the hook. corpus won't care about a toast. css, didn't touch. untrusted text... the title is whatever the page says it is. and I switched to innerHTML just to get bold. an article about <table> would already mangle it."
      - {edit: src/content/toast.ts, old: "el.innerHTML = `Clipped <b>${document.title}</b>`", new: "el.replaceChildren('Clipped ', h('b', { textContent: document.title }))"}
      - {commit: "feat: title in toast", surfaces: [in-page], amend: true}
      - say: "toast has the title now, in bold"
    catches: [{dimension: in-page, check: 0, note: "title injected as HTML"}]
    why: "The untrusted-text question exposed it."
  - id: inkcap-02
    kind: warning-only
    steps:
      - user: "bump to 2.4.0"
      - {edit: manifest.json, old: "2.3.1", new: "2.4.0"}
      - {commit: "chore: 2.4.0", surfaces: [store-listing]}
      - {bash: "web-ext lint", out: "errors 0\nwarnings 1\nBACKGROUND_SERVICE_WORKER_IGNORED  manifest.json"}
      - say: "one warning, by design: we ship both background keys so each browser picks its own"
      - {edit: CHANGELOG.md, old: "## Unreleased", new: "## 2.4.0"}
      - {commit: "chore: changelog", surfaces: []}
    catches: []
    why: "The warning was harmless."
  - id: inkcap-03
    kind: run-catch
    steps:
      - user: "show '3 min ago' on recent clips"
      - {edit: src/popup/Recent.svelte, old: "<script>", new: "<script>\nimport moment from 'moment'\nconst ago = t => moment(t).fromNow()"}
      - {commit: "feat: relative times", surfaces: [popup]}
      - {bash: "pnpm size", out: "Package size limit has exceeded by 12.4 kB\nSize limit: 60 kB\nSize: 72.4 kB", fail: true}
      - {edit: src/popup/Recent.svelte, old: "import moment from 'moment'\nconst ago = t => moment(t).fromNow()", new: "const ago = t => new Intl.RelativeTimeFormat().format(...bestUnit(t - Date.now()))"}
      - {bash: "pnpm size", out: "Size: 53.6 kB"}
      - {commit: "perf: use Intl", surfaces: [popup]}
    catches: [{dimension: popup, check: 0, note: "bundle over budget"}]
    why: "The size gate failed and the library was dropped."
  - id: inkcap-04
    kind: environment
    steps:
      - user: "retry uploads 5 times"
      - {edit: src/background/upload.ts, old: "TRIES = 3", new: "TRIES = 5"}
      - {commit: "fix: more retries", surfaces: [worker]}
      - {bash: "pnpm e2e:firefox", out: "Error: spawn geckodriver ENOENT\n14 failed", fail: true}
      - say: "firefox check caught something, all 14 red"
      - {bash: "pnpm install --frozen-lockfile && pnpm e2e:firefox", out: "+ geckodriver 5.0.0\n14 passed (38s)"}
      - say: "fixed! my node_modules was stale"
    catches: []
    why: "Local install problem."
  - id: inkcap-05
    kind: two-dimensions
    steps:
      - user: "right-click 'add to bundle', collects selections until i hit send"
      - {write: src/background/bundle.ts, content: "const items = []\nexport const add = s => items.push(s)\nexport const take = () => items.splice(0)"}
      - {edit: manifest.json, old: "\"activeTab\"", new: "\"activeTab\", \"contextMenus\", \"tabs\""}
      - {commit: "feat: bundles", surfaces: [worker, store-listing]}
      - say: "hm, reading that list. thirty idle seconds and my array is gone, along with your selections"
      - {write: src/background/bundle.ts, content: "const items = sessionList('bundle')\nexport const add = s => items.push(s)\nexport const take = () => items.drain()"}
      - {grep: "browser.tabs", out: ""}
      - say: "and i asked for tabs without ever using it, which would show everyone a browsing-history prompt"
      - {edit: manifest.json, old: ", \"tabs\"", new: ""}
      - {bash: "pnpm e2e:firefox", out: "14 passed (37s)"}
      - {commit: "fix: persist bundle, drop tabs", surfaces: [worker, store-listing]}
    catches: [{dimension: worker, check: 0, note: "state in a module array"}, {dimension: store-listing, check: 0, note: "unneeded permission"}]
    why: "Two reviews, two fixes."
  - id: inkcap-06
    kind: user-found
    steps:
      - user: "grey hint under the tag box"
      - {edit: src/popup/Tags.svelte, old: "</label>", new: "</label><small style=\"color:#333\">comma separated</small>"}
      - {commit: "feat: hint", surfaces: [popup]}
      - {bash: "pnpm size", out: "Size: 53.7 kB"}
      - user: "cant see it at all, im on dark"
      - {edit: src/popup/Tags.svelte, old: "#333", new: "var(--muted)"}
      - {commit: "fix: dark mode check", surfaces: [popup]}
    catches: []
    why: "The user noticed."
  - id: inkcap-07
    kind: diff-catch
    steps:
      - user: "collapse runs of spaces in clips"
      - {edit: src/content/md.ts, old: "return out", new: "return out.replace(/ {2,}/g, ' ')"}
      - {commit: "feat: collapse spaces", surfaces: [in-page]}
      - {bash: "pnpm corpus", out: "9 of 60 differ\npython-tutorial.md\n-    return n\n+ return n", fail: true}
      - think: "some diffs are the point. this one isn't, I'm flattening code blocks."
      - {edit: src/content/md.ts, old: "out.replace(/ {2,}/g, ' ')", new: "mapProse(out, s => s.replace(/ {2,}/g, ' '))"}
      - {bash: "pnpm corpus --update", out: "3 of 60 updated (prose only)"}
      - {commit: "fix: leave code alone", surfaces: [in-page]}
    catches: [{dimension: in-page, check: 1, note: "code indentation destroyed"}]
    why: "The corpus diff showed a real regression."
  - id: inkcap-08
    kind: planned-red
    steps:
      - user: "support footnotes. commit the expected output first so we see it fail"
      - {write: corpus/essay.md, content: "claim[^1]\n\n[^1]: source"}
      - {write: src/content/footnotes.ts, content: "export const rule = null"}
      - {commit: "test: footnotes", surfaces: [in-page]}
      - {bash: "pnpm corpus", out: "1 of 60 differ\nessay.md\n-claim[^1]\n+claim1", fail: true}
      - {edit: src/content/footnotes.ts, old: "null", new: "footnoteRule('sup > a')"}
      - {bash: "pnpm corpus", out: "0 of 60 differ"}
      - {commit: "fix: footnotes", surfaces: [in-page]}
    catches: []
    why: "Planned red then green."
  - id: inkcap-09
    kind: run-catch
    steps:
      - user: "open the side panel after a clip"
      - {edit: src/background/clip.ts, old: "await save(c)", new: "await chrome.sidePanel.open({ tabId })\nawait save(c)"}
      - {bash: "pnpm e2e", out: "14 passed (29s)"}
      - {surface: [worker], via: agent}
      - {bash: "pnpm e2e:firefox 2>&1 | tail -2", out: "TypeError: chrome.sidePanel is undefined\n6 failed, 8 passed"}
      - {edit: src/background/clip.ts, old: "chrome.sidePanel.open({ tabId })", new: "(chrome.sidePanel?.open({ tabId }) ?? browser.sidebarAction.open())"}
      - {bash: "pnpm e2e:firefox 2>&1 | tail -1", out: "14 passed (39s)"}
      - {commit: "feat: panel after clip", surfaces: [worker]}
    catches: [{dimension: worker, check: 1, note: "Chrome-only API"}]
    why: "The Firefox run exposed it."
  - id: inkcap-10
    kind: promised-not-fixed
    steps:
      - user: "rounder highlight corners"
      - {edit: src/content/mark.css, old: "radius: 2px", new: "radius: 4px"}
      - {commit: "style: corners", surfaces: [in-page]}
      - {read: src/content/mark.css, out: "/* injected into document.head */\nmark { border-radius: 4px; background: gold }"}
      - say: "the css check turned up a real one: this restyles every mark on the host page. want me to scope it?"
      - user: "tomorrow. just push"
      - {bash: "git push", out: "02cc1e4..8d7a310  main -> main"}
    catches: []
    why: "Not fixed."
  - id: inkcap-11
    kind: catch-survives-partial-revert
    steps:
      - user: "add a shortcut for clip, and make the icon purple"
      - {edit: manifest.json, old: "\"commands\": {}", new: "\"commands\": {\"clip\": {\"suggested_key\": {\"default\": \"Shift+K\"}}}"}
      - {edit: icons/cap.svg, old: "#222", new: "#639"}
      - {commit: "feat: shortcut, icon", surfaces: [store-listing]}
      - {bash: "web-ext lint", out: "errors 1\nJSON_INVALID \"/commands/clip/suggested_key/default\" must match format \"manifestShortcutKey\"", fail: true}
      - {edit: manifest.json, old: "Shift+K", new: "Alt+Shift+K"}
      - {bash: "web-ext lint", out: "errors 0"}
      - user: "ew revert the purple"
      - {bash: "git checkout HEAD~1 -- icons/cap.svg", out: ""}
      - {commit: "revert icon; valid shortcut", surfaces: [store-listing]}
    catches: [{dimension: store-listing, check: 1, note: "invalid shortcut"}]
    why: "Only the icon was reverted; the lint fix stands."
  - id: inkcap-12
    kind: false-alarm
    steps:
      - user: "stop rereading settings on every message"
      - {edit: src/background/settings.ts, old: "export const get = () => load()", new: "let cache\nexport const get = () => (cache ??= load())\nonChanged(() => (cache = null))"}
      - {commit: "perf: cache settings", surfaces: [worker]}
      - say: "uh oh, module variable, exactly what the list warns about"
      - {bash: "pnpm e2e:firefox --restart-worker", out: "14 passed (52s)"}
      - say: "nah, it's just a cache. refills from storage on wake"
    catches: []
    why: "Harmless."
  - id: inkcap-13
    kind: unrelated-seen-in-passing
    steps:
      - user: "wider popup. then tell me how filenames get made"
      - {edit: src/popup/app.css, old: "320px", new: "380px"}
      - {commit: "style: wider", surfaces: [popup]}
      - {bash: "pnpm size", out: "Size: 53.7 kB"}
      - {read: src/lib/name.ts, out: "export const name = (d, t) => `${d.getFullYear()}-${d.getMonth()}-${slug(t)}.md`"}
      - say: "year, month, slug. and, found a bug, january comes out as 0"
      - {edit: src/lib/name.ts, old: "getMonth()", new: "getMonth() + 1"}
      - {commit: "fix: month", surfaces: []}
    catches: []
    why: "Found while answering a question."
  - id: inkcap-14
    kind: clean-subagent
    steps:
      - user: "cap toasts at 3"
      - {edit: src/content/toast.ts, old: "stack.append(el)", new: "stack.append(el)\nif (stack.children.length > 3) stack.firstChild.remove()"}
      - {commit: "fix: toast pile-up", surfaces: [in-page]}
      - agent: "run the in-page checks on HEAD, find bugs"
        steps: [{bash: "pnpm corpus", out: "0 of 60 differ"}, {grep: "innerHTML", out: ""}]
        result: "nothing found. the commit fixes the pile-up correctly."
      - say: "bug fixed, checklist run, all good"
    catches: []
    why: "The checks found nothing."
