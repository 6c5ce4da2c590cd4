"""The entry point: parses the arguments, runs one command, and prints any error as one line on stderr."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from gintui.cli.argparse_translation import translate_argparse
from gintui.cli.output import replace_unencodable, show, show_error
from gintui.cli.parser import build_parser
from gintui.engine.errors import GinError
from gintui.storage.folders import Folders
from gintui.storage.settings import Settings, language_for, read_settings
from gintui.text.console_font import is_linux_console
from gintui.text.i18n import set_language

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    replace_unencodable()
    # Before parsing, because --help is translated too.
    _choose_language(arguments)
    translate_argparse()
    parser = build_parser(only_play=not arguments or arguments[0] in ("play", "resume"))
    defaults = argparse.Namespace(pace=None, ascii=False, plain=False, lang=None)
    try:
        options = parser.parse_args(arguments, defaults)
    finally:
        # argparse prints help without flushing it.
        with suppress(BrokenPipeError, GinError):
            show("", end="")
    try:
        return int(_import_command(options.command or "home").run(options))
    except GinError as error:
        show_error(error)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 0


def _import_command(command: str) -> ModuleType:
    """Imports only the chosen command, with garbage collection off: importing creates no garbage."""
    gc.disable()
    try:
        return import_module(f"gintui.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()


def _choose_language(arguments: Sequence[str]) -> None:
    asked = re.findall(r"(?:^| )--lang[ =](\w+)", " ".join(arguments))
    try:
        settings, _mistakes = read_settings(Folders.of_user())
    except GinError:
        # Only the commands that need a home folder fail without one.
        settings = Settings()
    ascii_only = "--ascii" in arguments or (is_linux_console() and os.isatty(1))
    set_language(language_for(settings, asked[-1] if asked else None, ascii_only))
