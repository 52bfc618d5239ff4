"""Run the real Gemini CLI, Copilot CLI or OpenCode against scripted turns, like `play_claude`.

    python -m tests.e2e.play_client PROGRAM REPO HOME TURNS.json [ARGUMENT…]

A turn has any `text`, and at most one of `command`; `read`; `write` with `content`; and `edit`
with `old` and `new`. The requests that offered tools go to HOME/PROGRAM-requests.jsonl.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.e2e.play_claude import PROJECT_ROOT, installed, isolate_network

# For each kind of turn: the client's tool, and its name for each of the turn's fields.
TOOLS = {
    "gemini": {
        "command": ("run_shell_command", {"command": "command"}),
        "read": ("read_file", {"read": "file_path"}),
        "write": ("write_file", {"write": "file_path", "content": "content"}),
        "edit": (
            "replace",
            {"edit": "file_path", "old": "old_string", "new": "new_string", "why": "instruction"},
        ),
    },
    "copilot": {
        "command": ("bash", {"command": "command", "why": "description"}),
        "read": ("view", {"read": "path"}),
        "write": ("create", {"write": "path", "content": "file_text"}),
        "edit": ("edit", {"edit": "path", "old": "old_str", "new": "new_str"}),
    },
    "opencode": {
        "command": ("bash", {"command": "command", "why": "description"}),
        "read": ("read", {"read": "filePath"}),
        "write": ("write", {"write": "filePath", "content": "content"}),
        "edit": ("edit", {"edit": "filePath", "old": "oldString", "new": "newString"}),
    },
}
HOMES = {"gemini": ".gemini", "copilot": ".copilot", "opencode": ".local/share/opencode"}


def play(sandbox, program, turns, *arguments):
    """Returns the requests, which are what the model saw."""
    script = sandbox.home / f"{program}-turns.json"
    script.write_text(json.dumps(turns, default=str))
    where = (program, sandbox.root, sandbox.home, script)
    sandbox.run(sys.executable, "-m", __name__, *where, *arguments, cwd=PROJECT_ROOT)
    return (sandbox.home / f"{program}-requests.jsonl").read_text().splitlines()


def tool_call(program, turn):
    for kind, (tool, fields) in TOOLS[program].items():
        if kind in turn:
            return tool, {name: turn.get(field, "Do it") for field, name in fields.items()}
    return None


def gemini_events(text, call, number):
    parts = [{"text": text}] if text else []
    parts += [{"functionCall": {"name": call[0], "args": call[1]}}] if call else []
    return [
        {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}
    ]


def chat_events(text, call, number):
    delta = {"role": "assistant", "content": text}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        identity = {"index": 0, "id": f"call_{number}", "type": "function"}
        delta["tool_calls"] = [identity | {"function": function}]
    chunk = {"id": f"chat_{number}", "object": "chat.completion.chunk", "model": "scripted"}
    end = {"delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    return [chunk | {"choices": [{"index": 0} | one]} for one in ({"delta": delta}, end)]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        api, request = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        turn = {"text": "Done."}
        if json.loads(request).get("tools"):  # else a side question, such as a title
            api.requests.append(json.dumps(json.loads(request)))
            turn = api.turns.pop(0) if api.turns else turn
        build = gemini_events if api.program == "gemini" else chat_events
        events = build(turn.get("text", ""), tool_call(api.program, turn), os.urandom(6).hex())
        lines = [json.dumps(event) for event in events] + ["[DONE]"] * (build is chat_events)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"data: {line}\n\n" for line in lines).encode())

    def log_message(self, *_):
        """Keep stderr for the client."""


def set_up(program, home, url):
    """The client's arguments before the prompt, and its variables."""
    (home / HOMES[program]).mkdir(parents=True, exist_ok=True)
    if program == "gemini":
        settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}}
        (home / ".gemini/settings.json").write_text(json.dumps(settings))
        return ["-m", "gemini-2.5-pro", "--yolo", "-p"], {
            "GEMINI_API_KEY": "dummy-key",
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }
    if program == "copilot":
        return ["-p"], {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_MODEL": "scripted",
            "COPILOT_ALLOW_ALL": "true",
        }
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1"},
        "models": {"scripted": {}},
    }
    settings = {"provider": {"scripted": provider}, "model": "scripted/scripted"}
    return ["run"], {
        "OPENCODE_CONFIG_CONTENT": json.dumps(settings),
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
        "npm_config_offline": "true",
    }


def main():
    isolate_network()
    program, (repo, home, script) = sys.argv[1], map(Path, sys.argv[2:5])
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as api:
        api.program, api.requests, api.turns = program, [], json.loads(script.read_text())
        threading.Thread(target=api.serve_forever, daemon=True).start()
        options, variables = set_up(program, home, f"http://127.0.0.1:{api.server_port}")
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "PWD": str(repo)}
        done = subprocess.run(
            [installed(program), *options, "Make the change.", *sys.argv[5:]],
            cwd=repo,
            env=env | variables,
            stdin=subprocess.DEVNULL,
            timeout=240,
        )
        (home / f"{program}-requests.jsonl").write_text("\n".join(api.requests))
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
