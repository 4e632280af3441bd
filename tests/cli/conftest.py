import json

import pytest
from click.testing import CliRunner

from webapp.cli import main


@pytest.fixture
def pegword(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **options):
        result = CliRunner().invoke(main, line, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def as_json(pegword):
    return lambda line, status=0: json.loads(pegword(f"{line} --json", status).stdout)
