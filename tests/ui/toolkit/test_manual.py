"""The example screen in docs/architecture.md."""

import re
from types import SimpleNamespace

from tests.support.matches import ROOT
from tests.support.screens import playing


async def test_the_example_screen_works(folders):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    names = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    async with playing(folders) as user:
        await user.app.push_screen(names["CounterScreen"](SimpleNamespace(start=4)))
        await user.press("enter", "enter")
        assert "6 so far" in user.text
        assert "Enter Count" in user.footer
        await user.press("escape")
        assert "New match" in user.text
