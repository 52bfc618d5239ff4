"""Kinds of path, told by name alone. Paths are from the repository root, with `/` between parts.

A path may be of several kinds, and a folder is given with its trailing slash.
"""

from watchtower.patterns import lazy_pattern

_TEST = lazy_pattern(
    r"(?:^|/)(?:_*tests?_*|specs?(?=/.*\.(?:rb|lua|cr|[jt]sx?)$)|testing|e2e|cypress|unittests?"
    r"|benches|test[-_ ]?(?:data|utils?|helpers?|cases|suite)|_*fixtures_*|_*mocks_*|__snapshots__"
    r"|step_definitions|features/support|test-(?:d|tsd|tstyche|types)"
    r"|[\w.]*Tests|\w+Test|[\w-]+[-_]tests?)/"
    r"|(?:^|/)(?:tests?|conftest|test[-_][^/]*|test(?:utils?|helpers?|ing))\.(?!md$|ya?ml$)\w+$"
    r"|\.feature$|(?:[._-](?:(?:unit|server|client)?tests?|spec|stories)|\.t"
    r"|(?<=[a-z\d])(?:Tests?|Spec|IT))\.(?!md$|ya?ml$|json$)\w+$"
)
_CHANGELOG = lazy_pattern(
    r"(?:^|/)(?:(?i:change(?:s|log)|news|history|release[-_ ]?notes)"
    r"\.(?:mdx?|rst|txt|adoc|asciidoc|rdoc)|CHANGELOG|ChangeLog|CHANGES|NEWS|HISTORY)$"
    r"|(?:^|/)(?:\.changeset|changelog\.d|changelogs|newsfragments|release[-_]?notes)/"
)
_DOCS = lazy_pattern(
    r"\.(?:mdx?|rst|adoc|asciidoc|rdoc)$|(?:^|/)(?i:man|docs?|documentation)/"
    r"|(?:^|/)(?:(?:README|LICEN[CS]E|COPYING|AUTHORS)[^/a-z]*|(?:[A-Z_-]+|notes|readme)\.txt)$"
)
_VENDORED = lazy_pattern(
    r"(?:^|/)(?:_?vendor(?:ed|s)?|third[-_]?party|3rdparty|node_modules|bower_components|Pods"
    r"|Carthage|site-packages|\.?venv|\.yarn)/|^(?:deps|extern(?:al)?)/"
)
_GENERATED = lazy_pattern(
    r"(?:^|/)(?:_*generated_*|\.build)/|^(?:(?!src/)[^/]*/)*(?:target|dist)/|^build/"
    r"|[._-](?:min|bundle|pb|pb2|pb2_grpc|gen|generated)\.\w+$|(?:^|/)zz_generated[^/]*$"
)
_LOCK_FILE = lazy_pattern(
    r"(?:\.lockb?|\.lockfile|[-.]lock\.(?:json|ya?ml|hcl))$"
    r"|(?:^|/)(?:go\.(?:work\.)?sum|npm-shrinkwrap\.json|Package\.resolved)$"
)
_MANIFEST = lazy_pattern(
    r"(?:^|/)(?:(?:package|composer|vcpkg)\.json|(?:pyproject|Cargo|libs\.versions)\.toml"
    r"|setup\.(?:py|cfg)|[^/]*requirements[^/]*\.(?:txt|in)|requirements/[^/]*|Pipfile|go\.mod"
    r"|Gemfile|Podfile|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|mix\.exs|Package\.swift"
    r"|(?:pubspec|pnpm-workspace)\.yaml|Directory\.Packages\.props|[^/]*\.(?:gemspec|csproj))$"
)
_TRANSLATION = lazy_pattern(
    r"\.(?:pot?|mo|xlf|xliff|arb|strings|ftl)$"
    r"|(?:^|/)(?:locales?|lang|languages|i18n|l10n|translations?)/.*\.(?:json|ya?ml|properties)$"
    r"|(?:^|/)(?:locales?|lang|languages?)/(?:[^/]*[-_./])?[a-z]{2}(?:[-_]\w{2,4})?\.(?:php|[jt]s)$"
)
_CI = lazy_pattern(
    r"^(?:\.(?:github|forgejo)/(?:workflows|actions)|\.circleci|\.buildkite|\.woodpecker|\.?ci)/"
    r"|^(?:\.(?:gitlab-ci|travis|drone|cirrus)|\.?appveyor|(?:azure|bitbucket)-pipelines)\.yml$"
    r"|^Jenkinsfile$"
)
_EXAMPLE = lazy_pattern(r"_?(?:examples?|samples)/")
_SOURCE = lazy_pattern(
    r"\.(?:py|pyx|go|rs|[cm]?[jt]sx?|vue|svelte|java|kts?|scala|rb|php|cs|fs|exs?|erl|swift|dart"
    r"|[ch](?:pp|xx)?|cc|hh|mm?|clj[cs]?|hs|ml|lua|zig|nim|jl|[rR]|p[lm]|sh|sol)$"
)
_LOCAL = lazy_pattern(
    r"(?:^|/)(?:\.env|\.envrc|[^/]*\.local(?:\.\w+)?|local\.properties"
    r"|[^/]*\.override\.ya?ml|[^/]*\.(?:log|out|tmp|bak|orig|pid))$"
    r"|(?:^|/)(?:\.git|\.claude/plans|node_modules|\.?venv|\.cache|__pycache__|DerivedData"
    r"|\.dart_tool)(?:/|$)"
    r"|^(?:te?mp|scratch|dist|target|_build|\.next|\.gradle|\.terraform)(?:/|$)"
)


def is_test(path: str) -> bool:
    """A test, or the data and helpers of tests."""
    return bool(_TEST.search(path))


def is_docs(path: str) -> bool:
    """Written for people to read. Changelogs are included."""
    return bool(_DOCS.search(path)) or is_changelog(path)


def is_changelog(path: str) -> bool:
    return bool(_CHANGELOG.search(path))


def is_vendored(path: str) -> bool:
    return bool(_VENDORED.search(path))


def is_generated(path: str) -> bool:
    return bool(_GENERATED.search(path))


def is_lock_file(path: str) -> bool:
    return bool(_LOCK_FILE.search(path))


def is_manifest(path: str) -> bool:
    """Where a project lists its dependencies, and often its version."""
    return bool(_MANIFEST.search(path))


def is_translation(path: str) -> bool:
    return bool(_TRANSLATION.search(path))


def is_ci(path: str) -> bool:
    return bool(_CI.search(path))


def is_example(path: str) -> bool:
    return bool(_EXAMPLE.match(path))


def is_source(path: str) -> bool:
    """In a programming language, whoever wrote it and for whatever purpose."""
    return bool(_SOURCE.search(path))


def is_stylesheet(path: str) -> bool:
    return path.endswith((".css", ".scss", ".sass", ".less"))


def is_local(path: str) -> bool:
    """Belongs to one machine and is not shipped: settings, logs, caches and build output."""
    return bool(_LOCAL.search(path))


def is_own(path: str) -> bool:
    """Neither vendored, generated nor part of the tests."""
    return not (is_test(path) or is_vendored(path) or is_generated(path))


def is_product(path: str) -> bool:
    """Where a bug can be: the project's own code and configuration."""
    return is_own(path) and not (
        is_docs(path) or is_lock_file(path) or is_translation(path) or is_example(path)
    )


def folder_of(path: str) -> str:
    """With its trailing slash; empty at the root."""
    return path[: path.rfind("/", 0, -1) + 1]


def with_folders(path: str) -> list[str]:
    """The path, and each folder that it lies in."""
    return [path, *(path[: end + 1] for end, letter in enumerate(path[:-1]) if letter == "/")]
