import pytest

from webapp.solver.engine.backend import warm_up


@pytest.fixture(scope="session")
def kernels():
    warm_up()


@pytest.fixture
def ladder(monkeypatch):
    """Prove by rungs, as a search does when a proof is slow to come."""
    from webapp.solver.engine.search import widening

    monkeypatch.setattr(widening, "_QUICK_PROOF_SECONDS", 0)
    monkeypatch.setattr(widening, "_FIRST_RUNGS_SECONDS", 1e9)
