"""A stand-in for a model vendor's API, which answers from a script and keeps every request.

A script maps a word in an agent's first prompt to that agent's turns. A turn is the text to say,
or a list of a tool's name and its input. Subagents have prompts, and so scripts, of their own.
"""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests = {word: [] for word in script}

    def answer(self, request):
        """An id and a turn. A request without tools is an aside, such as asking for a title."""
        conversation = next((request[key] for key in _CONVERSATION_KEYS if key in request), [])
        # An agent's own prompt comes before any that it gives to a subagent.
        text = json.dumps(conversation)
        word = min((word for word in self.script if word in text), key=text.index, default=None)
        # Codex lists the tools of its newer models inside the conversation.
        if word is None or not (request.get("tools") or '"tools": [' in text):
            return "aside", "Nothing to add."
        turns, earlier = self.script[word], len(self.requests[word])
        self.requests[word].append(json.dumps(request, ensure_ascii=False))
        return f"call_{word.lower()}_{earlier}", turns[min(earlier, len(turns) - 1)]


_CONVERSATION_KEYS = ("messages", "input", "contents")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        route = self.path.partition("?")[0]
        stream = next((each for end, each in _ROUTES.items() if route.endswith(end)), None)
        if stream is None:
            self.send_error(404)
            return
        body = "".join(stream(*self.server.answer(request))).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _event(name, **fields):
    return f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n"


def _anthropic_messages(call_id, turn):
    tokens = {"input_tokens": 10, "output_tokens": 10}
    envelope = {"id": f"msg_{call_id}", "type": "message", "role": "assistant", "model": "scripted"}
    yield _event("message_start", message=envelope | {"content": [], "usage": tokens})
    match turn:
        case [tool, given]:
            opening = {"type": "tool_use", "id": call_id, "name": tool, "input": {}}
            content = {"type": "input_json_delta", "partial_json": json.dumps(given)}
            reason = "tool_use"
        case text:
            opening, content = {"type": "text", "text": ""}, {"type": "text_delta", "text": text}
            reason = "end_turn"
    yield _event("content_block_start", index=0, content_block=opening)
    yield _event("content_block_delta", index=0, delta=content)
    yield _event("content_block_stop", index=0)
    yield _event("message_delta", delta={"stop_reason": reason}, usage=tokens)
    yield _event("message_stop")


def _openai_responses(call_id, turn):
    match turn:
        case [tool, str(given)]:
            item = {"type": "custom_tool_call", "call_id": call_id, "name": tool, "input": given}
        case [tool, given]:
            item = {"type": "function_call", "call_id": call_id, "name": tool}
            item["arguments"] = json.dumps(given)
        case text:
            item = {"type": "message", "id": f"msg_{call_id}", "role": "assistant"}
            item["content"] = [{"type": "output_text", "text": text}]
    yield _event("response.created", response={"id": call_id})
    yield _event("response.output_item.done", item=item)
    yield _event("response.completed", response={"id": call_id})


def _gemini_content(_, turn):
    match turn:
        case [tool, given]:
            parts = [{"functionCall": {"name": tool, "args": given}}]
        case text:
            parts = [{"text": text}]
    candidate = {"finishReason": "STOP", "content": {"role": "model", "parts": parts}}
    yield f"data: {json.dumps({'candidates': [candidate]})}\n\n"


_ROUTES = {
    "/messages": _anthropic_messages,
    "/responses": _openai_responses,
    ":streamGenerateContent": _gemini_content,
}
