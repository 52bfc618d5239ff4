# Ways in which code fails. All patterns ignore case.
#
#   words    whole words in a fix's subject
#   code     in the lines that the fix changed, and in the file today; its matches become `contains`
#   needs    for words of several meanings: the file must hold this too
#   topic    it is a part of a program, so a file may be named for it, and other files may hold it
#   files    by default, source files
#   weight   below 1 for a check that says little, above 1 for a costly kind of bug
#   cases    what to check, each with the pattern by which a fix's subject calls for it.
#            One with an empty pattern applies wherever the kind does.

# Input

- name: bounds
  words: '(?<!stack )(?<!text )overflows?|underflow|over.?(read|run)|out.of.(bounds?|range)|oob|off.by.one|index ?error'
  code: 'saturating_|checked_(add|sub|mul)|U?INT\d*_MAX|SIZE_MAX|MaxU?Int|unsafe\.Pointer|memcpy|memmove|u?int(16|32)\(| as [ui](16|32)'
  files: '\.(c|cc|cpp|h|rs|go|zig|java|kt|cs|swift)$'
  tag: review
  cases:
    a subtraction cannot go below zero: 'underflow|_sub|negative'
    sums, products and casts of sizes fit their type: 'overflow|_MAX|MaxU?Int'
    each index and slice holds for empty input and at the last element: 'bounds|range|index|off.by|over.?read'
- name: escaping
  words: '(?<!ESC )(?<!pressing )(un)?escap(e[sd]?|ing)(?! (key|seq|code|char|out|to|from))|(un)?quot(es?|ing|ed)|special char\w*|backslash\w*|xss|injection'
  code: 'escape|quote|htmlspecialchars'
  cases:
    a value with quotes, backslashes or spaces is escaped exactly once: ''
    a path or argument with spaces, quotes or `$` reaches the command as one word: 'shell|shlex|\bcmd\b|exec\b|executor'
    user text with `<`, `&` or quotes cannot add markup: 'html|xss'
    "`%`, `+` and reserved characters in a URL are not encoded or decoded twice": 'percent|(?<![a-z])(ur[li]|iri)(?![a-z])'
    a quoted value that holds `\"` or the separator is read back unchanged: 'unescap|backslash|quoted.(string|value|param)|quoted? (cookie|header)'
    text with `*`, `[` or `.` is not taken for a pattern: 'regex|glob\b|preg_quote|re\.escape|quotemeta'
    a newline or control character cannot start a new line of output: 'control char|newline|crlf'
- name: encodings
  words: 'unicode\w*|utf.?(8|16)|non.?ascii|(?<!transfer )(?<!content )(?<!url )(?<!chunked )encodings?(?! header)|multi.?byte|charset|surrogates?|umlauts?'
  code: '\.(en|de)code\(|(?<![-_a-z])encoding|force_encoding|charset|utf.?(8|16)|latin.?1|mb_str|mb_sub'
  needs: 'utf.?(8|16)|charset|latin.?1|ascii'
  cases:
    non-ASCII text comes through unchanged: ''
    bytes that are invalid in the encoding cause no crash: 'invalid|Unicode\w*Error|errors=|surrogate|replace|lossy|scrub'
    a missing or unknown charset falls back to the default: 'charset'
    a multi-byte character is not cut at a buffer or length limit: 'multi.?byte|split|truncat|boundary|byte.?(length|size)'
    it works where the locale is not UTF-8: 'locale|filesystem.?enc|cp125|fsdecode'
    a byte order mark is not read as content: '\bbom\b|utf.8.sig'
- name: wide-characters
  words: '((full|double|zero).?width|wide) ?(char\w*|glyphs?|cells?)|graphemes?|cjk|emojis?|combining|multi.?byte|(char\w*|unicode) width'
  code: 'grapheme|wide_?char|(unicode|rune|str|string|char|display|wc)_?width|\.width\(\)'
  cases:
    columns stay aligned after wide characters and emoji: 'width|wide|cjk|emoji'
    a position never lands inside a character or before its combining mark: 'grapheme|combining|multi.?byte|zero.?width'
    a wide character in the last column wraps or is cut whole: 'wrap|last|truncat|trim|spacer'
- name: letter-case
  words: 'case.?(in)?sensitiv\w+|(upper|lower).?case\w*|casing'
  code: '(str)?to_?(ascii_)?lower|\.lower\(|downcase|equalfold|ignore_?(ascii_)?case|casecmp'
  weight: 0.7
  cases:
    both sides of each comparison or lookup are put in the same case: 'sensitiv|lower|downcase'
    a name given in mixed case is still found: ''
- name: numbers
  words: 'rounding|decimals?|fractions?|divi(de|sion) by (zero|0)|zero.?division\w*|nan|precision|floats?|infinity'
  code: 'round\(|floor\(|ceil\(|toFixed|decimal|parse_?float|is_?nan|is_?finite|fraction'
  weight: 0.8
  cases:
    amounts that do not round evenly keep their precision: 'round|precision|decimal|fraction'
    a zero divisor is handled: 'divi[ds]'
    NaN and infinity are refused or handled: 'nan\b|infinit|finite'
    zero, negative and very large values come out right: ''
- name: dates
  words: 'time.?zones?|tz|utc|dst|daylight|local time|midnight|(?<!to )(?<!of )dates?|datetimes?|timestamps?'
  code: 'time_?zone|tzinfo|(?<![a-z])utc|strftime|strptime|fromtimestamp|new Date\(|toISOString|startOf|time\.Parse|DateFormat'
  cases:
    the day and hour stay right in a zone far from UTC, around midnight: 'zone|utc|\btz|local|midnight'
    it holds across a daylight saving change: '\bdst\b|daylight'
    times with and without a zone are never compared: 'naive|aware|tzinfo'
    a missing or malformed date is handled: 'invalid|pars|null|missing'
    fractions of a second survive formatting: 'milli|micro|nano|precision'
- name: slow-patterns
  words: 'redos|catastrophic|backtracking|quadratic|regexp?s? (dos|denial)'
  code: 're\.compile|regexp?|preg_|\.match\??\(|\.split\(/|\.scan\('
  weight: 1.3
  cases:
    a long input that almost matches takes time in proportion to its length: 'redos|backtrack|quadratic|catastrophic|dos|denial'
    no two neighbouring or nested repeats can match the same text: ''
- name: size-limits
  words: 'limits?|too (long|large|big|many)|oversized?|(memory|resource) exhaustion|unbounded|oom|dos|denial.of.service|max\w*(size|length|payload)'
  code: 'max_?[a-z_]{0,16}(size|length|bytes|payload|parts|depth|fields|fragments)|(byte)?size_?limit|too_?large'
  cases:
    input exactly at the limit passes, and one more is refused with the proper error: ''
    the limit counts the total when input comes in many small or empty pieces: 'chunk|fragment|stream|parts|total'
    the limit applies after decompression: 'compress|inflate|gzip'
    the limit is applied before the data is held in memory: 'memory|oom|dos\b|exhaust|unbounded|buffer'
    a limit of zero or none means what the documentation says: 'zero|unlimited|disabl|-1\b'
- name: line-endings
  words: 'crlf|line.?(endings?|breaks?)|carriage returns?|new.?lines?'
  code: '\\r|crlf|line_?ending|splitlines|PHP_EOL'
  cases:
    CRLF and a lone CR are treated like LF: 'crlf|\\r|carriage|windows'
    input with no final newline loses and gains nothing: 'trailing|final|eof|last|end of'
    a line break inside a value is kept or refused on purpose: 'header|inject|value|multi.?line'
    a CRLF split between two reads counts once: 'chunk|boundary|buffer'
- name: parsed-fields
  words: 'pars(e[sdr]?|ing)|panic|out.of.(bounds?|range)|index ?error|malformed'
  code: 'strings\.(Fields|Split)|strconv\.(Parse|Atoi)|\.split\(|explode\(|parse_?int|Sscanf'
  weight: 0.7
  cases:
    a line with fewer or more fields than usual is handled before it is indexed: 'fields?\b|columns?|index|out.of|short|truncat|panic'
    empty input, blank lines and extra spaces are handled: 'empty|blank|whitespace|spaces?\b'
    a value that holds the separator stays whole: 'colon|comma\b|separator|delimiter|contain'
    a number that is negative, huge or not a number is handled: 'negative|overflow|u?int(32|64)|numeric|large'
- name: panics
  words: 'panic\w*|crash\w*|unwrap\w*'
  code: '\.unwrap\(\)|\.expect\(|unreachable!'
  files: '\.rs$'
  tag: review
  weight: 0.7
  cases:
    no `unwrap` or `expect` can fail on empty, missing or invalid input: 'empty|missing|invalid|without|no\b|none|unwrap'
    nothing is unwrapped that may have been closed or removed meanwhile: 'clos(e|ed|ing)\b|delet|remov|drop'
- name: serialization
  words: 'json|(de)?seriali[sz]\w+|stringif\w+|(un)?pickl\w+|(un)?marshal\w*|circular'
  code: 'json[._](en|de)code|JSON\.(stringify|parse|generate)|json\.(dump|load)|stringify|pickle\.|(Un)?marshal(JSON)?\(|toJSON|to_json|serialize\('
  weight: 0.9
  cases:
    circular and deeply nested values cause no crash or endless recursion: 'circular|cycl|recurs|depth|nested'
    null, empty and missing values come out as valid output: 'null|nil\b|none|undefined|empty'
    invalid UTF-8, quotes and control characters still give valid output: 'utf|unicode|escap|binary|quot'
    a value that cannot be encoded or decoded gives a handled error: 'throw|fail|invalid|malformed|serializable|pickleable|crash'
    large integers, NaN and infinity keep their value or are refused: 'big.?int|nan\b|infinit|precision|float'
- name: object-keys
  words: 'prototype|__proto__|hasOwn\w*|own propert\w+|inherited'
  code: 'hasOwn|__proto__|Object\.(create|assign|[gs]etPrototypeOf)'
  files: '\.[cm]?[jt]s$'
  weight: 1.2
  cases:
    a key named `__proto__` or `constructor` changes no prototype: 'pollut|poison|__proto__|constructor'
    an object with no prototype works, and inherited properties are not read: 'null|hasOwn|own prop|inherit'
- name: recursion
  words: 'recursi\w+|stack ?overflow\w*|cycl(es?|ic)|circular|deeply nested'
  code: 'visited|(max_?)?depth|recurs|(?<![a-z])seen(?![a-z])'
  cases:
    input that refers to itself, directly or through others, ends: 'cycl|circular|infinite|self.?ref|recursive'
    very deep nesting gives an error, not a stack overflow: 'stack|deep|depth|nest'
    something that is reached twice without a cycle is not refused: ''

# State and resources

- name: locking
  words: 'races?|racy|concurrent(ly)?|concurrency (issue|bug|problem)s?|thread.?safe\w*|dead.?lock\w*|lock(s|ing)?(?! ?file)|mutex'
  code: '\.r?(un)?lock\(|mutex|synchronized?|with self\._?\w*lock|lock\.(acquire|release)|atomic\.|withLock'
  weight: 1.2
  tag: review
  cases:
    every read and write of a shared field holds its lock, also in getters: 'race|racy|concurren|thread.?safe|mutex|synchroni'
    nothing blocks, calls back or takes a second lock out of order while one is held: 'dead.?lock|hang|block'
    closing cannot overlap with a call that is still using the object: 'clos(e|ing)|shut.?down|stop'
    each early return releases the lock: ''
- name: leaks
  words: '(?<!credential )(?<!token )(?<!secret )leak(s|ed|ing)?(?! (of )?(cred|token|secret|pass|info))|unclosed|resourcewarning|double.(free|close)|use.after.free|close (the )?(files?|body|sockets?|iterators?)'
  code: '\.close\(|(?<![a-z])f?close\(|free\(|[mc]alloc\(|\.release\(|\.destroy\(|remove(Event)?Listener|add(Event)?Listener|clear(Timeout|Interval)'
  tag: review
  cases:
    each file, socket or body is closed on the error paths too: 'close|\bfds?\b|descriptor|socket'
    each allocation is freed exactly once on every return: 'free\b|[mc]?alloc|mem(ory)? ?leak'
    listeners and timers are removed on success, failure and abort alike: 'listener|clear(Timeout|Interval)|timer'
    each goroutine or thread ends when its caller gives up: 'goroutine|thread'
    whatever is handed on has one owner that releases it: ''
- name: wakeups
  words: 'wak(e|ers?|ing)|wake.?ups?|(un)?park(ing)?|lost (notification|signal)s?|hangs?'
  code: 'waker|\.wake|notify_?(one|all)|unpark|Poll::Pending'
  tag: review
  cases:
    whatever waits registers first, then checks its condition again: 'wak|pending|park'
    every change to that condition, closing included, wakes it: ''
- name: shutdown
  words: 'shut(ting)?.?down|(at|on|during|when|while|after|before) (exit|quit|stopp)\w*|sig(term|int|quit|kill)|graceful\w* (stop|restart|exit)'
  code: 'shut(ting)?_?down|SIG(TERM|INT|QUIT|KILL)|graceful|at_?exit|terminate|stopping|quiet\b'
  weight: 1.1
  cases:
    work in progress at shutdown is finished or handed back, not lost: 'graceful|flush|drain|requeue|in.?flight|pending|wait|jobs?\b'
    shutdown ends within its time limit when a worker or connection is stuck: 'hang|timeout|deadline|block|stuck|hard'
    stopping twice, or before start-up has ended, raises nothing: 'twice|double|already|race|panic|nil\b|start'
    no new work is accepted once it has begun: ''
- name: signals
  words: 'signals?|sig(hup|chld|usr\d|winch|pipe|tstp|int|term)|fork(s|ed|ing)?|child process\w*|zombies?|reap\w*'
  code: 'SIG(CHLD|HUP|USR|WINCH|PIPE|TSTP|INT|TERM|KILL)|waitpid|fork\b|signal\.(signal|notify|trap)|sigaction|\.kill\('
  cases:
    a child that has already exited or was killed is reaped once, without an error: '(sig)?ch?ld|waitpid|zombie|reap|esrch|kill|orphan'
    a forked child shares no connection, lock or handler with its parent: '(after|before|across|on|post).?fork|fork.?(safe|deadlock)|inherit|shar(e|ing)|reconnect'
    a signal that arrives during start-up or inside a handler is not lost and causes no deadlock: 'race|trap|lost|miss|deadlock|during|while|before|twice|reentr'
    earlier handlers are put back: 'restor|previous|original|coexist'
- name: cancellation
  words: 'cancel\w*|abort(ed|ing|signal|controller)?'
  code: 'cancel|abort_?(signal|controller|error)|\.aborted|signal\.reason|ctx\.(Done|Err)\('
  cases:
    cancelling before it starts, or after it ends, is reported at most once: ''
    cancelling part way releases the connection or lock that it held: 'connection|socket|stream|lock|pool|leak'
    the cancel listener is removed when the work ends: 'listener|subscri'
    the caller gets the cancellation error, not another that hides it: 'reason|AbortError|cancel\w*.?error|swallow|propagat|mask'
- name: async-errors
  words: 'unhandled|uncaught|promises?|rejections?|async\w*|await\w*|callbacks?|twice'
  code: '\.then\b|\.catch\(|new Promise|Promise\.(re|all)|nextTick|queueMicrotask|create_task|ensure_future|add_done_callback|set_exception'
  weight: 0.9
  cases:
    a throw and a rejection both reach the caller, and neither goes unhandled: 'unhandled|uncaught|reject|throw|error|exception'
    the caller is answered exactly once, also when an error follows success: 'twice|once|double|multiple|already|never'
    it behaves the same with a callback, a plain return and a promise: 'promise|thenable|sync\b'
- name: timeouts
  words: 'time.?outs?(?! to \d)|deadlines?|timed out'
  code: '(?<!set)(?<!clear)timeout|deadline'
  weight: 0.9
  cases:
    a timeout of zero, and one that is unset, each mean what is documented: 'zero|\b0\b|none|nil\b|null|default|disabl|negative'
    the configured value reaches the call that waits, in the right unit: 'pass|respect|honou?r|ignor|propagat|seconds|\bms\b|appl(y|ie)'
    the timer is cleared or restarted when the work ends or the connection is reused: 'clear|reset|timer|keep.?alive|idle|leak'
    expiry raises the timeout error and leaves no connection half used: 'timeout.?(error|exception)|rais|clos'
- name: retries
  words: 'retr(y|ies|ied|ying|yable)|reconnect\w*|backoff'
  code: 'retry|retries|reconnect|backoff'
  topic: true
  cases:
    attempts stop at the limit, also a limit of zero, and the last error is reported: ''
    only errors that are safe to repeat are retried: 'idempot|retryable|status|reset|eof|should_?retry|timeout|retry\w* (\w+ ){0,3}(on|for|errors?)\b'
    a request body is sent whole again, or the request is not retried: 'body|rewind|seek'
    the delay stays within its bounds, however many attempts were made: 'backoff|delay|jitter|retry.?after|sleep|interval|pause'
    state from before a reconnect is restored or dropped: '(after|on|upon|when|during) reconnect|resubscri'
    what runs after the last attempt runs exactly once: 'exhaust|dead\b|death'
- name: connection-pool
  words: 'pool(s|ed|ing)?|keep.?alive|connection (reset|reuse|clos\w+)|(closed|idle|stale|dropped|reused?) (connections?|sockets?)|econnreset|epipe|broken.?pipe'
  code: 'keep.?alive|idle_?conn|conn(ection)?_?pool|(put|release|remove)_?conn|ECONNRESET|EPIPE|broken_?pipe'
  needs: 'conn|socket'
  topic: true
  cases:
    a connection that failed or holds unread data is closed, not used again: ''
    a connection that the peer closed while idle is noticed and dropped: 'idle|stale|reset|epipe|broken|keep.?alive'
    each connection taken from the pool is given back once, also after an error: 'release|put_?conn|leak|checkin'
    "`Connection: close` and HTTP/1.0 end the connection after the response": 'http/?1\.?0|connection: ?close|connection header'
    closing the pool ends its waiters and its connections: 'clos\w+ (the )?pool|pool\W?(clos|end)|waiter'
- name: caching
  words: 'cach(es?|ed|ing)'
  code: 'cache'
  tag: review
  weight: 0.6
  cases:
    the key holds everything that the result depends on: 'key|hash|vary|different|collision'
    each change to the source updates or drops the entry: 'invalidat|stale|clear|reset|evict|refresh'
    a missing, corrupt or unwritable cache is only a miss: 'corrupt|permission|writ[ae]ble|read.?only|missing'
    failures and partial results are not stored: 'fail|partial|incomplete'
    expiry is right at zero and at the limit: 'ttl|expir|max.?age'
- name: shared-input
  words: 'mutat(es?|ed|ing|ion)|frozen|modify(ing)? (the )?(original|input|passed|caller\w*)|(deep|shallow).?cop\w+|copy|clon(e|ing)'
  code: '\.dup\b|deep_?copy|\.copy\(|\.clone\(|Object\.assign'
  files: '\.(py|rb|[cm]?[jt]s|go|java|kt|php)$'
  tag: review
  weight: 0.7
  cases:
    what the caller passes in, and shared defaults, are copied before they are changed: 'mutat|modif|frozen'
    a copy has every field, and shares no list or map with the original: 'copy|clon'

# Stored data

- name: ordering
  words: 'sort(s|ing|ed)?|order by|ordering|paginat\w+|deterministic'
  code: 'sort(ed|_by)?\(|sort\.|sort_?by|order.?by|paginat|per_?page|page_?size'
  weight: 0.7
  cases:
    ties come out in the same order every time: 'stable|determin|ties?\b|same|consistent'
    missing values and mixed types can be compared: 'null|nil\b|missing|empty|mixed'
    no item is lost or repeated between pages: 'paginat|pages\b|paging'
    numbers and mixed case sort as a person expects: 'natural|case|numeric|alphabet'
- name: migrations
  words: 'migrat\w+'
  code: 'ALTER |UPDATE |op\.|add_column|create_?index|RunPython'
  files: '(migrat\w+|alembic/versions)/\d'
  weight: 1.2
  cases:
    it runs on old data with duplicates, nulls and orphaned rows: 'migrat'
    it runs on each supported database: 'postgres|mysql|sqlite|maria'
    it can be run again after failing part way: ''
- name: durability
  words: 'corrupt\w*|data loss|f(data)?sync|crash recovery|power (loss|failure)|atomic(ally)?'
  code: 'f(data)?sync|\.sync(_all)?\(|os\.(rename|replace)|fs::rename|\.truncate\('
  weight: 1.2
  tag: review
  cases:
    data is synced before anything points to it or success is reported: 'f?(data)?sync'
    a file is replaced by renaming a complete one: 'rename|replace|atomic'
    what is stored still opens after a crash between any two writes: ''
- name: transactions
  words: 'transactions?|roll.?back|txn?s?|savepoints?'
  code: 'transaction|rollback|\.commit\(|savepoint'
  topic: true
  needs: 'rollback|commit\('
  tag: review
  cases:
    each way out, an error or a panic included, commits or rolls back exactly once: ''
    a rollback also restores what is held in memory: 'rollback|roll back'
    nothing from a transaction is used after it ends: 'closed|after (commit|close|roll)|discard'
    an inner transaction does not end the outer one: 'nest|savepoint'
- name: access-control
  words: '(?<!file )permissions?|unauthori[sz]ed|rbac|access (check|control)s?|privileg\w+|cross.(project|tenant|org|user)\w*|idor|non.admins?|(other|another) (users?|groups?|tenants?)|ownership'
  code: 'permission|authorize|is_?admin|forbidden|has_?\w{0,12}access|can(View|Update|Delete|Edit)'
  needs: 'admin|tenant|user_?(id|role)|\.role\b'
  weight: 1.3
  cases:
    a user who lacks the right is refused, for reading as well as writing: 'permission|admin|role|unauthori|rbac|access'
    an id that belongs to another account is refused: 'owner|other|cross|idor|tenant|team|group|creator'
    a caller who is not signed in gets nothing private: 'anonym|public|unauthenticated|visib'
- name: secrets
  words: 'redact\w*|(leak|expos|logg?|mask|hid|obfuscat|saniti[sz])\w* (\w+ ){0,2}(passwords?|secrets?|credentials?|tokens?|api keys?)|(credentials?|passwords?|secrets?|tokens?) (leak\w*|in (logs?|errors?))'
  code: 'redact|password|credential|obfuscat|sanitize_?ur[li]'
  weight: 1.3
  tag: review
  cases:
    no password or token can reach a log or an error message: 'password|secret|credential|token|api.key'
    credentials inside a URL are masked too: 'ur[li]s?\b'
- name: sign-in
  words: 'oidc|oauth2?|sso|ldap|saml|log.?in|sign.?in|log.?out'
  code: 'oidc|oauth|ldap|saml|sign_?in|log_?out'
  needs: 'session|cookie|jwt'
  topic: true
  cases:
    a new user, a known user and one who must be refused each end up where they should: ''
    a provider that omits a claim or attribute causes a clear error: 'claim|attribute|missing|group'
    the return address is kept, and cannot point to another site: 'redirect|callback'
    signing out or expiry really ends the session: 'log.?out|expir|refresh'
    names and emails match whatever their case: 'lower|case.?(in)?sens'
- name: http-auth
  words: '(basic|digest|bearer|proxy).?auth\w*|authorization header|auth(entication)? header|netrc|www-authenticate|credentials'
  code: '(basic|digest)_?auth|authorization|www.authenticate|netrc'
  cases:
    a password that is empty, or holds `:`, `@` or non-ASCII letters, arrives intact: 'password|encod|decod|colon|empty|utf|unicode'
    a malformed or unknown challenge or header is refused without a crash: 'malformed|invalid|pars|challenge|scheme'
    credentials go only to the host that they are for: 'host|origin|redirect|leak'
    explicit credentials win over those in the URL or environment: 'netrc|userinfo|overrid|preced'

# Networks

- name: redirects
  words: 'redirect\w*'
  code: 'redirect'
  needs: 'location|\b30[12378]\b'
  topic: true
  weight: 1.2
  cases:
    credentials and cookies do not follow to another host, port or scheme: 'auth(orization)?\b|credential|cookie|sensitive|(same|cross).?(host|origin)|downgrade'
    a relative, malformed or non-ASCII `Location` is handled: 'location|relative|invalid|malformed|wrong'
    307 and 308 keep the method and body, and 303 drops them: '\b30[378]\b|method|body'
    a redirect loop ends at the limit: 'max_?redirect|too.?many|loop'
    a path such as `//other.example` cannot send the user to another site: 'open redirect|slash|referr?er'
    the query and fragment survive: 'query|fragment'
- name: proxies
  words: '(no_|https?_)?prox(y|ies|ied)|socks\d?|tunnel\w*'
  code: 'proxy|proxies|tunnel'
  needs: 'no_?proxy|https?_proxy|proxy.?(auth|ur[li]|host)|socks[45]|tunnel'
  topic: true
  cases:
    both HTTP and HTTPS targets work through the proxy, with the right host and port: 'connect\b|tunnel|https|tls|ssl|port'
    proxy credentials with special characters reach the proxy and never the target: 'auth|credential|password'
    "`NO_PROXY` entries with a port, a leading dot or an IP address bypass it": 'no_?proxy|bypass'
    an explicit setting, even an empty one, wins over the environment: 'env|https?_proxy'
    a proxy that refuses or drops the connection gives a clear error: 'refus|drop|connect\w* (error|fail)|non.200|hang'
- name: forwarded-headers
  words: '(x-)?forwarded[\w-]*|trusted.?prox\w+|proxy.?(fix|protocol)|(client|remote|real).?(ip|addr\w*)'
  code: 'forwarded|trusted_?prox|client_?ip|remote_?addr|real.?ip'
  weight: 1.2
  cases:
    forwarded headers from a peer that is not trusted are ignored: 'trust|spoof|allow'
    a list of several values, or a repeated header, gives the right hop: 'multiple|split|comma|list|first|last'
    addresses with a port, in IPv6 form or empty are handled: 'ipv6|port|empty|unix|invalid'
- name: http-headers
  words: 'headers?'
  code: 'headers?\[|(set|add|get|remove|has|append|parse|raw)_?header|headers?(\(\))?\.(set|add|get|del|append|insert|remove)|header_?(name|value)'
  needs: 'http|content.type'
  weight: 0.8
  cases:
    names match in any letter case: 'case|lower|canonical'
    a repeated header keeps all of its values: 'multi|duplicate|repeat|array|append|merg|join'
    CR, LF and other illegal characters in a name or value are refused: 'inject|crlf|newline|invalid|validat|control|illegal'
    an empty or missing value causes no crash: 'empty|null|nil\b|undefined|missing|none'
    a header that the user set is not overwritten, nor their object changed: 'overrid|overwrit|mutat|default|preserv|already'
- name: message-bodies
  words: 'content.length|transfer.encoding|chunked|chunk (size|ext\w*)|trailers?|head (requests?|responses?)|204|304|1xx|(empty|no|without) body|smuggling'
  code: 'content.?length|transfer.?encoding|chunked'
  weight: 1.2
  cases:
    "`Content-Length` equals the bytes sent, also for an empty or non-ASCII body": 'content.?length'
    HEAD, 1xx, 204 and 304 responses carry no body: '\bhead\b|204|304|1xx|no.?body'
    a message never has both `Content-Length` and `Transfer-Encoding`: 'transfer.?encoding|smuggl'
    a negative, repeated or non-numeric length is refused: 'invalid|negative|malformed|duplicate|smuggl|strict'
    a chunked body parses when it is split at any byte, and fails when it is cut off: 'chunk.?(size|ext|pars)|trailer|(pars|decod|read)\w* chunk|chunked (request|pars|decod|read)'
- name: content-types
  words: 'content.?types?|mime.?types?|media.?types?'
  code: 'content.?type|mime_?type|media_?type'
  cases:
    a type in mixed case, or followed by `; charset=`, is still recognised: 'charset|param|case|lower|pars|semicolon'
    a missing, empty or malformed type causes no crash: 'missing|empty|invalid|null|nil\b|undefined|without|no content|unknown|malformed'
    a type that the user set is not replaced: 'overrid|overwrit|default|already|preserv|custom|respect'
- name: cookies
  words: '(set-)?cookies?(?! (policy|banner|consent))'
  code: 'cookie'
  needs: 'set.?cookie|samesite|httponly|cookie.?jar|parse_?cookie'
  topic: true
  cases:
    values that are empty, quoted, non-ASCII or hold `=` or `;` are read back unchanged: 'quot|empty|pars|encod|decod|escap|unicode|values\b|='
    a cookie goes only to a matching domain and path, whatever the case, port or leading dot: 'domain|path|host'
    "`Max-Age` and `Expires` work when zero, past or malformed": 'expir|max.?age'
    several cookies, also of one name, all survive: 'multi|duplicate|several|overwrit|merg|same name'
    "`Secure`, `HttpOnly` and `SameSite` are kept, also when deleting": 'secure|httponly|samesite|partition'
- name: multipart-forms
  words: 'multipart|form.?data|file uploads?|upload(ed|ing)? files?|content.disposition'
  code: 'multipart|form_?data|boundary|content.disposition'
  needs: 'multipart|form_?data'
  topic: true
  cases:
    a boundary that is missing, quoted or split between two reads is handled: 'boundar|split|across'
    field and file names with quotes, line breaks or non-ASCII letters survive: 'file.?name|escap|quot|disposition'
    an empty form, an empty file and a cut-off body are handled: 'empty|eof|truncat|invalid|malformed|missing'
    many or huge parts stay within the memory limit: 'large|memory|limit|\bdos\b|max_'
    temporary files are closed when parsing fails: 'temp|resourcewarning|leak'
- name: urls
  words: 'ur[li]s?|iri|query.?(strings?|param\w*)|percent.(en|de)cod\w+'
  code: 'url_?(parse|split|join|encode|decode)|parse_?ur[li]|ur[li][.:]+parse|new URL\(|(en|de)codeURI|query_?string|RawQuery|RawPath|(Path|Query)(Un)?escape|base_?ur[li]'
  weight: 0.8
  cases:
    a path or query that is already percent-encoded is not encoded or decoded again: 'encod|decod|escap|quot|percent'
    empty and repeated query keys, and the fragment, survive: 'query|fragment|param'
    a relative URL joins its base rightly, with and without a trailing slash: 'relative|base|join|slash|absolute'
    a malformed URL gives the usual error, not a crash: 'invalid|malformed|crash|panic'
    the port and user name are kept: '\bport|userinfo|password'
- name: routes
  words: 'trailing.?slash\w*|wildcards?|catch.?all|(route|path) (match|conflict|param)\w*|rout(es?|ing|er)'
  code: 'wild_?(card|child)|catch_?all|trailing_?slash|path_info|script_name'
  needs: 'route'
  cases:
    a path matches as intended with and without a trailing slash: 'slash'
    a fixed segment wins over a parameter or wildcard, in whichever order they were added: 'wild|catch.?all|conflict|priorit|order'
    encoded characters in a path are decoded once: 'encod|decod|escap'
    it works when mounted under a prefix: 'prefix|mount|script_name|base.?path'
- name: host-addresses
  words: 'ipv[46]|unix (domain )?sockets?|host.?names?|ports?(?! (to|from|of))|host header'
  code: 'ipv6|AF_(INET6|UNIX)|(split|join)_?host_?port|hostname|default_?port|getaddrinfo'
  cases:
    an IPv6 address works with and without a port, and gets its brackets once: 'ipv6|inet6|bracket|host_?port'
    a default, missing or invalid port is handled: 'ports?\b'
    a Unix socket, which has no host or port, works: 'unix'
    a host name in capitals, with a trailing dot or non-ASCII letters still matches: 'idna?\b|punycode|trailing (dot|period)|lower'
- name: tls
  words: 'm?tls|ssl\w*|certificates?|certs?|sni|alpn'
  code: 'ssl_?(context|option|socket|error)|tls_?(config|option)|tls\.|ssl\.|server(_host)?name|ca_?(file|cert)|cert_?(file|reqs)|verify_?(mode|peer)|rejectUnauthorized|InsecureSkipVerify'
  topic: true
  cases:
    the name sent and verified is right for an IP address and an overridden host: 'sni\b|server_?name|hostname'
    verification stays on unless the user turned it off: 'verif|insecure|unauthorized|cert_reqs'
    a custom CA, client certificate or context is used on every way of connecting: '\bca\b|ca_?(file|cert)|client.?cert|(ssl|tls).?(context|option|config)'
    a failed or stalled handshake closes the socket and reports the error: 'handshake|ssl_?error|eof|hang|leak'
- name: compression
  words: 'gzip\w*|(de)?compress\w*|brotli|zstd|deflate|inflate|content.encoding'
  code: 'gzip|compress|content.?encoding|zlib|inflate|deflate|brotli|zstd'
  needs: 'gzip|zlib|brotli|zstd|flate'
  topic: true
  cases:
    empty, cut-off and corrupt data ends in a result or an error, never a hang: 'empty|zero.length|truncat|invalid|corrupt|incomplete|eof|decompress'
    data that is far larger once unpacked stops at the limit: 'bomb|limit|max_?(len|size|payload)|oversize'
    closing part way releases the stream and still answers the caller: 'clos(e|ed|ing)\b|callback|leak|destroy'
    "`Content-Length` and `Content-Encoding` describe the bytes that are passed on": 'content.?(length|encoding)'
    several frames or stacked encodings are all decoded: 'multi|frames|concat|chain'
    buffered output is flushed when streaming: 'flush'
- name: conditional-requests
  words: 'etags?|if-(none-match|match|modified-since|range)|last.modified|range (requests?|headers?)|(content|byte).ranges?'
  code: 'etag|if.(none.match|modified.since|range)|last.?modified|(content|byte).?range'
  cases:
    weak, quoted, listed and `*` tags compare rightly: 'weak|quot|none.match|if.match|fresh|compar'
    a range that is open-ended, reversed or past the end gets the right bytes or 416: 'range'
    dates compare in whole seconds, and an invalid one is ignored: 'modified'
- name: websockets
  words: 'web.?sockets?|upgraded? (requests?|headers?|connections?)|(close|ping|pong|control) (frames?|codes?)|closing handshake'
  code: 'close_?(frame|code|timer)|opcode|sec.websocket|[''"]upgrade[''"]|(?<![a-z])pong'
  needs: 'websocket'
  cases:
    closing from either side, or both at once, reports one close with the right code: 'clos'
    a handshake with a missing or invalid header is refused and its socket closed: 'handshake|upgrade|sec.websocket'
    a ping or close between the fragments of a message is handled: 'ping\b|pong|fragment|control|opcode'
- name: http2-streams
  words: 'http/?2|h2c?|goaway|rst_stream|flow.control|window.?updates?'
  code: 'goaway|rst_?stream|stream_?id|window_?(update|size)|http2_?(session|stream)|max_?concurrent_?streams'
  cases:
    a GOAWAY or a closed connection ends or retries every open stream: 'goaway|clos|shut.?down'
    resetting one stream frees it and leaves the others working: 'rst_|reset|cancel|abort'
    data that is discarded still returns its flow-control window: 'window|flow.control|capacity'
- name: stream-errors
  words: '(partial|short|incomplete) (reads?|writes?)|eof|eintr|eagain|ewouldblock|back.?pressure|drain\w*|premature\w*'
  code: 'EINTR|EAGAIN|would_?block|wait_?(read|writ)able|Unexpected_?Eof|EOFError|io\.EOF|_nonblock|[''"]drain[''"]|\.(pause|resume)\('
  cases:
    an early end of input is an error, and not success or an endless loop: 'eof|premature|incomplete'
    an interrupted or short read or write carries on where it stopped: 'eintr|eagain|would_?block|partial|short|nonblock'
    a slow reader pauses the writer, and it resumes afterwards: 'drain|pressure|pause'

# Environments

- name: windows
  words: '(on|for|under|in) windows|windows (paths?|support|compat\w+)|msvc|mingw\w*|cygwin|cmd\.exe'
  code: 'is_?win(dows)?\b|win32|cfg!?\((not\()?windows|[''"](windows|nt)[''"]|PHP_WINDOWS|DIRECTORY_SEPARATOR|(os|path)\.sep\b|(to|from)_?slash|normalize_?path'
  files: '^(?!.*(?<![a-z])win).*\.(c|h|cc|cpp|rs|go|py|rb|php|[jt]s|java|kt|cs)$'
  weight: 0.8
  cases:
    paths with backslashes and drive letters work on Windows: 'path|slash|drive|separator'
    commands are found and their arguments quoted rightly on Windows: '\bcmd\b|\bbat\b|\bexe\b|shell|quot|escap|spawn'
    on Windows, files are closed before they are removed or renamed: 'unlink|rmdir|rmtree|in use|locked|(renam|delet|remov)\w* (\w+ )?(file|dir)'
    output is right in a Windows console: 'console|colou?r|ansi|terminal|tty'
    no call or signal that Windows lacks is reached there: 'signal|fork|fcntl|socket'
- name: file-paths
  words: 'sym(bolic )?link\w*|(relative|absolute|canonical) (file ?)?paths?|sub.?director\w+|subdirs?|cwd|(working|current) dir\w*|(path|directory) traversal'
  code: 'symlink|readlink|realpath|abspath|canonicalize\(|getc?wd|\.cwd\(|current_dir|chdir|filepath\.(Abs|Rel|Clean)|path\.(resolve|relative)|relpath|expand_path|is_?abs(olute)?'
  needs: 'symlink|readlink|realpath|cwd|getwd|filepath|os\.path|\bfs[.:]|dirname|File\.|PathBuf'
  weight: 1.1
  cases:
    a linked file or folder, and a broken link, are handled: '(sym|read)link|symbolic|junction|realpath|canonical'
    a relative path resolves against the right folder when run from another one: 'relative|absolute|cwd|getwd|working dir|current.dir|sub.?dir|chdir'
    "`..` or a link cannot lead outside the root": 'travers|outside|escap'
    a working directory that was deleted causes no crash: 'deleted|not exist'
- name: missing-files
  words: 'missing|non.?exist\w+|unreadable|(does ?n.t|does not|do not|not) exist|enoent|not.?found|unavailable|not (available|present)'
  code: 'ErrNotExist|IsNotExist|ErrPermission|ENOENT|FileNotFound|ErrorKind::NotFound|file_exists|is_dir\(|path\.(exists|isfile|isdir)|existsSync|File\.exist'
  weight: 0.8
  cases:
    a file or folder that is missing, or removed part way, is handled on purpose: 'file|dir|folder|path|enoent|exist'
    other errors, such as a refused permission, are not taken for a missing file: ''
- name: file-modes
  words: 'permissions?|umask|chmod|chown|file modes?|read.?only (files?|dir\w*)|executable bit'
  code: 'umask|chmod|chown|set_permissions|\b0o?[67][0-7][0-7]\b'
  cases:
    a file that is replaced or copied keeps its mode and owner: 'preserv|keep|copy|chown|chmod|owner'
    new files have the intended mode under a strict and a loose umask: 'umask|creat|0o?[67]\d\d'
    being refused permission gives a clear error: 'denied|error|read.?only|fail'
- name: shell-completion
  words: 'complet(ions?|e|ing)|bash|zsh|fish'
  code: 'compgen|COMPREPLY|compadd|COMP_(WORDS|CWORD|LINE)|compdef|commandline -'
  files: '\.(sh|bash|zsh|fish|py|go|rs)$'
  topic: true
  cases:
    words with spaces, quotes, `:` or `=` complete whole: 'space|quot|escap|colon|special|='
    the script works under `set -u` and with a user's own aliases and options: 'nounset|set -u|unbound|alias|IFS|setopt'
    it works in the oldest supported version of the shell: 'bash ?v?[34]|version|macos|older'
- name: option-values
  words: 'default values?|defaults?|env(ironment)?.?var\w*|precedence|falsy|falsey'
  code: 'getenv|os\.environ|envvar|process\.env|LookupEnv|env::var|ENV\[|default_?(value|map)'
  weight: 0.6
  cases:
    an explicit value wins over the environment, and that over the default: 'overrid|preced|priorit|respect|honou?r|ignor'
    an empty, zero or false value is not taken for one that is unset: 'empty|fals|zero|unset|not set'
    a value from the environment is converted and validated like any other: 'pars|invalid|bool|convert|cast'

# Screens

- name: small-screens
  words: 'mobile|small screens?|responsive|overlap\w*|overflow\w*'
  code: '@media|overflow|m(in|ax)-w|flex-wrap|breakpoint|is_?mobile'
  files: '\.(s?css|less|[jt]sx|vue|svelte|astro|html|erb)$'
  weight: 0.7
  cases:
    at phone width everything is visible and within reach: 'mobile|small|responsive'
    long text wraps or scrolls, and covers nothing: 'overflow|overlap|long'
- name: scrolling
  words: 'scroll\w*|resiz(e[sd]?|ing)|viewport'
  code: 'scroll|resize|viewport|display_offset'
  weight: 0.7
  cases:
    scrolling stops at the first and last line, also when the content is shorter than the view: 'bounds|top\b|bottom|last|first|past|beyond|offset|short|end\b|overflow|crash|panic'
    shrinking the window to almost nothing and back keeps the position: 'resiz|small|height'
    wrapped lines count at their height on screen: 'wrap'
- name: selections
  words: 'selections?|cursor (position|movement)'
  code: 'selection'
  needs: 'cursor|anchor'
  topic: true
  weight: 0.8
  cases:
    an empty or reversed selection, and one at the very start or end, work: 'empty|revers|direction|last|end\b|start|bound|panic|crash'
    the selection follows its text when that is edited, scrolled or resized: 'scroll|resiz|delet|insert|clear|rotat'
    several selections that touch or overlap stay valid: 'overlap|multi'
- name: key-handling
  words: 'key ?(bindings?|press\w*|events?|sequences?)|modifiers?|(ctrl|alt|shift)[-+]\w+|keyboard|ime'
  code: 'key_?(code|event|down)|modifiers|(ctrl|meta|shift)Key|isComposing'
  needs: 'ctrl|control'
  weight: 0.8
  cases:
    a key does the right thing with Ctrl, Alt and Shift held: 'ctrl|alt\b|shift|modifier'
    it works on other layouts and while an input method is composing: 'layout|\bime\b|compos|dead key'
    one press is handled once, and not again on release: 'releas|twice|repeat|double'
- name: terminal-output
  words: 'ansi|colou?r(s|ed)?|tty|escape (seq|code)\w*|terminal width'
  code: 'isatty|is_?terminal|NO_?COLOR|strip_?ansi|\\(x1b|033|e)\[|term(inal)?_?(width|size)'
  weight: 0.8
  cases:
    piped output, and output with colour turned off, holds no escape codes: 'tty|pipe|no.?color|redirect|disabl|strip'
    escape codes are not counted as width, nor cut in half: 'width|wrap|length|truncat|align'
    a style is reset where it ends: 'reset|bleed|nest'
