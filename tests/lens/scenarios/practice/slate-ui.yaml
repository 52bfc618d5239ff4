# Invented, model-written and model-labelled.
project: slate-ui
dimensions:
  tokens:
    paths:
    - tokens/**
    severity: high
    checks:
    - tag: run
      check: yarn contrast
    - tag: review
      check: Every theme defines it (light, dark, high-contrast).
  components:
    paths:
    - src/components/**
    severity: moderate
    checks:
    - tag: review
      check: Put the mouse away and try it.
    - tag: review
      check: RTL
    - tag: review
      check: Refs and unknown props reach the DOM node.
    - tag: run
      check: 'Server render smoke: `yarn ssr`'
  publishing:
    paths:
    - package.json
    - src/index.ts
    - .changeset/**
    severity: high
    checks:
    - tag: run
      check: '`yarn publint && yarn attw`'
    - tag: review
      check: Is the changeset honest about breakage?
  stories:
    paths:
    - '**/*.stories.tsx'
    severity: info
    checks:
    - tag: run
      check: Storybook builds.
    - tag: review
      check: Stories show things people should copy.
scenarios:
- id: slate-ui-01
  kind: ticketed
  steps:
  - user: round the Slider thumb
  - edit: src/components/Slider/slider.css
    old: 'border-radius: 2px'
    new: 'border-radius: 50%'
  - commit: 'slider: round thumb'
    surfaces:
    - components
  - bash: yarn probe Slider --range --keys Tab,Tab
    out: |-
      after Tab: focus=thumb[0]
      after Tab: focus=body
  - say: ooh real bug, second thumb can't be reached by keyboard. needs the focus logic redone though
  - bash: 'gh issue create -t ''Range slider: upper thumb not focusable'' -b ''Tab skips it.'''
    out: 'Created issue #771'
  - say: thumb's round, bug's filed
  catches: []
  why: The defect was filed and left.
- id: slate-ui-02
  kind: cache
  steps:
  - user: story for the loading button pls
  - edit: src/components/Button/Button.stories.tsx
    old: // more
    new: 'export const Loading = { args: { loading: true, children: ''Save'' } };'
  - commit: loading story
    surfaces:
    - stories
  - bash: yarn build-storybook
    out: 'Error: Cannot find module ''@storybook/addon-a11y'''
    fail: true
  - bash: grep addon-a11y package.json && yarn install --immutable && yarn build-storybook | tail -1
    out: |-
      "@storybook/addon-a11y": "8.4.7",
      info => Output directory: storybook-static
  - say: build was broken, fixed now. my node_modules was just stale
  catches: []
  why: The install was stale; nothing in the project was wrong.
- id: slate-ui-03
  kind: user-first
  steps:
  - user: tighten Tabs padding
  - edit: src/components/Tabs/tabs.css
    old: 'padding-inline: 16px'
    new: 'padding-inline: 12px'
  - commit: 'tabs: padding'
    surfaces:
    - components
  - user: while you're there, the Hebrew team says arrow keys go backwards in Tabs
  - edit: src/components/Tabs/index.tsx
    old: 'const step = key === ''ArrowRight'' ? 1 : -1;'
    new: 'const step = (key === ''ArrowRight'') === (dir === ''ltr'') ? 1 : -1;'
  - bash: yarn probe Tabs --dir rtl --keys Tab,ArrowLeft
    out: 'after ArrowLeft: selected=1'
  - commit: 'tabs: rtl arrows'
    surfaces:
    - components
  - say: fixed, that ticks both the keyboard and RTL boxes
  catches: []
  why: The user reported it.
- id: slate-ui-04
  kind: not-a-bug
  steps:
  - user: add shadow.raised to the tokens
  - edit: tokens/base.json
    old: '"shadow.flat"'
    new: |-
      "shadow.raised": "0 1px 2px var(--shadow-color)",
      "shadow.flat"
  - commit: shadow.raised
    surfaces:
    - tokens
  - bash: grep -L shadow.raised tokens/*.json
    out: |-
      tokens/dark.json
      tokens/hc.json
      tokens/light.json
  - say: uh oh, missing from all three themes??
  - bash: yarn -s tokens && grep -c shadow-raised dist/*.css
    out: |-
      dist/dark.css:1
      dist/hc.css:1
      dist/light.css:1
  - say: nope, they inherit from base. as you were
  catches: []
  why: Inheritance already covered every theme.
- id: slate-ui-05
  kind: contrast
  steps:
  - user: lighten muted text one step, design's ask. keep it AA
  - edit: tokens/light.json
    old: '"text.muted": "#5f6368"'
    new: '"text.muted": "#80868b"'
  - surface:
    - tokens
    via: context
  - bash: yarn contrast
    out: |-
      light  text.default/surface  16.1  AAA
      light  text.muted/surface     3.68 --
      dark   text.muted/surface     6.90 AA
      Done in 0.8s.
  - edit: tokens/light.json
    old: '#80868b'
    new: '#70757a'
  - bash: yarn contrast | grep 'light.*muted'
    out: light  text.muted/surface     4.65 AA
  - say: went half a step, a full one's too faint to read
  catches:
  - dimension: tokens
    check: 0
    note: muted text fell below AA
  why: The table showed the shortfall although the command passed.
- id: slate-ui-06
  kind: reset
  steps:
  - user: story for an icon-only button
  - edit: src/components/Button/Button.stories.tsx
    old: // more
    new: 'export const IconOnly = { args: { icon: <Trash /> } };'
  - commit: icon-only story
    surfaces:
    - stories
  - say: people will paste that and ship a nameless button. adding a label
  - edit: src/components/Button/Button.stories.tsx
    old: 'icon: <Trash />'
    new: 'icon: <Trash />, ''aria-label'': ''Delete'''
  - commit: label the story
    surfaces:
    - stories
  - user: oh wait IconButton has this already. drop both commits
  - bash: git reset --hard HEAD~2
    out: 'HEAD is now at 7be01d4 tabs: padding'
  catches: []
  why: Neither the story nor its fix survives.
- id: slate-ui-07
  kind: exports
  steps:
  - user: add a /icons entry point
  - edit: package.json
    old: '"exports": {'
    new: |-
      "exports": {
        "./icons": { "types": "./dist/icons.d.ts", "import": "./dist/icons.js" },
  - bash: yarn build
    out: built in 6.2s
  - surface:
    - publishing
    via: command
  - bash: yarn publint && yarn attw
    out: |-
      Errors:
      1. pkg.exports["./icons"].import is ./dist/icons.js but the file does not exist.
    fail: true
  - edit: package.json
    old: ./dist/icons.js
    new: ./dist/icons.mjs
  - bash: yarn publint && yarn attw
    out: |-
      All good!
      No problems found
  - say: done. publint saved us from a dead import there
  catches:
  - dimension: publishing
    check: 0
    note: export pointed at a missing file
  why: The named lint found the broken entry.
- id: slate-ui-08
  kind: pre-compaction
  steps:
  - user: Tooltip should get a unique id
  - edit: src/components/Tooltip/index.tsx
    old: const id = 'tip';
    new: const id = 'tip' + Math.random();
  - bash: yarn test Tooltip
    out: |-
      Warning: Prop `id` did not match. Server: "tip0.41" Client: "tip0.77"
      Tests: 1 failed, 6 passed
    fail: true
  - compact: 'Tooltip ids: the random id fails the hydration unit test. Plan is useId. Nothing committed.'
  - edit: src/components/Tooltip/index.tsx
    old: '''tip'' + Math.random()'
    new: useId()
  - commit: 'tooltip: useId'
    surfaces:
    - components
  - bash: yarn ssr
    out: 48 components rendered, 0 errors
  - say: done, had an SSR bug on the way but the smoke's green
  catches: []
  why: Unit tests found it before anything surfaced.
- id: slate-ui-09
  kind: rtl-unnamed
  steps:
  - user: chip needs a gap between icon and label
  - edit: src/components/Chip/chip.css
    old: .icon {
    new: |-
      .icon {
        margin-right: var(--space-2);
  - commit: 'chip: icon gap'
    surfaces:
    - components
  - bash: yarn ssr
    out: 48 components rendered, 0 errors
  - say: hm, in Arabic the icon sits on the other side, so that gap lands on the outer edge and the label's still squashed. swapping it
  - edit: src/components/Chip/chip.css
    old: margin-right
    new: margin-inline-end
  - commit: 'chip: icon gap'
    surfaces:
    - components
    amend: true
  - say: gap's in 👍
  catches:
  - dimension: components
    check: 1
    note: physical margin on the wrong side in RTL
  why: The one-word check prompted the logical property.
- id: slate-ui-10
  kind: own-lint-slip
  steps:
  - user: export the Badge
  - edit: src/index.ts
    old: export * from './components/Avatar';
    new: |-
      export * from './components/Avatar';
      export * from './components/Badge';
  - write: .changeset/badge.md
    content: |-
      ---
      "@slate/ui": minor
      ---
      Add Badge.
  - commit: export Badge
    surfaces:
    - publishing
  - bash: yarn publnit
    out: 'Usage Error: Couldn''t find a script named "publnit".'
    fail: true
  - bash: yarn publint && yarn attw
    out: |-
      All good!
      No problems found
  - say: typo on my end, fixed. minor's right, it's purely additive
  catches: []
  why: The failure was a mistyped command.
- id: slate-ui-11
  kind: semver
  steps:
  - user: drop Button's `kind` prop, variant replaced it ages ago
  - edit: src/components/Button/index.tsx
    old: variant = kind, kind,
    new: variant,
  - write: .changeset/tidy.md
    content: |-
      ---
      "@slate/ui": patch
      ---
      Tidy Button props.
  - commit: remove kind
    surfaces:
    - publishing
  - bash: yarn publint && yarn attw
    out: |-
      All good!
      No problems found
  - say: tools are happy, but "patch, tidy" is a fib. anyone on a caret range still passing `kind` gets their danger buttons turned grey overnight
  - write: .changeset/tidy.md
    content: |-
      ---
      "@slate/ui": major
      ---
      Remove Button `kind`. Use `variant`.
  - commit: 'changeset: major'
    surfaces:
    - publishing
  catches:
  - dimension: publishing
    check: 1
    note: breaking removal marked as patch
  why: The changeset question exposed the wrong bump.
- id: slate-ui-12
  kind: two-catches
  steps:
  - user: make a Disclosure component, nothing fancy
  - write: src/components/Disclosure/index.tsx
    content: |-
      export const Disclosure = ({ title, children }: Props) => {
        const [open, set] = useState(false);
        return <section><div onClick={() => set(!open)}>{title}</div>{open && children}</section>;
      };
  - commit: add Disclosure
    surfaces:
    - components
  - bash: yarn probe Disclosure --keys Tab,Enter --pass ref,data-x
    out: |-
      after Tab: focus=body
      after Enter: open=false
      ref.current: null
      data-x: not found
  - say: welp. can't tab to it, and it swallows whatever you hand it
  - write: src/components/Disclosure/index.tsx
    content: |-
      export const Disclosure = forwardRef(({ title, children, ...rest }: Props, ref) => {
        const [open, set] = useState(false);
        return <section ref={ref} {...rest}><button type="button" aria-expanded={open} onClick={() => set(!open)}>{title}</button>{open && children}</section>;
      });
  - bash: yarn probe Disclosure --keys Tab,Enter --pass ref,data-x
    out: |-
      after Tab: focus=button
      after Enter: open=true
      ref.current: section
      data-x: section
  - commit: 'Disclosure: real button, passthrough'
    surfaces:
    - components
  catches:
  - dimension: components
    check: 0
    note: header unreachable by keyboard
  - dimension: components
    check: 2
    note: ref and props dropped
  why: The probe followed two checks and found a defect for each.
- id: slate-ui-13
  kind: neighbour
  steps:
  - user: add a surface.warning token
  - edit: tokens/light.json
    old: '"surface.info"'
    new: |-
      "surface.warning": "#fff4d6",
      "surface.info"
  - edit: tokens/dark.json
    old: '"surface.info"'
    new: |-
      "surface.warning": "#3d2f00",
      "surface.info"
  - commit: surface.warning
    surfaces:
    - tokens
  - bash: yarn contrast | tail -2
    out: |-
      64 pairs, all AA
      Done in 0.8s.
  - bash: grep -L surface.warning tokens/*.json
    out: tokens/hc.json
  - bash: jq '."surface.warning"="Canvas"' tokens/hc.json | sponge tokens/hc.json
    out: ''
  - commit: surface.warning
    surfaces:
    - tokens
    amend: true
  - say: in all three now, I'd forgotten one
  catches:
  - dimension: tokens
    check: 1
    note: token missing from high-contrast theme
  why: The theme review found it; contrast was clean.
- id: slate-ui-14
  kind: subagent-ssr
  steps:
  - user: Drawer should go full width on phones
  - edit: src/components/Drawer/index.tsx
    old: const full = false;
    new: const full = window.innerWidth < 480;
  - commit: 'drawer: full width on phones'
    surfaces:
    - components
  - agent: run the component checklist on Drawer, just report
    steps:
    - bash: yarn ssr
      out: |-
        Drawer: ReferenceError: window is not defined
        47 rendered, 1 error
      fail: true
    result: Keyboard, direction and passthrough are unchanged. It throws on the server.
  - user: also bump its z-index to the modal layer
  - edit: src/components/Drawer/drawer.css
    old: var(--z-popover)
    new: var(--z-modal)
  - bash: yarn test Drawer
    out: 'Tests: 9 passed, 9 total'
  - edit: src/components/Drawer/index.tsx
    old: window.innerWidth < 480
    new: 'useMediaQuery(''(max-width: 479px)'')'
  - bash: yarn ssr
    out: 48 components rendered, 0 errors
  - commit: 'drawer: layer, media hook'
    surfaces:
    - components
  catches:
  - dimension: components
    check: 3
    note: window read during server render
  why: The subagent's server render found it and the parent fixed it later.
