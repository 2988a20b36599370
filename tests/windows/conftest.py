from tests.cli.conftest import _plain_environment, finished, planls, process  # noqa: F401
from tests.cli.hook.conftest import hook  # noqa: F401
