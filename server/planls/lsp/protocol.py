"""pygls's protocol, changed so that every request is answered and no error shows a pop-up."""

import asyncio
import json
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from enum import Enum, EnumMeta
from functools import cached_property
from typing import Any

from cattrs import Converter
from lsprotocol import converters, types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcRequestCancelled,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol

log = logging.getLogger(__name__)

Message = dict[str, Any]

# These stay plain JSON: converting `initialize` takes 45 ms, and the others vary between clients.
_UNTYPED = (types.INITIALIZE, types.INITIALIZED, types.WORKSPACE_DID_CHANGE_CONFIGURATION)


class Encoded(bytes):
    """A result that is already encoded as JSON."""


def tolerant_converter() -> Converter:
    """A converter that accepts unknown enum values, which a newer client may send."""
    converter = converters.get_converter()
    for kind in vars(types).values():
        if isinstance(kind, EnumMeta):
            converter.register_structure_hook(kind, _member)
    return converter


def _member(value: object, kind: type[Enum]) -> object:
    return next((member for member in kind if member.value == value), value)


class Protocol(LanguageServerProtocol):
    """Handlers get typed parameters, but plain JSON for `initialize` and for our own methods."""

    initialized = False
    shut_down = False
    before: Callable[[bool], None]
    """Called before each handler. The argument is true for a request."""

    def _register_builtin_features(self) -> None:
        """Register none: pygls's handlers can corrupt a document, and leak a future per edit."""

    def receive(self, bodies: Sequence[bytes]) -> None:
        """Handle the waiting messages. A request that a later one cancels is not started."""
        messages = [message for message in map(self._decoded, bodies) if message is not None]
        cancelled = [
            message["params"].get("id")
            for message in messages
            if message.get("method") == types.CANCEL_REQUEST
            and isinstance(message.get("params"), dict)
        ]
        for message in messages:
            if self.ended.done():
                return
            try:
                self._dispatch(message, cancelled)
            except Exception as error:
                if not isinstance(error, JsonRpcException):
                    log.exception("Handling a message failed")
                    error = JsonRpcInternalError(str(error))
                if "id" in message or "method" not in message:
                    self._refuse(message.get("id"), error)
                else:
                    log.warning("Dropped %s: %s", message.get("method"), error)

    @cached_property
    def ended(self) -> asyncio.Future[int]:
        """Resolves to the exit status when the session ends."""
        return asyncio.get_running_loop().create_future()

    def end(self) -> None:
        if not self.ended.done():
            self.ended.set_result(0 if self.shut_down else 1)

    def cancel_requests(self) -> None:
        """Cancel the unfinished requests, which sends an answer to each."""
        for future in list(self._request_futures.values()):
            if asyncio.isfuture(future):
                future.cancel()

    def _decoded(self, body: bytes) -> Message | None:
        try:
            message = json.loads(body.decode(errors="replace"))
        except (ValueError, RecursionError) as error:
            self._refuse(None, JsonRpcParseError(f"The message is not JSON: {error}"))
            return None
        if isinstance(message, dict) and isinstance(message.get("id"), int | str | None):
            return message
        self._refuse(
            None,
            JsonRpcInvalidRequest("A message must be one object, whose id is a number or text."),
        )
        return None

    def _dispatch(self, message: Message, cancelled: list[object]) -> None:
        method, number = message.get("method"), message.get("id")
        if method is None and ("result" in message or "error" in message):
            self._take_answer(message)
            return
        if not isinstance(method, str):
            raise JsonRpcInvalidRequest("The message names no method.")
        self._admit(method)
        if number is None:
            self.before(False)
            self._handle_notification(method, self._params(method, message))
        elif number in cancelled:
            raise JsonRpcRequestCancelled
        elif method not in self.fm.features:
            raise JsonRpcMethodNotFound.of(method)
        else:
            params = self._params(method, message)
            self.before(True)
            self._handle_request(number, method, params)

    def _take_answer(self, message: Message) -> None:
        number = message.get("id", "")
        if message.get("error") is None:
            self._handle_response(number, message.get("result"))
        else:  # All of the server's requests are optional, so an error can be ignored.
            self._request_futures.pop(number, None)
            self._result_types.pop(number, None)

    def _admit(self, method: str) -> None:
        if method == types.EXIT:
            return
        if self.shut_down:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if self.initialized and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("The server has been initialized already.")
        if not self.initialized and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized

    def _params(self, method: str, message: Message) -> object:
        params = message.get("params")
        kind: Any = types.METHOD_TO_TYPES.get(method, (None, None, None))[2]
        wanted = method in self.fm.features or method == types.CANCEL_REQUEST
        if kind is None or not wanted or method in _UNTYPED:
            return params
        try:
            return self._converter.structure(params, kind)
        except Exception as error:
            raise JsonRpcInvalidParams(f"The parameters of {method} are wrong.") from error

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """Send a handler's deliberate error without the traceback that pygls would log."""
        error = None if future.cancelled() else future.exception()
        if isinstance(error, JsonRpcException):
            self._request_futures.pop(msg_id, None)
            self._refuse(msg_id, error)
        else:
            super()._send_handler_result(future, msg_id=msg_id)

    def _send_response(
        self, msg_id: int | str, result: object = None, error: types.ResponseError | None = None
    ) -> None:
        """Answer with an error if the result cannot be encoded. pygls would not answer at all."""
        key, value = (b"result", result) if error is None else (b"error", error)
        try:
            outcome = value if isinstance(value, Encoded) else self._encoded(value)
        except Exception as failure:
            log.exception("The answer to %r cannot be written", msg_id)
            self._refuse(msg_id, JsonRpcInternalError(str(failure)))
        else:
            self._write(
                b'{"jsonrpc":"2.0","id":%b,"%b":%b}' % (self._encoded(msg_id), key, outcome)
            )

    def _send_data(self, data: object) -> None:
        self._write(self._encoded(data))

    def _refuse(self, number: Any, error: JsonRpcException) -> None:
        self._send_response(number, error=error.to_response_error())

    def _encoded(self, data: object) -> bytes:
        return json.dumps(data, default=self._serialize_message, separators=(",", ":")).encode()

    def _write(self, body: bytes) -> None:
        try:
            if self.writer:
                self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        except OSError:
            self.end()  # The client is gone.
