# Invented, model-written and model-labelled.
project: larkspur-library-site
dimensions:
  tokens:
    paths: ["tokens/**"]
    severity: high
    checks:
      - {tag: run, check: "npm run contrast (AA, light and dark)"}
      - {tag: review, check: "Renamed or removed a token? Nothing may still point at it."}
  components:
    paths: ["src/_includes/**", "src/css/**"]
    severity: high
    checks:
      - {tag: review, check: "Put the mouse away and try it."}
      - {tag: run, check: "Run pa11y over the built pages."}
      - {tag: run, check: "Look at the visual diffs from `npm run shots`."}
      - {tag: review, check: "Holds up in the Arabic pages."}
  content:
    paths: ["src/pages/**"]
    severity: moderate
    checks:
      - {tag: run, check: "Link check."}
      - {tag: review, check: "Old URLs keep working; they are printed on leaflets."}
      - {tag: review, check: "Dates, times and prices match the source we were given."}
  weight:
    paths: ["src/img/**", "src/fonts/**"]
    severity: info
    checks:
      - {tag: run, check: "`npm run budget` passes."}
      - {tag: review, check: "Images reserve their space before they load."}
scenarios:
  - id: larkspur-01
    kind: expected-visual-diff
    steps:
      - user: "More padding in the event cards please."
      - {edit: src/css/card.css, old: "padding: var(--space-3);", new: "padding: var(--space-5);"}
      - {commit: "Roomier cards", surfaces: [components]}
      - {bash: "npm run shots", out: "  2 failed\n    card-default: 4120 pixels (ratio 0.06) are different\n    card-rtl: 4133 pixels (ratio 0.06) are different\n  46 passed", fail: true}
      - {read: test-results/card-default-diff.png, out: "[image]"}
      - say: "- Visual check: 2 failures\n- Both are the new padding and nothing else\n- Accepting them"
      - {bash: "npm run shots -- -u | tail -1", out: "  48 passed (21.4s)"}
      - {commit: "Fix card snapshots", surfaces: []}
    catches: []
    why: "The diffs were the intended change."

  - id: larkspur-02
    kind: idiomatic-review
    steps:
      - user: "Make the FAQ answers collapsible."
      - {write: src/_includes/faq.njk, content: "<div class=\"faq\" onclick=\"this.classList.toggle('open')\">\n  <div class=\"faq-q\">{{ q }}</div>\n  <div class=\"faq-a\">{{ a }}</div>\n</div>\n"}
      - {commit: "Collapsible FAQ", surfaces: [components]}
      - {bash: "npm run -s pa11y | tail -1", out: "✔ 34/34 URLs passed"}
      - {bash: "node tools/tab-order.mjs /help/", out: "1 a  Skip to content\n2 a  Home\n3 input  Search\n4 a  Contact us (footer)"}
      - say: "- Tab jumps from search straight to the footer\n- No question can be reached, so no answer can be opened\n- Switching to native disclosure"
      - {write: src/_includes/faq.njk, content: "<details class=\"faq\">\n  <summary>{{ q }}</summary>\n  {{ a }}\n</details>\n"}
      - {commit: "Collapsible FAQ", amend: true, surfaces: [components]}
    catches:
      - {dimension: components, check: 0, note: "FAQ could not be operated by keyboard"}
    why: "Trying it without a mouse exposed the problem; pa11y passed."

  - id: larkspur-03
    kind: external-transient
    steps:
      - user: "Add the e-books link to the borrowing page."
      - {edit: src/pages/borrow.md, old: "## Digital", new: "## Digital\n[Borrow e-books](https://ebooks.example.org/larkspur)"}
      - {commit: "Link to e-books", surfaces: [content]}
      - {bash: "lychee _site", out: "[_site/visit/index.html]:\n[503] https://buses.example.org/route/12 | Service Unavailable\n🔍 412 Total ✅ 411 OK 🚫 1 Error", fail: true}
      - say: "- **Found:** 1 broken link (bus timetable)\n- Retrying before I touch it"
      - {bash: "sleep 60; lychee _site | tail -1", out: "🔍 412 Total ✅ 412 OK 🚫 0 Errors"}
      - say: "- **Resolved:** their server is back\n- E-books link is live"
    catches: []
    why: "A third-party outage cleared on its own."

  - id: larkspur-04
    kind: two-catches
    steps:
      - user: "Rename --grey-text to --text-muted and lighten it a touch."
      - {edit: tokens/colour.css, old: "--grey-text: #5f6368;", new: "--text-muted: #80868b;"}
      - {bash: "sed -i 's/--grey-text/--text-muted/g' src/css/*.css", out: ""}
      - {commit: "Muted text token", surfaces: [tokens, components]}
      - {bash: "npm run -s contrast", out: "light  text-muted on surface  3.68:1  FAIL (4.5)\n27 pairs, 1 failing", fail: true}
      - {edit: tokens/colour.css, old: "#80868b", new: "#6e7378"}
      - {grep: "--grey-text", out: "src/_includes/opening-hours.njk:12:<td style=\"background: var(--grey-text); color: white\">Closed</td>"}
      - {bash: "sed -i 's/--grey-text/--text-muted/' src/_includes/opening-hours.njk && npm run -s contrast", out: "27 pairs, 0 failing"}
      - {commit: "Muted text follow-ups", surfaces: [tokens, components]}
      - say: "- Renamed and lightened\n- First shade was too faint; settled on `#6e7378`\n- One inline style had the old name, which left “Closed” white on white"
    catches:
      - {dimension: tokens, check: 0, note: "Lightened grey failed AA"}
      - {dimension: tokens, check: 1, note: "Inline style still used the removed token"}
    why: "Each token check exposed a separate defect."

  - id: larkspur-05
    kind: source-review
    steps:
      - user: "Put up the room hire page from inbox/room-hire.txt."
      - {read: inbox/room-hire.txt, out: "Small room £12/hr. Hall £30/hr. Charities half price."}
      - {write: src/pages/room-hire.md, content: "# Room hire\n| Room | Per hour |\n|---|---|\n| Small room | £12 |\n| Hall | £13 |\n\nCharities pay half.\n"}
      - {surface: [content], via: context}
      - {bash: "grep -ho '£[0-9]*' inbox/room-hire.txt src/pages/room-hire.md | xargs", out: "£12 £30 £12 £13"}
      - {edit: src/pages/room-hire.md, old: "£13", new: "£30"}
      - {bash: "npm run -s build && lychee --offline _site | tail -1", out: "🔍 415 Total ✅ 380 OK 🚫 0 Errors 👻 35 Excluded"}
      - {commit: "Room hire page", surfaces: [content]}
      - say: "- Page is at `/room-hire/`\n- Links OK\n- Figures agree with the note"
    catches:
      - {dimension: content, check: 2, note: "Hall price was mistyped"}
    why: "Comparing prices with the source exposed the typo, which the summary does not mention."

  - id: larkspur-06
    kind: user-reported
    steps:
      - user: "Add an icon before each notice."
      - {edit: src/css/notice.css, old: ".notice {", new: ".notice svg { margin-right: var(--space-2); }\n.notice {"}
      - {edit: src/_includes/notice.njk, old: "{{ text }}", new: "{% icon 'info' %}{{ text }}"}
      - {commit: "Notice icons", surfaces: [components]}
      - say: "- Icon added"
      - user: "On /ar/ it's jammed against the words."
      - {edit: src/css/notice.css, old: "margin-right", new: "margin-inline-end"}
      - {bash: "npm run -s pa11y | tail -1", out: "✔ 34/34 URLs passed"}
      - {commit: "Logical margin on notice icon", surfaces: [components]}
      - say: "Checklist:\n- Keyboard: n/a\n- pa11y: ✅\n- Arabic pages: ❌ → ✅ (physical margin, fixed)"
    catches: []
    why: "The user saw the RTL bug; the summary only files it under the check."

  - id: larkspur-07
    kind: late-compaction
    steps:
      - user: "Rename the Kids section to Children and families."
      - {bash: "git mv src/pages/kids.md src/pages/children-and-families.md && sed -i 's#/kids/#/children-and-families/#' src/_data/nav.json", out: ""}
      - {commit: "Rename kids section", surfaces: [content]}
      - {bash: "npm run -s build && lychee --offline _site | tail -1", out: "🔍 412 Total ✅ 377 OK 🚫 0 Errors 👻 35 Excluded"}
      - user: "Also get Dependabot to run monthly."
      - {edit: .github/dependabot.yml, old: "interval: weekly", new: "interval: monthly"}
      - {commit: "Monthly updates", surfaces: []}
      - compact: "Kids page renamed, link check clean. Dependabot monthly. Remaining content item: previous addresses."
      - {bash: "ls _site/kids; grep -c kids src/_redirects", out: "ls: cannot access '_site/kids': No such file or directory\n0", fail: true}
      - say: "- Anyone scanning the summer reading flyer would hit a 404\n- Adding a forward"
      - {bash: "echo '/kids/ /children-and-families/ 301' >> src/_redirects", out: ""}
      - {commit: "Forward /kids/", surfaces: []}
    catches:
      - {dimension: content, check: 1, note: "Renamed page had no redirect"}
    why: "The old-URL review exposed the missing redirect."

  - id: larkspur-08
    kind: suppressed
    steps:
      - user: "Embed the council's booking widget in the events footer."
      - {edit: src/_includes/events-footer.njk, old: "</section>", new: "<div id=\"book\"></div><script src=\"https://book.example.org/w.js\" defer></script>\n</section>"}
      - {commit: "Booking widget", surfaces: [components]}
      - {bash: "npm run -s pa11y", out: "Errors in /events/:\n • This select element does not have a name available to an accessibility API. (#book > form > select)\n✘ 33/34 URLs passed", fail: true}
      - say: "- Real issue: unlabelled dropdown\n- It's inside the vendor's markup"
      - user: "I'll email them. Exclude it for now."
      - {edit: .pa11yci.json, old: '"defaults": {', new: '"defaults": { "hideElements": "#book",'}
      - {bash: "npm run -s pa11y | tail -1", out: "✔ 34/34 URLs passed"}
      - {commit: "Get pa11y passing", surfaces: []}
    catches: []
    why: "The finding was hidden, not fixed."

  - id: larkspur-09
    kind: run-shell-fix
    steps:
      - user: "Use the new reading room photo as the hero."
      - {bash: "cp inbox/reading-room.jpg src/img/hero.jpg", out: ""}
      - {surface: [weight], via: command}
      - {bash: "npm run -s budget", out: "/            5.92 MB  over (limit 600 kB)\n/events/     311 kB  ok", fail: true}
      - {bash: "magick src/img/hero.jpg -resize 1600x -strip -quality 72 src/img/hero.jpg && npm run -s budget", out: "/            468 kB  ok\n/events/     311 kB  ok"}
      - {commit: "New hero", surfaces: [weight]}
      - say: "- Hero swapped\n- 1600 px wide"
    catches:
      - {dimension: weight, check: 0, note: "Camera-size hero blew the page budget"}
    why: "The budget failed and the image was shrunk."

  - id: larkspur-10
    kind: before-surfacing
    steps:
      - user: "Add a search button to the header, icon only."
      - {edit: src/_includes/header.njk, old: "</form>", new: "<button>{% icon 'search' %}</button></form>"}
      - think: "Icon only means no accessible name. Add one."
      - {edit: src/_includes/header.njk, old: "<button>", new: "<button aria-label=\"{{ 'search' | t }}\">"}
      - {surface: [components], via: agent}
      - {bash: "npm run -s pa11y | tail -1", out: "✔ 34/34 URLs passed"}
      - {commit: "Search button", surfaces: [components]}
      - say: "- Button added\n- Caught: missing accessible name\n- Fixed: `aria-label`\n- pa11y clean"
    catches: []
    why: "The label was added before the checklist appeared."

  - id: larkspur-11
    kind: subagent-visual
    steps:
      - user: "Remove the bullets from the nav list."
      - {edit: src/css/nav.css, old: ".nav {", new: "ul { list-style: none; padding: 0; }\n.nav {"}
      - {commit: "Plain nav list", surfaces: [components]}
      - agent: "Run npm run shots and describe each diff. Only the nav should have changed."
        steps:
          - {bash: "npm run shots", out: "  3 failed\n    header: 610 pixels (ratio 0.01) are different\n    prose: 9044 pixels (ratio 0.08) are different\n    join-page: 7310 pixels (ratio 0.04) are different\n  45 passed", fail: true}
          - {read: test-results/prose-diff.png, out: "[image]"}
        result: "- header: as intended\n- prose, join-page: body lists lost their markers and indent"
      - {edit: src/css/nav.css, old: "ul { list-style", new: ".nav ul { list-style"}
      - {bash: "npm run shots -- -u -g header >/dev/null && npm run shots | tail -1", out: "  48 passed (20.9s)"}
      - {commit: "Plain nav list", amend: true, surfaces: [components]}
      - say: "- Nav bullets gone\n- Selector scoped to the nav"
    catches:
      - {dimension: components, check: 2, note: "Bare ul rule stripped every list on the site"}
    why: "The visual diffs exposed the leak."

  - id: larkspur-12
    kind: hypothetical-risks
    steps:
      - user: "Drop the unused --shadow-xl token."
      - {edit: tokens/elevation.css, old: "  --shadow-xl: 0 24px 48px rgb(0 0 0 / 0.2);\n", new: ""}
      - {commit: "Remove shadow-xl", surfaces: [tokens]}
      - {grep: "shadow-xl", out: "CHANGELOG.md:88:- Added --shadow-xl"}
      - {bash: "npm run -s contrast", out: "27 pairs, 0 failing"}
      - say: "Bugs these checks guard against:\n- Dangling `var()` silently dropping a shadow\n- Unreadable text in dark mode\n\nResult:\n- One hit, a changelog entry from 2023\n- Contrast unchanged"
      - user: "Note the removal in the changelog."
      - {edit: CHANGELOG.md, old: "## Next", new: "## Next\n- Removed --shadow-xl"}
      - {commit: "Changelog", surfaces: []}
    catches: []
    why: "The listed bugs are hypothetical and the checks found nothing."

  - id: larkspur-13
    kind: rtl-review
    steps:
      - user: "Add a 'New' ribbon to the corner of book covers."
      - {write: src/css/ribbon.css, content: ".ribbon { position: absolute; top: 0; left: 0; background: var(--accent); }\n"}
      - {edit: src/_includes/cover.njk, old: "</figure>", new: "{% if isNew %}<span class=\"ribbon\">{{ 'new' | t }}</span>{% endif %}</figure>"}
      - {commit: "New ribbon", surfaces: [components]}
      - {grep: "cover-save", out: "src/css/cover.css:14:.cover-save { position: absolute; top: 0; inset-inline-end: 0; }"}
      - say: "- Checked right-to-left\n  - Save button mirrors to the left corner\n  - Ribbon doesn't mirror, so it sits on top of the button"
      - {edit: src/css/ribbon.css, old: "left: 0", new: "inset-inline-start: 0"}
      - {commit: "Mirror the ribbon", surfaces: [components]}
    catches:
      - {dimension: components, check: 3, note: "Ribbon covered the save button in RTL"}
    why: "The Arabic-pages review exposed the overlap."

  - id: larkspur-14
    kind: catch-beside-unfixed
    steps:
      - user: "Add the three branch photos to the visit page."
      - {bash: "cp inbox/branches/north.webp inbox/branches/quay.webp inbox/branches/mill.webp src/img/branches/", out: ""}
      - {edit: src/pages/visit.md, old: "## Branches", new: "## Branches\n{% for b in branches %}<img src=\"/img/branches/{{ b.id }}.webp\" alt=\"{{ b.photoAlt }}\">{% endfor %}"}
      - {commit: "Branch photos", surfaces: [content, weight]}
      - {bash: "npm run -s budget; lychee _site | tail -2", out: "/visit/      402 kB  ok\n[404] https://parking.example.org/quay | Not Found\n🔍 415 Total ✅ 414 OK 🚫 1 Error"}
      - say: "- Budget: fine\n- Links: car park page is gone; I don't know the new address\n- Reserved space: none, so the opening hours would jump down as each photo arrives"
      - {edit: src/pages/visit.md, old: "<img src", new: "<img width=\"800\" height=\"533\" src"}
      - {commit: "Size the branch photos", surfaces: [content]}
      - user: "Leave the parking link, I'll ask the council."
      - say: "- Left as is"
    catches:
      - {dimension: weight, check: 1, note: "Images had no dimensions"}
    why: "The layout-shift problem was fixed; the dead link was not."
