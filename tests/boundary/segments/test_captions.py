import re
import textwrap

import pytest

from cotext.api.errors import InvalidInputError
from cotext_boundary.segments.document import Document, find_sentences
from cotext_boundary.segments.layout import Layout
from cotext_boundary.segments.limits import Limits
from cotext_boundary.transcript import Transcript
from tests.boundary.texts import BREAD, SENTENCES, TEXT, captions

VTT = """WEBVTT - A talk
Kind: captions

NOTE Checked by Ann.
Twice.

STYLE
::cue { color: red }

intro
00:01.000 --> 00:04.000 align:start
<v Ann>We went to see Dr.
Lee at</v>

00:04.000 --> 00:06.000
<v Ann>the <i>old</i> mill. [Laughter]

00:06.000 --> 00:08.000
<v.loud Bob>Did you
"""


def document(text):
    return Document.of_layout(Layout.read(text), 1000, Limits())


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_model_reads_only_speech_and_sentences_run_over_cues(line_end):
    read = document(VTT.replace("\n", line_end))
    assert read.speech == ["We went to see Dr. Lee at the old mill.", "Did you"]
    assert read.paragraph_starts[1]


def test_a_label_in_every_cue_ends_no_sentence():
    text = captions(["Ann Lee: We went", "Ann Lee: to the mill", "Bob: {\\an8}Why?", "2024"], header="", mark=",")
    assert document(text).speech[0] == "We went to the mill"
    assert " ".join(document(text).speech[1:]) == "Why? 2024"


def test_passages_find_the_same_sentences():
    sentences = find_sentences(Transcript(captions(textwrap.wrap(TEXT, 40))), 100)
    assert [" ".join(sentence.speech.split()) for sentence in sentences] == SENTENCES


@pytest.mark.parametrize("limits", [{}, {"max_chars": 150}, {"max_tokens": 80}, {"max_sentences": 3}])
@pytest.mark.parametrize("speech", [TEXT, TEXT.lower().replace(".", "")], ids=["punctuated", "automatic"])
async def test_every_segment_starts_at_a_cue(cut, speech, limits):
    parts = await cut(captions(textwrap.wrap(speech, 40)), **limits)
    assert len(parts) > 1 or not limits
    assert all(re.match(r"\d+\n00:", part) for part in parts[1:])


@pytest.mark.parametrize("limits", [{"granularity": "paragraph"}, {"max_chars": 200}])
async def test_a_turn_keeps_its_speaker_and_time(cut, limits):
    turns = (" ".join(SENTENCES[start : start + 3]) for start in range(0, 15, 3))
    text = "".join(f"[00:0{n}:00] {('Ann', 'Bob')[n % 2]}: {turn}\n" for n, turn in enumerate(turns))
    assert all(part.startswith("[00:0") for part in await cut(text, **limits))


async def test_a_text_with_no_cue_is_no_caption_file(cut):
    with pytest.raises(InvalidInputError, match="no cue"):
        await cut(BREAD[0], format="srt")
