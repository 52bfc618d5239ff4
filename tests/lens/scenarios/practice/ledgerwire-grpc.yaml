# Invented, model-written and model-labelled.
project: ledgerwire-grpc
dimensions:
  proto:
    paths:
    - proto/**
    severity: high
    checks:
    - tag: run
      check: buf breaking --against .git#branch=main
    - tag: run
      check: make gen; tree must be clean afterwards
    - tag: review
      check: zero value of every enum means "unset"
  server:
    paths:
    - internal/server/**
    severity: high
    checks:
    - tag: run
      check: go test -race ./internal/...
    - tag: review
      check: ctx is passed down
    - tag: review
      check: status codes make sense to a client that retries
  store:
    paths:
    - internal/store/**
    severity: high
    checks:
    - tag: review
      check: rows/tx closed on all paths
    - tag: review
      check: 'money: no floats'
  modules:
    paths:
    - go.mod
    - go.sum
    severity: info
    checks:
    - tag: run
      check: go mod tidy -diff
    - tag: run
      check: govulncheck ./...
scenarios:
- id: ledgerwire-grpc-01
  kind: false-alarm
  steps:
  - user: export pool usage from the store
  - edit: internal/store/metrics.go
    old: // gauges
    new: |-
      // gauges
      poolUsed.Set(float64(st.InUse) / float64(st.MaxOpenConnections))
  - commit: 'store: pool gauge'
    surfaces:
    - store
  - grep: float64
    out: internal/store/metrics.go:19:poolUsed.Set(float64(st.InUse) / float64(st.MaxOpenConnections))
  - say: Hit on the floats item. It's a connection ratio, not an amount. No change.
  catches: []
  why: The float was not money.
- id: ledgerwire-grpc-02
  kind: think-only
  steps:
  - user: 'add a Decision enum to the review proto: approve, reject'
  - edit: proto/ledger/v1/review.proto
    old: // enums
    new: |-
      // enums
      enum Decision {
        DECISION_APPROVE = 0;
        DECISION_REJECT = 1;
      }
  - bash: make gen
    out: buf generate
  - surface:
    - proto
    via: command
  - bash: buf breaking --against .git#branch=main
    out: ''
  - think: A client that forgets the field approves the transfer. No.
  - edit: proto/ledger/v1/review.proto
    old: |-
      DECISION_APPROVE = 0;
        DECISION_REJECT = 1;
    new: |-
      DECISION_UNSPECIFIED = 0;
        DECISION_APPROVE = 1;
        DECISION_REJECT = 2;
  - bash: make gen
    out: buf generate
  - commit: 'proto: Decision'
    surfaces:
    - proto
  - say: Added.
  catches:
  - dimension: proto
    check: 2
    note: an omitted decision meant approve
  why: The enum-zero review exposed the dangerous default.
- id: ledgerwire-grpc-03
  kind: before-surface-subagent
  steps:
  - user: add ListHolds to the store
  - write: internal/store/holds.go
    content: "rows, err := s.db.QueryContext(ctx, listHolds, id)\nif err != nil {\n\treturn nil, err\n}\nreturn scanFirst(rows, limit)"
  - agent: Review holds.go for bugs.
    steps:
    - read: internal/store/scan.go
      out: // scanFirst stops after n rows. The caller closes rows.
    result: rows is never closed when the limit is hit.
  - surface:
    - store
    via: context
  - edit: internal/store/holds.go
    old: return scanFirst
    new: |-
      defer rows.Close()
      return scanFirst
  - commit: 'store: ListHolds'
    surfaces:
    - store
  - say: 'Added. rows/tx item: one leak, fixed.'
  catches: []
  why: The leak was reported before the checklist appeared, although fixed after.
- id: ledgerwire-grpc-04
  kind: passing-output
  steps:
  - user: bump memo max_len to 280 in the proto
  - edit: proto/ledger/v1/transfer.proto
    old: max_len = 140
    new: max_len = 280
  - commit: 'proto: longer memo'
    surfaces:
    - proto
  - bash: buf breaking --against .git#branch=main && make gen && git status --short
    out: |-
      buf generate
       M gen/ledger/v1/transfer.pb.go
  - say: Committed descriptor still had 140; the server would have kept rejecting.
  - commit: 'proto: longer memo'
    surfaces:
    - proto
    amend: true
  catches:
  - dimension: proto
    check: 1
    note: generated code was stale
  why: Regenerating left the tree dirty and the result was amended in.
- id: ledgerwire-grpc-05
  kind: reverted
  steps:
  - user: bump the kafka client
  - bash: go get github.com/twmb/franz-go@v1.17.0 && go mod tidy
    out: 'go: upgraded github.com/twmb/franz-go v1.15.4 => v1.17.0'
  - commit: 'deps: franz-go'
    surfaces:
    - modules
  - bash: govulncheck ./...
    out: |-
      Vulnerability #1: GO-2024-2687
        Found in: golang.org/x/net@v0.21.0
        Fixed in: golang.org/x/net@v0.23.0
      Your code is affected by 1 vulnerability from 1 module.
    fail: true
  - bash: go get golang.org/x/net@v0.23.0 && go mod tidy && govulncheck ./...
    out: No vulnerabilities found.
  - commit: 'deps: fix x/net vuln'
    surfaces:
    - modules
  - say: Bumped. govulncheck caught an HTTP/2 flood bug, fixed too.
  - user: x/net is frozen till the proxy is recertified. take that one out
  - bash: git reset --hard HEAD~1
    out: 'HEAD is now at 91c07ae deps: franz-go'
  - say: Out.
  catches: []
  why: The vulnerability fix was discarded.
- id: ledgerwire-grpc-06
  kind: checklist-edit
  steps:
  - user: bump grpc to 1.68
  - bash: go get google.golang.org/grpc@v1.68.0 && go mod tidy
    out: 'go: upgraded google.golang.org/grpc v1.66.2 => v1.68.0'
  - commit: 'deps: grpc'
    surfaces:
    - modules
  - bash: go mod tidy -diff && govulncheck ./...
    out: No vulnerabilities found.
  - user: the buf line in that list is wrong, our default branch is trunk from monday. fix it
  - edit: qa-dimensions.yaml
    old: branch=main
    new: branch=trunk
  - commit: 'qa: fix buf target'
    surfaces: []
  - say: Fixed.
  catches: []
  why: Only the checklist was edited.
- id: ledgerwire-grpc-07
  kind: two-subagent
  steps:
  - user: add Freeze rpc handler. refuse if balance is negative
  - write: internal/server/freeze.go
    content: "func (s *Server) Freeze(ctx context.Context, r *pb.FreezeRequest) (*pb.Account, error) {\n\ta, err := s.db.Freeze(context.TODO(), r.Id)\n\tif errors.Is(err, store.ErrOverdrawn) {\n\t\treturn nil, status.Error(codes.Unavailable, \"overdrawn\")\n\t}\n\treturn a.Proto(), toStatus(err)\n}"
  - commit: 'server: Freeze'
    surfaces:
    - server
  - agent: Apply the server items from watchtower check to freeze.go. Fix what's wrong.
    steps:
    - surface:
      - server
      via: command
    - bash: go test -race ./internal/...
      out: "ok  \tledgerwire/internal/server\t4.201s\nok  \tledgerwire/internal/store\t(cached)"
    - edit: internal/server/freeze.go
      old: context.TODO()
      new: ctx
    - grep: retryableStatusCodes
      out: 'client/service_config.json:9: "retryableStatusCodes": ["UNAVAILABLE"]'
    - edit: internal/server/freeze.go
      old: codes.Unavailable
      new: codes.FailedPrecondition
    result: Two edits. Caller's deadline never reached the DB. SDK would hammer a refusal that can't succeed.
  - commit: 'server: Freeze cleanups'
    surfaces:
    - server
  - say: In.
  catches:
  - dimension: server
    check: 1
    note: handler dropped the request context
  - dimension: server
    check: 2
    note: permanent refusal used a retryable code
  why: The subagent followed two surfaced reviews and fixed both.
- id: ledgerwire-grpc-08
  kind: ci
  steps:
  - user: add uuid dep and use it for request ids
  - bash: go get github.com/google/uuid
    out: 'go: added github.com/google/uuid v1.6.0'
  - edit: internal/reqid/id.go
    old: return randHex(16)
    new: return uuid.NewString()
  - commit: 'reqid: uuid'
    surfaces:
    - modules
  - bash: git push -q && gh pr checks --watch
    out: "test\tpass\t1m2s\ntidy\tfail\t11s"
    fail: true
  - bash: gh run view --log-failed | tail -2
    out: "-\tgithub.com/google/uuid v1.6.0 // indirect\n+\tgithub.com/google/uuid v1.6.0"
  - bash: go mod tidy
    out: ''
  - commit: 'deps: tidy'
    surfaces:
    - modules
  - bash: go mod tidy -diff && govulncheck ./...
    out: No vulnerabilities found.
  - say: go.mod was untidy. Fixed, both checks pass.
  catches: []
  why: CI reported it; the agent ran the checks only afterwards.
- id: ledgerwire-grpc-09
  kind: other-work
  steps:
  - user: return NotFound for unknown accounts in GetBalance
  - edit: internal/server/balance.go
    old: codes.Internal, "no account"
    new: codes.NotFound, "no account"
  - commit: 'server: NotFound'
    surfaces:
    - server
  - bash: go test -race ./internal/...
    out: "ok  \tledgerwire/internal/server\t4.090s\nok  \tledgerwire/internal/store\t(cached)"
  - user: now give me a sample ledgerctl invocation for the readme
  - bash: go run ./cmd/ledgerctl balance --addr localhost:7000 acc_1
    out: 'flag provided but not defined: -addr'
    fail: true
  - say: 'Bug: flags parsed before registration.'
  - edit: cmd/ledgerctl/main.go
    old: |-
      fs.Parse(args)
      register(fs)
    new: |-
      register(fs)
      fs.Parse(args)
  - commit: 'ledgerctl: fix flag order'
    surfaces: []
  - say: '`ledgerctl balance --addr localhost:7000 acc_1`'
  catches: []
  why: The CLI bug came up in README work that no check points at.
- id: ledgerwire-grpc-10
  kind: neighbour
  steps:
  - user: 'store: apply the 1.5% fee inside Transfer, bail if it exceeds the cap'
  - edit: internal/store/transfer.go
    old: tx, _ := s.begin(ctx)
    new: "tx, _ := s.begin(ctx)\nfee := amount * 15 / 1000\nif fee > s.feeCap {\n\treturn ErrFeeCap\n}"
  - commit: 'store: fee'
    surfaces:
    - store
  - grep: float(32|64)|Rollback
    out: "internal/store/transfer.go:58:\t\ttx.Rollback()\ninternal/store/transfer.go:66:\t\ttx.Rollback()"
  - say: Fee is int64 throughout. But no deferred rollback here, so my early return holds a connection forever.
  - edit: internal/store/transfer.go
    old: return ErrFeeCap
    new: "tx.Rollback()\n\treturn ErrFeeCap"
  - commit: 'store: release on fee cap'
    surfaces:
    - store
  catches:
  - dimension: store
    check: 0
    note: early return leaked the transaction
  why: The closing review found the leak; the money review was clean.
- id: ledgerwire-grpc-11
  kind: late-run
  steps:
  - user: drop legacy_ref from Transfer, nobody should be using it
  - edit: proto/ledger/v1/transfer.proto
    old: |2-
        string legacy_ref = 4;
        string memo = 5;
    new: '  string memo = 4;'
  - bash: make gen
    out: buf generate
  - commit: 'proto: drop legacy_ref'
    surfaces:
    - proto
  - user: also set log level default to info
  - edit: cmd/ledgerd/main.go
    old: slog.LevelDebug
    new: slog.LevelInfo
  - commit: 'ledgerd: info logs'
    surfaces: []
  - user: ready to push?
  - say: One thing outstanding from the first commit.
  - bash: buf breaking --against .git#branch=main
    out: proto/ledger/v1/transfer.proto:14:3:Previously present field "5" with name "memo" on message "Transfer" was deleted without reserving the number "5".
    fail: true
  - edit: proto/ledger/v1/transfer.proto
    old: '  string memo = 4;'
    new: |2-
        reserved 4;
        reserved "legacy_ref";
        string memo = 5;
  - bash: make gen && buf breaking --against .git#branch=main
    out: buf generate
  - commit: 'proto: keep memo at 5'
    surfaces:
    - proto
  - say: Now yes.
  catches:
  - dimension: proto
    check: 0
    note: renumbered field broke the wire format
  why: The surfaced breaking check, run later, exposed the renumbering.
- id: ledgerwire-grpc-12
  kind: review-fix-sed
  steps:
  - user: 'store: split an amount across n payees'
  - write: internal/store/split.go
    content: "func Split(total, n int64) (share, rest int64) {\n\tshare = int64(math.Floor(float64(total) / float64(n)))\n\treturn share, total - share*n\n}"
  - commit: 'store: Split'
    surfaces:
    - store
  - think: 'No rows here. Second item does apply: 18-decimal token amounts pass 2^53 all the time.'
  - bash: sed -i 's|int64(math.Floor(float64(total) / float64(n)))|total / n|' internal/store/split.go && goimports -w internal/store && go test ./internal/store
    out: "ok  \tledgerwire/internal/store\t1.204s"
  - commit: 'store: Split'
    surfaces:
    - store
    amend: true
  - say: Split added, exact at any size.
  catches:
  - dimension: store
    check: 1
    note: float division lost precision on large amounts
  why: The no-floats item prompted the switch to integer division.
- id: ledgerwire-grpc-13
  kind: silent-run
  steps:
  - user: cache fx rates in the server
  - edit: internal/server/rates.go
    old: return s.fx.Get(ctx, pair)
    new: "if r, ok := s.cache[pair]; ok && r.Fresh() {\n\treturn r, nil\n}\nr, err := s.fx.Get(ctx, pair)\nif err == nil {\n\ts.cache[pair] = r\n}\nreturn r, err"
  - commit: 'server: cache rates'
    surfaces:
    - server
  - bash: go test -race ./internal/... 2>&1 | head -5
    out: |-
      ==================
      WARNING: DATA RACE
      Write at 0x00c0001b42d0 by goroutine 41:
        runtime.mapassign_faststr()
        ledgerwire/internal/server.(*Server).rate()
  - edit: internal/server/rates.go
    old: if r, ok := s.cache[pair]
    new: |-
      s.mu.Lock()
      defer s.mu.Unlock()
      if r, ok := s.cache[pair]
  - bash: go test -race ./internal/... 2>&1 | head -5
    out: "ok  \tledgerwire/internal/server\t4.118s\nok  \tledgerwire/internal/store\t2.730s"
  - commit: 'server: cache rates'
    surfaces:
    - server
    amend: true
  - say: Cached.
  catches:
  - dimension: server
    check: 0
    note: unguarded map write
  why: The race run printed a race despite exit 0, and a lock was added.
- id: ledgerwire-grpc-14
  kind: flaky
  steps:
  - user: log peer addr on auth failure
  - edit: internal/server/auth.go
    old: log.Warn("denied")
    new: log.Warn("denied", "peer", peerAddr(ctx))
  - commit: 'server: log peer'
    surfaces:
    - server
  - bash: go test -race ./internal/...
    out: "--- FAIL: TestKeepalive (2.01s)\n    conn_test.go:71: no ping within 2s\nFAIL\tledgerwire/internal/server\t6.330s"
    fail: true
  - bash: go test -race -run Keepalive -count=30 ./internal/server
    out: "ok  \tledgerwire/internal/server\t31.904s"
  - say: Timing flake, 30/30 on rerun. Done.
  catches: []
  why: The failure did not recur and nothing changed.
