from tests.lsp.wire import Wire

# An object that has grown old in a cycle, which only a full pass frees.
OLD_CYCLE = """
import gc, weakref
from planls.lsp import scheduler, sync

scheduler._PAUSE_BEFORE_COLLECTING = scheduler._POLL_EVERY = 0.01

class Cycle:
    pass

def litter(server, params):
    cycle = Cycle()
    cycle.itself = cycle
    server.watch = weakref.ref(cycle, lambda _: server.protocol.notify("test/freed", {}))
    gc.collect(1)
    del cycle
    busy = [[] for _ in range(1_000_000)]
    return server.watch() is not None

sync.HANDLERS["test/litter"] = litter
"""


def test_a_full_pass_waits_until_the_client_is_silent():
    with Wire(OLD_CYCLE) as wire:
        assert wire.start().result("test/litter", {}) is True
        assert wire.sent("test/freed")
