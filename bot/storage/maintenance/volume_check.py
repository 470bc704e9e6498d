"""Whether the database outlives the container that it is in."""

import os

from bot.errors import Fatal
from bot.storage.database.engine import is_postgres, sqlite_file


def refuse_throwaway_storage(location: str) -> None:
    """Our image sets `container`, as Podman does. There only what is mounted from outside lasts."""
    if is_postgres(location) or os.environ.get("container") not in ("oci", "podman", "docker"):  # noqa: SIM112
        return
    path = sqlite_file(location)
    if not any(os.path.ismount(folder) for folder in path.parents[:-1]):
        raise Fatal(
            f"{path} is on the container's own disk, so every game and count is lost when the container is replaced."
            f" Mount a volume at {path.parent}, or set DURAK_DATABASE to a postgresql:// URL."
            " For a trial, set DURAK_THROWAWAY=on."
        )
