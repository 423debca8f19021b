import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.language.tags import NAMES, language_code, parse_tag, require_language_code


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("zh-Hant-TW", "zh"),
        ("cmn", "zh"),
        ("zho", "zh"),
        ("EN_us", "en"),
        ("ger", "de"),
        (" it ", "it"),
        ("lld", "lld"),
    ],
)
def test_a_language_is_known_by_any_of_its_tags(tag, code):
    assert require_language_code(tag) == code


def test_a_plain_code_means_what_the_registry_says():
    assert [language_code(code.upper()) for code in NAMES] == [parse_tag(code).language for code in NAMES]


@pytest.mark.parametrize("tag", ["", "Chinese", "cn", "xx", "x-mine", "und", "en US", "../en", "中文"])
def test_what_is_no_tag_is_refused_under_the_name_of_its_field(tag):
    with pytest.raises(InvalidInputError, match=r"^inventory\.language: ") as refusal:
        require_language_code(tag, "inventory.language")
    assert refusal.value.code == "unknown_language"


def test_a_tag_s_region_is_read_past_its_script_and_variant():
    assert parse_tag("de_latn_at-1996").territory == "AT"


@settings(derandomize=True)
@given(st.text("deizhxu-_ 1Ü", max_size=14))
def test_any_text_gives_a_bare_code_or_none(tag):
    code = language_code(tag)
    assert code is None or (code.isalpha() and code.islower() and len(code) in (2, 3))
