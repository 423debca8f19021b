from hypothesis import given
from hypothesis import strategies as st

from cotext_terminology.languagetool.annotations import AnnotatedText, Part

parts = st.lists(
    st.builds(Part, text=st.text("ab🙂 "))
    | st.builds(Part, markup=st.text("<>🙂"), interpret_as=st.none() | st.text("\n")),
    max_size=4,
)


@given(parts, parts)
def test_offsets_count_utf16_units_of_text_and_markup(before, after):
    text = AnnotatedText([*before, Part("Rat"), *after])
    start = text.plain.index("Rat")
    offset, length = text.span(start, start + 3)
    assert text.original.encode("utf-16-le")[2 * offset : 2 * (offset + length)].decode("utf-16-le") == "Rat"
