"""Everything that belongs to a player, taken as a whole: moved to another player, or deleted."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, select, union

from webapp.store.database import insert_new
from webapp.store.tables import games, merged_players, metadata, now, transfers, word_lists
from webapp.store.upkeep import unused_lists

# Found from the schema, so that a new table of players' data cannot be forgotten here.
_OWNED = [table for table in reversed(metadata.sorted_tables) if "player" in table.c]
# Changing hands is not a move: a game keeps its place in a streak.
_SAME_TIME = {"updated_at": games.c.updated_at}


def offer_transfer(connection: Connection, player: str, digest: str) -> None:
    """Replaces the player's earlier offer."""
    connection.execute(transfers.delete().filter_by(player=player))
    connection.execute(transfers.insert().values(digest=digest, player=player))


def take_transfer(connection: Connection, digest: str, made_after: datetime) -> str | None:
    """The player who made the offer, which is used up."""
    offer = transfers.delete().filter_by(digest=digest).where(transfers.c.created_at > made_after)
    player: str | None = connection.scalar(offer.returning(transfers.c.player))
    return player


def mark_replays(connection: Connection, game_ids: Sequence[str]) -> None:
    """Detach games from their daily or challenge, of which a player can have only one."""
    detached = {"daily": None, "challenge": None, "on_time": False, "replay": True, **_SAME_TIME}
    connection.execute(games.update().where(games.c.id.in_(game_ids)).values(detached))


def merge(connection: Connection, former: str, player: str) -> None:
    for table in _OWNED:
        kept = _SAME_TIME if table is games else {}
        connection.execute(table.update().filter_by(player=former).values(player=player, **kept))
    insert_new(connection, merged_players, former=former, player=player)


def merged_into(connection: Connection, former: str) -> str | None:
    query = select(merged_players.c.player).filter_by(former=former)
    player: str | None = connection.scalar(query)
    return player


def delete(connection: Connection, player: str) -> None:
    """Word lists go too, unless somebody else's game or list has the same words."""
    lists = union(
        *(select(t.c.word_list).filter_by(player=player) for t in _OWNED if "word_list" in t.c)
    )
    digests = connection.scalars(lists).all()
    for table in _OWNED:
        connection.execute(table.delete().filter_by(player=player))
    unused = word_lists.delete().where(*unused_lists(before=now()))
    for digest in digests:
        connection.execute(unused.filter_by(digest=digest))
