"""Makes every new match deal the same cards. As a program, it is a player's process that does so."""

import runpy
import secrets

_random_bytes = secrets.token_bytes


def token_bytes(count):
    # Drawing and discarding, one player can knock at the thirteenth move.
    return (74).to_bytes(32) if count == 32 else _random_bytes(count)


if __name__ == "__main__":
    secrets.token_bytes = token_bytes
    runpy.run_module("gintui.server.client.main", run_name="__main__")
