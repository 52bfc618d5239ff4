dimensions:
  audio:
    paths: ["src/wav.c", "src/wav.h"]
    severity: high
    checks:
      - {tag: run, check: "Run `make test`."}
      - {tag: review, check: "Written byte rate, block align and data size are right for the channel count; trims fall on whole frames."}
      - {tag: review, check: "Consider big-endian hosts."}
  memory:
    paths: ["src/**"]
    severity: high
    checks:
      - {tag: run, check: "Run `make clean test CFLAGS='-g -fsanitize=address,undefined'`."}
      - {tag: review, check: "Empty, truncated and all-silent files are handled."}
  programs:
    paths: ["src/wavtrim.c", "src/wavinfo.c", "wavtrim.1"]
    severity: moderate
    checks:
      - {tag: review, check: "The trimmed length wavinfo predicts is what wavtrim produces by default."}
      - {tag: review, check: "Options and defaults agree in usage, man page and README."}
  release:
    paths: ["Makefile", "NEWS"]
    severity: info
    checks:
      - {tag: run, check: "Run `make dist` and build from the unpacked tarball."}
      - {tag: review, check: "NEWS mentions anything notable."}
