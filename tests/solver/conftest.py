import pytest

from webapp.solver.warmup import warm_up


@pytest.fixture(scope="session")
def kernels():
    warm_up()
