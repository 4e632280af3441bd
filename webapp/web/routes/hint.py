"""The hint panel."""

from flask import Blueprint, Response, request, session

from webapp.core.wording import counted
from webapp.service import games, hints
from webapp.service.games import GameView
from webapp.solver.hints import Hint
from webapp.solver.strategies import STRATEGIES, Strategy, strategy
from webapp.web.board import show_panel, to_board
from webapp.web.context import db, player

blueprint = Blueprint("hint", __name__)

PAGE_SIZE = 24


@blueprint.post("/games/<game_id>/hint")
def show(game_id: str) -> Response:
    view = games.load(db(), player(), game_id)
    if view.over:
        return to_board(view)
    chosen = _chosen_strategy(view)
    hint = hints.for_game(db(), view, chosen.name)
    pages = -(-hint.candidates // PAGE_SIZE)
    page = min(max(request.form.get("page", 1, type=int), 1), pages)
    return show_panel(
        view,
        "board/hint.html",
        hint=hint,
        strategy=chosen,
        strategies=[offered for offered in STRATEGIES.values() if offered.applies(view.rules)],
        warning=_row_warning(view, chosen, hint),
        candidates=hints.position(view.rules, view.rows).page((page - 1) * PAGE_SIZE, PAGE_SIZE),
        page=page,
        pages=pages,
        browsing="page" in request.form,
    )


def _chosen_strategy(view: GameView) -> Strategy:
    """A choice lasts for the rest of its game, so that a method can be followed row by row."""
    game_id, name = session.get("strategy", (None, None))
    asked = request.form.get("strategy")
    chosen = strategy(asked or (name if game_id == view.id else "minimax"), view.rules)
    if asked:
        session["strategy"] = (view.id, chosen.name)
    return chosen


def _row_warning(view: GameView, chosen: Strategy, hint: Hint) -> str | None:
    rows, left = view.rules.max_guesses, view.game.rows_left
    if rows is None or left is None:
        return None
    if chosen.method and (most := chosen.method.most_guesses(view.rules)) > rows:
        return f"This method can need {most} rows, and the board has {rows}."
    if left == 1 and hint.candidates > 1:
        return f"This is the last row: one chance in {hint.candidates:,}."
    if hint.outlook and (hint.outlook.win_chance or 1) < 1:
        return f"This may need more than the {counted(left, 'row')} left."
    return None
