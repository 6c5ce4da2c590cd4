"""The fault that ended an app, which Textual prints but does not hand back."""

from typing import Any

from textual.app import App
from textual.worker import WorkerFailed


def fault_of(app: App[Any]) -> BaseException | None:
    fault = app._exception
    return fault.error if isinstance(fault, WorkerFailed) else fault
