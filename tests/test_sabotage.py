"""CI runs no sabotaged soak, so nothing else would notice that a sabotage has lost what it replaces."""

from unittest.mock import patch

import pytest

from tests.soak.sabotage import SABOTAGES


@pytest.mark.parametrize("name", SABOTAGES)
def test_a_sabotage_finds_what_it_breaks(name, monkeypatch):
    monkeypatch.setenv("DURAK_TOKEN", "1:token")
    try:
        SABOTAGES[name]()  # Raises if a name is gone.
    finally:
        patch.stopall()
