"""Pegword and a peer on the same work, taking turns."""

import shlex
from collections.abc import Sequence
from statistics import median

import click

from benchmarks import measure
from benchmarks.measure import Run

# Each kind of work: Pegword's command, and the results on which all runs must agree.
_WORK = {
    "analyse": ((*measure.PEGWORD, "analyse", "--json"), ("total",)),
    "hint": ((*measure.PROBE, "hint"), ("candidates", "worst_case")),
}


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--peer", metavar="COMMAND", help="The peer, set to do the same work.")
@measure.cores_option
@measure.runs_option
@click.argument("work", type=click.Choice(list(_WORK)))
@click.argument("arguments", nargs=-1)
def main(
    peer: str | None, cores: Sequence[int], runs: int, work: str, arguments: Sequence[str]
) -> None:
    """Time `pegword analyse ARGUMENTS`, or a warm `pegword hint ARGUMENTS`, beside a peer.

    The peer's last line of output must be a JSON object with `total` (for a hint, `candidates`
    and `worst_case`). If it has `seconds`, that is its solving time.
    """
    pegword, checked = _WORK[work]
    commands = {"Pegword": [*pegword, *arguments]} | ({"Peer": shlex.split(peer)} if peer else {})
    measure.load_kernels()
    measure.print_header("Cores", "Program", "Result", "Solving", "Whole process", "Peak memory")
    for count in cores:
        done: dict[str, list[Run]] = {name: [] for name in commands}
        for _ in range(runs):
            for name, command in commands.items():
                done[name].append(measure.run(command, count))
        for name, own in done.items():
            solving = _solving(own)
            measure.print_row(
                count,
                name,
                " or ".join(_results(own, checked)),
                measure.typical(solving) if solving else "not reported",
                measure.typical([run.seconds for run in own]),
                measure.peak(own),
            )
        if peer:
            _compare(count, done["Pegword"], done["Peer"], checked)


def _compare(cores: int, ours: list[Run], theirs: list[Run], checked: Sequence[str]) -> None:
    if len(results := _results(ours + theirs, checked)) > 1:
        raise click.ClickException(f"The runs disagree: {' and '.join(results)}.")
    solving = _ratio(_solving(theirs), _solving(ours)) if _solving(theirs) else ""
    whole = _ratio([run.seconds for run in theirs], [run.seconds for run in ours])
    # A hint's process repeats the hint, so its whole time compares nothing.
    measure.print_row(
        cores, "Peer ÷ Pegword", "same", solving, whole if "total" in checked else "", ""
    )


def _results(runs: list[Run], checked: Sequence[str]) -> list[str]:
    return sorted({", ".join(f"{key} {run.report.get(key)}" for key in checked) for run in runs})


def _solving(runs: list[Run]) -> list[float]:
    return [run.report["seconds"] for run in runs if "seconds" in run.report]


def _ratio(theirs: list[float], ours: list[float]) -> str:
    return f"{median(theirs) / median(ours):.2f}×"


if __name__ == "__main__":
    main()
