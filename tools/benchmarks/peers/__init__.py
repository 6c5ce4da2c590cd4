"""Textual apps with no game in them, served as the game is."""

import os

from gintui.server.sessions import forkserver


def serve(app):
    async def press_once(pilot):
        await pilot.press("right")
        pilot.app.exit()

    def play(_link):
        # Textual's own driver draws on stderr.
        os.dup2(1, 2)
        app().run()
        return forkserver.ExitStatus.DONE

    forkserver.run(lambda: app().run(headless=True, auto_pilot=press_once), play)
