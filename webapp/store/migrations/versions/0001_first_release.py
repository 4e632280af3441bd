"""The schema of the first release."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _table("keys", ["name"], _texts("name", "value"))
    _create_word_lists()
    _create_puzzles()
    _create_players()
    _create_games()
    _create_lab()


def _create_word_lists() -> None:
    _table(
        "word_lists",
        ["digest"],
        _texts("digest"),
        _required(sa.Integer, "length", "secret_count"),
        _required(sa.DateTime, "used_at"),
        _required(sa.LargeBinary, "words"),
    )
    _table(
        "saved_lists",
        ["id"],
        _texts("id", "player", "title", "word_list"),
        _required(sa.DateTime, "created_at"),
        _reference("saved_lists", "word_list", "word_lists.digest"),
        indexed=["player"],
    )


def _create_puzzles() -> None:
    _table(
        "dailies",
        ["kind", "day"],
        _texts("kind"),
        _required(sa.Date, "day"),
        _rules("dailies"),
        _texts("secret"),
    )
    _table(
        "challenges",
        ["id"],
        _texts("id", "player", "kind", "options"),
        _rules("challenges"),
        _texts("secret"),
        _required(sa.DateTime, "created_at"),
        indexed=["player"],
    )


def _create_players() -> None:
    _table(
        "transfers",
        ["digest"],
        _texts("digest", "player"),
        _required(sa.DateTime, "created_at"),
        indexed=["player"],
    )
    _table("merged_players", ["former"], _texts("former", "player"), indexed=["player"])


def _create_games() -> None:
    _table(
        "games",
        ["id"],
        _texts("id", "kind", "options", "status"),
        _optional(sa.Text, "player", "secret", "challenge", "nickname"),
        _rules("games"),
        _required(sa.Integer, "turns"),
        _required(sa.Boolean, "gave_up", "assisted", "on_time", "replay"),
        _optional(sa.Date, "daily"),
        _required(sa.DateTime, "created_at", "updated_at"),
        _reference("games", "challenge", "challenges.id", "SET NULL"),
    )
    _index_where_set("ix", "games", "player", "created_at")
    _index_where_set("ix", "games", "word_list")
    _index_where_set("uq", "games", "daily", "player", "kind")
    _index_where_set("uq", "games", "challenge", "player")
    _table(
        "game_rows",
        ["game", "turn"],
        _texts("game", "guess"),
        _required(sa.Integer, "turn", "reply"),
        _reference("game_rows", "game", "games.id", "CASCADE"),
        sqlite_with_rowid=False,
    )


def _create_lab() -> None:
    _table(
        "lab_runs",
        ["id"],
        _texts("id", "player", "kind", "options", "status"),
        _rules("lab_runs"),
        _required(sa.JSON, "strategies"),
        _optional(sa.Text, "first_guess", "error"),
        _optional(sa.Integer, "slot"),
        _required(sa.Float, "progress"),
        _required(sa.DateTime, "created_at", "updated_at"),
        indexed=["player", "status"],
    )
    _index_where_set("uq", "lab_runs", "slot")
    _table(
        "lab_results",
        ["run", "strategy"],
        _texts("run", "strategy"),
        _required(sa.JSON, "summary"),
        _required(sa.LargeBinary, "tree"),
        _reference("lab_results", "run", "lab_runs.id", "CASCADE"),
    )


def _table(
    name: str, key: list[str], *groups: list[Any], indexed: Sequence[str] = (), **options: Any
) -> None:
    items = [item for group in groups for item in group]
    op.create_table(name, *items, sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"), **options)
    for column in indexed:
        op.create_index(f"ix_{name}_{column}", name, [column])


def _required(kind: Any, *names: str) -> list[Any]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Any]:
    return [sa.Column(name, kind) for name in names]


def _texts(*names: str) -> list[Any]:
    return _required(sa.Text, *names)


def _reference(table: str, column: str, target: str, ondelete: str | None = None) -> list[Any]:
    name = f"fk_{table}_{column}"
    return [sa.ForeignKeyConstraint([column], [target], name=name, ondelete=ondelete)]


def _rules(table: str) -> list[Any]:
    word_list = _reference(table, "word_list", "word_lists.digest")
    return [*_texts("rules"), *_optional(sa.Text, "word_list"), *word_list]


def _index_where_set(kind: str, table: str, *columns: str) -> None:
    is_set = sa.text(f"{columns[0]} IS NOT NULL")
    op.create_index(
        f"{kind}_{table}_{columns[0]}",
        table,
        columns,
        unique=kind == "uq",
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
