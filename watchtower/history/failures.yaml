# Ways in which code fails. Where several fixes to one place match `words`, `check` is drafted.
#
#   files    the files that such a fix changes; by default, source files
#   needs    for words of several meanings: the fix's subject, paths or lines must match it too
#   texts    its matches become `contains`, where most of the fixes changed a line that holds one
#   topic    every fix to a file that is named with one of the words counts too
#   weight   below 1 for a check that says little, above 1 for a costly kind of bug
#   {seen}   in a check, the words that matched

# Input

- name: missing-values
  words: 'null\w*|nil|none(type)?|undefined(?! (behavio|local|method|symbol|ref))|npe|(is|are) (missing|absent|not set)'
  weight: 0.6
  check: "Leave out each optional value that the change reads, then pass it as null: neither crashes."
- name: empty-input
  words: 'empty|blank|zero.(length|sized?|bytes?)'
  weight: 0.6
  check: "Try the change with an empty string, list or file wherever it takes one."
- name: bounds
  words: '(?<!stack )(?<!text )overflows?|underflow|over.?(read|run)|out.of.(bounds?|range)|oob|off.by.one|index ?error'
  files: '\.(c|cc|cpp|h|rs|go|zig|java|kt|cs|swift|py|rb|php)$'
  tag: review
  check: "Check each index, length and subtraction at zero, at the last element and at the type's maximum."
- name: malformed-input
  words: 'malformed|(invalid|bad|corrupt\w*|unexpected) (input|json|xml|data|values?|format|requests?|responses?|config\w*)'
  weight: 0.8
  check: "Give it malformed and cut-off input: it reports a clear error and does not crash."
- name: escaping
  words: '(?<!ESC )(?<!pressing )(un)?escap(e[sd]?|ing)(?! (key|seq|code|char|out|to|from))|(un)?quot(es?|ing|ed)|special char\w*|backslash\w*'
  texts: 'escape|quote'
  check: "Try values with quotes, backslashes and spaces: each is escaped exactly once."
- name: injection
  words: 'xss|(sql|html|header|command|shell|crlf|script) injection|saniti[sz]\w+ (html|input|user)|html.escap\w+'
  weight: 1.3
  tag: review
  check: "Follow each value that a user controls: it is escaped before it reaches markup, a query, a header or a shell."
- name: encodings
  words: 'unicode\w*|utf.?(8|16)|non.?ascii|(?<!transfer )(?<!content )(?<!url )(?<!chunked )encodings?(?! header)|multi.?byte|charset|surrogates?|umlauts?'
  texts: 'encod(?:e|ing)|decode|charset|utf.?8'
  check: "Try non-ASCII text, and bytes that are not valid UTF-8: nothing raises or is garbled."
- name: wide-characters
  words: '((full|double|zero).?width|wide) ?(char\w*|glyphs?|cells?)|graphemes?|cjk|emojis?|combining'
  check: "Try wide characters, emoji and combining marks, also at the end of a line: columns stay aligned and none is split."
- name: letter-case
  words: 'case.?(in)?sensitiv\w+|(upper|lower).?case\w*'
  check: "Try names that differ only in case: they match, or stay apart, on purpose."
- name: rounding
  words: 'rounding|decimals?|fractions?|divi(de|sion) by (zero|0)|zero.?division\w*|nan|precision'
  check: "Try zero, fractions and amounts that do not round evenly."
- name: time-zones
  words: 'time.?zones?|tz|utc|dst|daylight|local time|midnight'
  weight: 1.2
  check: "Try it in a time zone far from UTC, just before and after midnight: the day and the hour stay right."
- name: dates
  words: '(?<!to )(?<!of )dates?|datetimes?|expir(es|y|ation)'
  weight: 0.7
  texts: 'datetime|timestamp|expire|timezone'
  check: "Try dates that are missing, invalid, long past and in another time zone."
- name: slow-patterns
  words: 'redos|catastrophic|backtracking|quadratic'
  weight: 1.3
  check: "Run each changed pattern or parser on a long input that almost matches: its time grows only with the length."
- name: large-input
  words: '(very|too|arbitrarily|extremely) (long|large|big|many)|(large|huge|big|long) (files?|lines?|inputs?|payloads?|values?|bod(y|ies)|messages?|numbers?)|(bigger|larger|longer) th[ae]n|oom|out of memory'
  weight: 0.9
  check: "Try input that is larger than any buffer or limit in the change: it is not silently cut short, and memory stays bounded."
- name: false-values
  words: 'false (values?|defaults?)|falsy|falsey|zero values?|value (of|is) (0|zero|false)|`(0|false)`'
  check: "Pass 0, false and an empty string: none is taken for a value that was not given."
- name: option-precedence
  words: 'overrid(e|es|den|ing)|overwritten|precedence of|default values?|(respect|honou?r|ignor)\w* (\S+ ){0,3}(options?|settings?|config\w*|env\w*)'
  weight: 0.6
  check: "Set the option in each place that it can be set, then in none: the most specific wins, and the default applies only when it is unset."
- name: line-endings
  words: 'crlf|(trailing|final) new.?lines?|line.?endings?|carriage returns?|new.?lines?'
  check: "Try CRLF line endings, a newline inside a value, and input with no final newline."

# State and resources

- name: races
  words: 'races?|racy|concurrent(ly)?|concurrency (issue|bug|problem)s?|thread.?safe\w*|toctou|atomically'
  weight: 1.2
  tag: review
  texts: 'mutex|[.]r?lock|atomic|synchronize|go func|thread'
  check: "Follow two callers through the change at once: shared state is read and written under its lock, and a check still holds when it is acted on."
- name: deadlocks
  words: 'dead.?lock\w*|lock order\w*|(hold\w*|releas\w+) (the |a )?(lock|mutex)'
  weight: 1.2
  tag: review
  texts: 'mutex|[.]r?lock|synchronize'
  check: "While a lock is held, nothing blocks, calls back into other code or takes locks in another order, and every return releases it."
- name: leaks
  words: '(memory|mem|fd|handle|goroutine|thread|socket|connection|descriptor|resource|listener|timer) ?leak\w*|leak(s|ed)? (in|on|when|of)|leak\w* (\w+ )?(memory|fds?|file|handles?|sockets?|connections?)|unclosed|close (the )?(files?|body|iterators?)|leaking|leak (fds?|in)|need close'
  weight: 1.1
  tag: review
  check: "Follow each early return and error path: whatever the change opens, allocates or starts is released exactly once."
- name: object-lifetimes
  words: 'use.after.(free|close)|uaf|double.(free|close)|dangling|(already|being|was|is|been|on|for|with) (deleted|destroyed|freed)(?! (files?|users?|records?|items?))|(deleted|destroyed|closed) (tabs?|objects?|widgets?|windows?)'
  tag: review
  check: "A callback or a saved reference may outlive its object: check that the object still exists before it is used."
- name: wakeups
  words: 'wak(e|ers?|ing)|wake.?ups?|(un)?park(ing)?|lost (notification|signal)s?'
  texts: 'wake|notify|park'
  tag: review
  check: "Whatever starts to wait registers first and checks its condition again, and every change to that condition wakes it."
- name: hangs
  words: 'hangs?|hanging|stuck|(infinite|endless|busy).?(loop|recursion)\w*|freez(es|ing)|(a|ui) freeze|forever|indefinitely'
  tag: review
  check: "Every loop and wait still ends when a step makes no progress, or the other side fails or never answers."
- name: shutdown
  words: 'shut(ting)?.?down|(at|during|when|while|after|before) (exit|quit|clos(e|ing)|stopp)\w*|sig(term|int|hup|quit|kill)|graceful (stop|restart)|on (close|exit)'
  check: "Stop or close it while work is in progress, and do so twice: it ends promptly, without a crash or lost work."
- name: cancellation
  words: 'cancel\w*|abort(s|ed|ing|signal|controller)?'
  texts: 'cancel|abort'
  topic: true
  check: "Cancel before it starts, part way and after it ends: the caller hears once, and nothing is left running."
- name: timeouts
  words: '(?<!query )time.?outs?(?! to \d)|deadlines?'
  texts: 'timeout|deadline'
  topic: true
  check: "Try a timeout that is unset, zero, and shorter than the work: it fires when it should, with the right error, and is cleared afterwards."
- name: retries
  words: 'retr(y|ies|ied|ying)|reconnect\w*|backoff'
  texts: 'retry|retries|reconnect'
  topic: true
  check: "Fail the first attempt, then all of them: only what is safe is repeated, the attempts end, and the last error is reported."
- name: stale-state
  words: 'stale|invalidat\w+|outdated|not (being )?(updat|refresh|reset|clear)\w*'
  weight: 0.8
  check: "Change the underlying state and look again without restarting: nothing cached or left from before shows through."
- name: caching
  words: 'cach(es?|ed|ing)'
  tag: review
  texts: 'cache'
  weight: 0.6
  check: "The cache key holds everything that the result depends on, and each write updates or drops the entry."
- name: shared-input
  words: 'mutat(es?|ed|ing)|frozen|modify(ing)? (the )?(original|input|passed|caller\w*)|deep.?cop\w+'
  tag: review
  check: "What the caller passes in, and shared defaults, are copied before they are changed."
- name: copied-state
  words: '(?<!avoid )(?<!a )(copy|clon(e|ing)|dup)(?! (to|button|past))|\w+\.(copy|reset|clone|dup)'
  weight: 0.7
  tag: review
  check: "A new or changed field is also handled where the object is copied or reset, and the copy shares nothing mutable with the original."
- name: partial-reads
  words: '(partial|short|incomplete) (reads?|writes?)|eof|chunked|eintr|eagain|ewouldblock|back.?pressure'
  check: "Deliver the data a byte at a time, and cut it off part way: nothing is lost or repeated, and an early end is noticed."

# Stored data

- name: ordering
  words: 'sort(s|ing|ed)?|order by|ordering|paginat\w+'
  weight: 0.9
  texts: 'sort|order.?by|offset|cursor'
  check: "Try tied and missing sort values over more than one page: the order is stable, and no item is lost or repeated."
- name: databases
  words: 'postgres\w*|mysql|mariadb|sqlite|mssql'
  check: "Run it on each supported database, not only the one that you develop on."
- name: migrations
  words: 'migrat\w+'
  files: '(migrat\w+|alembic/versions)/\d'
  weight: 1.2
  check: "Run the migration on a copy of real, old data, with its duplicates, nulls and orphaned rows."
- name: durability
  words: 'corrupt\w*|data loss|fsync|crash recovery|power (loss|failure)|truncat\w+ (\w+ )?(file|log)'
  weight: 1.2
  check: "Kill the process between any two writes and start it again: what was stored still opens, and nothing acknowledged is lost."
- name: transactions
  words: 'transactions?|rollback|txn?s?'
  weight: 0.8
  tag: review
  texts: 'transaction|rollback|commit|txn'
  check: "Each way out of a transaction commits or rolls back, and nothing read inside it is trusted after it ends."
- name: access-control
  words: '(?<!file )permissions?|unauthori[sz]ed|rbac|access (check|control)s?|privileg\w+|cross.(project|tenant|org|user)\w*|idor|non.admins?|(other|another) (users?|groups?|tenants?)|ownership'
  needs: 'user|auth|role|admin|tenant|account|member'
  weight: 1.3
  check: "Call it as a user who lacks the right, and with an id from another account: both are refused."
- name: secrets
  words: 'redact\w*|(leak|expos|logg?|mask|hid)\w* (\w+ ){0,2}(passwords?|secrets?|credentials?|api keys?)|(credentials?|passwords?|secrets?|tokens?) leak\w*|sensitive (data|info\w*|headers?)'
  weight: 1.3
  tag: review
  check: "No password, token or key can reach a log, an error message or a response."
- name: sign-in
  words: 'oidc|sso|ldap|saml|log.?in|sign.?in|log.?out'
  topic: true
  check: "Sign in and out by each method, as a new user, a known user and one who must be refused."

# Networks

- name: redirects
  words: 'redirect\w*'
  needs: 'location|url|uri\b|http|\b30[12378]\b'
  texts: 'redirect'
  topic: true
  check: "Try redirects to a relative address, to another host and in a loop: each goes only where it should, and no credentials go to another host."
- name: proxies
  words: '(?<!body )(no_|https?_)?prox(y|ies)(?!::| (object|class))|x-forwarded[\w-]*'
  topic: true
  texts: 'proxy|proxies|forwarded|trusted'
  check: "Try it with and without a proxy, over HTTP and HTTPS: host, port, scheme and client address come out right."
- name: http-headers
  words: '(?<=http )headers?|(request|response|host|accept|authorization|duplicate|multiple|repeated) headers?|headers? (names?|values?|pars\w+|cas\w+)'
  texts: 'header'
  check: "Try headers that are repeated, empty and in mixed case."
- name: message-bodies
  words: 'content.length|transfer.encoding|head requests?|204|304|(empty|no|without) body'
  texts: 'content.?length|body'
  check: "Try an empty body, a streamed one, HEAD, 204 and 304: `Content-Length` is absent or matches the bytes sent."
- name: content-types
  words: 'content.types?|mime.?types?|media.types?'
  texts: 'content.?type|mime'
  check: "Try a content type that is missing, unknown, in mixed case, and followed by `; charset=`."
- name: cookies
  words: '(set-)?cookies?(?! (policy|disabled|for|banner|consent))'
  texts: 'cookie'
  topic: true
  check: "Try several cookies at once, with empty and quoted values, and with domain, path and expiry that do and do not match."
- name: multipart-forms
  words: 'multipart|form.?data|file uploads?|upload(ed|ing)? files?'
  texts: 'multipart|form.?data|boundary'
  topic: true
  check: "Send a form with no file, an empty file, a huge one, and a file name with quotes and non-ASCII letters."
- name: url-handling
  words: '(relative|absolute|invalid|base|malformed) ?ur[li]s?|ur[li] (pars|encod|decod|normali)\w+|(pars|encod|decod)\w+ (of )?(the )?ur[li]s?|query.?(strings?|param\w*)|percent.(en|de)cod\w+'
  texts: 'url|uri|query'
  check: "Try URLs that are relative, have a port or a fragment, repeat a query key, or are already percent-encoded."
- name: routes
  words: '(trailing|adding|redirect).?slash\w*|wildcards?|catch.?all|(route|path) (match|conflict)\w*|routes? (not|do\w*)'
  files: '(?i)(rout|tree|mux|match|base|app|server)[^/]*\.\w+$'
  check: "Try patterns that overlap, with and without a wildcard and a trailing slash: the most specific one still matches."
- name: base-path
  words: 'base.?path|sub.?path|script_name|(url|path) prefix'
  check: "Serve it under a path prefix: links, redirects and assets keep the prefix, once."
- name: host-addresses
  words: 'ipv[46]|unix (domain )?sockets?'
  texts: 'host|addr'
  check: "Try an IPv4 address, a bracketed IPv6 address and a host name, each with and without a port."
- name: tls
  words: 'm?tls|ssl|certificates?|certs?|sni'
  texts: 'ssl|tls|cert'
  check: "Try a valid, an expired and a wrong-host certificate: only the first connects, and custom TLS settings still apply."
- name: dropped-connections
  words: 'keep.?alive|connection (reset|reuse|clos\w+|errors?)|(closed|idle|dropped|reused) (connections?|sockets?)|disconnect\w*|econnreset|epipe|broken.?pipe'
  check: "Drop the connection while it is idle and in mid-message: the error is handled, and the connection is not used again."
- name: compression
  words: 'gzip\w*|(de)?compress\w*|brotli|zstd|deflate'
  texts: 'gzip|compress|content.?encoding|zlib'
  topic: true
  check: "Try compressed data that is empty, cut off, and far larger once unpacked."

# Environments

- name: windows
  words: '(on|for|under|in) windows|msvc|mingw\w*|cygwin|cmd\.exe'
  files: '(?i)^(?!.*(?<![a-z])win).*\.(c|h|cc|cpp|rs|go|py|rb|php|[jt]s|java|cs)$'
  check: "Run the change on Windows too, where paths, shells and system calls differ."
- name: platforms
  words: '(free|open|net)bsd|solaris|sunos|illumos|aix|z/os|android|musl|wasm|wasi|macos|32.bit|wayland|x11|jruby|truffleruby|pypy'
  weight: 0.9
  check: "Check that the change also works on {seen}, where this code has broken before."
- name: browsers
  words: 'safari|firefox|ios|react.native|web ?workers?'
  files: '\.(s?css|[cm]?[jt]sx?|vue|svelte|html)$'
  check: "Try it in {seen} too: the APIs that it uses may be missing or differ there."
- name: feature-flags
  words: 'feature.(flags?|gat\w+)|(without|with only) (the )?\S+ feature|no.default.features|cfg|build tags?'
  files: '\.(rs|go)$'
  check: "Build it with no optional features, and with each one that it touches alone."
- name: file-paths
  words: 'sym(bolic )?links?|(relative|absolute) (file ?)?paths?|sub.?director\w+|subdirs?|worktrees?|cwd|working dir\w*|(path|directory) traversal'
  texts: 'symlink|realpath|abspath|getc?wd|filepath[.]|worktree'
  check: "Try it from another directory, and with paths that are relative, linked or hold `..`."
- name: child-processes
  words: 'fork(s|ed|ing)?|child process\w*|zombies?|subprocess\w*|signal hand\w+'
  texts: 'fork|child|pid|signal|spawn'
  check: "Let the child process fail, hang and be killed: the parent notices, reaps it, and shares no connection with it."
- name: shells
  words: 'bash|zsh|fish|posix sh\w*'
  files: '\.(sh|bash|zsh|fish|py|go|rs)$'
  weight: 0.8
  check: "Try it in {seen}, with arguments that hold spaces and quotes."
- name: git-states
  words: 'rebas(e|ing)(?!$)|merge commits?|amend\w*|detached head|(deleted|renamed|untracked|staged) files|git status'
  check: "Try it after a rebase, an amend and a merge, and with files that are deleted, renamed, untracked and ignored."
- name: missing-files
  words: '(missing|non.?existent|unreadable|read.?only) (\w+ )?(files?|dir\w*|folders?)|(file|dir\w*|folder)s? (does ?n.t|does not|do not) exist|enoent|file.?not.?found\w*'
  check: "Try it when the file or its folder is missing, unreadable, or removed part way."

# Screens

- name: small-screens
  files: '\.(s?css|less|[jt]sx|vue|svelte|astro|html|erb|swift|dart)$'
  words: 'mobile|small screens?|responsive|overlap\w*|overflow\w*'
  weight: 0.8
  check: "Look at it at phone width and with long content: nothing overflows, overlaps or is out of reach."
- name: themes
  files: '\.(s?css|less|[jt]sx|vue|svelte|astro|html|erb|swift|dart)$'
  words: '(dark|light) (mode|theme)|contrast'
  check: "Look at it in the light and the dark theme: text and icons stay readable."
- name: scrolling
  words: 'scroll\w*|resiz(e[sd]?|ing)'
  texts: 'scroll|offset|resize'
  weight: 0.8
  check: "Scroll to each end, then make the window very small and large again: the position holds and everything is redrawn."
- name: selections
  words: 'selections?|cursor (position|movement)'
  texts: 'selection|cursor'
  weight: 0.9
  check: "Try an empty selection, a reversed one, and one at the very start and the very end."
- name: focus
  words: '(un|re)?focus\w*'
  texts: 'focus'
  check: "Open and close it with the keyboard alone: focus lands where typing should go, and returns afterwards."
- name: key-handling
  words: 'key ?(bindings?|press\w*|events?|sequences?)|modifiers? (keys?|detection)|(ctrl|alt|shift)[-+]\w+|keyboard layouts?'
  texts: 'key'
  check: "Try the keys with Ctrl, Alt and Shift, and on a layout that is not US English."
- name: translations
  words: 'i18n|untranslated|translations?(?! of)|locali[sz]\w+|locales?|hard.?coded (strings?|text)'
  files: '\.([jt]sx?|vue|svelte|html|erb|swift|dart)$'
  check: "Switch to another language: each new text is translated, and dates and numbers follow the locale."
