# The kinds of evidence that a text holds a decision, and the phrases that show each.
# Commas part phrases. `a/b` is either word, and `…` is up to six words of the same sentence.
# Case and endings (-s, -ed, -ing) are ignored. A strong phrase is rarely said for another reason.

# Why it is so.

reason:
  strong: >-
    because, so that, in order to, to avoid/prevent/ensure/preserve/protect/overcome, the reason,
    rationale, is why, due to, so we/it, so … cannot/never/not/can/must, since … not/cannot/could/would,
    this/which avoids/prevents/ensures/keeps/allows/lets/makes/guarantees, in case, allows us,
    is required/necessary/needed, ため/なので/るので/いので/たので/理由/なぜなら/を防/を避け
  weak: >-
    since, so, therefore, thus, hence, avoid, prevent, ensure, make sure, why, as it/we/they,
    need/have to, means that, which means, to keep/allow/support/limit/reduce, guard against,
    ように/必要/だから/防止/回避
counterfactual:  # what would happen if it were otherwise
  strong: >-
    or else, otherwise … would/could/can/may/might/fail/not, would/could otherwise, without this/it/that,
    without … would/will, if we do/did not, if we were, if … would, would not/be/have/need/require/make,
    could/can/may/might cause/lead/result, risk, さもないと/ないと/なくなる/てしまう/てしまい/でてしま
  weak: would, could, might, otherwise, cause, lead to, result in, 可能性
alternative:
  strong: >-
    instead of, rather than, we could, an alternative, in favor/favour of, tempting, we tried,
    we used to, originally, as opposed to, cannot/not simply/just, we do not use, cannot use,
    is preferred/preferable, naive, naively, we avoid, simpler/faster/safer/cheaper/better … than,
    ではなく/代わりに/かわりに/以前は/せずに/使わない/使用しない/使えない/不採用/却下
  weak: instead, unlike, prefer, no longer, previously, alternatively, 本来
contrast:
  strong: even though/if/when/with, although, despite, but not/we/only, regardless, ても/にかかわらず
  weak: but, however, though, still, except, unless, anyway, しかし/ただし/だが/ですが/けど
deliberate:
  strong: >-
    intentional, intentionally, deliberate, deliberately, on purpose, purposely, purposefully,
    by design/convention/construction, trade off, tradeoff, we choose/chose/decided/adopt/opt/prefer/accept,
    design decision/choice/goal/note, architecture note, decided to/against, we explicitly, explicitly not/do,
    non goal, out of scope, load bearing, acceptable, good enough, compromise, the cost is, not worth, justify,
    意図的/あえて/敢えて/わざと/方針/トレードオフ/ことにし/こととす/割り切/としたのは
  weak: >-
    policy, explicitly, intended, decision, design, chosen, is fine/ok/okay/safe, conservative, convention,
    semantics, strategy, approach, 採用/選定/設計/仕様/許容
verb:  # these choose at run time in a comment, and count only in prose and commits
  strong: >-
    decide, choose, chose, adopt, reject, deprecate, must not, never, always, forbid, deny,
    決定/採用/選定/禁止/排除/方針/従う/規約

# What a future edit must respect.

rule:
  strong: >-
    must, should never/always/only, should not be, we never/always, forbidden, prohibited, not allowed to,
    discouraged, will never, we/i will not,
    禁止/てはいけな/てはならな/なければならな/ないこと。/すること/必ず/必須/べきでは/必要がある
  weak: >-
    never, always, should not, required, responsible for, responsibility, べき/常に/従う
admonition:  # addressed to whoever edits next
  strong: >-
    do not change/remove/reorder/rename/add/modify/edit/move/rely/import/set/await/rewrite,
    not/never be changed/removed/renamed/reordered/modified, be careful, take care, care must,
    is important/critical/crucial/essential, when/if adding/changing/modifying/updating,
    if you change/modify/remove/update, any/every new, remember to, only append,
    keep this/these/it/them,
    追加するとき/追加する場合は/変更する場合/変更するとき/変更しないこと/削除しないこと/呼び出すこと
  weak: note that, caution, beware, do not use/call, 注意
negation:
  weak: not, cannot, no, nothing, neither, without, only, ない/のみ/だけ
agreement:
  strong: >-
    in sync, synced/aligned/consistent with, must/should agree/mirror/equal, must/should match the,
    need/has/have to match/agree, mirror, source of truth, lockstep, bump when/this/it/if/whenever,
    must/should be bumped/updated/incremented, also update/change, update … too/accordingly,
    duplicated in/from/here, must be the same, drift, change both, single place/point/definition/source,
    the one place, keep … identical/consistent/aligned, referenced by,
    一致させ/合わせるため/合わせる必要/揃え/同期させ/も変更/も更新/も修正/二重管理
  weak: >-
    same as/way/value/order/logic/rule, match the/what/how, correspond, shared with/by/between, centralize,
    canonical, copied from, diverge, parity, both, 同様/合わせ
ordering:
  strong: >-
    in the correct/right order,
    order … matters, order is important/significant, must … before/after/first/last/precede,
    need/has/have to … before/after/first, in this/that order, the order that, lock order, only after,
    check/checked/run/come/go/done first/last, do this first/last/before/after, before any/anything/we,
    ordering, happens before, before/after … so/because, 順序/順番/より前に/より先に/より後に/してから
  weak: before, after, until, 先に/前に/後に/あとに
invariant:
  strong: >-
    invariant, contract, guarantee, we assume/rely, this assumes, assumption, rely/relies/relied on,
    depends on this, precondition, at most one/once, exactly once, can never, immutable, authoritative,
    only valid/safe/sound, 不変条件/前提/保証/契約
  weak: assume, depend on, expect, unique, stable, is/are never/always, own, 依存/想定

structure:  # why the code has this shape
  strong: >-
    import/dependency cycle, circular import/dependency, separate package/module/crate/process,
    decouple, lives/belongs here, the only way/path/caller/writer/entry, single entry, choke point,
    chokepoint, seam, must go through, 責務/循環参照/循環依存
  weak: boundary, layer, abstraction, entry point, isolate, separate, 分離/委譲

# What is at stake.

consequence:
  strong: >-
    would/will/could/can/may/might break/fail/lose/leak/crash/hang/overflow/miss, deadlock, corrupt,
    corruption, data loss, lose data, be lost/discarded, silently, infinite loop/recursion,
    undefined behavior/behaviour, use after free, double free, forever, indefinitely, inconsistent,
    unbounded, starve, clobber, memory leak/usage, oom, out of memory, exhaust,
    壊れ/デッドロック/クラッシュ/ハング/固ま/失われ/無限ループ/破損/不整合/落ちる
  weak: >-
    break, leak, crash, stale, wrong, overflow, recursive, recurse, hang, expensive, problem, issue,
    fails with, conflict, dangerous, 失敗/問題
persisted:
  strong: >-
    on disk, file/wire/disk/binary/storage/serialization/data/journal format, format/schema version,
    file/database/disk/memory/directory layout, cache key, part of the protocol/format,
    persist, persistent, migration, migrate,
    magic number/bytes/value, existing data/databases/files/users/rows, primary key, permanent,
    older/old/previous/newer format/files/data/schema, across restarts/runs/versions/releases,
    crash recovery/safe/safety, write … state, used to identify/recognize/recognise,
    永続/マイグレーション/保存形式/ファイル形式/スキーマ/既存データ/から移行
  weak: >-
    schema, serialize, deserialize, checksum, layout, encoding, stored, disk, marker, durable, fsync,
    format, protocol, version, endian, 形式/フォーマット/プロトコル
public:
  strong: >-
    public api/interface/contract/surface, compat, compatibility, backward/backwards/forward compatible,
    be compatible, incompatible, breaking change, semver, abi, legacy, stable api/interface/identifier/across,
    older/old/previous/earlier/future/newer … versions/clients/releases/implementations,
    users/callers/clients/consumers/scripts … rely/depend/expect, existing code/callers/behavior/behaviour,
    major version/release, downstream, not intended for, internal use, part of the … api, historical reasons/name,
    historically, minimum/minimal supported/required, msrv,
    old syntax/name/spelling/behavior/behaviour, expose/exposed/export … environment variable,
    exit codes/status, sysexits, json output/envelope/contract,
    互換性/互換の/後方互換/公開API/破壊的変更/旧バージョン/古いバージョン
  weak: >-
    environment variable, env var, deprecated, expose, public, compatible, api, consumers,
    user facing/visible, third party, stdout, users, 公開/環境変数/非推奨/終了コード/互換
security:
  strong: >-
    security, attack, attacker, malicious, untrusted, injection, path/directory traversal, ssrf, xss, csrf,
    toctou, vulnerability, exploit, denial of service, constant time comparison, redact, redaction, privilege,
    spoof, tamper, leak … credentials/secrets/token/information, defense/defence in depth, trust boundary,
    threat, privacy, pii, bypass, exfiltration, code execution, sanitize, sanitization,
    confidential, mitigate,
    セキュリティ/脆弱/攻撃/漏洩/漏えい/インジェクション
  weak: >-
    secret, sensitive, permission, sandbox, allowlist, allow list, whitelist, denylist, trust, safety,
    safe, unsafe, protect, 権限/認証/機密
concurrency:
  strong: >-
    race, racy, another/other process/thread/goroutine, thread safe/safety, hold/held … lock/mutex,
    lock/mutex … held, atomically, reentrant, reentrancy, signal safe/handler, lock free, single writer,
    競合/排他/スレッドセーフ/アトミック
  weak: lock, mutex, atomic, concurrent, concurrently, thread, goroutine, ロック/スレッド/並行
policy:
  strong: >-
    fail open/closed/fast/safe/loudly, best effort, precedence, wins, deterministic, deterministically,
    idempotent, non fatal, not fatal, not an error, swallow, opt in/out, graceful, gracefully,
    we normalize/normalise/ignore/skip/refuse, roll back, rollback, 冪等/握りつぶ
  weak: >-
    fall back, fallback, ignore, retry, normalize, priority, refuse, reject, fail the, treat … as,
    無視/フォールバック/リトライ/優先/とみなす/と見なす/として扱
workaround:
  strong: >-
    workaround, work around, bug, regression, quirk, hack, limitation, known issue, broke,
    does not support/work/allow/provide/handle/respect,
    older/old/some systems/platforms/browsers/servers, older/old/some versions of,
    回避策/ワークアラウンド/不具合/バグ/制約/対策
  weak: >-
    windows, macos, linux, posix, safari, darwin, bsd, android, ios, platform, upstream, spec,
    specification, 制限/対処
measured:
  strong: >-
    benchmark, we/was measured, measured at/on, empirically, profiling, in practice, heuristic, headroom, hot path,
    計測/実測/経験的/ベンチマーク
  weak: >-
    performance, faster, slower, overhead, cheap, budget, cap, upper bound, cost, optimize, optimization,
    性能/高速/上限
voice:
  strong: we, our, us

# What speaks against a finding, or decides its verdict.

usage:
  strong: >-
    you can/may/want/will, your, if you want/need/are, please, for example/more, use this, useful,
    使い方/してください
  weak: example, returns true/false/none/nil/null/an/the/a, whether, defaults to, を返す/を返します/かどうか
unsettled:
  strong: >-
    todo, for now, temporary workaround/fix/hack/solution, for the time being, not sure, eventually,
    revisit, とりあえず/暫定/一旦/ひとまず/当面
bug:
  strong: >-
    fixme … bug/broken/wrong/incorrect/crash/leak/race/fail, known bug, this is broken/wrong/buggy/incorrect,
    this is not correct, currently broken, is a bug here, 要修正/既知のバグ
enforced:
  strong: >-
    enforced/checked/verified/pinned/guarded/covered/asserted by … test/lint/linter/compiler/type/ci/clippy,
    test/lint/compiler/ci enforces/pins/asserts/verifies/guards, compile time check/assertion/error,
    static assert, テストで担保/テストで保証/型で保証
monolith:
  strong: >-
    keep/kept/stay/live … one/single file/module, not split/splitting … file/module,
    file/module is large/long/big, 分割しない/1ファイルに
