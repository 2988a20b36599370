"""Every dependency has a wheel for every supported system, so no user needs a compiler.

pip takes the newest version that the bounds allow, and builds it from source if it has no wheel.
So these tests find those versions first, and then ask pip for a wheel of each.
"""

import sys
from pathlib import Path

import pytest

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]

# uv's name for each system, which selects the dependencies, and the wheel tags that it can install.
SYSTEMS = {
    "x86_64-apple-darwin": ["macosx_12_0_x86_64"],
    "aarch64-apple-darwin": ["macosx_12_0_arm64"],
    "x86_64-pc-windows-msvc": ["win_amd64"],
    "aarch64-pc-windows-msvc": ["win_arm64"],
    **{
        f"{cpu}-unknown-linux-musl": [f"musllinux_1_{minor}_{cpu}" for minor in (1, 2)]
        for cpu in ("x86_64", "aarch64")
    },
    **{
        f"{cpu}-manylinux_2_28": [f"manylinux_2_{minor}_{cpu}" for minor in range(17, 29)]
        for cpu in ("x86_64", "aarch64")
    },
}


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_newest_allowed_dependencies_have_wheels(run, tmp_path, system, python):
    resolve = [sys.executable, "-m", "uv", "pip", "compile", PYPROJECT, "--output-file=newest.txt"]
    run(*resolve, f"--python-platform={system}", f"--python-version={python}", cwd=tmp_path)
    pins = (tmp_path / "newest.txt").read_text().count("==")

    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    target = [f"--python-version={python}", *(f"--platform={tag}" for tag in SYSTEMS[system])]
    run(*download, *target, "--requirement=newest.txt", "--dest=wheels", cwd=tmp_path)
    assert len(list(tmp_path.glob("wheels/*.whl"))) == pins > 0
