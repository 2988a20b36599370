import pytest
from hypothesis import settings

from tests.support import Project

# Seeded and quick. `make fuzz` selects the long profile.
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.register_profile("long", max_examples=800, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
