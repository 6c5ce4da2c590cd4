import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_readmes_film_can_still_be_shot():
    from tools.animation import SCRIPT, film

    assert len({svg for svg, _ in film()}) == sum(seconds > 0 for *_, seconds in SCRIPT)
