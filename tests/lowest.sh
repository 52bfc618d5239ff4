#!/bin/sh
# Runs the demo, and imports every module, with the lowest version of each dependency that
# pyproject.toml allows. Needs the package index, which is why it is not a sealed pytest test.
set -eu
python=$1
checkout=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$python" - "$checkout/pyproject.toml" >"$scratch/lowest.txt" <<'PYTHON'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    for requirement in tomllib.load(file)["project"]["dependencies"]:
        name, separator, marker = requirement.partition(";")
        if ">=" not in name:
            sys.exit(f"{requirement} has no lower bound")
        print(name.replace(">=", "==") + separator + marker)
PYTHON
"$python" -m venv "$scratch/env"
git clone -q "$checkout" "$scratch/clone"
cd "$scratch"
env/bin/pip install -q --only-binary :all: -r lowest.txt
env/bin/pip install -q ./clone

sealed() {
  env -i PATH="$PATH" HOME="$scratch/home" "$@"
}
sealed env/bin/python - <<'PYTHON'
import importlib, pkgutil, watchtower
for module in pkgutil.walk_packages(watchtower.__path__, "watchtower."):
    importlib.import_module(module.name)
PYTHON
sealed env/bin/watchtower demo >demo.log
grep -q "1 catch" demo.log || { cat demo.log; exit 1; }
# These use the libraries that the demo does not.
cd clone
sealed ../env/bin/watchtower census --all watchtower/git >/dev/null
sealed ../env/bin/watchtower health >/dev/null
echo "the demo runs with the lowest version of each dependency"
