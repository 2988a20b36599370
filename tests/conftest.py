import os

import pytest
from hypothesis import settings

from tests import platforms
from tests.support import Project

# Seeded and quick. `make fuzz` selects the long profile.
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.register_profile("long", max_examples=800, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=not platforms.HAS_LINKS)
def _skip_at_the_first_link(monkeypatch):
    monkeypatch.setattr(os, "symlink", platforms.skip_at_link)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
