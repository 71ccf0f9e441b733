"""The scripted model in the protocols of Codex, Copilot CLI and Gemini CLI."""

import json
import uuid
from http.server import BaseHTTPRequestHandler

from scaffold.client.model import ScriptedModel
from scaffold.client.script import MAIN


def as_responses(part):
    if part["type"] == "text":
        item = {"type": "message", "role": "assistant", "content": [part | {"type": "output_text"}]}
    elif patch := part["input"].get("patch"):
        item = {"type": "custom_tool_call", "input": patch}
    else:
        item = {"type": "function_call", "arguments": json.dumps(part["input"])}
    if "name" in part:
        item |= {"name": part["name"], "call_id": part["id"]}
    return [
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": uuid.uuid4().hex}},
    ]


def as_chat_completion(part):
    message = {"role": "assistant", "content": part.get("text")}
    if "name" in part:
        patch = part["input"].get("patch")
        kind, fields = "function", {"arguments": json.dumps(part["input"])}
        if patch:
            kind, fields = "custom", {"input": patch}
        call = {"id": part["id"], "type": kind, kind: {"name": part["name"], **fields}}
        message["tool_calls"] = [call]
    reason = "tool_calls" if "name" in part else "stop"
    choices = [{"index": 0, "message": message, "finish_reason": reason}]
    return {"id": uuid.uuid4().hex, "object": "chat.completion", "choices": choices}


def as_generated_content(part):
    said = {"text": part.get("text")}
    if "name" in part:
        said = {"functionCall": {"id": part["id"], "name": part["name"], "args": part["input"]}}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [said]}, "finishReason": "STOP"}]}
    ]


ROUTES = {
    "/responses": as_responses,
    "/chat/completions": as_chat_completion,
    ":streamGenerateContent": as_generated_content,
}


class OtherModel(ScriptedModel):
    """A call whose input is {"patch": TEXT} is made with that bare text."""

    def __init__(self, steps):
        super().__init__({MAIN: steps})
        self.RequestHandlerClass = Endpoint


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        word = next((ROUTES[end] for end in ROUTES if end in self.path), None)
        if word is None:
            self.send_error(404)
            return
        if word is as_responses:  # in code mode, the tools are listed elsewhere
            body["tools"] = body.get("tools") or ["exec"]
        reply = word(self.server.answer({"model": "", "messages": [""], **body})["content"][0])
        is_stream = isinstance(reply, list)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if is_stream else "application/json")
        self.end_headers()
        events = [f"data: {json.dumps(e)}\n\n" for e in reply] if is_stream else [json.dumps(reply)]
        self.wfile.write("".join(events).encode())

    def log_message(self, *_):
        """The requests are kept in the model."""
