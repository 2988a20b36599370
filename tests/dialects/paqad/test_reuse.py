import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from planls.config import Options
from planls.dialects.paqad.project.names import Lookalikes, words
from planls.engine.checking import CheckReason, check_file
from planls.text import Source
from planls.workspace import Workspace, disk
from tests.dialects.paqad.samples import (
    API,
    CODE,
    INDEXED,
    PROFILE,
    SNAPSHOT,
    code_index,
    step,
    template,
    vue,
)


def report(project, text, files=None):
    return project.write(INDEXED | (files or {}) | {"plan.json": text}).report()


@pytest.mark.parametrize(
    ("claim", "findings"),
    [
        ({"symbol": "sortByDate", "file": "./src/dates.ts:8"}, []),
        ({"symbol": "sortByDate", "file": "src/x.ts"}, ['warning wrong-symbol-file: "src/x.ts"']),
        ({"symbol": "SortByDate"}, ['error unknown-symbol: "SortByDate"']),
        ({"symbol": "computed", "version": "3.5.0"}, ['error unknown-symbol: "computed"']),
        ({"symbol": "computed", "pakage": "vue"}, ['error unknown-field: "pakage"']),
        (vue("filter", ""), ['error invalid-value: ""']),
        ({"symbol": "filter", "package": "vue"}, ['error missing-version: "vue"']),
        (vue("computed") | {"package": "veu"}, ['error unknown-package: "veu"']),
        (vue("filter", "2.7.0"), ['error version-mismatch: "2.7.0"']),
        (vue("filter"), ['error unknown-library-symbol: "filter"']),
        (vue("Vue::computed"), []),
        (vue("mount"), []),
        (vue("Vue\\oldModel"), ['error deprecated-symbol: "Vue\\\\oldModel"']),
        (vue("rumoured"), ['warning unverifiable-library-symbol: "rumoured"']),
        (vue("Macros.any"), ['warning unverifiable-library-symbol: "Macros.any"']),
        (vue("App.any"), ['error unknown-library-symbol: "App.any"']),
        (
            vue("x", "3.0.1") | {"package": "pinia"},
            ['warning unverifiable-library-symbol: "pinia"'],
        ),
    ],
)
def test_a_reused_symbol_is_checked_against_the_indexes(project, claim, findings):
    assert report(project, template([claim])) == findings


def test_guesses_are_unsafe_and_the_locked_version_is_safe(project):
    claims = [{"symbol": "computd", "package": "vue"}, {"symbol": "sortByDat"}]
    report(project, template(claims))
    project.fix()
    assert project.read("plan.json") == template([vue("computd"), {"symbol": "sortByDat"}])
    project.fix(unsafe=True)
    assert project.read("plan.json") == template([vue("computed"), {"symbol": "sortByDate"}])


def test_absent_indexes_are_mentioned_once(project):
    project.write({"plan.json": template([{"symbol": "a"}, {"symbol": "b"}, vue("c")])})
    (finding,) = project.findings()
    assert (finding.severity, finding.rule) == ("info", "unverified-reuse")
    assert all(name in finding.message for name in (CODE, SNAPSHOT, API))


@pytest.mark.parametrize(
    "index",
    [
        "{",
        "[" * 100_000,
        "\0",
        code_index("a", more=1),
        code_index("a").replace('"line"', '"x": 1, "line"'),
    ],
    ids=["cut off", "deep", "binary", "root key", "nested key"],
)
def test_an_unusable_index_refuses_nothing(project, index):
    found = report(project, template([{"symbol": "b"}]), {CODE: index})
    assert found == ['info unverified-reuse: "b"']


def test_the_index_is_read_once_and_again_when_it_changes(project, monkeypatch):
    reads, read, files = [], disk.read, Workspace()
    monkeypatch.setattr(disk, "read", lambda path, limit: reads.append(path) or read(path, limit))
    index, path = project.write(INDEXED).root / CODE, project.root / "plan.json"

    def rules(symbol):
        files.set_buffer(Source(path, template([{"symbol": symbol}])))
        return [d.rule for d in check_file(files, path, Options(), CheckReason.NAMED).diagnostics]

    assert [rules("sortByDate"), rules("fresh")] == [[], ["unknown-symbol"]]
    assert reads.count(index) == 1
    project.write({CODE: code_index("fresh")})
    files.notice(index)
    assert rules("fresh") == []


@pytest.mark.parametrize(
    ("description", "phrase"),
    [
        ("ADD A UTILITY", "ADD A UTIL"),
        ("Renew utilities", "new util"),
        ("No new helper", "new helper"),
    ],
)
def test_a_create_phrase_needs_a_construct(project, description, phrase):
    steps = [step(description), step(description, "S2")]
    assert report(project, template(steps=steps)) == [f"error undeclared-construct: {phrase}"]
    assert report(project, template(constructs=[{"name": "Picker"}], steps=steps)) == []


@pytest.mark.parametrize(
    ("frameworks", "justification", "refused"),
    [
        ("[nextjs]", "Next.js has none", True),
        ("[nextjs, react]", "It must be Reactive", False),
        ("[short-video]", "None exists", False),
        ("[vue", "None exists", False),
    ],
)
def test_the_framework_check(project, frameworks, justification, refused):
    text = template(constructs=[{"name": "Picker", "justification": justification}])
    found = report(project, text, {PROFILE: f"stack_profile:\n  frameworks: {frameworks}\n"})
    assert found == ['error missing-framework-check: "Picker"'] * refused


@pytest.mark.parametrize(
    ("name", "modes", "reported"),
    [
        ("parse_guest_code", {}, True),
        ("sortByDates", {}, True),
        ("printRoomCode", {}, False),
        ("sortByDates", {"configs/.config.team": "off"}, False),
        ("sortByDate", {"configs/.config.team": "off"}, True),
        ("sortByDates", {".config": "off"}, True),
        ("sortByDates", {"configs/.config.team": "off", ".config": "strict"}, True),
    ],
)
def test_similar_constructs(project, name, modes, reported):
    files = {f".paqad/{path}": f"decision_arm_mode={mode}\n" for path, mode in modes.items()}
    found = report(project, template(constructs=[{"name": name}]), files)
    assert found == [f'warning similar-construct: "{name}"'] * reported


names = st.lists(st.sampled_from(["Get", "Room", "Date", "By", "URL", "s"]), min_size=1, max_size=5)


@given(names.map("".join), st.lists(names.map("".join), min_size=1, max_size=30))
def test_the_search_for_lookalikes_finds_what_scoring_every_name_finds(name, others):
    def score(other):
        a, b = words(name), words(other)
        dice = 2 * len(set(a) & set(b)) / (len(set(a)) + len(set(b)))
        by_words = dice + 0.1 * (a[0] == b[0]) + 0.1 * (a[-1] == b[-1])
        return round(min(1, max(by_words, Levenshtein.normalized_similarity(name, other))), 2)

    best, found = max(map(score, others)), Lookalikes(others).best(name)
    assert (found and found[1]) == (best if best >= 0.85 else None)


def test_decisions_go_by_name_and_folder(project):
    states = {"D-1": "resolved", "D-2": "pending", "D-3": "expired"}
    files = {f".paqad/decisions/{state}/{name}.json": "{}" for name, state in states.items()}
    assert report(project, template(decisions=[*states, "D-4"]), files) == [
        'info unresolved-decision: "D-2"',
        'warning unresolved-decision: "D-3"',
        'warning unknown-decision: "D-4"',
    ]


def test_a_decision_with_a_neighbouring_number_is_not_suggested(project):
    report(
        project, template(decisions=["D-13", "d-12"]), {".paqad/decisions/resolved/D-12.json": ""}
    )
    project.fix(unsafe=True)
    assert project.read("plan.json") == template(decisions=["D-13", "D-12"])


@pytest.mark.parametrize(
    ("claim", "rules"),
    [
        (vue("computed", "2.7.0"), ["version-mismatch"]),
        (vue("computed", 3.5), ["invalid-value"]),
        ({"symbol": "computed", "package": "vue"}, ["missing-version"]),
        (vue("nowhere", "2.7.0"), ["unknown-library-symbol", "version-mismatch"]),
    ],
)
def test_a_wrong_version_does_not_also_report_the_symbol(project, claim, rules):
    report(project, template([claim]))
    assert [finding.rule for finding in project.findings()] == rules


def test_a_version_written_into_the_package_is_split_off(project):
    text = template([{"symbol": "computed", "package": "vue@3.5.0"}])
    assert report(project, text) == ['error missing-version: "vue@3.5.0"']
    project.fix()
    assert project.read("plan.json") == template([vue("computed")])


@pytest.mark.parametrize(
    ("snapshot", "finding"),
    [
        ("{}", 'error unknown-package: "vue"'),
        ('{"packages": [{"name": "vue"}]}', 'error version-mismatch: "3.5.0"'),
        ("null", 'info unverified-reuse: "computed"'),
    ],
)
def test_a_snapshot_of_any_shape_is_accepted(project, snapshot, finding):
    assert report(project, template([vue("computed")]), {SNAPSHOT: snapshot}) == [finding]


@pytest.mark.parametrize("lines", [":8-12", ":8:3", "#L8-L12"])
def test_a_symbol_s_file_may_name_lines(project, lines):
    claim = {"symbol": "sortByDate", "file": f"src/dates.ts{lines}"}
    assert report(project, template([claim])) == []


@pytest.mark.parametrize(
    "profile",
    [
        "used: &used [vue]\nstack_profile:\n  frameworks: *used\n",
        "main: &main vue\nstack_profile:\n  frameworks: [*main]\n",
        "base: &base {frameworks: [vue]}\nstack_profile: &self\n  <<: [*self, *base]\n",
    ],
)
def test_the_profile_may_use_yaml_aliases(project, profile):
    found = report(project, template(constructs=[{"name": "Picker"}]), {PROFILE: profile})
    assert found == ['error missing-framework-check: "Picker"']
