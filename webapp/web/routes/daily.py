"""The daily puzzles. Looking at a dated link begins nothing, so link previews are harmless."""

from datetime import date, timedelta

from flask import Blueprint, Response, render_template, request

from webapp.core.days import FIRST_DAY, spell_day
from webapp.core.streaks import Streak
from webapp.core.wording import quoted
from webapp.service import dailies
from webapp.service.errors import NotFound
from webapp.service.games import GameView
from webapp.web.board import to_board
from webapp.web.clock import local_date, local_now
from webapp.web.context import db, player

blueprint = Blueprint("daily", __name__)
blueprint.add_app_template_filter(spell_day)
blueprint.add_app_template_filter(local_date)


@blueprint.get("/daily")
@blueprint.get("/daily/<kind>")
@blueprint.get("/daily/<kind>/<day>")
def show(kind: str | None = None, day: str | None = None) -> str:
    now = local_now()
    today = now.date()
    asked = _read_day(day or request.args.get("day"))
    shown = asked or today
    kinds = [kind] if kind else dailies.KINDS
    puzzles = [dailies.puzzle(db(), player(), kind, shown, now) for kind in kinds]
    return render_template(
        "progress/daily.html",
        puzzles=puzzles,
        day=shown,
        today=today,
        first_day=FIRST_DAY,
        one_day=timedelta(days=1),
        asked=asked,
    )


@blueprint.post("/daily/<kind>")
@blueprint.post("/daily/<kind>/<day>")
def play(kind: str, day: str | None = None) -> Response:
    now = local_now()
    view = dailies.play(db(), player(), kind, _read_day(day) or now.date(), now)
    return to_board(view)


@blueprint.app_template_global()
def streak_after(view: GameView) -> Streak | None:
    """The streak that a daily game is part of, if it was begun on time."""
    assert view.daily
    puzzle = dailies.puzzle(db(), player(), view.setup.kind, view.daily, local_now())
    return puzzle.streak if puzzle.game and puzzle.game.on_time else None


def _read_day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise NotFound(f"{quoted(str(text))} is not a date: write it as 2026-03-31.") from None
