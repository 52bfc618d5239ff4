#!/bin/sh
# Installs the committed project outside the checkout, from a wheel and from a git URL, and runs
# the demo with each. Needs the package index, which is why it is not a sealed pytest test.
set -eu
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
checkout=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone -q "$checkout" clone
"$python" -m build --outdir dist clone >build.log 2>&1 || { cat build.log; exit 1; }
"$python" -m zipfile -e dist/*.whl unpacked
git -C clone ls-files watchtower hooks | sed 's,^hooks/,watchtower/shims/,' | while read -r file; do
  [ -f "unpacked/$file" ] || { echo "the wheel lacks $file; see pyproject.toml"; exit 1; }
done

for source in "$scratch"/dist/*.whl "git+file://$scratch/clone"; do
  rm -rf env
  "$python" -m venv env
  env/bin/pip install -q "$source"
  env -i PATH="$PATH" HOME="$scratch/home" env/bin/watchtower demo >demo.log
  grep -q "1 catch" demo.log || { cat demo.log; exit 1; }
  echo "the demo runs when installed from $source"
done
