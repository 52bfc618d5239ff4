# Ways in which code fails. All patterns ignore case.
#
#   words    whole words in a fix's subject
#   code     in the lines that the fix changed, and in the file today; its matches become `contains`
#   needs    for words of several meanings: the file must hold this too
#   topic    it is a part of a program, so a file may be named for it, and other files may hold it
#   files    by default, source files
#   weight   below 1 for a check that says little, above 1 for a costly kind of bug
#   tag      `run`, the default, lists cases to test. They name inputs and leave the right result
#            to the project. `review` lists statements, which must hold in any project.
#   cases    each with the pattern by which a fix's subject calls for it

# Input

- name: bounds
  words: '(?<!stack )(?<!text )overflows?|underflow|over.?(read|run)|out.of.(bounds?|range)|oob|off.by.one|index ?error'
  code: 'unsafe\.Pointer|memcpy|memmove|(m|re)alloc\(|get_unchecked|from_raw_parts'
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
    a value with quotes, backslashes or spaces: 'backslash|quot|space|special'
    a path or argument with spaces, quotes or `$` that is passed to a shell: 'shell|shlex|\bcmd\b|exec\b|executor'
    user text with `<`, `&` or quotes that ends up in HTML or XML: 'html|xss'
    a URL with `%`, `+` or reserved characters, some already encoded: 'percent|(?<![a-z])(ur[li]|iri)(?![a-z])'
    text with `*`, `[` or `.` that is put into a pattern: 'glob\b|preg_quote|re\.escape|quotemeta|escap\w* (\w+ ){0,3}regex'
    a value with a newline or a control character: 'control char|newline|crlf'
- name: encodings
  words: 'unicode\w*|utf.?(8|16)|non.?ascii|(?<!transfer )(?<!content )(?<!url )(?<!chunked )encodings?(?! header)|multi.?byte|charset|surrogates?|umlauts?'
  code: '\.(en|de)code\(|(?<![-_a-z])encoding|force_encoding|charset|utf[-_]?(8|16)|latin.?1|mb_str|mb_sub'
  needs: 'utf.?(8|16)|charset|latin.?1|ascii'
  cases:
    non-ASCII text: 'non.?ascii|umlaut|unicode (char|string|value|file|path|name)'
    bytes that are invalid in the encoding: 'invalid|Unicode\w*Error|errors=|surrogate|lossy|scrub'
    a charset that is missing, unknown or not UTF-8: 'charset'
    a multi-byte character that falls across a buffer or length limit: 'multi.?byte|split|truncat|boundary|byte.?(length|size)'
    a locale that is not UTF-8: 'locale|filesystem.?enc|cp125|fsdecode'
    input with a byte order mark: '\bbom\b|utf.8.sig'
- name: wide-characters
  words: '((full|double|zero).?width|wide) ?(char\w*|glyphs?|cells?)|graphemes?|cjk|emojis?|combining|multi.?byte|(char\w*|unicode) width'
  code: 'grapheme|wide_?char|(unicode|rune|str|string|char|display|wc)_?width|\.width\(\)'
  cases:
    wide characters and emoji, where columns must line up: 'width|wide|cjk|emoji'
    a cursor or range beside a multi-byte character or a combining mark: 'grapheme|combining|multi.?byte|zero.?width'
    a wide character in the last column: 'wrap|last|truncat|trim|spacer'
- name: numbers
  words: 'rounding|decimals?|fractions?|divi(de|sion) by (zero|0)|zero.?division\w*|nan|precision|floats?|infinity'
  code: 'round\(|floor\(|ceil\(|toFixed|decimal|parse_?float|is_?nan|is_?finite|fraction'
  weight: 0.8
  cases:
    amounts that do not round evenly: 'round|precision|decimal|fraction'
    a divisor of zero: 'divi[ds]'
    NaN and infinity: 'nan\b|infinit|finite'
- name: dates
  words: 'time.?zones?|tz|utc|dst|daylight|local time|midnight|(?<!to )(?<!of )dates?|datetimes?|timestamps?'
  code: 'time_?zone|tzinfo|(?<![a-z])utc|strftime|strptime|fromtimestamp|new Date\(|toISOString|startOf|time\.Parse|DateFormat'
  cases:
    a time zone far from UTC, around midnight: 'utc|\btz|local (time|date)|midnight|(wrong|correct|user\S*|different) time.?zone|time.?zone (bug|issue|handl|offset|conver)'
    a change to or from daylight saving time: '\bdst\b|daylight'
    a time with a zone beside one without: 'naive|aware|tzinfo'
    a missing or malformed date: 'invalid|pars|null|malformed'
    fractions of a second: 'milli|micro|nano|precision'
- name: slow-patterns
  words: 'redos|catastrophic|backtracking|quadratic|regexp?s? (dos|denial)'
  code: 're\.compile|regexp?|preg_|\.match\??\(|\.split\(/|\.scan\(|=~'
  weight: 1.3
  cases:
    a very long input that almost matches, which must not take quadratic time: 'redos|backtrack|quadratic|catastrophic|dos|denial'
- name: size-limits
  words: 'limits?|too (long|large|big|many)|oversized?|(memory|resource) exhaustion|unbounded|oom|dos|denial.of.service|max\w*(size|length|payload)'
  code: 'max_?[a-z_]{0,16}(size|length|bytes|payload|parts|depth|fields|fragments)|(byte)?size_?limit|too_?large'
  cases:
    input exactly at the limit, and one byte over: 'exact|exceed|too (long|large|big|many)|max_?\w*(size|length|payload)|off.by'
    a total that passes the limit in many small or empty pieces: 'chunk|fragment|stream|parts|total'
    data that passes the limit only once it is decompressed: 'compress|inflate|gzip'
    a huge input, which must be refused before it is held in memory: 'memory|oom|dos\b|exhaust|unbounded|buffer'
    a limit of zero or none: 'zero|unlimited|disabl|-1\b'
- name: line-endings
  words: 'crlf|line.?(endings?|breaks?)|carriage returns?|new.?lines?'
  code: '\\r|crlf|line_?ending|splitlines|PHP_EOL'
  cases:
    text with CRLF line endings: 'crlf|\\r|carriage|windows|non.lf'
    text with no final newline: 'trailing|final|eof|last|end of'
    a line break inside a value: 'header|inject|value|multi.?line'
    a CRLF that is split between two reads: 'chunk|boundary'
- name: parsed-fields
  words: 'pars(e[sdr]?|ing)|panic|out.of.(bounds?|range)|index ?error|malformed'
  code: 'strings\.(Fields|Split)|strconv\.(Parse|Atoi)|\.split\(|explode\(|parse_?int|Sscanf'
  weight: 0.7
  cases:
    a line with fewer or more fields than usual: 'fields?\b|columns?|index|out.of|short|truncat|panic'
    empty input, blank lines and extra spaces: 'empty|blank|whitespace|spaces?\b'
    a value that holds the separator: 'colon|comma\b|separator|delimiter|contain'
    a number that is negative, huge or not a number: 'negative|overflow|u?int(32|64)|numeric|large'
- name: serialization
  words: 'json|(de)?seriali[sz]\w+|stringif\w+|(un)?pickl\w+|(un)?marshal\w*|circular'
  code: 'json[._](en|de)code|JSON\.(stringify|parse|generate)|json\.(dump|load)|stringify|pickle\.|(Un)?marshal(JSON)?\(|toJSON|to_json|serialize\('
  weight: 0.9
  cases:
    circular and deeply nested values: 'circular|cycl|recurs|depth|deep'
    null, empty and missing values: 'null|nil\b|none|undefined|empty'
    strings with quotes, control characters or invalid UTF-8: 'utf|unicode|escap|binary|quot'
    a value that cannot be serialized: 'throw|invalid|malformed|serializable|pickleable|crash'
    large integers, NaN and infinity: 'big.?int|nan\b|infinit|precision|float'
- name: object-keys
  words: 'prototype|__proto__|hasOwn\w*|own propert\w+|inherited'
  code: 'hasOwn|__proto__|Object\.(create|assign|[gs]etPrototypeOf)'
  files: '\.[cm]?[jt]s$'
  weight: 1.2
  cases:
    a key named `__proto__` or `constructor`: 'pollut|poison|__proto__|constructor'
    an object with no prototype, and one with inherited properties: 'null|hasOwn|own prop|inherit'
- name: recursion
  words: 'recursi\w+|stack ?overflow\w*|cycl(es?|ic)|circular|deeply nested'
  code: 'visited|(max_?)?depth|recurs|(?<![a-z])seen(?![a-z])'
  cases:
    input that refers to itself, directly or through others: 'cycl|circular|infinite|self.?ref|recursive'
    very deep nesting: 'stack|deep|depth|nest'

# State and resources

- name: locking
  words: 'races?|racy|concurrent(ly)?|concurrency (issue|bug|problem)s?|thread.?safe\w*|dead.?lock\w*|lock(s|ing)?(?! ?file)|mutex'
  code: '\.r?(un)?lock\(|mutex|synchronized ?[({]|(?-i:\.synchronize)|with self\._?\w*lock|lock\.(acquire|release)|atomic\.|withLock'
  weight: 1.2
  tag: review
  cases:
    every read and write of a shared field holds its lock: 'data race|racy|concurren|thread.?safe|mutex|synchroni|race (condition )?(in|on|with|between)'
    nothing blocks, calls back or takes a second lock out of order while one is held: 'dead.?lock|hang|block'
    closing cannot overlap with a call that is still using the object: 'clos(e|ing)|shut.?down|stop'
    each early return releases the lock: 'unlock|releas'
- name: leaks
  words: '(?<!credential )(?<!token )(?<!secret )leak(s|ed|ing)?(?! (of )?(cred|token|secret|pass|info))|unclosed|resourcewarning|double.(free|close)|use.after.free|close (the )?(files?|body|sockets?|iterators?)'
  code: '[mc]alloc\(|strdup\(|(?<![a-z])(f?open|socket|accept|pipe2?)\(|os\.(Open|Create)|go func|add(Event)?Listener|set(Timeout|Interval)'
  tag: review
  cases:
    what is opened here is closed on the error paths too: 'close|\bfds?\b|descriptor|socket'
    each allocation is freed exactly once on every return: 'free\b|[mc]?alloc|mem(ory)? ?leak'
    listeners and timers are removed on success, failure and abort alike: 'listener|clear(Timeout|Interval)|timer'
    each goroutine or thread ends when its caller gives up: 'goroutine|thread'
- name: wakeups
  words: 'wak(e|ers?|ing)|wake.?ups?|(un)?park(ing)?|lost (notification|signal)s?|hangs?'
  code: 'waker|\.wake|notify_?(one|all)|unpark|Poll::Pending'
  tag: review
  cases:
    whatever waits registers first, and is woken by every change to its condition, closing included: 'wak|pending|park'
- name: shutdown
  words: 'shut(ting)?.?down|(at|on|during|when|while|after|before) (exit|quit|stopp)\w*|sig(term|int|quit|kill)|graceful\w* (stop|restart|exit)'
  code: 'shut(ting)?_?down|SIG(TERM|INT|QUIT|KILL)|graceful|at_?exit|terminate|stopping|quiet\b'
  weight: 1.1
  cases:
    a graceful stop with work still in progress: 'graceful|flush|drain|requeue|in.?flight|pending|wait|jobs?\b'
    a worker or connection that is stuck, which must not delay the end for ever: 'hang|timeout|deadline|block|stuck|hard'
    stopping twice, or before start-up has ended: 'twice|double|already|race|panic|nil\b|start'
    new work that arrives while it is stopping: 'accept|new (conn|request|job|work)'
- name: signals
  words: 'signals?|sig(hup|chld|usr\d|winch|pipe|tstp|int|term)|fork(s|ed|ing)?|child process\w*|zombies?|reap\w*'
  code: 'SIG(CHLD|HUP|USR|WINCH|PIPE|TSTP|INT|TERM|KILL)|waitpid|fork\b|signal\.(signal|notify|trap)|sigaction|\.kill\('
  cases:
    a child that has already exited or was killed: '(sig)?ch?ld|waitpid|zombie|reap|esrch|kill|orphan'
    a fork while a thread runs, or a lock or connection is in use: '(after|before|across|on|post).?fork|fork.?(safe|deadlock)|inherit|shar(e|ing)|reconnect'
    a signal that arrives during start-up or inside a handler: 'race|trap|lost|miss|deadlock|during|while|before|twice|reentr'
    a program that already had a handler for the signal: 'restor|previous|original|coexist'
- name: cancellation
  words: 'cancel\w*|abort(ed|ing|signal|controller)?'
  code: 'cancel|abort_?(signal|controller|error)|\.aborted|signal\.reason|ctx\.(Done|Err)\('
  cases:
    cancelling before the work starts, and after it ends: 'already|before|after|twice'
    cancelling part way, which must release its connection or lock: 'connection|socket|stream|lock|pool|leak'
    one signal used for many calls, whose listeners must not pile up: 'listener|subscri'
    which error the caller gets when it is cancelled: 'reason|AbortError|cancel\w*.?error|swallow|propagat|mask'
- name: timeouts
  words: 'time.?outs?(?! to \d)|deadlines?|timed out'
  code: '(?<!set)(?<!clear)timeout|deadline'
  weight: 0.9
  cases:
    a timeout of zero, and one that is unset: 'zero|\b0\b|none|nil\b|null|default|disabl|negative'
    a value that the user has set, which must take effect: 'pass|respect|honou?r|ignor|propagat|seconds|\bms\b|appl(y|ie)'
    work that ends in time, whose timer must be cleared: 'clear|reset|timer|leak'
    expiry part way through the work, and the error that it gives: 'timeout.?(error|exception)|rais|clos'
- name: retries
  words: 'retr(y|ies|ied|ying|yable)|reconnect\w*|backoff'
  code: 'retry|retries|reconnect|backoff'
  topic: true
  cases:
    running out of attempts, and a limit of zero: 'max|limit|count|infinite|forever|exhaust|dead\b|death'
    a permanent error and a cancellation, which must not be retried: 'idempot|retryable|status|reset|eof|should_?retry|timeout|retry\w* (\w+ ){0,3}(on|for|errors?)\b'
    a request whose body was already partly sent: 'body|rewind|seek'
    the delay after very many attempts, or a very large requested one: 'backoff|delay|jitter|retry.?after|sleep|interval|pause'
    state from before a reconnect: '(after|on|upon|when|during) reconnect|resubscri'
- name: connection-pool
  words: 'pool(s|ed|ing)?|keep.?alive|connection (reset|reuse|clos\w+)|(closed|idle|stale|dropped|reused?) (connections?|sockets?)|econnreset|epipe|broken.?pipe'
  code: 'keep[-_]?alive|idle_?conn|conn(ection)?_?pool|(put|release|remove)_?conn|ECONNRESET|EPIPE|broken_?pipe'
  needs: 'conn|socket'
  topic: true
  cases:
    a connection that failed part way or holds unread data: 'unread|unconsumed|discard|reus\w+ (\w+ )?(conn|socket)|bad conn'
    a connection that the peer closed while it was idle: 'stale|reset|epipe|broken|(closed|dropped) (conn|socket)'
    an error while a connection is out of the pool, which must come back exactly once: 'release|put_?conn|leak|checkin'
    "`Connection: close`, and HTTP/1.0 with and without keep-alive": 'http/?1\.?0|connection: ?close|connection header'
    closing the pool while others wait for it: 'clos\w+ (the )?pool|pool\W?(clos|end)|waiter'
- name: caching
  words: 'cach(es?|ed|ing)'
  code: 'cache_?(key|dir|file|path)|cache(\.|->)(get|set|put|read|write)'
  tag: review
  weight: 0.6
  cases:
    the cache key holds everything that the result depends on: 'key|hash|vary|different|collision'
    a missing, corrupt or unwritable cache is only a miss: 'corrupt|permission|writ[ae]ble|read.?only'
    a cached entry is dropped when what it came from changes: 'invalidat|evict'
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

- name: migrations
  words: 'migrat\w+'
  code: 'ALTER |UPDATE |op\.|add_column|create_?index|RunPython'
  files: '(migrat\w+|alembic/versions)/\d'
  weight: 1.2
  cases:
    old data with duplicates, nulls and orphaned rows: 'migrat'
    each supported database: 'postgres|mysql|sqlite|maria'
- name: durability
  words: 'corrupt\w*|data loss|f(data)?sync|crash recovery|power (loss|failure)|atomic(ally)?'
  code: 'f(data)?sync|\.sync(_all)?\(|os\.(rename|replace)|fs::rename|\.truncate\('
  weight: 1.2
  tag: review
  cases:
    data is synced before anything points to it or success is reported: 'f?(data)?sync'
    a file is replaced by renaming a complete one: 'rename|replace|atomic'
    what is stored still opens after a crash between any two writes: 'crash|corrupt|power|data loss'
- name: transactions
  words: 'transactions?|roll.?back|txn?s?|savepoints?'
  code: 'transaction|rollback|\.commit\(|savepoint'
  topic: true
  needs: 'rollback|commit\('
  tag: review
  cases:
    each way out, an error or a cancellation included, commits or rolls back exactly once: 'panic|error|fail|leak|commit|cancel'
    a rollback also restores what is held in memory: 'roll.?back.*(free|state|cache|memory|reset)|(restor|reset|reload).*roll.?back'
    nothing from a transaction is used after it ends: 'closed|after (commit|close|roll)|discard'
    an inner transaction does not end the outer one: 'nest|savepoint'
- name: access-control
  words: '(?<!file )permissions?|unauthori[sz]ed|rbac|access (check|control)s?|privileg\w+|cross.(project|tenant|org|user)\w*|idor|non.admins?|(other|another) (users?|groups?|tenants?)|ownership'
  code: 'permission|authorize|is_?admin|forbidden|has_?\w{0,12}access|can(View|Update|Delete|Edit)'
  needs: 'admin|tenant|user_?(id|role)|\.role\b'
  weight: 1.3
  cases:
    a user who lacks the right, reading as well as writing: 'permission|admin|role|unauthori|rbac|access'
    an id that belongs to another account: 'owner|other|cross|idor|tenant|team|group|creator'
    a caller who is not signed in: 'anonym|public|unauthenticated|visib'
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
    a new user, a known one and one who must be refused: 'new user|existing|creat|first|regist|disabled'
    a provider that omits a claim or attribute: 'claim|attribute|missing|group'
    the return address, also one that points to another site: 'redirect|callback'
    signing out, and a session that has expired: 'log.?out|expir|refresh'
    a name or email in another letter case: 'lower|case.?(in)?sens'
- name: http-auth
  words: '(basic|digest|bearer|proxy).?auth\w*|authorization header|auth(entication)? header|netrc|www-authenticate|credentials'
  code: '(basic|digest)_?auth|authorization|www[-_]authenticate|netrc'
  cases:
    a password that is empty, or holds `:`, `@` or non-ASCII letters: 'password|encod|decod|colon|empty|utf|unicode'
    a malformed or unknown challenge or header: 'malformed|invalid|pars|challenge|scheme'
    a request to another host, which must not get the credentials: 'host|origin|redirect|leak'
    credentials given both explicitly and in the URL or environment: 'netrc|userinfo|overrid|preced'

# Networks

- name: redirects
  words: 'redirect\w*'
  code: 'redirect'
  needs: '["'']location\b|header.*location|\b30[12378]\b'
  topic: true
  weight: 1.2
  cases:
    a redirect to another host, port or scheme, which must not get the credentials: 'auth(orization)?\b|credential|cookie|sensitive|(same|cross).?(host|origin)|downgrade'
    a relative, malformed or non-ASCII `Location`: 'location|relative|invalid|malformed|wrong'
    a redirected request that has a body or is not a GET: '\b30[378]\b|method|body'
    a redirect loop: 'max_?redirect|too.?many|loop'
    a target such as `//other.example`: 'open redirect|slash'
    a target with a query and a fragment: 'query|fragment'
- name: proxies
  words: '(no_|https?_)?prox(y|ies|ied)|socks\d?|tunnel\w*'
  code: 'proxy|proxies|tunnel'
  needs: 'no_?proxy|https?_proxy|proxy.?(auth|ur[li]|host)|socks[45]|proxy.*tunnel|tunnel.*proxy'
  topic: true
  cases:
    both an HTTP and an HTTPS target through the proxy: 'connect\b|tunnel|https|tls|ssl|port'
    proxy credentials, which must reach the proxy and never the target: 'auth|credential|password'
    "`NO_PROXY` entries with a port, a leading dot or an IP address": 'no_?proxy|bypass'
    a proxy set in the environment, with and without an explicit setting: 'env|https?_proxy'
    a proxy that refuses or drops the connection: 'refus|drop|connect\w* (error|fail)|non.200|hang'
    a redirect to a host that needs another proxy, or none: 'redirect'
- name: forwarded-headers
  words: '(x-)?forwarded[\w-]*|trusted.?prox\w+|proxy.?(fix|protocol)|(client|remote|real).?(ip|addr\w*)'
  code: 'forwarded|trusted_?prox|client_?ip|remote_?addr|real[-_]?ip'
  weight: 1.2
  cases:
    forwarded headers from a peer that is not trusted: 'trust|spoof|allow'
    a list of several addresses, and a repeated header: 'multiple|split|comma|list|first|last'
    an address that has a port, is IPv6, or is empty: 'ipv6|port|empty|invalid'
    a client on a Unix socket: 'unix'
- name: http-headers
  words: 'headers?'
  code: 'headers?\[|(set|add|get|remove|has|append|parse|raw)_?header|headers?(\(\))?\.(set|add|get|del|append|insert|remove)'
  needs: 'http|content.type'
  weight: 0.8
  cases:
    a header name in another letter case: 'case|casing|lower|canonical'
    a header that appears more than once: 'multi|duplicate|repeat|array|append|merg|join'
    CR, LF and other illegal characters in a name or value: 'inject|crlf|newline|invalid|validat|control|illegal'
    an empty or missing value: 'empty|null|nil\b|undefined|none'
    a header that the user has already set: 'overrid|overwrit|mutat|default|preserv|already'
- name: message-bodies
  words: 'content.length|transfer.encoding|chunked|chunk (size|ext\w*)|trailers?|head (requests?|responses?)|204|304|1xx|(empty|no|without) body|smuggling'
  code: 'content[-_]?length|transfer[-_]?encoding|chunked'
  weight: 1.2
  cases:
    "`Content-Length` for a body that is empty, streamed or changed on the way": 'content.?length'
    HEAD, 1xx, 204 and 304 responses, which carry no body: '\bhead\b|204|304|1xx|no.?body'
    a chunked body, alone and together with a `Content-Length`: 'transfer.?encoding|smuggl|chunked'
    a length that is negative, repeated or not a number: 'invalid|negative|malformed|duplicate|smuggl|strict'
    a chunked body that is split at any byte, or cut off: 'chunk.?(size|ext|pars)|(pars|decod|read)\w* chunk'
    a body with trailers: 'trailer'
- name: content-types
  words: 'content.?types?|mime.?types?|media.?types?'
  code: 'content[-_]?type|mime_?type|media_?type'
  cases:
    a type in mixed case, or followed by `; charset=`: 'charset|param|case|lower|pars|semicolon'
    a missing, empty or malformed type: 'missing|empty|invalid|null|nil\b|undefined|without|no content|unknown|malformed'
    a type that the user has already set: 'overrid|overwrit|default|already|preserv|custom|respect'
- name: cookies
  words: '(set-)?cookies?(?! (policy|banner|consent))'
  code: 'cookie'
  needs: 'set.?cookie|samesite|httponly|cookie.?jar|parse_?cookie'
  topic: true
  cases:
    a value that is empty, quoted, non-ASCII or holds `=` or `;`: 'quot|empty|pars|encod|decod|escap|unicode|values\b|='
    the domain and path, with a port, a leading dot or another letter case: 'domain|path|host'
    a `Max-Age` or `Expires` that is zero, past or malformed: 'expir|max.?age'
    several cookies, also of one name: 'multi|duplicate|several|overwrit|merg|same name'
    "`Secure`, `HttpOnly` and `SameSite`, also when deleting": 'secure|httponly|samesite|partition'
- name: multipart-forms
  words: 'multipart|form.?data|file uploads?|upload(ed|ing)? files?|content.disposition'
  code: 'multipart|form_?data|boundary|content[-_]disposition'
  needs: 'multipart|form_?data'
  topic: true
  cases:
    a boundary that is missing, quoted or split between two reads: 'boundar|split|across'
    field and file names with quotes, line breaks or non-ASCII letters: 'file.?name|escap|quot|disposition'
    an empty form, an empty file and a cut-off body: 'empty|eof|truncat|invalid|malformed|missing'
    very many parts, and huge ones: 'large|memory|limit|\bdos\b|max_'
    a failure part way, which must close temporary files: 'temp|resourcewarning|leak'
- name: urls
  words: 'ur[li]s?|iri|query.?(strings?|param\w*)|percent.(en|de)cod\w+'
  code: 'url_?(parse|split|join|encode|decode)|parse_?ur[li]|ur[li][.:]+parse|new URL\(|(en|de)codeURI|query_?string|RawQuery|RawPath|(Path|Query)(Un)?escape|(base|prefix)_?ur[li]|search_?params'
  weight: 0.8
  cases:
    a path or query that is already percent-encoded: 'encod|decod|escap|quot|percent'
    empty and repeated query keys, and a fragment: 'query|fragment|param'
    a base with and without a trailing slash, joined to a relative and an absolute URL: 'relative|base|join|slash|absolute'
    a malformed URL: 'invalid|malformed|crash|panic'
    a URL with a port and a user name: '\bport|userinfo|password'
- name: routes
  words: 'trailing.?slash\w*|wildcards?|catch.?all|(route|path) (match|conflict|param)\w*|rout(es?|ing|er)'
  code: 'wild_?(card|child)|catch_?all|trailing_?slash|path_info|script_name'
  needs: 'route'
  cases:
    a path with and without a trailing slash: 'slash'
    an exact match beside a wildcard or catch-all, added in either order: 'wild|catch.?all|conflict|priorit|order'
    a path with encoded characters: 'encod|decod|escap'
    being mounted under a prefix: 'prefix|mount|script_name|base.?path'
- name: host-addresses
  words: 'ipv[46]|unix (domain )?sockets?|host.?names?|ports?(?! (to|from|of))|host header'
  code: 'ipv6|AF_(INET6|UNIX)|(split|join)_?host_?port|hostname|default_?port|getaddrinfo'
  cases:
    an IPv6 address, with and without a port: 'ipv6|inet6|bracket|host_?port'
    a default, missing or invalid port: 'ports?\b'
    a Unix socket, which has no host or port: 'unix'
    a host name in capitals, with a trailing dot or with non-ASCII letters: 'idna?\b|punycode|trailing (dot|period)|lower'
- name: tls
  words: 'm?tls|ssl\w*|certificates?|certs?|sni|alpn'
  code: 'ssl_?(context|option|socket|error)|tls_?(config|option)|tls\.|ssl\.|server(_host)?name|ca_?(file|cert)|cert_?(file|reqs)|verify_?(mode|peer)|rejectUnauthorized|InsecureSkipVerify'
  topic: true
  cases:
    the server name, for an IP address and for an overridden host: 'sni\b|server_?name|hostname'
    a certificate that does not verify, with verification on and off: 'verif|insecure|unauthorized|cert_reqs'
    a custom CA, certificate or context: '\bca\b|ca_?(file|cert)|client.?cert|(ssl|tls).?(context|option|config)'
    a handshake that fails or stalls, which must close the socket: 'handshake|ssl_?error|eof|hang|leak'
- name: compression
  words: 'gzip\w*|(de)?compress\w*|brotli|zstd|deflate|inflate|content.encoding'
  code: 'gzip|compress|content[-_]?encoding|zlib|inflate|deflate|brotli|zstd'
  needs: 'gzip|zlib|brotli|zstd|flate'
  topic: true
  cases:
    empty, cut-off and corrupt data, which must not hang: 'empty|zero.length|truncat|invalid|corrupt|incomplete|eof|decompress'
    data that is far larger once unpacked: 'bomb|limit|max_?(len|size|payload)|oversize'
    closing part way through: 'clos(e|ed|ing)\b|callback|leak|destroy'
    the `Content-Length` and `Content-Encoding` of what is passed on: 'content.?(length|encoding)'
    several frames, and stacked encodings: 'multi|frames|concat|chain'
    a streamed body, which must be flushed as it goes: 'flush'
- name: conditional-requests
  words: 'etags?|if-(none-match|match|modified-since|range)|last.modified|range (requests?|headers?)|(content|byte).ranges?'
  code: 'etag|if[-_](none[-_]match|modified[-_]since|range)|last[-_]?modified|(content|byte)[-_]?range'
  cases:
    weak, quoted, listed and `*` tags: 'weak|quot|none.match|if.match|fresh|compar'
    a range that is open-ended, reversed or past the end: 'range'
    a date with fractions of a second, and an invalid one: 'modified'
- name: websockets
  words: 'web.?sockets?|upgraded? (requests?|headers?|connections?)|(close|ping|pong|control) (frames?|codes?)|closing handshake'
  code: 'close_?(frame|code|timer)|opcode|sec[-_]websocket|[''"]upgrade[''"]|(?<![a-z])pong'
  needs: 'websocket'
  cases:
    closing from either side, and from both at once: 'clos'
    a handshake with a missing or invalid header: 'handshake|upgrade|sec.websocket'
    a ping or close between the fragments of a message: 'ping\b|pong|fragment|control|opcode'
- name: http2-streams
  words: 'http/?2|h2c?|goaway|rst_stream|flow.control|window.?updates?'
  code: 'goaway|rst_?stream|stream_?id|window_?(update|size)|http2_?(session|stream)|max_?concurrent_?streams'
  cases:
    a GOAWAY or a closed connection while streams are open: 'goaway|clos|shut.?down'
    resetting one stream while others go on: 'rst_|reset|cancel|abort'
    data that is discarded, which must still return its flow-control window: 'window|flow.control|capacity'
- name: stream-errors
  words: '(partial|short|incomplete) (reads?|writes?)|eof|eintr|eagain|ewouldblock|back.?pressure|drain\w*|premature\w*'
  code: 'EINTR|EAGAIN|would_?block|wait_?(read|writ)able|Unexpected_?Eof|EOFError|io\.EOF|_nonblock|[''"]drain[''"]|\.(pause|resume)\('
  cases:
    input that ends early: 'eof|premature|incomplete'
    a read or write that is interrupted or short: 'eintr|eagain|would_?block|partial|short|nonblock'
    a slow reader, which must pause the writer and let it resume: 'drain|pressure|pause'

# Environments

- name: windows
  words: '(on|for|under|in) windows|windows (paths?|support|compat\w+)|msvc|mingw\w*|cygwin|cmd\.exe'
  code: 'is_?win(dows)?\b|win32|cfg!?\((not\()?windows|[''"](windows|nt)[''"]|PHP_WINDOWS|DIRECTORY_SEPARATOR|(os|path)\.sep\b|(to|from)_?slash|normalize_?path'
  files: '^(?!.*(?<![a-z])win).*\.(c|h|cc|cpp|rs|go|py|rb|php|[jt]s|java|kt|cs)$'
  weight: 0.8
  cases:
    Windows paths, with backslashes and drive letters: 'path|slash|drive|separator'
    finding a command, and quoting its arguments, on Windows: '\bcmd\b|\bbat\b|\bexe\b|shell|quot|escap|spawn'
    removing or renaming a file that is still open, on Windows: 'unlink|rmdir|rmtree|in use|locked'
    output in a Windows console: 'console|colou?r|ansi|terminal|tty'
    running on Windows, which lacks `fork` and most signals: 'signal|fork|fcntl'
- name: file-paths
  words: 'sym(bolic )?link\w*|(relative|absolute|canonical) (file ?)?paths?|sub.?director\w+|subdirs?|cwd|(working|current) dir\w*|(path|directory) traversal'
  code: 'symlink|readlink|realpath|abspath|canonicalize\(|getc?wd|\.cwd\(|current_dir|chdir|filepath\.(Abs|Rel|Clean)|relpath|expand_path|is_?abs(olute)?'
  needs: 'symlink|readlink|realpath|cwd|getwd|filepath|os\.path|\bfs[.:]|dirname|File\.|PathBuf'
  weight: 1.1
  cases:
    a symlink to a file, one to a folder, and a broken one: '(sym|read)link|symbolic|junction|realpath|canonical'
    a relative path, when run from another folder: 'relative|absolute|cwd|getwd|working dir|current.dir|sub.?dir|chdir'
    a `..` or a link that leads outside the root: 'travers|outside|escap'
    a working directory that was deleted: 'deleted|not exist'
- name: shell-completion
  words: 'complet(ions?|e|ing)|bash|zsh|fish'
  code: 'compgen|COMPREPLY|compadd|COMP_(WORDS|CWORD|LINE)|compdef|commandline -'
  files: '\.(sh|bash|zsh|fish|py|go|rs)$'
  topic: true
  cases:
    words with spaces, quotes, `:` or `=`: 'space|quot|escap|colon|special|='
    a shell with `set -u`, or with the user's own aliases and options: 'nounset|set -u|unbound|alias|IFS|setopt'
    the oldest supported version of the shell: 'bash ?v?[34]|version|macos|older'
- name: option-values
  words: 'default values?|defaults?|env(ironment)?.?var\w*|precedence|falsy|falsey'
  code: 'getenv|os\.environ|envvar|process\.env|LookupEnv|env::var|ENV\[|default_?(value|map)'
  weight: 0.6
  cases:
    an option that is given explicitly, in the environment and by default at once: 'overrid|preced|priorit|respect|honou?r|ignor'
    a value that is empty, zero or false, beside one that is unset: 'empty|fals|zero|unset|not set'
    a value from the environment that needs converting, or is invalid: 'pars|invalid|bool|convert|cast'

# Screens

- name: scrolling
  words: 'scroll\w*|resiz(e[sd]?|ing)|viewport'
  code: 'scroll|resize|viewport|display_offset'
  weight: 0.7
  cases:
    scrolling past the first and last line, and content shorter than the view: 'bounds|top\b|bottom|last|first|past|beyond|offset|short|end\b|overflow|crash|panic'
    shrinking the window to almost nothing and back: 'resiz|small|height'
    long lines that wrap: 'wrap'
- name: selections
  words: 'selections?|cursor (position|movement)'
  code: 'selection'
  needs: 'cursor|anchor'
  topic: true
  weight: 0.8
  cases:
    an empty or reversed selection, and one at the very start or end: 'empty|revers|direction|last|end\b|start|bound|panic|crash'
    a selection whose content is changed, scrolled or resized: 'scroll|resiz|delet|insert|clear|rotat'
    several selections that touch or overlap: 'overlap|multi'
- name: key-handling
  words: 'key ?(bindings?|press\w*|events?|sequences?)|modifiers?|(ctrl|alt|shift)[-+]\w+|keyboard|ime'
  code: 'key_?(code|event|down)|modifiers|(ctrl|meta|shift)Key|isComposing'
  needs: 'ctrl|control'
  weight: 0.8
  cases:
    a key with Ctrl, Alt or Shift held: 'ctrl|alt\b|shift|modifier'
    another keyboard layout, and an input method that is composing: 'layout|\bime\b|compos|dead key'
    a key that repeats or is released: 'releas|twice|repeat|double'
- name: terminal-output
  words: 'ansi|colou?r(s|ed)?|tty|escape (seq|code)\w*|terminal width'
  code: 'isatty|is_?terminal|NO_?COLOR|strip_?ansi|\\(x1b|033|e)\[|term(inal)?_?(width|size)'
  weight: 0.8
  cases:
    output that is piped, and output with colour turned off: 'tty|pipe|no.?color|redirect|disabl|strip'
    coloured text that is wrapped, aligned or cut: 'width|wrap|length|truncat|align'
    one style inside another, and what follows it: 'reset|bleed|nest'
