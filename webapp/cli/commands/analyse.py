import math
import os
from pathlib import Path

import click
from click.core import ParameterSource

from webapp.cli.options import SECONDS, ListsStrategies, game_options, json_option, seed_option
from webapp.cli.output import print_json
from webapp.core.errors import PegwordError
from webapp.core.rules import Rules


@click.command("analyse", cls=ListsStrategies)
@game_options
@click.option(
    "--strategy",
    "strategies",
    multiple=True,
    default=["minimax"],
    show_default=True,
    metavar="S",
    help="A name below, or FILE.py:NAME for your own function. To compare several, use commas.",
)
@click.option("--first", metavar="G", help="Open with this guess.")
@click.option("--time-limit", type=SECONDS, help="The longest that each strategy may search.")
@click.option(
    "--checkpoint",
    type=click.Path(file_okay=False),
    metavar="FOLDER",
    help="Save the search here as it goes, and resume it from here.",
)
@click.option("--cluster", metavar="ADDRESS", help="Share the search with this Dask scheduler.")
@click.option(
    "--memory",
    type=click.FloatRange(0.5, 1024),
    default=2,
    show_default=True,
    metavar="GB",
    help="The most memory that a search may use.",
)
@seed_option
@click.option("--book", is_flag=True, help="Replay the shipped opening book.")
@click.option(
    "--tree",
    "tree_file",
    type=click.Path(dir_okay=False, readable=False, writable=True, path_type=Path),
    help="Write each secret's guesses to this file.",
)
@json_option
def command(
    rules: Rules,
    strategies: tuple[str, ...],
    first: str | None,
    time_limit: float | None,
    checkpoint: str | None,
    cluster: str | None,
    memory: float,
    seed: int,
    book: bool,
    tree_file: Path | None,
    as_json: bool,
) -> None:
    """Play a strategy against every secret, and count the guesses."""
    from webapp.cli.comparison import print_comparison
    from webapp.cli.long_work import progress_of
    from webapp.cli.strategy_files import with_files_loaded
    from webapp.solver import GIGABYTE, Resources, analyse, check_size, strategy

    source = click.get_current_context().get_parameter_source("strategies")
    if book and source is ParameterSource.DEFAULT:
        strategies = ("optimal",)
    names = list(dict.fromkeys(name.strip() for name in ",".join(strategies).split(",")))
    chosen = with_files_loaded(names)
    for each in chosen.values():
        check_size(rules, each)
    searches = not book and any(strategy(each, rules).searches for each in chosen.values())
    if (checkpoint or cluster) and not searches:
        raise PegwordError(
            f"{'--checkpoint' if checkpoint else '--cluster'} is for a search: "
            "use --strategy optimal, guarantee or lookahead, without --book."
        )
    if "" in (checkpoint, cluster):
        raise PegwordError(f"{'--checkpoint' if checkpoint == '' else '--cluster'} is empty.")
    if math.isnan(memory):
        raise PegwordError("--memory needs a number of gigabytes.")
    resources = Resources(int(memory * GIGABYTE), Path(checkpoint) if checkpoint else None, cluster)
    if tree_file:
        _check_tree_file(tree_file, names)
    trees = {}
    for name, each in chosen.items():
        with progress_of(name) as watch:
            trees[name] = analyse(
                rules,
                each,
                first=first,
                time_limit=time_limit,
                seed=seed,
                book=book,
                watch=watch,
                resources=resources,
            )
    try:
        if tree_file:
            with tree_file.open("w", encoding="utf-8") as file:
                for game in trees[names[0]].games():
                    print(*map(rules.space.spell, game), file=file)
    except OSError as error:
        raise PegwordError(f"{tree_file}: {error.strerror}.") from error
    finally:
        # The figures may have taken an hour, so a full disk must not lose them too.
        if as_json:
            results = [{"strategy": name, **tree.fields()} for name, tree in trees.items()]
            print_json(results[0] if len(results) == 1 else {"results": results})
        else:
            print_comparison(rules, trees, is_forced=first is not None)


def _check_tree_file(path: Path, names: list[str]) -> None:
    if len(names) > 1:
        raise PegwordError("--tree writes one strategy's tree: give only one strategy.")
    if not path.exists() and not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise PegwordError(f"{path}: its folder is missing or cannot be written to.")
