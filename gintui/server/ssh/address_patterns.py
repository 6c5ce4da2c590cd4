"""The patterns of an authorized key's `from=`, matched as by an sshd that looks up no host names."""

import re
import socket
from fnmatch import fnmatchcase
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

_MAX_PREFIX = 128


class AddressPatterns:
    def __init__(self, text: str) -> None:
        """Raises `ValueError` for an empty pattern or an inconsistent network, such as 192.0.2.1/24."""
        self._patterns: list[tuple[bool, str | IPv4Network | IPv6Network]] = []
        for entry in text.lower().split(","):
            pattern = entry.removeprefix("!")
            if not pattern:
                raise ValueError("from has an empty pattern")
            # Only * and ? are wildcards.
            self._patterns.append((pattern != entry, _network(pattern) or pattern.replace("[", "[[]")))

    def admits(self, address: str) -> bool:
        """Some pattern must match, and no negated one."""
        host = ip_address(address)
        host = getattr(host, "ipv4_mapped", None) or host
        matches = [
            is_negated
            for is_negated, pattern in self._patterns
            if (fnmatchcase(str(host), pattern) if isinstance(pattern, str) else host in pattern)
        ]
        return bool(matches) and not any(matches)


def _network(pattern: str) -> IPv4Network | IPv6Network | None:
    found = re.fullmatch(r"([^/]+)(?:/(\d+))?", pattern)
    if not found or int(found[2] or 0) > _MAX_PREFIX:
        return None
    try:
        # Like sshd, and unlike `ipaddress`, this reads forms such as 127.1. It makes no query.
        host = socket.getaddrinfo(found[1].encode(), None, flags=socket.AI_NUMERICHOST)[0][4][0]
    except OSError:
        return None
    return ip_network(f"{host}/{int(found[2])}" if found[2] else host)
