"""The daily puzzles dealt so far. The first deal of a date is the only one that is kept."""

from datetime import date

from sqlalchemy import Connection, select

from webapp.core.rules import Rules
from webapp.store.database import insert_new
from webapp.store.rules import load_rules, save_rules
from webapp.store.tables import dailies


def load(connection: Connection, kind: str, day: date) -> tuple[Rules, str] | None:
    """The rules and the secret."""
    record = connection.execute(select(dailies).filter_by(kind=kind, day=day)).first()
    return (load_rules(connection, record), record.secret) if record else None


def add(connection: Connection, kind: str, day: date, rules: Rules, secret: str) -> None:
    columns = save_rules(connection, rules)
    insert_new(connection, dailies, kind=kind, day=day, secret=secret, **columns)


def secrets_between(connection: Connection, kind: str, first: date, last: date) -> set[str]:
    query = select(dailies.c.secret).filter_by(kind=kind).where(dailies.c.day.between(first, last))
    return set(connection.scalars(query))
