import os

import pytest

from tests.operating.serving import Listener


@pytest.fixture
def listener():
    return Listener()


@pytest.fixture
def bare_environment(monkeypatch, tmp_path):
    """An empty folder to work in, with none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith("DURAK_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
