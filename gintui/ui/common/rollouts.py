"""For screens that run rollouts: who runs them, and their progress in the title bar."""

from gintui.bots.cores import usable_cores
from gintui.bots.rollouts.extra import check_installed
from gintui.review.deep.jobs import Runner
from gintui.review.deep.process import WorkerProcess
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.ui.toolkit.app_base import BaseApp


def runner_for(app: BaseApp) -> Runner:
    """Close it after use. Raises a `GinError` without the deep extra."""
    if app.rollouts:
        return app.rollouts
    check_installed(may_show_paths=app.library.has_files)
    return WorkerProcess(usable_cores())


def progress_forms(share: float, has_begun: bool) -> list[Phrase]:
    """The longest first."""

    def bar(width: int) -> Phrase:
        filled = int(share * width)
        return Strong("━" * filled), "─" * (width - filled), f" {share:4.0%}"

    status = (_("rolling out") if has_begun else _("starting up")) + " "
    return [(status, *bar(20)), (status, *bar(10)), bar(10)]
