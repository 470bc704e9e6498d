"""The limit on open files. Each chat whose calls hang keeps a connection, and the usual limit is 1,024 or less."""

import contextlib
import sys

_MOST_ON_MACOS = 10_240
"""macOS reports no hard limit, but refuses a soft one above its OPEN_MAX."""


def raise_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = max(soft, _MOST_ON_MACOS) if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
