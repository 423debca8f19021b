import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext_boundary.transcript import Excerpt, Transcript


@pytest.mark.parametrize(
    ("text", "speech"),
    [
        ("We won. [Applause] Thank you.", "We won. Thank you."),
        ("We won. (Laughter and applause.) Thank you.", "We won. Thank you."),
        ("We won.\r\nAPPLAUSE\r\nThank you.", "We won. Thank you."),
        ("THE PRESIDENT: We won. MS. DIAZ: Did we?", "We won. Did we?"),
        ("JO LEE, ECONOMY REPORTER, DAILY NEWS:\nWe won.", "We won."),
        ("The President. We won.\nQ. Did we?", "We won. Did we?"),
        ("SEN. JOSÉ DIAZ (D-CALIF.), U.S. TRADE & LABOR CHAIR: We won.", "We won."),
        ("\ufeff>> McCOY: We won. [Applause]Thanks.", "We won. Thanks."),
        ("Q    Did we win?\nPrime Minister Lee. We did.", "Did we win? We did."),
        ("Q. Did we win?\nA. We did.", "Did we win? We did."),
        ("Kim Lee (00:12): We won.\n**Ann:** Did we?", "We won. Did we?"),
        ("THE\u00a0PRESIDENT\u202f: We won.\nMr.\u00a0Lee: Did we?", "We won. Did we?"),
        ("Senator Diaz: We won.", "We won."),
        ("They want it.\nAudience members. Boo!\nThe President. We won.", "They want it. We won."),
        ("We won. Audience members. U.S.A.! Four more years! Thank you.", "We won. Thank you."),
        ("We won.\nAudience members.\nAudience member. Did we?", "We won. Did we?"),
        ("Ann Lee: We won.\nBob: Did we?", "We won. Did we?"),
        ("OKAFOR: We won.\nLINDQVIST: Did we?\nOKAFOR: Yes. [He nods]", "We won. Did we? Yes."),
        ("Okafor: We won.\nLindqvist: Did we?\nOkafor: Yes.\nLindqvist: Good.", "We won. Did we? Yes. Good."),
        ("HOST: We won.\nGUEST: Did we?", "We won. Did we?"),
        ("MARIA OKAFOR: The vote is over.", "The vote is over."),
        ("[00:01:02] Ann: We won.\n[00:01:09] Bob: Did we?", "We won. Did we?"),
        ("00:01:02 Ann: We won.\n00:01:09\nBob: Did we?", "We won. Did we?"),
        ("Okafor  0:02\nWe won.\n\nSpeaker 2  0:09\nDid we?\n\nOkafor  0:15\nYes.", "We won. Did we? Yes."),
        ("[0:02] We won.\n[0:09] It was close.\n[0:15] Yes.", "We won. It was close. Yes."),
        ("Ann: We won.\rBob: Did we?\rAnn: yes.", "We won. Did we? yes."),
        ("DR. LEE: We met at\n9:30 today.", "We met at 9:30 today."),
        ("[Music]\nWe won. [He nods]", "We won."),
        ("We have a plan. [Applause]\nMEDICARE: It stays.", "We have a plan. MEDICARE: It stays."),
    ],
)
def test_labels_and_notes_are_not_speech(text, speech):
    assert Transcript(text).speech.split() == speech.split()


@pytest.mark.parametrize(
    "text",
    [
        "Remember: we won.",
        "MEDICARE: It covers the old.",
        "MEDICARE: We keep it.\nMEDICAID: We widen it.\nSOCIAL SECURITY: Will it last?",
        "The list is short. NATO: It stays.",
        "WARNING: You may lose data.\nSave first.\nWARNING: You cannot undo this.",
        "MYTH: We spend more.\nFACT: We spend less.\nMYTH: Taxes rose.\nFACT: They fell.",
        "Weight: 3 kg\nColour: Red\n\nWeight: 4 kg\nColour: Blue",
        "BILL OF RIGHTS: It has ten parts.",
        "VIRGINIA: Turnout rose.\nOHIO: It fell.",
        "PRESIDENT'S BUDGET: It is late.",
        "9:00 Welcome\n9:30 Coffee\n10:00 Budget: The first reading",
        "Audience: Developers",
        "Audience members were seated. We thank all audience members. Bravo!",
        "Chair: Anna Berg\nBUDGET: It covers [most of] the costs.",
        "The tenant [of the upper flat] payed [sic] late.[1] See the film (video).",
        "The ward [for laughing gas] is shut, says [Applause](https://example.org).",
        "Taxes: We will cut them.\nEducation: We will fund it.",
        "NATO: the alliance is strong.",
        "We fund the arts (music and dance) and a truce (a pause in tariffs).",
        "I thank my friend\nPresident Lee. He helped.",
        "The cost (about a million) is small.",
        "Tickets (music not included in this price at all) are cheap.",
        "[T]he court agreed with [the map](map.html).",
        "The President spoke. He thanked NATO: it had helped.",
    ],
)
def test_lookalikes_are_speech(text):
    assert Transcript(text).speech == text


def test_the_format_that_is_named_needs_no_evidence():
    assert Transcript("okafor: we won. [He nods]", "transcript").speech.split() == ["we", "won."]
    assert Transcript("THE PRESIDENT: We won. [Applause]", "text").speech == "THE PRESIDENT: We won. [Applause]"


def test_labels_that_take_turns_after_a_long_preamble_are_not_speech():
    preamble = "The debate was held in the town hall. " * 80
    turns = "\nOKAFOR: We won.\nLINDQVIST: Did we?" * 2
    assert Transcript(preamble + turns).speech.split() == (preamble + "We won. Did we? " * 2).split()


def test_a_list_of_sentences_is_one_text():
    turns = ["OKAFOR: We won.", "LINDQVIST: Did we?", "OKAFOR: Yes."]
    assert [sentence.speech.strip() for sentence in Excerpt.of_sentences(turns)] == ["We won.", "Did we?", "Yes."]


def test_either_sentence_shows_that_a_pair_is_from_a_transcript():
    first, second = Excerpt.of_pair("OKAFOR: We won.", "THE PRESIDENT: Did we?")
    assert (first.speech.strip(), second.speech.strip()) == ("We won.", "Did we?")


@given(
    st.lists(st.sampled_from(["[Applause]", "(", "[", "]", "BOB:", "Ann:", "\r\n", " ", "é", "Yes.", "😀"])).map(
        "".join
    )
)
def test_blanking_keeps_every_offset(text):
    assert all(kept in {original, " "} for original, kept in zip(text, Transcript(text).speech, strict=True))
