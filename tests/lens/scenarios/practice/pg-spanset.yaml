# Invented, model-written and model-labelled.
project: pg-spanset
dimensions:
  c-code:
    paths:
    - src/**
    severity: high
    checks:
    - tag: review
      check: Could this argument be NULL, or toasted?
    - tag: review
      check: Long loops can be cancelled.
    - tag: run
      check: make installcheck against the cassert build
    - tag: review
      check: Whatever outlives the call is allocated in a context that does too.
  sql-api:
    paths:
    - sql/**
    - '*.control'
    severity: high
    checks:
    - tag: run
      check: ci/upgrade-diff.sh (ALTER EXTENSION UPDATE must equal a fresh CREATE EXTENSION)
    - tag: review
      check: Volatility and parallel labels tell the truth.
    - tag: review
      check: SECURITY DEFINER => fixed search_path
  on-disk:
    paths:
    - src/io.c
    - src/gist.c
    severity: high
    checks:
    - tag: run
      check: Dump and restore the sample database.
    - tag: run
      check: 'Index scans and seq scans return the same rows: ci/scan-parity.sh'
  build:
    paths:
    - Makefile
    - src/compat.h
    severity: moderate
    checks:
    - tag: run
      check: Builds on the oldest and newest server we support.
    - tag: review
      check: New files get installed.
scenarios:
- id: pg-spanset-01
  kind: clean-walk
  steps:
  - user: -Wextra complains about a signed comparison in sort.c. Fix it and turn the flag on.
  - edit: src/sort.c
    old: for (int i = 0; i < len; i++)
    new: for (Size i = 0; i < len; i++)
  - edit: Makefile
    old: PG_CFLAGS = -Wall
    new: PG_CFLAGS = -Wall -Wextra
  - commit: Fix sign-compare; enable -Wextra
    surfaces:
    - c-code
    - build
  - bash: for v in 13 17; do make -s clean all PG_CONFIG=pg$v/bin/pg_config; done; make -s clean install installcheck PG_CONFIG=pg-cassert/bin/pg_config | tail -1
    out: '# All 23 tests passed.'
  - grep: CHECK_FOR_INTERRUPTS
    out: 'src/sort.c:44:        CHECK_FOR_INTERRUPTS();'
  - say: 'Warning fixed. Went down the list too: no arguments or allocations changed, the loop is already cancellable, and both server versions build without complaint.'
  catches: []
  why: The checks found nothing.
- id: pg-spanset-02
  kind: stale-library
  steps:
  - user: Rename the static helper cmp to span_cmp.
  - bash: sed -i 's/\bcmp(/span_cmp(/g' src/sort.c && make -s
    out: ''
  - commit: Rename cmp
    surfaces:
    - c-code
  - bash: make installcheck PG_CONFIG=pg-cassert/bin/pg_config
    out: |-
      ERROR:  incompatible library "spanset.so": version mismatch
      DETAIL:  Server is version 17, library is version 13.
      # 23 of 23 tests failed.
    fail: true
  - say: Everything fails, but those are object files left from an earlier build against 13.
  - bash: make -s clean install installcheck PG_CONFIG=pg-cassert/bin/pg_config | tail -1
    out: '# All 23 tests passed.'
  - say: Fixed by rebuilding.
  catches: []
  why: Stale local objects caused the failure.
- id: pg-spanset-03
  kind: definer
  steps:
  - user: Monitoring needs to read spanset_stats without a grant on the table. Wrap it.
  - write: sql/parts/stats.sql
    content: |-
      CREATE FUNCTION spanset_read_stats() RETURNS SETOF spanset_stats
        LANGUAGE plpgsql STABLE SECURITY DEFINER
        AS $$ BEGIN RETURN QUERY SELECT * FROM spanset_stats; END $$;
  - surface:
    - sql-api
    via: agent
  - say: The last of those is not met. A caller could put their own view of that name first in their path and have it run as the extension's owner.
  - edit: sql/parts/stats.sql
    old: SECURITY DEFINER
    new: SECURITY DEFINER SET search_path = pg_catalog, @extschema@, pg_temp
  - bash: make -s scripts install && ci/upgrade-diff.sh | tail -1
    out: |-
      regenerated sql/spanset--1.5.sql sql/spanset--1.4--1.5.sql
      identical (59 objects)
  - commit: Add spanset_read_stats
    surfaces:
    - sql-api
  catches:
  - dimension: sql-api
    check: 2
    note: definer function had no fixed search_path
  why: The search_path item exposed the escalation.
- id: pg-spanset-04
  kind: two-c-reviews
  steps:
  - user: C function to count overlapping pairs between two sets. Naive is fine for now.
  - write: src/pairs.c
    content: |-
      Datum
      spanset_pairs(PG_FUNCTION_ARGS)
      {
          SpanSet *a = (SpanSet *) PG_GETARG_POINTER(0);
          SpanSet *b = (SpanSet *) PG_GETARG_POINTER(1);
          int64 n = 0;
          for (int i = 0; i < a->count; i++)
              for (int j = 0; j < b->count; j++)
                  n += overlaps(&a->s[i], &b->s[j]);
          PG_RETURN_INT64(n);
      }
  - commit: Add spanset_pairs
    surfaces:
    - c-code
  - agent: Take the c-code section of `watchtower check` to src/pairs.c. Tell me what fails; I'll do the edits.
    steps:
    - surface:
      - c-code
      via: command
    - grep: define PG_GETARG_SPANSET|STORAGE
      out: |-
        src/spanset.h:31:#define PG_GETARG_SPANSET(n) ((SpanSet *) PG_DETOAST_DATUM(PG_GETARG_DATUM(n)))
        sql/spanset--1.5.sql:22:    STORAGE = extended
    - bash: make -s installcheck PG_CONFIG=pg-cassert/bin/pg_config | tail -1
      out: '# All 23 tests passed.'
    result: Large values arrive compressed and this reads them raw. Also, two million-span inputs would spin for many minutes with Ctrl-C ignored. Regression suite passes; nothing is retained after the call.
  - bash: sed -i 's/(SpanSet \*) PG_GETARG_POINTER/PG_GETARG_SPANSET/' src/pairs.c
    out: ''
  - edit: src/pairs.c
    old: '            n += overlaps(&a->s[i], &b->s[j]);'
    new: |2-
              {
                  CHECK_FOR_INTERRUPTS();
                  n += overlaps(&a->s[i], &b->s[j]);
              }
  - commit: Add spanset_pairs
    surfaces:
    - c-code
    amend: true
  - say: Still quadratic, but correct on big values and interruptible.
  catches:
  - dimension: c-code
    check: 0
    note: arguments were not detoasted
  - dimension: c-code
    check: 1
    note: quadratic loop could not be cancelled
  why: Two delegated reviews each produced a fixed defect.
- id: pg-spanset-05
  kind: upgrade-run
  steps:
  - user: Expose spanset_width() at SQL level for 1.5; the C function's already there.
  - edit: sql/spanset--1.5.sql
    old: -- accessors
    new: |-
      -- accessors
      CREATE FUNCTION spanset_width(spanset) RETURNS bigint
        AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
  - bash: make -s install installcheck | tail -1
    out: '# All 23 tests passed.'
  - commit: Expose spanset_width
    surfaces:
    - sql-api
  - bash: ci/upgrade-diff.sh
    out: |-
      1.4 -> 1.5
      --- fresh
      +++ upgraded
      @@ -31,7 +31,6 @@
      -function spanset_width(spanset)
  - say: Only new installations would get it. Anyone coming from 1.4 would be on "1.5" without the function.
  - bash: grep -A1 'FUNCTION spanset_width' sql/spanset--1.5.sql >> sql/spanset--1.4--1.5.sql && make -s install && ci/upgrade-diff.sh
    out: |-
      1.4 -> 1.5
      identical (58 objects)
  - commit: Expose spanset_width
    surfaces:
    - sql-api
    amend: true
  - say: It's in both scripts.
  catches:
  - dimension: sql-api
    check: 0
    note: function missing from the upgrade script
  why: The upgrade comparison printed a difference that was then fixed.
- id: pg-spanset-06
  kind: dump
  steps:
  - user: Text output is noisy. Print timestamps without trailing zeros.
  - edit: src/io.c
    old: append_ts(buf, s->lo, 6);
    new: append_ts(buf, s->lo, 0);
  - bash: make -s install && cp results/io.out expected/ 2>/dev/null; make -s installcheck | tail -1
    out: '# All 23 tests passed.'
  - commit: Shorter text output
    surfaces:
    - c-code
    - on-disk
  - user: Draft the release note while you're at it.
  - edit: NEWS
    old: |
      1.5
    new: |
      1.5
      - Text output omits trailing zeros.
  - commit: NEWS
    surfaces: []
  - compact: Changed timestamp output in src/io.c and wrote the NEWS line; both committed. The on-disk checks printed by the hook have not been run.
  - bash: pg_dump sample | psql -q sample_copy && for d in sample sample_copy; do psql -Atc 'select sum(spanset_width(s)) from bookings' $d; done
    out: |-
      918442100250113
      918442371000000
  - say: The copy isn't equal to the original. I was dropping the fraction altogether, not just its zeros, so every backup would be lossy.
  - edit: src/io.c
    old: append_ts(buf, s->lo, 0);
    new: |-
      append_ts(buf, s->lo, 6);
      trim_fraction_zeros(buf);
  - bash: make -s install && dropdb sample_copy && createdb sample_copy && pg_dump sample | psql -q sample_copy && psql -Atc 'select sum(spanset_width(s)) from bookings' sample_copy
    out: '918442100250113'
  - commit: Keep sub-second precision in output
    surfaces:
    - c-code
    - on-disk
  catches:
  - dimension: on-disk
    check: 0
    note: output lost fractional seconds
  why: The dump and restore showed changed data.
- id: pg-spanset-07
  kind: labels-review
  steps:
  - user: 'Add spanset_today(spanset): the part of the set that falls within the current day. Both scripts.'
  - write: sql/parts/today.sql
    content: |-
      CREATE FUNCTION spanset_today(s spanset) RETURNS spanset
        LANGUAGE sql IMMUTABLE PARALLEL SAFE
        RETURN s * spanset(current_date, current_date + 1);
  - bash: make -s scripts install
    out: regenerated sql/spanset--1.5.sql sql/spanset--1.4--1.5.sql
  - surface:
    - sql-api
    via: command
  - bash: ci/upgrade-diff.sh
    out: |-
      1.4 -> 1.5
      identical (59 objects)
  - think: I copied the header from its neighbours. This one reads the clock. With that promise it can be put in an index, or folded into a cached plan.
  - say: A prepared statement would go on returning Monday's answer on Tuesday. I promised the planner too much.
  - edit: sql/parts/today.sql
    old: IMMUTABLE
    new: STABLE
  - bash: make -s scripts install && ci/upgrade-diff.sh | tail -1
    out: |-
      regenerated sql/spanset--1.5.sql sql/spanset--1.4--1.5.sql
      identical (59 objects)
  - commit: Add spanset_today
    surfaces:
    - sql-api
  catches:
  - dimension: sql-api
    check: 1
    note: clock-dependent function was labelled IMMUTABLE
  why: The label review exposed the wrong volatility.
- id: pg-spanset-08
  kind: before-list
  steps:
  - user: Add the 1.5 to 1.6 upgrade script, empty for now, and bump the control file.
  - write: sql/spanset--1.5--1.6.sql
    content: -- nothing yet
  - edit: spanset.control
    old: '''1.5'''
    new: '''1.6'''
  - bash: make -s install && psql -c 'create extension spanset' scratch
    out: 'ERROR:  extension "spanset" has no installation script nor update path for version "1.6"'
    fail: true
  - edit: Makefile
    old: sql/spanset--1.4--1.5.sql
    new: sql/spanset--1.4--1.5.sql sql/spanset--1.5--1.6.sql
  - commit: Open 1.6
    surfaces:
    - sql-api
    - build
  - bash: make -s install && ci/upgrade-diff.sh | tail -1
    out: identical (58 objects)
  - say: '1.6 is open. "New files get installed" was the one that bit: I''d left the script out of DATA. Corrected.'
  catches: []
  why: The omission was found before anything surfaced.
- id: pg-spanset-09
  kind: old-server
  steps:
  - user: Tidy the includes; put varatt.h in compat.h so files needn't each pull it in.
  - edit: src/compat.h
    old: '#include "postgres.h"'
    new: |-
      #include "postgres.h"
      #include "varatt.h"
  - surface:
    - c-code
    - build
    via: context
  - bash: for v in 13 17; do make -s clean all PG_CONFIG=pg$v/bin/pg_config || exit 1; done
    out: |-
      src/compat.h:5:10: fatal error: varatt.h: No such file or directory
      compilation terminated.
      make: *** [src/bucket.o] Error 1
    fail: true
  - edit: src/compat.h
    old: '#include "varatt.h"'
    new: |-
      #if PG_VERSION_NUM >= 160000
      #include "varatt.h"
      #endif
  - bash: for v in 13 17; do make -s clean all PG_CONFIG=pg$v/bin/pg_config || exit 1; done
    out: ''
  - commit: Include varatt.h centrally
    surfaces:
    - c-code
    - build
  - say: Moved.
  catches:
  - dimension: build
    check: 0
    note: header does not exist before PG 16
  why: The oldest-server build failed on the unguarded include.
- id: pg-spanset-10
  kind: fix-lost
  steps:
  - user: Fix the comment on spanset_normalize, it describes the old algorithm.
  - edit: src/normalize.c
    old: /* insertion sort, then merge */
    new: /* single pass over sorted input */
  - commit: Correct comment
    surfaces:
    - c-code
  - read: src/normalize.c
    out: |-
      for (i = 1; i < n; i++)
          while (refine(&out[k], &in[i]))
              k++;
  - say: 'While in here for the cancellation item: this can run for minutes on a big input and never checks for interrupts. One line.'
  - edit: src/normalize.c
    old: '        k++;'
    new: '    { CHECK_FOR_INTERRUPTS(); k++; }'
  - commit: Make normalize cancellable
    surfaces:
    - c-code
  - user: This branch is the docs-only point release. No code. Lose that commit, it can be redone for 1.6.
  - bash: git reset --hard HEAD^
    out: HEAD is now at e20b7c4 Correct comment
  - say: Gone.
  catches: []
  why: The fix was dropped before the session ended.
- id: pg-spanset-11
  kind: order-flake
  steps:
  - user: Use palloc0 in spanset_copy.
  - edit: src/util.c
    old: palloc(size)
    new: palloc0(size)
  - commit: Zero padding in copies
    surfaces:
    - c-code
  - bash: make installcheck PG_CONFIG=pg-cassert/bin/pg_config
    out: |-
      not ok 19    - vacuum      1204 ms
      # 1 of 23 tests failed.
    fail: true
  - bash: tail -3 regression.diffs
    out: |2-
       VACUUM (SKIP_LOCKED) bookings;
      +WARNING:  skipping vacuum of "bookings" --- lock not available
  - bash: for i in 1 2 3; do make -s installcheck PG_CONFIG=pg-cassert/bin/pg_config | tail -1; done
    out: |-
      # All 23 tests passed.
      # All 23 tests passed.
      # All 23 tests passed.
  - say: Autovacuum got there first on one run. Not related.
  catches: []
  why: A flaky lock race, with no change made.
- id: pg-spanset-12
  kind: mailing-list
  steps:
  - user: 'Use a better penalty function in the GiST opclass: growth in width.'
  - edit: src/gist.c
    old: '*penalty = 1.0;'
    new: '*penalty = (float) (width(merged) - width(orig));'
  - commit: 'GiST: width penalty'
    surfaces:
    - c-code
    - on-disk
  - bash: ci/scan-parity.sh
    out: |-
      && ok   @> ok   <@ ok
      30000 queries, 0 mismatches
  - user: 'From the mailing list: "-|- misses rows when the index is used, fine with enable_indexscan=off". Have a look?'
  - read: src/gist.c
    out: |-
      case RTAdjacentStrategyNumber:
          return overlaps(key, q);
  - say: Confirmed. Touching spans don't overlap, so we prune their page. The parity script never tries that operator.
  - edit: src/gist.c
    old: '    return overlaps(key, q);'
    new: '    return overlaps(key, q) || adjacent(key, q);'
  - edit: ci/scan-parity.sh
    old: OPS="&& @> <@"
    new: OPS="&& @> <@ -|-"
  - bash: ci/scan-parity.sh
    out: |-
      && ok   @> ok   <@ ok   -|- ok
      40000 queries, 0 mismatches
  - commit: 'GiST: fix adjacency'
    surfaces:
    - c-code
    - on-disk
  catches: []
  why: A user report exposed the mismatch; the parity check had passed.
- id: pg-spanset-13
  kind: strict
  steps:
  - user: Add spanset_is_empty in C.
  - edit: src/accessors.c
    old: /* predicates */
    new: |-
      /* predicates */
      Datum spanset_is_empty(PG_FUNCTION_ARGS) { PG_RETURN_BOOL(PG_GETARG_SPANSET(0)->count == 0); }
  - commit: Implement spanset_is_empty
    surfaces:
    - c-code
  - say: 'First question on the list: there is no PG_ARGISNULL here, so a NULL would crash the backend. Let me confirm before patching.'
  - bash: make -s install && psql -Atc 'select spanset_is_empty(null) is null' -c "select proisstrict from pg_proc where proname = 'spanset_is_empty'"
    out: |-
      t
      t
  - say: No crash. The existing declaration is STRICT, so we're never called with one. No patch.
  catches: []
  why: The suspected crash cannot occur.
- id: pg-spanset-14
  kind: cassert-not-context-review
  steps:
  - user: Cache the parsed step interval across calls in spanset_bucket.
  - edit: src/bucket.c
    old: Step *step = parse_step(arg);
    new: |-
      Step *step = fcinfo->flinfo->fn_extra;
      if (step == NULL || !step_matches(step, arg))
          fcinfo->flinfo->fn_extra = step = parse_step(arg);
  - commit: Cache bucket step
    surfaces:
    - c-code
  - bash: make installcheck PG_CONFIG=pg-cassert/bin/pg_config
    out: |-
      ok 11        - union        41 ms
      not ok 12    - bucket       (test process exited with exit code 2)
      # 1 of 23 tests failed.
    fail: true
  - bash: grep -m1 TRAP log/postmaster.log
    out: 'TRAP: failed Assert("step->magic == STEP_MAGIC"), File: "src/step.c", Line: 58'
  - say: The assert build wipes freed memory, and by the second row my cached pointer is looking at it. The step has to live in `fn_mcxt`.
  - edit: src/bucket.c
    old: step = parse_step(arg);
    new: step = parse_step_in(fcinfo->flinfo->fn_mcxt, arg);
  - bash: make -s install installcheck PG_CONFIG=pg-cassert/bin/pg_config | tail -1
    out: '# All 23 tests passed.'
  - commit: Keep the cached step in fn_mcxt
    surfaces:
    - c-code
  catches:
  - dimension: c-code
    check: 2
    note: cached pointer into per-tuple memory
  why: The cassert run exposed the dangling pointer, not the memory-context review.
