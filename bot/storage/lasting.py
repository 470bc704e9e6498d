"""Whether the database outlives the container that it is in."""

import os
from pathlib import Path

from bot.storage.database import is_postgres


def throwaway_warning(location: str) -> str | None:
    """Our image sets `container`, as Podman does. There only what is mounted from outside lasts."""
    if is_postgres(location) or os.environ.get("container") not in ("oci", "podman", "docker"):  # noqa: SIM112
        return None
    path = Path(location).expanduser().resolve()
    if any(os.path.ismount(folder) for folder in path.parents[:-1]):
        return None
    return (
        f"{path} is on the container's own disk, so every game and count is lost when the container is replaced."
        f" Mount a volume at {path.parent}, or set DURAK_DATABASE to a postgresql:// URL."
    )
