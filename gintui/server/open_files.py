"""The process's limit on open files."""

import resource
from contextlib import suppress

# Linux's usual ceiling.
_INSTEAD_OF_INFINITY = 1 << 20


def raise_open_files_limit() -> None:
    """Each player takes three descriptors, and the usual soft limit is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _INSTEAD_OF_INFINITY if hard == resource.RLIM_INFINITY else hard
    # macOS reports an infinite hard limit, but refuses a soft one above a ceiling of its own.
    while soft != resource.RLIM_INFINITY and wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
        wanted //= 2
