"""What a hook prints to put text before an agent, in each client's terms.

Part of the lean path: see `lean`.
"""

from _json import encode_basestring_ascii as quoted

from watchtower.hook.payload import Payload


def with_tool_result(payload: Payload, text: str) -> str:
    if payload.client == "opencode":  # our plugin adds it to the result
        return text
    if payload.client == "cursor":
        return f'{{"additional_context":{quoted(text)}}}'
    if payload.client == "copilot-cli":
        return f'{{"additionalContext":{quoted(text)}}}'
    return _as_context(payload.event or "PostToolUse", text)


def as_another_turn(payload: Payload, text: str) -> str:
    if payload.client == "claude-code":
        return _as_context("Stop", text)
    if payload.client == "cursor":
        return f'{{"followup_message":{quoted(text)}}}'
    return f'{{"decision":"block","reason":{quoted(text)}}}'


def _as_context(event: str, text: str) -> str:
    fields = f'"hookEventName":{quoted(event)},"additionalContext":{quoted(text)}'
    return f'{{"hookSpecificOutput":{{{fields}}}}}'
