from contextvars import copy_context
from functools import cache
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.locale import MESSAGE_LANGUAGES, message_language, negotiate, tr
from tests.locale.catalogs import FOLDERS, LANGUAGES, messages_of, translations_of

messages = cache(messages_of)


def fields_of(message):
    return {tuple(field) for _, *field in Formatter().parse(message) if field[0] is not None}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("module", FOLDERS)
def test_every_message_is_translated_with_its_fields(module, language):
    translations = translations_of(module, language)
    assert translations.keys() == messages(module).keys(), "Run: python -m tests.locale.catalogs"
    assert [each for each, text in translations.items() if not text or fields_of(text) != fields_of(each)] == []


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de", "de"),
        ("IT-it", "it"),
        ("fr-CH, fr;q=0.9, it;q=0.5, de;q=0.7", "de"),
        ("en-GB,de;q=0.9", "en"),
        ("de;q=0, *", "en"),
        ("", "en"),
    ],
)
def test_the_best_served_language_of_a_header_is_chosen(header, language):
    assert negotiate(header) == language


@given(st.text("deit-;q=0.1, *"))
def test_any_header_gives_a_language(header):
    assert negotiate(header) in MESSAGE_LANGUAGES


def test_numbers_are_written_as_the_language_does_and_fields_stay_as_they_are():
    context = copy_context()
    context.run(message_language.set, "de")
    assert context.run(tr, "{size:,} {share:.1f} {name}", size=12_000, share=0.5, name="{a}.b") == "12.000 0,5 {a}.b"
