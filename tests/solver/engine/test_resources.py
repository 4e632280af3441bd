"""A long search's memory, its checkpoint and its cluster."""

import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest
from distributed import Client, LocalCluster

from tests.solver.engine.test_search import assert_playable, pegs
from webapp.solver.engine.kernels.state import ANY_WIDTH
from webapp.solver.engine.search import memories, widening
from webapp.solver.engine.search.engine import Engine
from webapp.solver.model.position import Position
from webapp.solver.model.resources import GIGABYTE, Resources
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.analyse import analyse
from webapp.solver.strategies.plans import Planner, Search

pytestmark = pytest.mark.usefixtures("kernels")

KILLED_AT_A_BOUND = """
import os, signal, sys
from pathlib import Path
from tests.solver.engine.test_search import analyse, pegs
from webapp.solver.engine.search import widening
from webapp.solver import Resources, Watch

def die(lower, upper):
    if lower > 11100:
        print(lower, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)

widening._QUICK_PROOF_SECONDS, widening._FIRST_RUNGS_SECONDS = 0, 1e9
resources = Resources(checkpoint=Path(sys.argv[1]))
analyse(pegs(4, 7), "optimal", watch=Watch(bounds=die), resources=resources)
"""


@pytest.mark.parametrize("gigabytes", [0.5, 0.75, 2, 3, 64])
@pytest.mark.parametrize("first", [2**18, 2**23, 2**26])
def test_no_memory_outgrows_the_cap_even_while_it_is_copied(gigabytes, first):
    resources = Resources(int(gigabytes * GIGABYTE))
    for table in (0, resources.most_table_bytes):
        spare = resources.spare_bytes(table)
        sizes = memories.sizes(first, spare)
        assert max(map(sum, zip([0, *sizes], sizes, strict=False))) <= spare
        assert sizes[-1] > spare / 3


def first_lower_bound(rules, folder):
    """The first that is more than a perfect tree's cost, and the total."""
    seen = []
    tree = analyse(
        rules,
        "optimal",
        watch=Watch(bounds=lambda lower, _: seen.append(lower)),
        resources=Resources(checkpoint=folder),
    )
    assert tree.proven
    assert_playable(tree)
    return max(sorted(set(seen) - {0})[:2]), tree.total


def test_a_killed_search_resumes_from_its_checkpoint(tmp_path):
    command = [sys.executable, "-c", KILLED_AT_A_BOUND, tmp_path]
    killed = subprocess.run(command, capture_output=True, text=True, check=False)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    resumed, total = first_lower_bound(pegs(4, 7), tmp_path)
    assert int(killed.stdout) <= resumed <= total == 11228


@pytest.mark.usefixtures("ladder")
def test_games_share_a_folder_and_a_damaged_checkpoint_costs_only_time(tmp_path):
    # Only costly results are saved, and the proof of 4×6 is too cheap to be sure of it.
    costly = pegs(4, 7)
    assert first_lower_bound(costly, tmp_path)[0] < 10000
    (saved,), (strategy,) = tmp_path.glob("*.landmarks"), tmp_path.glob("*.strategy")
    assert first_lower_bound(pegs(4, 6), tmp_path)[1] == 5625
    assert first_lower_bound(pegs(4, 6, repeats=False), tmp_path)[1] == 1446
    assert first_lower_bound(pegs(4, 6, max_guesses=5), tmp_path)[1] == 5626
    assert first_lower_bound(costly, tmp_path) == (11228, 11228)
    slots = np.fromfile(saved, np.int64).reshape(-1, 4)
    slots[:, 1] += 7
    saved.write_bytes(slots.tobytes()[:-1001])
    strategy.write_bytes(strategy.read_bytes()[:-9])
    afresh, total = first_lower_bound(costly, tmp_path)
    assert (afresh < 10000, total) == (True, 11228)


@pytest.mark.parametrize("first", [None, "1234"])
def test_a_resumed_search_starts_from_the_best_strategy_found(first, tmp_path):
    options = {"first": first, "resources": Resources(checkpoint=tmp_path)}
    analyse(pegs(4, 7), "lookahead", first="1122", resources=options["resources"])
    best = analyse(pegs(4, 7), "lookahead", **options)
    resumed = analyse(pegs(4, 7), "optimal", time_limit=1e-6, **options)
    assert resumed.lower_bound < resumed.total == best.total
    assert_playable(resumed)


def test_small_pieces_leave_no_files(tmp_path):
    planner = Planner(Search.OPTIMAL, Resources(checkpoint=tmp_path), most_table_bytes=400 * 1296)
    assert planner.plan(Position(pegs(4, 6)), Watch(), "1123").total == 5625
    assert not any(tmp_path.iterdir())


def test_a_cluster_that_loses_a_worker_still_helps(monkeypatch):
    received, is_helped = [], threading.Event()
    take_in, search = memories.take_in, Engine._search

    def kill_a_worker_after_the_first_turn(landmarks, others):
        if not received:
            os.kill(doomed, signal.SIGKILL)
        before = landmarks.copy()
        take_in(landmarks, others)
        received.append(np.count_nonzero(landmarks != before))
        if any(received[1:]):
            is_helped.set()

    def leave_the_proof_to_the_workers(self, asked, watch):
        if asked.width == ANY_WIDTH and asked.limits is None:
            assert is_helped.wait(120)
            watch = Watch()
        return search(self, asked, watch)

    monkeypatch.setattr(memories, "take_in", kill_a_worker_after_the_first_turn)
    monkeypatch.setattr(Engine, "_search", leave_the_proof_to_the_workers)
    monkeypatch.setattr(widening, "_FIRST_RUNGS_SECONDS", 0)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as local,
        Client(local) as client,
    ):
        doomed, _ = client.run(os.getpid).values()
        # A smaller proof would be over within the workers' first turn.
        tree = analyse(pegs(5, 6), "optimal", resources=Resources(cluster=local.scheduler_address))
    assert (tree.total, tree.proven) == (36721, True)
    assert_playable(tree)
