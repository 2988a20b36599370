"""Plans and side files of a small booking project."""

import hashlib
import json

ULID = "01HZX3V9QK4N7B2C5D8E6F0GAM"
RECORD = f".paqad/ledger/feature-evidence/31-rooms-{ULID}/plan.json"
CODE = ".paqad/indexes/code-knowledge.json"
API = ".paqad/indexes/framework-api.json"
SNAPSHOT = ".paqad/stack-snapshot.json"
PROFILE = ".paqad/project-profile.yaml"


def dumps(value):
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def template(reusing=(), constructs=(), **keys):
    reuse = {
        "consulted": [{"source": "grep", "query": "rooms", "hits": 2}],
        "reusing": [{"how": "call it"} | claim for claim in reusing],
        "new_constructs": [{"justification": "None exists"} | each for each in constructs],
    }
    return dumps({"summary": "List the rooms.", **keys, "reuse": reuse})


def step(description="Sort the rooms", id="S1", **keys):
    return {"id": id, "description": description, **keys}


def vue(symbol, version="3.5.0"):
    return {"symbol": symbol, "package": "vue", "version": version}


def record(version=1, **keys):
    header = {"issue": "31", "title": "Rooms", "slug": "rooms", "ulid": ULID}
    times = {"created_at": "2026-04-02", "updated_at": "2026-04-02"}
    if version == 2:
        header, times = {"change": ULID, "session_id": "s1"}, {"recorded_at": "2026-04-02"}
    body = {"steps": [step()], "modules_touched": [], "decisions": [], "risks": []}
    hashed = {"schema_version": version, "doc_type": "paqad.plan", "summary": "Löst 部屋"}
    hashed |= header | body | keys
    compact = json.dumps(dict(sorted(hashed.items())), ensure_ascii=False, separators=(",", ":"))
    digest = hashlib.sha256(compact.encode("utf-8", "backslashreplace")).hexdigest()
    return json.dumps(hashed | times | {"content_hash": digest}, indent=2)


def code_index(*names, **keys):
    header = {"generated_at": "t", "branch": None, "head_commit": None, "entry_point_globs": []}
    usual = {"kind": "function", "file": "src/dates.ts", "line": 8, "exported": True}
    usual |= {"module_slug": None, "extraction_tier": "ast", "caller_count": 2, "orphan": False}
    symbols = [{"name": name, "signature": f"{name}(rows)"} | usual for name in names]
    lists = {name: [] for name in ("files", "import_edges", "reference_edges", "dependencies")}
    top = {"schema_version": 1, "header": header | {"schema_version": 1}, "symbols": symbols}
    return dumps(top | lists | keys)


def _export(name, deprecated=False, provenance="asserted"):
    usual = {"kind": "function", "exists": True, "since": "3.4", "for_removal": False}
    message = "use useModel" if deprecated else None
    own = {"name": name, "deprecated": deprecated, "provenance": provenance, "message": message}
    return usual | own


def _package(version, *symbols):
    usual = {"package": "vue", "ecosystem": "node", "root": ".", "content_hash": "x", "sources": []}
    return usual | {"version": version, "symbols": list(symbols)}


_LOCKED = [("vue", "3.5.0"), ("vue", "2.7.0"), ("pinia", "3.0.1")]
_EXPORTS = [
    _export("computed"),
    _export("App.mount"),
    _export("oldModel", deprecated=True),
    _export("Vue.Macros.*", provenance="unknown-dynamic"),
    _export("rumoured", deprecated=True, provenance="doc-derived"),
]
INDEXED = {
    CODE: code_index("sortByDate", "parseRoomCode"),
    SNAPSHOT: dumps({"packages": [{"name": n, "locked_version": v} for n, v in _LOCKED]}),
    API: dumps(
        {
            "schema_version": 1,
            "header": {"generated_at": "t", "schema_version": 1},
            "packages": [_package("2.7.0", _export("filter")), _package("3.5.0", *_EXPORTS)],
            "blocked": [],
        }
    ),
}

FULL = template(
    [{"symbol": "sortByDate", "file": "src/dates.ts"}, vue("computed")],
    [{"name": "RoomPicker"}],
    title="Rooms 部屋",
    steps=[step(module="rooms", files=["src/rooms.ts"]), step("Add a component to pick", "S2")],
    modules_touched=["rooms"],
    risks=[{"description": "Two guests book at once", "mitigation": "Lock the row"}],
)
