"""Where the checklist and the rule files are. The commit waits for this module."""

import os

# In order of preference, from the root of the current worktree.
LOCATIONS = (".claude/cabinet/qa-dimensions.yaml", "qa-dimensions.yaml")
MAX_BYTES = 256 * 1024

_MOST_FOLDERS_WALKED = 200

# Where a file may be. (NAME, "") is that file. (FOLDER/, REST) is any file below the folder whose
# path ends with REST, in which `*` stands for any text. Without a folder, it is anywhere.
Place = tuple[str, str]
# Changes whenever the file does. For a file that a sparse checkout leaves out, its blob's id.
Stamp = tuple[int, ...] | str
# What `git ls-files -zts` has just printed for these pathspecs.
Listings = dict[tuple[str, ...], str]


def find_checklist(root: str) -> tuple[str, Stamp] | None:
    found = find_files(root, [(name, "") for name in LOCATIONS])
    return next(((name, found[name]) for name in LOCATIONS if name in found), None)


def find_files(
    root: str, places: list[Place], untracked: bool = False, listings: Listings | None = None
) -> dict[str, Stamp]:
    """Tools keep rules in small hidden folders, which are often ignored, so those are walked.

    Elsewhere git's index answers. Looking for `untracked` files there costs a `git status`.
    """
    names = []
    for start, ending in places:
        if _is_one_file(start, ending):
            names.append(start)
        elif start.startswith("."):
            names += _walk(root, start, ending.rpartition("*")[2])
    found: dict[str, Stamp] = {}
    pathspecs = pathspecs_for(root, places)
    listing = (listings or {}).get(pathspecs)
    if listing is None:
        listing = _ask_git(root, pathspecs, untracked)
    for name, left_out in _listed_files(listing):
        names.append(name)
        if left_out:
            found[name] = left_out
    for name in names:
        try:
            status = os.stat(f"{root}/{name}")
        except (OSError, ValueError):
            continue
        if status.st_mode & 0o170000 != 0o040000:  # not a folder
            found[name] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return found


def pathspecs_for(root: str, places: list[Place]) -> tuple[str, ...]:
    """For the places that git is asked about."""
    sparse = _may_be_sparse(root)
    pathspecs = []
    for start, ending in places:
        if _is_one_file(start, ending):
            pathspecs += [f":(literal){start}"] if sparse else []
        elif sparse or not start.startswith("."):
            pathspecs.append(f"{start}*{ending}".replace("[", "?").replace("\\", "?"))
    return tuple(pathspecs)


def _is_one_file(start: str, ending: str) -> bool:
    return bool(start) and not ending and not start.endswith("/")


def _walk(root: str, start: str, ending: str) -> list[str]:
    """Links to folders are followed, but none twice. Another worktree is not entered."""
    names, folders = [], [start]
    visited: set[tuple[int, int]] = set()
    for folder in folders:
        try:
            status = os.stat(f"{root}/{folder}")
            if (status.st_dev, status.st_ino) in visited or len(visited) > _MOST_FOLDERS_WALKED:
                continue
            visited.add((status.st_dev, status.st_ino))
            entries = sorted(os.scandir(f"{root}/{folder}"), key=os.DirEntry.is_symlink)
        except (OSError, ValueError):
            continue
        if folder != start and any(entry.name == ".git" for entry in entries):
            continue
        for entry in entries:
            if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                folders.append(f"{folder}{entry.name}/")
            elif (folder + entry.name).endswith(ending):
                names.append(folder + entry.name)
    return names


def _ask_git(root: str, pathspecs: tuple[str, ...], untracked: bool) -> str:
    if not pathspecs:
        return ""
    from watchtower.git.spawn import git_output

    others = ("--others", "--exclude-standard") if untracked else ()
    return os.fsdecode(git_output(root, ("ls-files", "-zts", *others, "--", *pathspecs)) or b"")


def _listed_files(listing: str) -> list[tuple[str, str]]:
    """Each file, with its blob's id if the checkout leaves it out."""
    files = []
    for row in listing.split("\0")[:-1]:
        details, name = ("", row[2:]) if row[0] == "?" else row.split("\t", 1)
        files.append((name, details.split()[2] if row[0] == "S" else ""))
    return files


def _may_be_sparse(root: str) -> bool:
    git_dir = f"{root}/.git"
    if os.path.isfile(git_dir):
        with open(git_dir, "rb") as pointer:
            git_dir = os.path.join(root, os.fsdecode(pointer.read(4096)[len("gitdir: ") :].strip()))
    return os.path.exists(f"{git_dir}/info/sparse-checkout")
