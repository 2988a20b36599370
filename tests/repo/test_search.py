import pytest

from planls.repo.near_misses import near_miss
from planls.repo.search import QUICK, find_files, has_source
from planls.workspace import Workspace


@pytest.mark.parametrize(
    ("written", "existing", "meant"),
    [
        ("src/Basket.tsx", "src/views/shop/Basket.tsx", "src/views/shop/Basket.tsx"),
        ("src/views/Basket.tsx", "src/Basket.tsx", "src/Basket.tsx"),
        ("app/src/Basket.tsx", "src/Basket.tsx", "src/Basket.tsx"),
        ("src/Basket.ts", "src/Basket.tsx", "src/Basket.tsx"),
        ("src/formater.ts", "src/formatter.ts", "src/formatter.ts"),
        ("app/cart/page.tsx", "app/(shop)/cart/page.tsx", "app/(shop)/cart/page.tsx"),
        ("src/Basket.tsx", "src/a/Basket.tsx src/b/Basket.tsx", None),
        ("src/a/Basket.tsx", "src/b/Basket.tsx", None),
        ("src/Basket.tsx", "src/node_modules/a/Basket.tsx", None),
        ("src/Basket.tsx", "src/venv/pyvenv.cfg src/venv/Basket.tsx", None),
        ("src/cart.ts", "src/card.ts", None),
        ("db/migration_02.sql", "db/migration_01.sql", None),
        ("web/vitest.config.ts", "web/vite.config.ts", None),
        ("app/admin/users/page.tsx", "app/users/page.tsx", None),
        ("src/routes/cart/index.ts", "src/routes/index.ts", None),
        ("lib/tax.ts", "packages/shop/lib/tax.ts", None),
        ("lib/tax.ts", "packages/shop/lib/tax.ts tax.ts", None),
    ],
)
def test_near_miss(project, written, existing, meant):
    project.write(dict.fromkeys(existing.split(), ""))
    assert near_miss(Workspace(), project.root, written) == meant


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("README.md LICENSE .gitignore .github/ci.yml docs/guide.md", False),
        ("README.md go.mod", True),
        ("README.md a/b/c/main.go", True),
    ],
)
def test_a_root_has_source_unless_it_holds_only_documents(project, paths, expected):
    project.write(dict.fromkeys(paths.split(), ""))
    assert has_source(Workspace(), project.root) is expected


def test_a_search_of_a_large_repository_stops_early_and_finds_what_is_near(project):
    for number in range(300):
        (project.root / f"lib{number}").mkdir(parents=True)
    files = Workspace()
    project.write({"src/views/Basket.tsx": ""})
    assert find_files(files, project.root, QUICK, ["Basket.tsx"], ["src"]) == [
        "src/views/Basket.tsx"
    ]
    assert len([read for read in files.inputs() if read.aspect.name == "ENTRIES"]) < 125
