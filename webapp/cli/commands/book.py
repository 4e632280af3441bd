from pathlib import Path

import click

from webapp.cli.options import SECONDS


@click.command("book", hidden=True)
@click.argument("name")
@click.option("--checkpoint", type=click.Path(file_okay=False, path_type=Path), metavar="FOLDER")
@click.option("--time-limit", type=SECONDS, help="Search for this long, not the book's own time.")
def command(name: str, checkpoint: Path | None, time_limit: float | None) -> None:
    """Rebuild an opening book, in place. For working on Pegword itself."""
    from webapp.cli.long_work import progress_of
    from webapp.solver import (
        RECIPES,
        STRATEGIES,
        Resources,
        analyse,
        is_better_than_book,
        write_book,
        write_openings,
    )

    if click.Choice([*RECIPES, "openings"]).convert(name, None, None) == "openings":
        measures = {each.name: each.measure for each in STRATEGIES.values() if each.measure}
        click.echo(f"Wrote {write_openings(measures)}.")
        return
    recipe = RECIPES[name]
    with progress_of(name) as watch:
        tree = analyse(
            recipe.rules,
            recipe.strategy,
            first=recipe.first,
            time_limit=time_limit or recipe.seconds,
            watch=watch,
            resources=Resources(checkpoint=checkpoint),
        )
    if is_better_than_book(name, tree):
        done = f"Wrote {write_book(name, tree)}"
    else:
        done = "Kept the book, which is no worse than this"
    verdict = "proven" if tree.proven else "not proven"
    click.echo(
        f"{done}: {tree.total} guesses in all from {tree.first}, at most {tree.worst}, "
        f"{verdict}, in {tree.seconds:.1f} s."
    )
