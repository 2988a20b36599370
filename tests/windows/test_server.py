"""The URIs of editors on Windows."""

from pathlib import Path

import pytest

from planls.lsp.documents import Documents, path_of
from tests.lsp.plans import gsd, gsd_name
from tests.lsp.wire import Wire
from tests.platforms import windows_only

pytestmark = windows_only

DRIVES = {"VS Code": "{lower}%3A", "Neovim": "{upper}:", "lower": "{lower}:", "upper": "{upper}%3a"}


def uri_of(path, editor):
    letter = path.drive[0]
    drive = DRIVES[editor].format(lower=letter.lower(), upper=letter.upper())
    return f"file:///{drive}{path.as_uri()[len('file:///C:') :]}"


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/my%20shop/PLAN.md", "C:\\my shop\\PLAN.md"),
        ("file:///C:/shop/PLAN.md", "C:\\shop\\PLAN.md"),
        ("file://localhost/c:/shop", "C:\\shop"),
        ("file:///c%3A/", "C:\\"),
        ("file://host/share/PLAN.md", "\\\\host\\share\\PLAN.md"),
        ("file:////host/share/PLAN.md", "\\\\host\\share\\PLAN.md"),
        ("file://wsl%24/Debian/home/PLAN.md", "\\\\wsl$\\Debian\\home\\PLAN.md"),
    ],
)
def test_a_uri_names_a_drive_or_a_share(uri, path):
    assert str(path_of(uri)) == path


@pytest.mark.parametrize("root", ["file:///c%3A/", "file://host/share", "file://host/share/shop"])
def test_a_closed_file_has_the_uri_of_its_workspace_folder(root):
    documents = Documents()
    documents.roots = {path_of(root): root}
    assert documents.uri(path_of(root) / "a b" / "PLAN.md") == f"{root.rstrip('/')}/a%20b/PLAN.md"


def test_a_buffer_without_a_file_has_no_drive():
    assert path_of("untitled:c%3A/shop/PLAN.md").anchor == Path().anchor


@pytest.mark.parametrize(
    ("of_folder", "of_file"), [("VS Code", "VS Code"), ("Neovim", "lower"), ("lower", "upper")]
)
def test_each_spelling_of_the_drive_is_the_same_file(project, of_folder, of_file):
    project.write({gsd_name(1): gsd(1), gsd_name(2): gsd(2)})
    closed, opened = (project.root / gsd_name(number) for number in (1, 2))
    with Wire() as server:
        server.start(rootUri=uri_of(project.root, of_folder))
        (conflict,) = server.open(uri_of(opened, of_file), gsd(2).replace("oven2", "oven1"))
        assert conflict["code"] == "wave-file-conflict"
        while not (found := server.diagnostics(uri_of(closed, of_folder))):
            pass
        assert [each["code"] for each in found] == ["wave-file-conflict"]
