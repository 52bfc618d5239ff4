"""Builds a long history quickly, and asks git for its own counts."""

import json

from tests.sandbox import Sandbox


def import_history(sandbox, commits):
    """`commits` are (subject, paths); each writes new content to its paths."""
    stream = []
    for number, (subject, paths) in enumerate(commits):
        stream.append(f"commit refs/heads/main\ncommitter T <t@example.com> {10**9 + number} +0000")
        stream.append(f"data <<END\n{subject}\nEND")
        stream += [f"M 644 inline {json.dumps(path)}\ndata <<END\n{number}\nEND" for path in paths]
    sandbox.git("fast-import", "--quiet", stdin="\n".join(stream) + "\n")
    sandbox.git("read-tree", "HEAD")


def gits_count(sandbox, *globs, exclude=(), revisions="HEAD"):
    specs = [f":(glob){glob}" for glob in globs] + [f":(glob,exclude){glob}" for glob in exclude]
    options = "--count", "--no-merges", "--full-history"
    return int(sandbox.git("rev-list", *options, revisions, "--", *specs).stdout)


def commit_files(sandbox, message, files, flags=()):
    """Writes `files`, deleting one whose content is None, and gives the commit's hash."""
    for name, content in files.items():
        if content is None:
            (sandbox.root / name).unlink()
        else:
            sandbox.write(name, content)
    sandbox.git("--literal-pathspecs", "add", "--", *files)
    sandbox.commit(message=message, flags=flags)
    return sandbox.git("rev-parse", "HEAD").stdout.strip()


def clone(sandbox, *options):
    sandbox.git("config", "uploadpack.allowFilter", "true")
    sandbox.git("clone", "-q", *options, sandbox.root.as_uri(), "../clone")
    return Sandbox(sandbox.root.with_name("clone"), sandbox.env)


def grow(sandbox, message, lines):
    """Commits one more line of each file."""
    files = {name: sandbox.root / name for name in lines}
    old = {name: file.read_text() if file.exists() else "" for name, file in files.items()}
    return commit_files(sandbox, message, {name: f"{old[name]}{lines[name]}\n" for name in lines})
