from planls.dialects.kit.ordering import cycles, shared_files, spell_cycle


def test_each_set_of_nodes_that_wait_for_each_other_gives_one_cycle():
    graph = {"a": ["b"], "b": ["c", "a"], "c": ["a"], "d": ["a", "d"], "e": ["d"]}
    assert list(cycles(graph)) == [(["a", "b", "a"], {"a", "b", "c"}), (["d", "d"], {"d"})]


def test_a_long_cycle_is_shortened():
    assert spell_cycle("aba") == "a → b → a"
    assert spell_cycle("abcdefghijklmna").endswith("i → j → 4 more → a")


def test_a_file_is_shared_only_between_different_tasks():
    assert shared_files({1: ["a", "b", "b"], 2: ["a"], 3: ["c"]}) == {"a": [1, 2]}
