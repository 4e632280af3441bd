"""What commands print."""

import json
from collections.abc import Mapping

import click


def print_json(fields: Mapping[str, object]) -> None:
    click.echo(json.dumps(fields))
