"""A slow disk for one process: a preloaded library that delays and counts its syncs. It needs Linux and `cc`."""

import subprocess
from pathlib import Path

SYNC_MS = 15

_SOURCE = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {
    int tally = open(getenv("SYNC_TALLY"), O_WRONLY | O_APPEND | O_CLOEXEC);
    write(tally, ".", 1);
    close(tally);
    usleep(SYNC_MS * 1000);
    return syscall(call, file);
}
int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
"""


class SlowDisk:
    def __init__(self, folder: Path) -> None:
        library, self._tally = folder / "slow-sync.so", folder / "syncs"
        compiler = ["cc", "-shared", "-fPIC", "-w", f"-DSYNC_MS={SYNC_MS}", "-x", "c", "-", "-o", str(library)]
        subprocess.run(compiler, input=_SOURCE, text=True, check=True, timeout=60)
        self._tally.touch()
        self.environment = (f"LD_PRELOAD={library}", f"SYNC_TALLY={self._tally}")

    @property
    def syncs(self) -> int:
        return self._tally.stat().st_size
