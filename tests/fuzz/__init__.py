"""Each parser must either accept its input and round-trip it, or refuse it in one clear line.

`GINTUI_FUZZ=N pytest tests/fuzz` tries N times as many inputs. `--hypothesis-show-statistics` counts them.
"""

import pytest

pytest.register_assert_rewrite("tests.fuzz.outcomes")
