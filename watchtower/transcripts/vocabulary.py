"""The clients' names for tools and their arguments, which transcripts and hooks both use.

An agent waits for this module after every change, so it imports next to nothing.
"""

from binascii import crc32

# In lower case.
EDIT_TOOLS = (
    *("edit", "multiedit", "write", "notebookedit", "write_file", "replace", "create"),
    *("strreplace", "delete", "apply_patch", "applypatch"),
)
SHELL_TOOLS = ("bash", "powershell", "shell", "exec_command", "run_shell_command")
READ_TOOLS = ("read", "read_file", "readfile", "view")
SEARCH_TOOLS = ("grep", "glob", "grep_search", "rg")

PATH_FIELDS = ("file_path", "filePath", "notebook_path", "path")
OLD_FIELDS = ("old_string", "oldString", "old_str")
NEW_FIELDS = (
    "new_string",
    "newString",
    "new_str",
    "content",
    "contents",
    "file_text",
    "new_source",
)
PATCH_FIELDS = ("patchText", "patch", "input", "command")
FOLDER_FIELDS = ("workdir", "dir_path", "working_directory")

# How our agent hooks begin. Some clients pass a Stop hook's words on as the user's.
HOOK_OPENING = "This repository has checks for the files that you"

_WRITING_WORDS = "write edit replace create apply move rename delete insert"
_HARMLESS_WORDS = """
get list read search find fetch view query grep glob rg ls webfetch websearch todowrite todoread
todos task agent skill ask question intent plan sql
"""


def first_text(fields: dict[str, object], *names: str) -> str:
    """Clients give one field different names."""
    for name in names:
        if name in fields and (value := fields[name]) and isinstance(value, str):
            return value
    return ""


def may_write_files(tool: str) -> bool:
    """By its name, for a tool that is no edit tool and no shell, such as one of an MCP server."""
    words = set(tool.lower().rpartition("__")[2].replace("-", "_").replace(":", "_").split("_"))
    return bool(tool) and (
        not words.isdisjoint(_WRITING_WORDS.split()) or words.isdisjoint(_HARMLESS_WORDS.split())
    )


def unnamed_call_prefix(session: str, path_or_command: str) -> str:
    """Cursor's transcript has no ids, so a call is known by this, then how many came before it."""
    return f"{session}-{crc32(path_or_command.encode(errors='replace')):08x}-"
