"""Whether a search keeps to `--time-limit` and `--memory`."""

from collections.abc import Sequence

import click

from benchmarks import measure

_GAMES = {
    "5×8": measure.codes(5, 8),
    "5×8, strict": measure.codes(5, 8, "--mode", "strict"),
    "6×8": measure.codes(6, 8),
    "6×10": measure.codes(6, 10),
    "equations of 8": ["--game", "equations"],
    "the same, from 54-36=18": ["--game", "equations", "--first", "54-36=18"],
    "words of 7 letters": ["--length", "7"],
}


@click.command()
@click.option("--seconds", "limits", type=float, multiple=True, default=[1, 5])
@click.option("--memory", type=float, default=2, show_default=True, metavar="GB")
@click.option("--strategy", default="optimal", show_default=True)
def main(limits: Sequence[float], memory: float, strategy: str) -> None:
    """Times are of the whole process, on two cores."""
    measure.load_kernels()
    measure.print_header("Game", "Limit", "Over by", "Mean guesses", "Peak memory")
    for name, options in _GAMES.items():
        for limit in limits:
            search = ["--strategy", strategy, "--time-limit", str(limit), "--memory", str(memory)]
            run = measure.run([*measure.PEGWORD, "analyse", "--json", *options, *search], 2)
            over, mean = max(run.seconds - limit, 0), run.report["mean"]
            measure.print_row(
                name, f"{limit} s", f"{over:.2f} s", f"{mean:.3f}", measure.peak([run])
            )


if __name__ == "__main__":
    main()
