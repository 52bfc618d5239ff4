"""Run the real Codex CLI against scripted turns, cut off from the network like `play_claude`.

    python -m tests.e2e.play_codex CODEX REPO HOME TURNS.json

A turn is a list of `{"text": …}`, `{"command": …}` or `{"patch": "Add File: …"}`. The request
bodies, which are what the model saw, go to HOME/requests.jsonl.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from tests.e2e.play_claude import PROJECT_ROOT, installed, isolate_network

CONFIG = """\
model = "gpt-5.5"
model_provider = "scripted"

[model_providers.scripted]
name = "scripted"
base_url = "http://127.0.0.1:{port}/v1"
wire_api = "responses"

[projects.{repo}]
trust_level = "trusted"
"""


def play(sandbox, turns):
    script = sandbox.home / "turns.json"
    script.write_text(json.dumps(turns))
    arguments = (installed("codex"), sandbox.root, sandbox.home, script)
    return sandbox.run(sys.executable, "-m", __name__, *arguments, cwd=PROJECT_ROOT)


def response_item(block, number):
    call = {"call_id": f"call_{number}"}
    if "patch" in block:
        patch = f"*** Begin Patch\n*** {block['patch']}\n*** End Patch"
        return call | {"type": "custom_tool_call", "name": "apply_patch", "input": patch}
    if "command" in block:
        arguments = json.dumps({"cmd": block["command"]})
        return call | {"type": "function_call", "name": "exec_command", "arguments": arguments}
    content = [{"type": "output_text", "text": block["text"]}]
    return {"type": "message", "role": "assistant", "id": f"msg_{number}", "content": content}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        requests, turns = self.server.requests, self.server.turns
        requests.append(self.rfile.read(int(self.headers["Content-Length"])))
        turn = turns.pop(0) if turns else [{"text": "Done."}]
        items = [response_item(block, len(requests)) for block in turn]
        events = [
            *({"type": "response.output_item.done", "item": item} for item in items),
            {"type": "response.completed", "response": {"id": f"resp_{len(requests)}"}},
        ]
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"data: {json.dumps(event)}\n\n" for event in events).encode())

    def log_message(self, *_):
        """Keep stderr for the client."""


def main():
    isolate_network()
    codex, repo, home, script = map(Path, sys.argv[1:])
    with HTTPServer(("127.0.0.1", 0), Handler) as api:
        api.requests, api.turns = [], json.loads(script.read_text())
        threading.Thread(target=api.serve_forever, daemon=True).start()
        config = CONFIG.format(port=api.server_port, repo=json.dumps(str(repo)))
        (home / ".codex/config.toml").write_text(config)
        # The only hooks are the ones under test, and nobody is here to trust them in `/hooks`.
        options = ("--dangerously-bypass-hook-trust", "-s", "workspace-write")
        done = subprocess.run(
            [codex, "exec", *options, "Make the change."],
            cwd=repo,
            env={"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            timeout=120,
        )
        (home / "requests.jsonl").write_bytes(b"\n".join(api.requests))
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
