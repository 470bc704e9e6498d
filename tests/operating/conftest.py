import os
from unittest import mock

import pytest

from tests.operating.serving import Listener


@pytest.fixture
def listener():
    return Listener()


@pytest.fixture
def bare_environment(monkeypatch, tmp_path):
    """An empty folder to work in, with none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):  # Loading the settings adds to it.
        for name in list(os.environ):
            if name.upper().startswith("DURAK_") or name.upper().endswith("_PROXY") or name in ("PORT", "DATABASE_URL"):
                del os.environ[name]
        yield
