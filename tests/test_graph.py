from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from planls import graph

NODES = range(7)
GRAPHS = st.fixed_dictionaries({n: st.lists(st.sampled_from(NODES), max_size=2) for n in NODES})


@given(GRAPHS)
def test_levels_and_cycles_agree_with_reachability(edges):
    levels, cycle_groups = graph.levels(edges), graph.cycle_groups(edges)
    for node in edges:
        onward = graph.reachable(edges[node], edges.get)
        cycle = graph.cycle_through(node, edges.get)
        assert (node in cycle_groups) == (node in onward) == (cycle is not None)
        assert all(b in edges[a] for a, b in pairwise(cycle or []))
        assert (node in levels) == onward.isdisjoint(cycle_groups)
        if node in levels:
            assert levels[node] == max((levels[target] + 1 for target in edges[node]), default=0)


def test_a_long_ring_needs_no_recursion():
    ring = {n: [(n + 1) % 5000] for n in range(5000)}
    assert len(graph.cycle_groups(ring)) == len(graph.cycle_through(0, ring.get)) - 1 == 5000
