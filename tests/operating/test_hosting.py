"""The systemd unit and the image."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from bot.errors import Fatal
from tests.conftest import skip_unless

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("check", ["verify", "security --offline=true --threshold=25"])
def test_systemd_finds_the_unit_sound_and_confined(check):
    skip_unless(shutil.which("systemd-analyze"), "systemd is not installed")
    command = ["systemd-analyze", *check.split(), ROOT / "deploy" / "durak-bot.service"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "durak-bot" not in done.stderr, "a misspelt key is only warned of"


@pytest.mark.sqlite_only
@pytest.mark.parametrize("way_out", ["a volume", "no container", "the setting"])
async def test_the_image_does_not_start_unless_its_data_is_on_a_volume(stopped_world, monkeypatch, way_out):
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    assert "ENV container=oci" in lines
    assert not any(line.startswith("VOLUME") for line in lines)
    monkeypatch.setenv("container", "oci")
    mounts = [Path("/")]
    monkeypatch.setattr(os.path, "ismount", mounts.__contains__)
    with pytest.raises(Fatal, match=f"Mount a volume at {stopped_world.folder}.*DURAK_THROWAWAY=on"):
        await stopped_world.start()
    assert not list(stopped_world.folder.iterdir())

    if way_out == "a volume":
        mounts.append(stopped_world.folder)
    elif way_out == "no container":
        monkeypatch.delenv("container")
    await stopped_world.start(throwaway=way_out == "the setting")
