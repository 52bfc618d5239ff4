# Kinds of issue that reviews report in many wordings. A finding takes the first that fits,
# so the specific come before the general. Each line of a pattern is a case-blind regular
# expression that starts at a word. A space also matches a hyphen or an underscore, and ` ... `
# matches a few words.
#
#   found:    how a finding words it
#   checked:  how a checklist item that guards against it words it
#   suggest:  a new item, under ten words, that `checked` matches
#   enforce:  what to do when an item exists and the issue recurs all the same

security:
  leaked secrets:
    found: |
      (hard ?coded|committed|plain ?text|exposed|leak\w*|logg\w+|logs) ... (secret|credential|password|api key|private key|(?<!design )token)
      (secret|credential|password|api key|token)s? ... (hard ?coded|committed|leak|exposed|logged|plain ?text|in (the )?(source|logs?|repo|url))
    checked: |
      secrets?\b|credential|api key|password
    suggest: No secrets in code, config or logs
    enforce: run a secret scanner before each commit
  cross-site scripting:
    found: |
      xss|cross site script|unescaped ... (html|output|input)|dangerouslySetInnerHTML|innerHTML
    checked: |
      xss|cross site script|escap\w+ ... (html|output)|(html|output) ... (escaped|encoded|saniti)
      input ... saniti
    suggest: User text is escaped in all HTML output
    enforce: ban raw HTML output with a lint rule
  injection:
    found: |
      (?<!dependency )injection|sqli\b
      (sql|quer(y|ies)) ... (concatenat|interpolat|f string|string format)|shell=True
    checked: |
      (?<!dependency )injection|parameteri[sz]ed|prepared statement
    suggest: Queries and commands are parameterized, never concatenated
    enforce: run a static security scanner in CI
  request forgery:
    found: |
      csrf|ssrf|request forgery
    checked: |
      csrf|ssrf|request forgery
    suggest: Requests are protected against forgery (CSRF, SSRF)
    enforce: apply the protection in shared middleware
  access control:
    found: |
      authori[sz]|unauthori|unauthenticated|authentication|auth[nz]?\b|access control|idor\b|rbac
      privilege|(permission|ownership|role) (check|matrix)
      tenant\w* ... (isolation|filter|scop|check)|cross tenant
    checked: |
      authori[sz]|authenticat|auth[nz]?\b|access control|permission|rbac
      tenant\w* ... (isolation|filter|scop)
    suggest: Every endpoint enforces authentication and authorization
    enforce: test every route as a user who must be refused
  missing rate limits:
    found: |
      rate limit|brute force
    checked: |
      rate limit|throttl
    suggest: Public and costly endpoints are rate limited
    enforce: apply a default limit in shared middleware
  exposed personal data:
    found: |
      pii\b|(personal|sensitive) (data|information)|gdpr|unencrypted
    checked: |
      pii\b|(personal|sensitive) (data|information)|gdpr|privacy
    suggest: Personal data stays out of logs and responses
    enforce: redact it in the logger and the serialiser
  vulnerable or outdated dependencies:
    found: |
      cves?\b
      (vulnerable|outdated|unpinned|unmaintained|deprecated) (\w+ )?(dependenc|package|librar)
      (dependenc\w+|packages?) ... (vulnerab|outdated|out of date|unpinned)
    checked: |
      cves?\b|(npm|pip|cargo) audit
      (dependenc\w+|packages?) ... (vulnerab|outdated|up to date|audit|pinned|update)
      vulnerab\w+ ... dependenc
    suggest: Dependency audit shows no known vulnerabilities
    enforce: run the dependency audit in CI
  unvalidated input:
    found: |
      unvalidated|unsaniti|saniti[sz]|path traversal
      (missing|no|lacks?|without|insufficient|weak) ... validation|(input|schema) validation
      (not|never) validated|does not validate|validation (is )?missing
    checked: |
      (inputs?|parameters?|requests?) ... (validat|saniti)
      validat\w+ ... (input|parameter|request)
    suggest: Outside input is validated where it enters
    enforce: require a schema at every entry point

tests:
  flaky tests:
    found: |
      flak(y|iness|e)|tests? ... (intermittent|non ?deterministic|order dependent|sleep)
    checked: |
      flak(y|iness)|tests? ... (repeatable|deterministic)
    suggest: New tests are deterministic and pass in any order
    enforce: run the tests in random order in CI
  missing tests:
    found: |
      untested|not tested|(test|branch|line|code) coverage|coverage (gap|below|is|at|dropped)
      (no|zero|missing|lacks?|without|insufficient|needs?|add) (\w+[ /-]+){0,4}test(s|ing)?\b
      tests? (are |is )?missing|not covered by
    checked: |
      tests? (\w+ ){0,3}(exist|added|written|cover|updated|included|for\b)
      (add|includ|writ|wrote|has|have|new)\w* ... tests?\b|coverage
    suggest: Every changed behaviour has a test
    enforce: fail CI when changed code has no test

hygiene:
  stray files:
    found: |
      __pycache__|bytecode|\.pyc\b|DS_Store|node_modules|gitignore
      \w*\.log\b ... (repo|committed|tracked)
      (files?|director(y|ies)|artifacts?|artefacts?|binar(y|ies)) ... (tracked in|committed|checked in)
      (stray|leftover|committed|temp(orary)?) (\w+ )?(files?|artifact|artefact)
    checked: |
      gitignore|git status
      (stray|generated|temp(orary)?|build|untracked|unrelated) (\w+ ){0,3}(files?|artifact|artefact)
      bytecode
    suggest: No caches, logs or generated files are committed
    enforce: add them to .gitignore and fail CI on tracked, ignored files
  dead code:
    found: |
      dead\b(?! (link|letter))|unused|unreachable|commented out
      never (used|called|imported|read|referenced|consumed)|orphaned (module|file|function|code)
    checked: |
      dead code|unused|unreachable|commented out
    suggest: No unused imports, variables or functions remain
    enforce: make a linter fail on unused names
  duplicated code:
    found: |
      duplicat(ed|ion)
      duplicate (\w+ )?(code|logic|function|helper|definition|implementation|constant|type|interface)
      dry\b(?! run)|copy past|copied (in|into|across|between|from)
    checked: |
      duplicat(ed|ion)|duplicate (code|logic)|dry\b(?! run)|copy past
    suggest: No existing logic is duplicated
    enforce: run a duplicate-code detector in CI
  oversized functions and files:
    found: |
      (long|large|huge|oversized|god|giant|monolithic) (\S+ )?(function|method|class|file|module|component|object|controller)
      (is|are|at|spans|exceeds?|embeds) (over )?~?[\d,]{2,}\+? lines?
      [\d,]{3,}\+? line (function|method|class|file|component)
      (function|method|file|class) (is )?too (long|large|big|complex)|cyclomatic|deep(ly)? nest
    checked: |
      (long|large|small|short) (function|method|file|class)
      (function|method|file)s? ... (lines|small|short|length|size)|complexity
    suggest: No function exceeds 50 lines
    enforce: set a size limit in the linter
  debug leftovers:
    found: |
      console\.log|debug(ging)? (print|statement|output|code|log)|print statement|todos?\b|fixme
    checked: |
      console\.log|debug(ging)? (print|statement|output|code|log)|print statement|todos?\b|fixme
    suggest: No debug output or unlinked TODOs remain
    enforce: ban them with a lint rule
  hard-coded values:
    found: |
      hard ?cod|magic (number|string|value|constant)
    checked: |
      hard ?cod\w+ ... (config|value|url|path|constant|colou?r|string)|magic (number|string|value)
    suggest: No magic numbers or hard-coded configuration values
    enforce: name the values that must be configurable in the item
  weak typing:
    found: |
      type (safety|hint|annotation|assertion|cast|coercion|check|error)|as any\b
      any\W? (type|cast)|untyped|ts ignore|unsafe cast
    checked: |
      type (safe|hint|annotation|check)|typecheck|mypy|pyright|strict (ts|typ)|no \W?any\b
    suggest: Strict type check passes without new casts
    enforce: run the type checker in strict mode in CI
  lint and formatting:
    found: |
      lint(er|ing)?\b|eslint|code style|trailing whitespace|formatting (error|issue|violation)
    checked: |
      lint|eslint|formatter|ruff\b|clippy|style guide
    suggest: Linter and formatter pass without warnings
    enforce: run both in a pre-commit hook

correctness:
  race conditions:
    found: |
      races?\b|deadlock|thread (un)?safe|toctou|concurren(t|cy)|lost update|non atomic|not atomic
      without (a |holding the )?(lock|mutex|transaction)
    checked: |
      races?\b|deadlock|thread safe|concurren|atomic|lock(s|ing)\b|mutex
    suggest: Shared state is safe under concurrent access
    enforce: add a concurrent test, or run a race detector in CI
  resource leaks:
    found: |
      (memory|resource|connection|handle|descriptor|goroutine|listener|socket)s? (\w+ )?leak
      leak\w* ... (memory|connection|handle|descriptor|goroutine|socket)
      (not|never) (closed|released|cleaned up|disposed|cleared)|unclosed
    checked: |
      (memory|resource|connection)s? leak
      (resources?|connections?|files?|handles?) ... (closed|released|cleaned)
    suggest: Files, connections and timers are always released
    enforce: require scoped cleanup with a lint rule
  missing timeouts and retries:
    found: |
      time ?outs?\b|retr(y|ies)|back ?off
    checked: |
      timeouts?\b|retr(y|ies)|back ?off
    suggest: Network calls have timeouts and bounded retries
    enforce: set the defaults in one shared client
  error handling:
    found: |
      swallow|bare .?except|(empty|broad|blanket) .?(catch|except)
      (error|exception) (handl|boundar)|unhandled|uncaught
      silent(ly)? (\w+ )?(fail|ignor|error|drop)|(fails?|drops? \w+|ignored) silently
      (errors?|exceptions?|failures?) ... (ignored|discarded|not (checked|handled))
      (ignor\w+|unchecked|discard\w+) ... (error|exception)
    checked: |
      swallow|bare .?except|(errors?|exceptions?|failures?) ... (handl|propagat|surfaced)
      handl\w+ ... (error|exception|failure)
    suggest: Every error is handled or passed on
    enforce: ban empty and blanket handlers with a lint rule
  null handling:
    found: |
      (null|nil|none|undefined) (check|pointer|deref|reference|guard|handling|safety)|nullpointer
      npe\b|NoneType|(may|can|could) be (null|nil|none|undefined)
    checked: |
      (null|nil|undefined)s? ... (check|handl|safe|guard)|handl\w+ ... (null|nil|undefined)
    suggest: Null and missing values are handled
    enforce: turn on strict null checks
  time zones:
    found: |
      time ?zone|utc\b|dst\b|daylight saving|naive date|local time
    checked: |
      time ?zone|utc\b
    suggest: Dates and times carry an explicit time zone
    enforce: run the tests in a zone other than UTC
  boundary cases:
    found: |
      off by one|edge case|boundary (condition|case|value)|division by zero|out of (bounds|range)
      integer overflow|empty (list|array|input|string)
    checked: |
      off by one|edge case|boundary (condition|case|value)
    suggest: Edge cases (empty, first, last) are tested
    enforce: add property tests
  numeric precision:
    found: |
      floating point|floats?\b|rounding|precision
    checked: |
      float(s|ing)?\b|rounding|precision|integer cents
    suggest: Exact amounts never pass through floating point
    enforce: give exact amounts a type of their own
  unsafe migrations:
    found: |
      migration|backfill
    checked: |
      migration|backfill
    suggest: Migrations are reversible and tested on existing data
    enforce: apply and revert each migration in CI
  breaking changes:
    found: |
      breaking (\w+ )?change|backwards? (in)?compat|breaks ... (client|consumer|caller|api)
    checked: |
      breaking (\w+ )?change|backwards? compat
    suggest: No unannounced breaking changes for existing callers
    enforce: compare the public interface with the last release in CI
  N+1 queries:
    found: |
      n ?(\+|plus) ?(1|one)|quer(y|ies) ... (in|inside) (a |the )?loop
    checked: |
      n ?(\+|plus) ?(1|one)|quer(y|ies) ... (loop|count)
    suggest: No database query runs inside a loop
    enforce: assert query counts in tests
  missing indexes:
    found: |
      (missing|no|without|lacks?|needs?) (\S+ ){0,2}\W*ind(ex|ices)|unindexed|(full )?table scan
    checked: |
      index(es|ed)\b|indices|query plan
    suggest: New queries use indexed columns
    enforce: check query plans in CI
  unbounded results:
    found: |
      unbounded|pagina|(no|missing|without) (\w+ )?size limit
    checked: |
      unbounded|pagina|size limit
    suggest: Lists and payloads have a size limit
    enforce: set a default limit in the data layer
  stale caches:
    found: |
      cache invalidation|stale cache|cache ... (not|never) invalidated
    checked: |
      cach\w+ ... invalidat|invalidat\w+ ... cach
    suggest: Writes invalidate the caches they affect
    enforce: test a read after each write
  slow code:
    found: |
      performance|quadratic|O\(n.?[2²]|slow\b|block(s|ing) ... (event loop|main thread)|re render
      bundle size
    checked: |
      performance|benchmark|latency
    suggest: Performance is measured with realistic data
    enforce: run a benchmark in CI
  missing logging:
    found: |
      (missing|no|lacks?|without|insufficient) ... (logging|metrics|monitoring)|audit (log|trail)
      not logged|observability
    checked: |
      logging|logged|audit (log|trail)|observab|monitoring
    suggest: Failures and important changes are logged
    enforce: log in shared middleware

interface:
  accessibility:
    found: |
      accessibility|a11y|aria\b|alt (text|attribute)|screen reader
      keyboard (nav|access|focus|trap)|wcag|contrast
    checked: |
      accessib|a11y|aria\b|alt text|screen reader|wcag
    suggest: Changed screens work by keyboard and screen reader
    enforce: run an accessibility scanner in CI
  untranslated text:
    found: |
      i18n|l10n|untranslated|locali[sz]|missing translation
    checked: |
      i18n|l10n|translat|locali[sz]
    suggest: New user-facing text is translatable
    enforce: fail CI on missing translation keys

documentation:
  changelog omissions:
    found: |
      change ?log|release notes
    checked: |
      change ?log|release notes|news (fragment|entry)
    suggest: The changelog describes this change
    enforce: fail CI when a change has no entry
  missing or outdated documentation:
    found: |
      undocumented|not documented|docstring|jsdoc
      (missing|no|outdated|stale|incomplete|lacks?) ... (documentation|docs\b|readme)
      (documentation|docs|readme) ... (missing|outdated|stale|out of date|not updated|incomplete)
    checked: |
      documentation|docstring|docs ... updated|updated? ... docs\b|readme
    suggest: Documentation matches the changed behaviour
    enforce: name in the item which documents must change
