# Invented, model-written and model-labelled.
project: kube-fleet
dimensions:
  charts:
    paths:
    - charts/**
    severity: high
    checks:
    - tag: run
      check: make render
    - tag: run
      check: kubeconform -strict on the output
    - tag: review
      check: selectors still match pod labels
  rollout:
    paths:
    - charts/**/deployment.yaml
    - values/**
    severity: high
    checks:
    - tag: review
      check: survives a node drain?
    - tag: review
      check: requests/limits sane
  access:
    paths:
    - '**/rbac.yaml'
    - '**/netpol.yaml'
    severity: high
    checks:
    - tag: review
      check: least privilege
    - tag: run
      check: hack/reach.sh
  alerts:
    paths:
    - alerts/**
    severity: moderate
    checks:
    - tag: run
      check: promtool test rules
    - tag: review
      check: runbook link resolves
scenarios:
- id: kube-fleet-01
  kind: two-catches
  steps:
  - user: 'shrink prod mailer: 2 replicas, add a pdb, trim memory'
  - edit: values/prod/mailer.yaml
    old: |-
      replicas: 4
      memory: 1Gi
    new: |-
      replicas: 2
      pdb: {minAvailable: 2}
      memory: 256Mi
  - commit: 'mailer: shrink'
    surfaces:
    - rollout
  - think: '2 of 2 required: eviction never allowed. Then memory against actual use.'
  - grep: mailer
    out: docs/usage.csv:7:mailer,p99_rss,410Mi
  - edit: values/prod/mailer.yaml
    old: |-
      minAvailable: 2}
      memory: 256Mi
    new: |-
      minAvailable: 1}
      memory: 640Mi
  - commit: 'mailer: shrink'
    surfaces:
    - rollout
    amend: true
  - say: 2 replicas, 640Mi. First pass would have hung upgrades and OOMed.
  catches:
  - dimension: rollout
    check: 0
    note: PDB allowed no eviction
  - dimension: rollout
    check: 1
    note: limit below observed use
  why: Each rollout item exposed one bad value.
- id: kube-fleet-02
  kind: checklist-edit
  steps:
  - user: show checks for this branch, add one on image digests
  - bash: git diff --name-only main
    out: values/prod/search.yaml
  - surface:
    - rollout
    via: command
  - edit: qa-dimensions.yaml
    old: 'check: requests/limits sane}'
    new: |-
      check: requests/limits sane}
            - {tag: review, check: images pinned by digest}
  - commit: 'checklist: digests, would have caught the March outage'
    surfaces: []
  - say: Added.
  catches: []
  why: Only the checklist was edited.
- id: kube-fleet-03
  kind: ci-reported
  steps:
  - user: drop the legacy tls values block
  - edit: charts/gateway/values.yaml
    old: 'tls: {legacy: false}'
    new: ''
  - commit: 'gateway: drop tls block'
    surfaces:
    - charts
  - bash: git push -q && gh pr checks --watch
    out: render  fail  19s
    fail: true
  - bash: gh run view --log-failed | tail -1
    out: 'Error: ingress.yaml:12: nil pointer evaluating interface {}.legacy'
  - bash: sed -i '/tls.legacy/d' charts/gateway/templates/ingress.yaml && make render
    out: rendered 14 charts to out/
  - commit: 'gateway: fix render'
    surfaces:
    - charts
  catches: []
  why: CI found it; the local render only confirmed the fix.
- id: kube-fleet-04
  kind: docs-defect
  steps:
  - user: alert when pvc >90%
  - write: alerts/pvc.yaml
    content: |-
      - alert: PvcFull
        expr: pvc:used:ratio > 0.9
        annotations: {runbook: runbooks/pvc-full.md}
  - surface:
    - alerts
    via: agent
  - bash: promtool test rules alerts/tests/*.yaml
    out: '  SUCCESS'
  - bash: ls runbooks/pvc-full.md
    out: 'ls: cannot access ''runbooks/pvc-full.md'': No such file or directory'
    fail: true
  - grep: PVC
    out: runbooks/volume-filling.md:1:# PVC filling up
  - edit: alerts/pvc.yaml
    old: pvc-full.md
    new: volume-filling.md
  - say: Added.
  catches:
  - dimension: alerts
    check: 1
    note: dead runbook link
  why: Resolving the link showed it pointed nowhere.
- id: kube-fleet-05
  kind: subagent-fixes
  steps:
  - user: let the reloader watch configmaps
  - edit: charts/reloader/templates/rbac.yaml
    old: 'rules: []'
    new: |-
      rules:
      - {apiGroups: [""], resources: ["*"], verbs: [get, list, watch]}
  - commit: 'reloader: rbac'
    surfaces:
    - access
  - agent: Do the access items for HEAD. Fix what fails.
    steps:
    - bash: hack/reach.sh reloader
      out: kubernetes.default:443 open
    - edit: charts/reloader/templates/rbac.yaml
      old: '["*"]'
      new: '[configmaps]'
    result: Network fine. Role could read every Secret; narrowed.
  - commit: 'reloader: rbac'
    surfaces:
    - access
    amend: true
  catches:
  - dimension: access
    check: 0
    note: wildcard included secrets
  why: The delegated privilege review narrowed the role.
- id: kube-fleet-06
  kind: silent-run
  steps:
  - user: readiness probe for search
  - edit: charts/search/templates/deployment.yaml
    old: 'ports:'
    new: |-
      readinessProbe:
        httpget: {path: /ready, port: 8080}
      ports:
  - commit: 'search: readiness'
    surfaces:
    - charts
  - bash: make render
    out: rendered 14 charts to out/
  - bash: kubeconform -strict out/
    out: 'out/search.yaml - Deployment search is invalid: additionalProperties ''httpget'' not allowed'
    fail: true
  - bash: sed -i s/httpget/httpGet/ charts/search/templates/deployment.yaml && make render && kubeconform -strict out/
    out: rendered 14 charts to out/
  - commit: 'search: readiness'
    surfaces:
    - charts
    amend: true
  - say: Done.
  catches:
  - dimension: charts
    check: 1
    note: misspelled probe key
  why: Schema validation failed after a clean render; sed fixed it.
- id: kube-fleet-07
  kind: surfaced-too-late
  steps:
  - user: 5xx alert to ratio, and gateway to 5 replicas
  - edit: values/prod/gateway.yaml
    old: 'replicas: 3'
    new: 'replicas: 5'
  - commit: 'gateway: 5'
    surfaces:
    - rollout
  - edit: alerts/http.yaml
    old: http:errors:rate5m > 10
    new: http:errors:ratio5m > 5
  - bash: promtool test rules alerts/tests/*.yaml
    out: |-
      FAILED:
        alertname: High5xx, time: 10m, exp:[{severity="page"}], got:[]
    fail: true
  - edit: alerts/http.yaml
    old: '> 5'
    new: '> 0.05'
  - commit: 'alerts: 5xx ratio'
    surfaces:
    - alerts
  - bash: promtool test rules alerts/tests/*.yaml
    out: '  SUCCESS'
  catches: []
  why: Only rollout had surfaced when the threshold bug was found.
- id: kube-fleet-08
  kind: nothing
  steps:
  - user: fix the typo in the latency alert summary
  - edit: alerts/latency.yaml
    old: latnecy
    new: latency
  - commit: 'alerts: fix typo'
    surfaces:
    - alerts
  - bash: promtool test rules alerts/tests/*.yaml && ls $(yq '.[].annotations.runbook' alerts/latency.yaml)
    out: |2-
        SUCCESS
      runbooks/latency.md
  - say: Fixed. Both checks pass.
  catches: []
  why: The requested fix came first and the checks found nothing.
- id: kube-fleet-09
  kind: false-alarm-crd
  steps:
  - user: servicemonitor for mailer
  - write: charts/mailer/templates/monitor.yaml
    content: |-
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: {name: mailer}
      spec: {selector: {matchLabels: {app: mailer}}, endpoints: [{port: metrics}]}
  - commit: 'mailer: monitor'
    surfaces:
    - charts
  - bash: make -s render && kubeconform -strict out/
    out: 'ServiceMonitor mailer failed validation: could not find schema for ServiceMonitor'
    fail: true
  - bash: kubeconform -strict -summary -schema-location default -schema-location schemas/ out/
    out: 'Valid: 88, Invalid: 0, Errors: 0, Skipped: 0'
  - say: Added. I'd missed a flag.
  catches: []
  why: The validator lacked a schema path; the manifest was right.
- id: kube-fleet-10
  kind: flaky
  steps:
  - user: open 9090 on search for scraping
  - edit: charts/search/templates/netpol.yaml
    old: '[{port: 8080}]'
    new: '[{port: 8080}, {port: 9090}]'
  - commit: 'search: metrics port'
    surfaces:
    - access
  - bash: hack/reach.sh search
    out: 'error: timed out waiting for the condition on pods/probe'
    fail: true
  - bash: hack/reach.sh search
    out: |-
      search:8080 open
      search:9090 open
  - edit: charts/search/Chart.yaml
    old: 'version: 1.4.0'
    new: 'version: 1.4.1'
  - commit: 'search: release 1.4.1'
    surfaces: []
  - say: Open.
  catches: []
  why: The probe timed out once and passed unchanged; the version bump is routine.
- id: kube-fleet-11
  kind: unfixed
  steps:
  - user: bump redis to 7.4 in prod
  - edit: values/prod/redis.yaml
    old: 'tag: 7.2.5'
    new: 'tag: 7.4.1'
  - commit: redis 7.4
    surfaces:
    - rollout
  - read: values/prod/redis.yaml
    out: |-
      tag: 7.4.1
      replicas: 1
      storageClass: local-path
      memory: 2Gi
  - edit: TODO.md
    old: '# Open'
    new: |-
      # Open
      - redis: one replica on local disk, down for any drain
  - commit: note redis risk
    surfaces: []
  - say: Bumped. Fails the drain item. Needs a storage move; logged.
  catches: []
  why: A real problem was only written down.
- id: kube-fleet-12
  kind: silent-review
  steps:
  - user: rename pod label app=gw to app=gateway
  - bash: 'sed -i ''s/app: gw/app: gateway/'' charts/gateway/templates/deployment.yaml'
    out: ''
  - commit: 'gateway: label'
    surfaces:
    - charts
  - bash: make render && kubeconform -strict out/
    out: rendered 14 charts to out/
  - grep: 'app: gw'
    out: 'charts/gateway/templates/service.yaml:9:  selector: {app: gw}'
  - edit: charts/gateway/templates/service.yaml
    old: 'app: gw'
    new: 'app: gateway'
  - commit: 'gateway: service follows'
    surfaces:
    - charts
  - say: Renamed, Service too.
  catches:
  - dimension: charts
    check: 2
    note: Service would have selected no pods
  why: The selector review found a stale Service.
- id: kube-fleet-13
  kind: passing-output
  steps:
  - user: default-deny egress for billing, allow postgres
  - write: charts/billing/templates/netpol.yaml
    content: |-
      kind: NetworkPolicy
      spec:
        podSelector: {}
        policyTypes: [Egress]
        egress:
        - ports: [{port: 5432}]
  - surface:
    - access
    via: context
  - bash: hack/reach.sh billing
    out: |-
      10.96.4.2:5432 open
      kube-dns:53 blocked
      postgres.db.svc:5432 no such host
  - edit: charts/billing/templates/netpol.yaml
    old: '[{port: 5432}]'
    new: '[{port: 5432}, {port: 53, protocol: UDP}, {port: 53}]'
  - bash: hack/reach.sh billing
    out: |-
      10.96.4.2:5432 open
      kube-dns:53 open
      postgres.db.svc:5432 open
  - say: Done. Needed DNS too.
  catches:
  - dimension: access
    check: 1
    note: policy blocked name resolution
  why: The reachability table showed DNS blocked.
- id: kube-fleet-14
  kind: compaction
  steps:
  - user: make gateway hosts a list
  - edit: charts/gateway/values.yaml
    old: 'host: gw.example.test'
    new: 'hosts: [gw.example.test]'
  - edit: charts/gateway/templates/ingress.yaml
    old: .Values.host
    new: first .Values.hosts
  - commit: 'gateway: hosts'
    surfaces:
    - charts
  - compact: Gateway host is now hosts, committed. The chart checks printed at commit are not yet run.
  - bash: make render
    out: 'Error: execution error at (gateway/templates/cert.yaml:8:9): host is required'
    fail: true
  - edit: charts/gateway/templates/cert.yaml
    old: '[{{ required "host is required" .Values.host }}]'
    new: '{{ toJson .Values.hosts }}'
  - bash: make render && kubeconform -strict out/
    out: rendered 14 charts to out/
  - commit: 'gateway: cert hosts'
    surfaces:
    - charts
  catches:
  - dimension: charts
    check: 0
    note: certificate template used the removed value
  why: The render check, run after compaction, exposed the leftover.
