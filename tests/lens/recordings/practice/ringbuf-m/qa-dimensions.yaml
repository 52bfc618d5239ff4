dimensions:
  public-api:
    paths: ["include/**", "ringbuf.map"]
    severity: high
    checks:
      - {tag: run, check: "`make shared && nm -D build/libringbuf.so` lists every function in the header."}
      - {tag: review, check: "Callers allocate the struct themselves, so a layout change is an ABI break. Say so in the changelog."}
  memory:
    paths: ["src/**", "include/**"]
    severity: high
    checks:
      - {tag: review, check: "Both constructors set every field; both write paths behave alike."}
      - {tag: review, check: "Size arithmetic can't wrap."}
      - {tag: review, check: "Think about big-endian targets."}
  packaging:
    paths: ["Makefile", "man/**"]
    severity: moderate
    checks:
      - {tag: run, check: "`make install DESTDIR=$(mktemp -d)` succeeds."}
      - {tag: run, check: "`make example` builds without warnings."}
  docs:
    paths: ["include/**", "src/**"]
    severity: info
    checks:
      - {tag: review, check: "The man page tells the truth."}
      - {tag: review, check: "New functions are in the README table and the changelog."}
