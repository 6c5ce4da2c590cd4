"""The page and its files. The terminal and the font are those that the textual-serve package ships."""

import html
from importlib.resources import files
from pathlib import Path
from string import Template

from gintui.server.config import Config
from gintui.text.i18n import LANGUAGES, _, using_language

_OURS, _THEIRS = Path(__file__).with_name("static"), Path(str(files("textual_serve"))) / "static"
FILES = {
    "page.js": _OURS / "page.js",
    "page.css": _OURS / "page.css",
    "icon.svg": _OURS / "icon.svg",
    "terminal.js": _THEIRS / "js" / "textual.js",
    "terminal.css": _THEIRS / "css" / "xterm.css",
    "font.ttf": _THEIRS / "fonts" / "RobotoMono-VariableFont_wght.ttf",
}
HEADERS = {
    # The terminal writes style elements of its own.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline';"
    " font-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def page_for(config: Config, accepted_languages: str) -> str:
    wanted = (
        accepted_languages[:2].lower() if config.defaults.language == "auto" else config.defaults.language
    )
    with using_language(language := wanted if wanted in LANGUAGES else "en"):
        words = {
            "language": language,
            "title": config.name or "gintui",
            "connecting": _("Connecting…"),
            "goodbye": _("Every move is saved. Come back any time."),
            "again": _("Play"),
            "private": _(
                "This club is private. Type your name, and the invitation code that you were given."
            ),
            "name": _("Your name"),
            "code": _("Code"),
            "join": _("Join"),
            "no_script": _("The game needs JavaScript."),
            "screen_reader": _(
                'With a screen reader, play in plain lines: "ssh HOST plain", or "gintui --plain".'
            ),
        }
    template = Template((_OURS / "index.html").read_text(encoding="utf-8"))
    return template.substitute({key: html.escape(text) for key, text in words.items()})
