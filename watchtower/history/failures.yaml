# Ways in which code fails. Where several fixes to one place match `words`, `check` is drafted.
# A fix counts if it changes a source file or, where `files` is given, a file that matches it.

- name: missing-values
  words: 'null\w*|nil|none(type)?|undefined|empty|blank|unset|npe|(is|are) missing|absent|not set'
  tag: run
  check: "Try it with values that are missing, null and empty."
- name: bounds
  words: 'overflow|underflow|overread|out.of.(bounds|range)|oob|off.by.one|truncat\w+|negative|too (long|large|big)'
  tag: run
  check: "Try it with zero, negative, very large and cut-off input."
- name: races
  words: 'races?|racy|deadlocks?|concurren\w+|mutex|locking|thread.?safe\w*'
  tag: review
  check: "Follow two callers through it at once: shared state is guarded, and locks are taken in one order."
- name: leaks
  words: '(mem)?leak\w*|use.after.free|uaf|double.free|dangling'
  tag: review
  check: "Follow each error path: what was acquired is released once, and not used afterwards."
- name: hangs
  words: 'hangs?|hanging|stuck|infinite\w*|endless|time.?outs?|freez\w+|busy.?loop\w*'
  tag: review
  check: "Every wait, retry and loop still ends when the other side fails or never answers."
- name: dates
  words: 'time.?zones?|tz|utc|dst|dates?|datetimes?|timestamps?'
  tag: run
  check: "Try it in a time zone far from UTC, across midnight, and with an invalid date."
- name: escaping
  words: 'escap\w+|quot(es?|ing|ed)|inject\w+|xss|sanitiz\w+|special char\w*'
  tag: run
  check: "Try it with quotes, backslashes, spaces and markup in the input."
- name: encodings
  words: 'unicode|utf.?(8|16)|non.?ascii|encoding|emojis?|multi.?byte|charset'
  tag: run
  check: "Try it with non-ASCII text and with bytes that are not valid UTF-8."
- name: windows
  words: 'on windows|for windows|msvc|mingw|cygwin|crlf'
  tag: run
  check: "Try it on Windows, with that system's paths and tools."
- name: access
  words: 'permissions?|unauthori[sz]ed|authori[sz]ation|rbac|access (check|control)s?|privileg\w+|cross.(project|tenant|org)\w*'
  tag: run
  check: "Try it as a user who lacks the right, and as one from another account: both are refused."
- name: stale-state
  words: 'stale|invalidat\w+|outdated|not (updat|refresh)\w+'
  tag: run
  check: "Change the data and look again without restarting: nothing old is left over."
- name: duplicates
  words: 'duplicat\w+|dedup\w*|twice|idempoten\w+'
  tag: run
  check: "Run it twice, and with repeated input: nothing is done or shown twice."
- name: ordering
  words: 'sort(ing|ed)?|order(ing)?(?! to)|paginat\w+'
  tag: run
  check: "Try it with tied values and more than one page: the order is stable and no item is lost."
- name: rounding
  words: 'rounding|decimals?|fractions?|divi(de|sion) by (zero|0)|nan'
  tag: run
  check: "Try it with zero, fractions and amounts that do not round evenly."
- name: errors
  words: 'error (handling|paths?|codes?)|(unhandled|uncaught|swallow\w*|silent\w*)|(handle|propagate|return) (\w+ )?(errors?|failures?|exceptions?)'
  tag: review
  check: "Make each call in it fail: the error reaches the caller, and nothing is left half done."
- name: paths
  words: 'symlinks?|(relative|absolute|base|sub).?paths?|trailing slash\w*|subdir\w*|worktrees?'
  tag: run
  check: "Try it with relative, nested and linked paths."
- name: layout
  files: '\.(s?css|less|[jt]sx|vue|svelte|astro|html|erb|swift|dart)$'
  words: 'mobile|small screens?|responsive|scroll\w*|overlap\w*|(text|content) overflow\w*|dark (mode|theme)'
  tag: run
  check: "Look at it at phone width, with long content, and in each theme."
- name: letter-case
  words: 'case.?(in)?sensitiv\w+|(upper|lower).?case\w*'
  tag: run
  check: "Try it with names that differ only in case."
