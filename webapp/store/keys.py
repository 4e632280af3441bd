"""Random keys that are made once and then shared by every server."""

import secrets

from sqlalchemy import select

from webapp.store.database import Database, insert_new
from webapp.store.tables import keys


def stored_key(db: Database, name: str) -> str:
    query = select(keys.c.value).where(keys.c.name == name)
    with db.read() as connection:
        key = connection.scalar(query)
    if key is None:
        with db.write() as connection:
            insert_new(connection, keys, name=name, value=secrets.token_hex(32))
            key = connection.scalar(query)
    return str(key)
