"""The server postpones full garbage collections, so old parses must be freed without one."""

import gc
import weakref

import pytest

from planls import dialects
from planls.text import Span
from tests.bench import plans
from tests.lsp.driver import Driver


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collector")
@pytest.mark.parametrize("dialect", dialects.NAMES)
def test_a_keystroke_frees_the_previous_parse(tmp_path, dialect):
    sample = plans.sample(dialect)
    driver, path = Driver(plans.write(tmp_path, sample.files)), tmp_path / sample.name
    driver.open(path)
    driver.settle()
    previous = weakref.ref(driver.session.current(path).plan.doc)
    end = len(driver.text(path))
    driver.type(path, Span(end, end), "\n")
    driver.settle()
    assert previous() is None
