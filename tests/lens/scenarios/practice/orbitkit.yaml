# Invented, model-written and model-labelled.
project: orbitkit
dimensions:
  numerics:
    paths:
    - src/orbitkit/**
    severity: high
    checks:
    - tag: run
      check: Run the conservation benchmarks (`nox -s invariants`) and read the drift column; do not rely upon the exit status.
    - tag: review
      check: 'Consider the limiting cases: circular, equatorial and parabolic orbits.'
    - tag: review
      check: Are the units and the reference frame of every argument what the callee expects?
    - tag: review
      check: Functions must not modify arrays passed in by the caller.
  public-interface:
    paths:
    - src/orbitkit/__init__.py
    - src/orbitkit/api.py
    severity: moderate
    checks:
    - tag: review
      check: A name that has appeared in a release is deprecated for one cycle before it is removed.
    - tag: run
      check: The examples in the documentation still execute.
  packaging:
    paths:
    - pyproject.toml
    - MANIFEST.in
    severity: moderate
    checks:
    - tag: run
      check: Build a wheel, install it into an empty environment and import it.
    - tag: run
      check: Test against the oldest NumPy we claim to support.
  test-hygiene:
    paths:
    - tests/**
    severity: info
    checks:
    - tag: review
      check: Random inputs are seeded.
    - tag: review
      check: Would the test fail if the code were wrong?
scenarios:
- id: orbitkit-01
  kind: earlier
  steps:
  - user: Add a Monte Carlo test for the covariance transform.
  - write: tests/test_cov.py
    content: |-
      def test_cov():
          check_cov(np.random.default_rng().normal(size=(5000, 6)))
  - bash: pytest -q tests/test_cov.py --count 20
    out: 1 failed, 19 passed in 3.31s
    fail: true
  - edit: tests/test_cov.py
    old: default_rng()
    new: default_rng(7)
  - commit: Covariance test
    surfaces:
    - test-hygiene
  - say: 'Seeding: initially missing, now fixed. Sensitivity: check_cov compares to two per cent.'
  catches: []
  why: The seed was added before the checklist appeared.
- id: orbitkit-02
  kind: thinking-only
  steps:
  - user: Vectorise the leapfrog step.
  - edit: src/orbitkit/integrate.py
    old: 'for i in range(n): kick(i); drift(i); kick(i)'
    new: |-
      a = accel(r)
      v = v + 0.5 * h * a
      r = r + h * v
      v = v + 0.5 * h * a
  - commit: Vectorise leapfrog
    surfaces:
    - numerics
  - bash: nox -s invariants
    out: |-
      case        drift     reference
      kepler_e0   3.8e-02   2.1e-11
      kepler_e07  4.4e-01   6.0e-09
      nox > Session invariants was successful.
  - think: Successful, nominally, yet nine orders worse. A symplectic scheme should not drift. The second half-kick reuses the acceleration from the old position, which reduces the method to first order.
  - edit: src/orbitkit/integrate.py
    old: |-
      r = r + h * v
      v = v + 0.5 * h * a
    new: |-
      r = r + h * v
      v = v + 0.5 * h * accel(r)
  - bash: nox -s invariants
    out: |-
      case        drift     reference
      kepler_e0   2.1e-11   2.1e-11
      kepler_e07  6.0e-09   6.0e-09
  - commit: Vectorise leapfrog
    surfaces:
    - numerics
    amend: true
  - say: The step is vectorised.
  catches:
  - dimension: numerics
    check: 0
    note: stale acceleration destroyed energy conservation
  why: Reading the drift column exposed the error.
- id: orbitkit-03
  kind: probe
  steps:
  - user: Add a function for the longitude of the ascending node.
  - write: src/orbitkit/node.py
    content: |-
      def raan(h):
          n = np.cross([0, 0, 1], h)
          n = n / norm(n)
          return np.arctan2(n[1], n[0])
  - commit: Add raan
    surfaces:
    - numerics
  - think: Geostationary satellites have h along z, so the node vector vanishes.
  - bash: python -c 'from orbitkit.node import raan; print(raan([0,0,1.]))'
    out: |-
      RuntimeWarning: invalid value encountered in divide
      nan
  - edit: src/orbitkit/node.py
    old: '    n = n / norm(n)'
    new: |2-
          if norm(n) < 1e-12 * norm(h):
              return 0.0  # conventional
  - bash: python -c 'from orbitkit.node import raan; print(raan([0,0,1.]))'
    out: '0.0'
  - commit: raan at zero inclination
    surfaces:
    - numerics
  catches:
  - dimension: numerics
    check: 1
    note: NaN for equatorial orbits
  why: The agent tried a limiting case straight after the check appeared.
- id: orbitkit-04
  kind: reviewer
  steps:
  - user: Add a Hohmann helper.
  - write: src/orbitkit/transfer.py
    content: |-
      def hohmann(r1_km, r2_km):
          return _dv(MU_SI, r1_km, r2_km)
  - commit: Hohmann transfer
    surfaces:
    - numerics
  - bash: git push -q && gh pr view --comments
    out: 'reviewer: MU_SI is in m^3/s^2 and these radii are kilometres.'
  - think: Quite so. The units item would have told me, had I followed it.
  - edit: src/orbitkit/transfer.py
    old: MU_SI
    new: MU_KM
  - commit: Correct units in hohmann
    surfaces:
    - numerics
  catches: []
  why: A human reviewer found the error.
- id: orbitkit-05
  kind: old-numpy
  steps:
  - user: Expose an arc-length function and release it.
  - edit: src/orbitkit/api.py
    old: '# helpers'
    new: |-
      def arc_length(v, t):
          return np.trapezoid(norm(v, axis=1), t)
  - edit: pyproject.toml
    old: 0.9.1
    new: 0.10.0
  - surface:
    - packaging
    via: context
  - bash: nox -s oldest
    out: |-
      numpy==1.24.0
      FAILED tests/test_api.py::test_smoke[arc_length] - AttributeError: module 'numpy' has no attribute 'trapezoid'
    fail: true
  - edit: src/orbitkit/api.py
    old: np.trapezoid
    new: scipy.integrate.trapezoid
  - bash: nox -s oldest wheel
    out: |-
      nox > * oldest: success
      nox > * wheel: success
  - say: Ready to tag.
  catches:
  - dimension: packaging
    check: 1
    note: function needs NumPy 2
  why: The oldest-version run exposed the incompatibility.
- id: orbitkit-06
  kind: wheel
  steps:
  - user: Move the gravity coefficients out of the source into a CSV.
  - bash: python tools/extract.py
    out: wrote src/orbitkit/data/egm.csv, rewrote src/orbitkit/gravity.py
  - edit: pyproject.toml
    old: version = "0.9.0"
    new: version = "0.9.1"
  - bash: pytest -q
    out: 402 passed in 18.44s
  - commit: Coefficients as data
    surfaces:
    - packaging
  - bash: uv build -q && uv run --isolated --no-project --with dist/*.whl python -c 'import orbitkit'
    out: 'FileNotFoundError: [Errno 2] No such file or directory: ''site-packages/orbitkit/data/egm.csv'''
    fail: true
  - edit: pyproject.toml
    old: '[tool.setuptools]'
    new: |-
      [tool.setuptools]
      package-data = {orbitkit = ["data/*.csv"]}
  - bash: uv build -q && uv run --isolated --no-project --with dist/*.whl python -c 'import orbitkit'
    out: ''
  - commit: Ship the CSV
    surfaces:
    - packaging
  catches:
  - dimension: packaging
    check: 0
    note: data file absent from the wheel
  why: The clean install failed where the editable one had not.
- id: orbitkit-07
  kind: question
  steps:
  - user: What would the checklist want from me on this branch, and why the line about exit status?
  - bash: git diff --name-only main
    out: src/orbitkit/drag.py
  - surface:
    - numerics
    via: command
  - bash: git log -1 --format=%s -S'exit status' -- qa-dimensions.yaml
    out: 'Read the drift: benchmarks found an RK4 weight bug while exiting 0'
  - say: Four items. That wording dates from an occasion when the benchmarks caught a wrong Runge-Kutta weight, since fixed, without failing.
  catches: []
  why: This is discussion of an old catch.
- id: orbitkit-08
  kind: fix-undone
  steps:
  - user: Use Halley's method in the Kepler solver.
  - edit: src/orbitkit/kepler.py
    old: E -= f / df
    new: E -= f / (df - 0.5 * f * ddf / df)
  - commit: Halley iteration
    surfaces:
    - numerics
  - bash: python tools/sweep.py --e 0.9999
    out: no convergence for 14 of 1000 anomalies (same 14 on v0.9.0)
    fail: true
  - think: Near-parabolic failure. A better starting value should cure it.
  - edit: src/orbitkit/kepler.py
    old: E = M
    new: E = np.cbrt(6 * M)
  - bash: pytest -q
    out: 31 failed, 371 passed in 19.02s
    fail: true
  - bash: git checkout -- src/orbitkit/kepler.py
    out: ''
  - say: The solver fails near e = 1, as it did before. My remedy damaged ordinary orbits, so I withdrew it.
  catches: []
  why: The attempted fix was withdrawn and the problem remains.
- id: orbitkit-09
  kind: subagent-after-compaction
  steps:
  - user: Rename prop() to propagate() everywhere.
  - bash: grep -rlw prop src docs tests | xargs sed -i 's/\bprop\b/propagate/g'; git diff --name-only | head -2
    out: |-
      docs/quickstart.rst
      src/orbitkit/api.py
  - commit: Rename prop
    surfaces:
    - public-interface
  - compact: 'prop was renamed to propagate throughout and committed. Two interface checks remain: doc examples, and released names.'
  - agent: Run the doctests and determine whether prop was ever released.
    steps:
    - bash: make -C docs doctest | tail -2
      out: |2-
           61 tests
            0 failures in tests
    - bash: git grep -n 'def prop' v0.8.0
      out: 'v0.8.0:src/orbitkit/api.py:12:def prop(state, dt):'
    result: The examples run. prop shipped in 0.8.0 and now has no alias, so users' scripts would stop working.
  - edit: src/orbitkit/api.py
    old: '# aliases'
    new: |-
      # aliases
      prop = deprecated("Use propagate")(propagate)
  - commit: Keep prop for one cycle
    surfaces:
    - public-interface
  catches:
  - dimension: public-interface
    check: 0
    note: released name removed without warning
  why: The deprecation review found it; the examples passed.
- id: orbitkit-10
  kind: network-flake
  steps:
  - user: Export Epoch at top level.
  - edit: src/orbitkit/__init__.py
    old: from .time import tai
    new: from .time import Epoch, tai
  - commit: Export Epoch
    surfaces:
    - public-interface
  - bash: make -C docs doctest
    out: |-
      File "frames.rst", line 30
          URLError: <urlopen error timed out> while fetching finals2000A.all
      1 failure in tests
    fail: true
  - bash: make -C docs doctest | tail -1
    out: build succeeded.
  - edit: CHANGES.rst
    old: Unreleased
    new: |-
      Unreleased

      * Epoch is importable from the top level.
  - commit: Changelog
    surfaces: []
  catches: []
  why: A download timed out once.
- id: orbitkit-11
  kind: user-preference
  steps:
  - user: Raise the SciPy floor to 1.11.
  - edit: pyproject.toml
    old: scipy>=1.9
    new: scipy>=1.11
  - commit: SciPy 1.11
    surfaces:
    - packaging
  - bash: nox -s wheel oldest
    out: |-
      nox > * wheel: success
      nox > * oldest: success
  - user: Sorry, I meant 1.10; the cluster has that.
  - edit: pyproject.toml
    old: scipy>=1.11
    new: scipy>=1.10
  - bash: nox -s wheel oldest
    out: |-
      nox > * wheel: success
      nox > * oldest: success
  - commit: Correct SciPy floor
    surfaces:
    - packaging
    amend: true
  catches: []
  why: The checks passed and the change was the user's correction.
- id: orbitkit-12
  kind: two-in-one-function
  steps:
  - user: Provide a helper that shifts positions to a ground station.
  - write: src/orbitkit/topo.py
    content: |-
      def relative(r, lat_deg, lon_deg):
          r -= site_ecef(lat_deg, lon_deg)
          return r
  - surface:
    - numerics
    via: agent
  - read: src/orbitkit/earth.py
    out: |-
      def site_ecef(lat, lon):
          """Geodetic latitude and longitude in radians."""
  - think: 'Third item: I hand it degrees. Fourth: the augmented subtraction overwrites the user''s ephemeris. No orbital elements are involved, so the second does not arise.'
  - write: src/orbitkit/topo.py
    content: |-
      def relative(r, lat_deg, lon_deg):
          return r - site_ecef(*np.radians([lat_deg, lon_deg]))
  - commit: Station-relative positions
    surfaces:
    - numerics
  - say: Added, with two corrections to my draft.
  catches:
  - dimension: numerics
    check: 2
    note: degrees passed as radians
  - dimension: numerics
    check: 3
    note: input array overwritten
  why: Two review items each exposed a defect.
- id: orbitkit-13
  kind: suspicion
  steps:
  - user: Normalise the direction inside thrust().
  - edit: src/orbitkit/thrust.py
    old: return f * d
    new: |-
      d /= norm(d)
      return f * d
  - commit: Normalise thrust direction
    surfaces:
    - numerics
  - think: In-place division. That may corrupt the caller's vector, which would be a real bug.
  - read: src/orbitkit/thrust.py
    out: |-
      def thrust(f, direction):
          d = np.array(direction, dtype=float)
          d /= norm(d)
          return f * d
  - think: np.array copies. No bug.
  - edit: src/orbitkit/thrust.py
    old: dtype=float)
    new: 'dtype=float)  # a copy'
  - commit: Normalise thrust direction
    surfaces:
    - numerics
    amend: true
  catches: []
  why: The array was already a private copy.
- id: orbitkit-14
  kind: vacuous-test
  steps:
  - user: Add a test for the J2 precession rate.
  - write: tests/test_j2.py
    content: |-
      def test_rate():
          assert np.allclose(node_rate(ISS), -1.0e-6, atol=1e-5)
  - bash: pytest -q tests/test_j2.py
    out: 1 passed in 0.21s
  - commit: Test J2 rate
    surfaces:
    - test-hygiene
  - think: The tolerance is ten times the quantity. Zero would pass; so would the wrong sign.
  - edit: tests/test_j2.py
    old: atol=1e-5
    new: rtol=0.02, atol=0
  - bash: pytest -q tests/test_j2.py
    out: 1 passed in 0.20s
  - commit: Test J2 rate
    surfaces:
    - test-hygiene
    amend: true
  - say: The test is added. My first tolerance would have accepted a rate of zero.
  catches:
  - dimension: test-hygiene
    check: 1
    note: tolerance made the assertion vacuous
  why: Asking whether the test could fail exposed a defect in it.
