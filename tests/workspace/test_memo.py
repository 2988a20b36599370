from hypothesis import given
from hypothesis import strategies as st

from planls.workspace.memo import Memo, Reader

INPUTS, KEYS, READERS = range(4), range(4, 10), "abc"

# Each key reads some inputs and lower keys, so there is no cycle.
graphs = st.fixed_dictionaries({key: st.sets(st.sampled_from(range(key))) for key in KEYS})
steps = st.lists(
    st.tuples(st.just("read"), st.sampled_from(READERS), st.sets(st.sampled_from(KEYS)))
    | st.tuples(st.just("trim"), st.sets(st.sampled_from(READERS)))
    | st.tuples(st.just("change"), st.sampled_from(INPUTS)),
    max_size=30,
)


@given(graphs, steps)
def test_a_change_makes_exactly_its_readers_stale_whatever_was_trimmed(graph, steps):
    memo, depends_on = Memo(), {}

    def inputs_of(key):
        if key in INPUTS:
            memo.note(key)
            return {key}
        return memo.get(key, lambda: set().union(*map(inputs_of, graph[key])))

    for action, subject, *more in [*steps, *(("change", each) for each in INPUTS)]:
        if action == "read":
            memo.forget(Reader(subject))
            with memo.recording(Reader(subject)):
                depends_on[subject] = set().union(*map(inputs_of, more[0]))
        elif action == "trim":
            memo.trim(subject)
        else:
            memo.invalidate(subject)
            assert memo.stale == {name for name, read in depends_on.items() if subject in read}
            while memo.stale:
                del depends_on[memo.stale.pop()]
