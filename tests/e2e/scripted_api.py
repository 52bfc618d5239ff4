"""A loopback server that plays scripted assistant turns over the Anthropic Messages API.

A script is a JSON list of turns. Each request consumes the first unplayed turn that fits:

    {"blocks": [{"thinking": "..."}, {"text": "..."},
                {"tool": "Bash", "input": {"command": "ls"}}],
     "when": "text",        only for a conversation whose first message has this text (subagents)
     "delay": 5,            seconds to wait before answering
     "input_tokens": 1000}  the usage to report (a large value triggers auto-compaction)

    {"status": 429, "error": "rate_limit_error"}  fails this request and every later one

When no turn is left the answer is the text "Done.".
"""

import json
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


def content_block(spec: Json) -> Json:
    """Expand a script block into an API content block."""
    if "tool" in spec:
        call_id = f"toolu_{uuid.uuid4().hex[:24]}"
        return {"type": "tool_use", "id": call_id, "name": spec["tool"], "input": spec["input"]}
    if "thinking" in spec:
        return {"type": "thinking", "thinking": spec["thinking"], "signature": "c2NyaXB0ZWQ="}
    return {"type": "text", "text": spec["text"]}


def build_message(turn: Json, model: str) -> Json:
    """Build the complete assistant message for a turn."""
    content = [content_block(spec) for spec in turn["blocks"]]
    calls_tool = any(block["type"] == "tool_use" for block in content)
    return {
        "id": f"msg_{uuid.uuid4().hex[:24]}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": "tool_use" if calls_tool else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": turn.get("input_tokens", 100), "output_tokens": 10},
    }


def stream_events(message: Json) -> Iterator[Json]:
    """Split a message into the events of a streamed response."""
    yield {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "tool_use":
            start = {**block, "input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
        else:
            fields = [name for name in block if name != "type"]
            start = {**block, **dict.fromkeys(fields, "")}
            deltas = [{"type": f"{name}_delta", name: block[name]} for name in fields]
        yield {"type": "content_block_start", "index": index, "content_block": start}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": stop, "usage": message["usage"]}
    yield {"type": "message_stop"}


class ScriptedApi(ThreadingHTTPServer):
    """Serves `turns` on a free loopback port and keeps every request body in `requests`."""

    def __init__(self, turns: list[Json]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.turns = list(turns)
        self.requests: list[Json] = []
        self._lock = threading.Lock()

    def next_turn(self, request: Json) -> Json:
        """Record a request and choose its answer. Turns whose `when` matches go first."""
        opening = json.dumps(request["messages"][0], ensure_ascii=False)
        with self._lock:
            self.requests.append(request)
            fitting = [turn for turn in self.turns if "when" in turn and turn["when"] in opening]
            fitting += [turn for turn in self.turns if "when" not in turn]
            if not fitting:
                return {"blocks": [{"text": "Done."}]}
            if "status" not in fitting[0]:
                self.turns.remove(fitting[0])
            return fitting[0]


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedApi

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.partition("?")[0] != "/v1/messages":
            return self._fail(404, "not_found_error")
        request = json.loads(body)
        turn = self.server.next_turn(request)
        time.sleep(turn.get("delay", 0))
        if "status" in turn:
            return self._fail(turn["status"], turn.get("error", "api_error"))
        message = build_message(turn, request["model"])
        if not request.get("stream"):
            return self._send(200, "application/json", json.dumps(message))
        events = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in stream_events(message))
        return self._send(200, "text/event-stream", "".join(events))

    def _fail(self, status: int, kind: str) -> None:
        error = {"type": "error", "error": {"type": kind, "message": f"scripted {kind}"}}
        self._send(status, "application/json", json.dumps(error))

    def _send(self, status: int, content_type: str, text: str) -> None:
        body = text.encode()
        with suppress(ConnectionError):  # the client may have been killed during a delay
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep stderr for the client."""
