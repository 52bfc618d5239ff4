dimensions:
  parser:
    paths: ["src/**", "tests/**"]
    severity: high
    checks:
      - {tag: run, check: "Run make test; it passes with no compiler warnings."}
      - {tag: run, check: "Run make iniget && ./iniget sample.ini theme accent; it prints #3366ff."}
      - {tag: review, check: "Every copy into a fixed buffer is bounded."}
  abi:
    paths: ["src/ini.h", "libini.map"]
    severity: high
    checks:
      - {tag: run, check: "Run make libini.so && nm -D libini.so; every function in ini.h is exported."}
      - {tag: review, check: "Callers allocate struct ini, so any change in its size needs a major version and a changelog entry."}
  release:
    paths: ["Makefile", "tools/**", "man/**", "*.md"]
    severity: moderate
    checks:
      - {tag: run, check: "Run make dist and build from the unpacked tarball."}
      - {tag: review, check: "The man page and README describe current behaviour."}
  style:
    paths: ["**/*.c"]
    severity: info
    checks:
      - {tag: review, check: "Code is portable and easy to read."}
      - {tag: review, check: "Nothing assumes a byte order."}
