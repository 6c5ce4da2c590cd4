"""Brings the translations up to date with the source, and compiles them: python -m tools.catalogue"""

import io
from functools import cache

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from gintui.text.i18n import CATALOGUES, LANGUAGES
from tests.support.matches import ROOT

TRANSLATED = [language for language in LANGUAGES if language != "en"]


@cache
def messages_in_source():
    catalog = Catalog()
    for file, _line, message, _comments, _context in extract_from_dir(ROOT / "gintui"):
        catalog.add(message, locations=[(file, None)])
    return catalog


def source_of(language):
    return CATALOGUES / language / "LC_MESSAGES" / "gintui.po"


def read(language):
    with source_of(language).open("rb") as file:
        return read_po(file)


def compiled(catalog):
    output = io.BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def main():
    for language in TRANSLATED:
        catalog = read(language)
        catalog.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
        with source_of(language).open("wb") as file:
            write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
        source_of(language).with_suffix(".mo").write_bytes(compiled(read(language)))


if __name__ == "__main__":
    main()
