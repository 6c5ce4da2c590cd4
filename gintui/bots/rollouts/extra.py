"""The `deep` extra, which rollouts need. Quick to import."""

import shlex
import sys
from importlib.util import find_spec

from gintui.engine.errors import N_, GinError

_REQUIREMENT = '"gintui[deep]"'


def is_installed() -> bool:
    return find_spec("numba") is not None


def check_installed(may_show_paths: bool = True) -> None:
    if is_installed():
        return
    if not may_show_paths:
        raise GinError(
            N_("Rollouts need the deep extra: the operator can run {command} to install it"),
            command=f"pip install {_REQUIREMENT}",
        )
    python = shlex.quote(sys.executable)
    # uv makes environments without pip.
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    raise GinError(
        N_("Rollouts need the deep extra: run {command} to install it"), command=f"{installer} {_REQUIREMENT}"
    )
