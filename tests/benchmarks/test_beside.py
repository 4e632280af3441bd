import json
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need taskset")


@pytest.fixture
def beside(monkeypatch):
    """Runs a small analysis beside a peer that only prints `output`."""
    from benchmarks import beside, measure

    monkeypatch.chdir(Path(__file__).parents[2])
    monkeypatch.setattr(measure, "load_kernels", lambda: None)

    def run(output):
        peer = shlex.join(["echo", output])
        options = ["--peer", peer, "--runs", "1", "--cores", "1"]
        work = ["analyse", "--pegs", "3", "--colours", "6", "--strategy", "minimax"]
        return CliRunner().invoke(beside.main, options + work)

    return run


def test_equal_totals_are_compared(beside):
    result = beside(json.dumps({"total": 874, "seconds": 2}))
    assert result.exit_code == 0
    assert "| 1 | Peer | total 874 | 2.00 s |" in result.output
    assert "| 1 | Peer ÷ Pegword | same |" in result.output


@pytest.mark.parametrize(
    ("output", "reason"),
    [('{"total": 875}', "disagree: total 874 and total 875"), ("874", "no JSON object")],
)
def test_a_peer_that_did_other_work_fails_the_benchmark(beside, output, reason):
    result = beside(output)
    assert result.exit_code == 1
    assert reason in result.output
