"""Bring the .po files up to date with the source. Run: python -m tests.locale.catalogs"""

import ast

import jinja2
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2.ext import extract_from_ast

import cotext.locale
import cotext_terminology.locale
from tests.docs.pages import ROOT

LANGUAGES = "de", "it"
FOLDERS = {module.__name__: module.tr.folder for module in (cotext.locale, cotext_terminology.locale)}
MARKERS = "tr", "translatable"


def messages_of(module):
    """Each message that is looked up in this module's catalogs, with the file that first has it."""
    messages = {}
    for path in sorted([*ROOT.glob("shared/**/*.py"), *ROOT.glob("services/**/*.py")]):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        imports = (node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == module)
        is_importer = any(name.name in MARKERS for node in imports for name in node.names)
        if path.parent == FOLDERS[module] or (is_importer and path.parent not in FOLDERS.values()):
            for message in marked_in(nodes):
                messages.setdefault(message, path)
    for path in FOLDERS[module].parent.rglob("*.html"):
        for _, _, message in extract_from_ast(jinja2.Environment().parse(path.read_text(encoding="utf-8")), MARKERS):
            messages.setdefault(message, path)
    return messages


def marked_in(nodes):
    """Babel's own extractor misses calls inside f-strings."""
    calls = (node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS)
    return (call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant))


def translations_of(module, language):
    with (FOLDERS[module] / f"{language}.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def write(module, language, translations):
    catalog = Catalog(language, project="cotext", header_comment="", fuzzy=False)
    for message, path in messages_of(module).items():
        catalog.add(message, translations.get(message, ""), [(f"{path.parent.name}/{path.name}", None)]).flags.clear()
    with (FOLDERS[module] / f"{language}.po").open("wb") as file:
        file.write(f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=utf-8\\n"\n\n'.encode())
        write_po(file, catalog, width=120, omit_header=True)


if __name__ == "__main__":
    for each in FOLDERS:
        for code in LANGUAGES:
            write(each, code, translations_of(each, code))
