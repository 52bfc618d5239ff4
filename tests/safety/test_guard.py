import os
import subprocess

import pytest

from watchtower.git import guard


@pytest.fixture
def root(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path / "tree"], check=True)
    (tmp_path / "tree/notes.md").write_text("inside")
    (tmp_path / "tree-beside").mkdir()
    (tmp_path / "tree-beside/notes.md").write_text("outside")
    return tmp_path / "tree"


@pytest.mark.parametrize(
    "target", ["../tree-beside/notes.md", "../missing/file", ".git/config", os.devnull]
)
def test_a_link_out_of_the_working_tree_is_refused(root, target):
    (root / "link").symlink_to(target)
    for use in (guard.read, guard.resolve, guard.resolve_output):
        with pytest.raises(guard.Refused, match=r"^link: a symbolic link leads out"):
            use(root, root / "link")


def test_so_is_a_file_behind_a_linked_folder(root):
    (root / "docs").symlink_to("../tree-beside")
    with pytest.raises(guard.Refused):
        guard.resolve(root, "docs/new/report.md")


def test_a_link_within_the_tree_is_read_but_never_receives_generated_output(root):
    (root / "link").symlink_to("notes.md")
    assert guard.read(root, "link") == b"inside"
    with pytest.raises(guard.Refused):
        guard.resolve_output(root, "link")


def test_the_user_can_trust_a_place(root):
    (root / "docs").symlink_to("../tree-beside")
    subprocess.run(["git", "config", guard.TRUST_SETTING, "../tree-beside"], cwd=root, check=True)
    assert guard.read(root, "docs/notes.md") == b"outside"


def test_pipes_and_huge_files_are_refused_unread(root):
    os.mkfifo(root / "pipe")
    with pytest.raises(guard.Refused, match="not a regular file"):
        guard.read(root, "pipe")
    os.truncate(root / "notes.md", guard.DEFAULT_LIMIT + 1)
    with pytest.raises(guard.TooLarge, match="larger than 8 MiB"):
        guard.read(root, "notes.md")
