import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.language.sentences import split_sentences
from tests.benchmarks.sentences import f1_scores, our_ends

# A bar parts the sentences.
CASES = {
    "en": [
        "The parcel went to Harriet I. Lowell by mistake.",
        "1.) Sign the form.\n|2.) Send it back.",
        "Nothing was left. . . .",
        "The appeal cites Fed. R. App. P. 4(a) twice.",
        "She wrote: « Is it true? » |Nobody answered.",
        'The river rose.12 |Towns fell.[3] |Cats "ran."4 |Dogs too.',
        "See Brown v. Board of Educ., 347 U.S. 483, 495 (1954). |The Court held so.",
        "See 42 U.S.C. § 1983 and 29 C.F.R. pt. 1910. |It applies.",
        "Ash v. Oak, 12 F. Supp. 2d 45 (S.D.N.Y. 2000); see 99 Harv. L. Rev. 10. |Id. at 12.",
        "Cal. Civ. Proc. Code § 425.16 governs. |Tex. Fam. Code Ann. § 1 does not.",
        "U.S. Const. art. I, § 8, cl. 3 says so. |U.S. Const. amend. XIV too.",
        "Pub. L. No. 111-148, 124 Stat. 119 was passed. |H.R. Rep. No. 5 explains it.",
        "Section 2. The term ends. |Step 1. Open it.",
        "The kit holds: 1. Rope; 2. Nails. |Bring both.",
        "It was read by E\u0301. Zola.",
        "I. Introduction\n|II. Methods\n|A. Data\n|B. Models",
        "a. open the door\n|b. close it",
        "(a) Open the door.\n|(b) Close it.",
        "i. First thing.\n|ii. Second thing.\n|iii. Third thing.",
        "1.1. Scope of work\n|1.2. Fees are due.",
        "1.\nOpen the door.\n|2.\nClose it.",
        "J. R. R. Tolkien and George W. Bush met John A. Macdonald and I. M. Pei.",
        "So did I. |Bob came too. |Neither did I. |Dr. Lee did.",
        "It was written by A. Smith et al. in 1776. |A second edition followed.",
        "Smith et al. (2020) found it. |See Fig. 3 and Eq. (4). |Results differ.",
        "He has a Ph.D. in law. |She has an M.A. |They teach.",
        "Apples, pears, etc. |Bananas too. |Apples etc. are good.",
        "He isn't. |Bob is. |It was Tom's. |Mary knew.",
        "It costs $5. |Ten is too much. |It was 1999. |25 people came.",
        "Go to example.com. |Register there.",
        "He is ill. |Bob came. |I like art. |Art is good. |We are fed. |People know.",
        "It was over. . . . |Then it began.",
        "We waited… |Then it came.",
        "He left (she stayed. He knew) and wept. |Fine.",
        '"Who?" |"Me." |She laughed.',
        "It opened on Jan. 5 at 9 a.m. Monday in St. Louis, Mo. |It closed.",
        "Martin Luther King Jr. Day is near. |Acme Inc. CEO Lee spoke.",
        "She met Srta. Gómez and Mme. Roux.",
        "The U.S. Army and the U.K. Parliament agreed.",
        "He was No. 1. |Nobody beat him.",
        "THE END IS NEAR. |MR. LEE SAID SO. |WE AGREE.",
        "Mm-hmm. |Okay. |Hmm. |Right. |It ran for 10 min. |DNA was cut. |See panel b). |The rule holds.",
        "They sued the SEC. |Banks followed.",
        "I got an A. |My friend got a B. |That is fine.",
        "The answer is no. |Congress disagrees.",
        "No. |Congress disagrees. |OK. |Bob agrees. |It's OK. |Bob knows.",
        "It ends in May. |Taxes rise. |He is in the lab. |Tests run.",
        "I want the app. |Users too. |We had a sub. |Kids ran.",
        "It fell.[citation needed] |Nobody knows why.",
        'It says "Made in the U.S.A." |Buyers like that.',
    ],
    "de": [
        "Es gelten die Absätze 3 und 4. |Satz 1 gilt für die §§ 7 bis 9. |Ausnahmen nennt Buchstabe c). |Der nicht.",
        "Das Gesetz vom 22. Oktober 1993 gilt gem. Art. 5 Abs. 2. |Der 3. Abschnitt nicht.",
        "Es gilt das D.Lgs. Nr. 81/2008 i.V.m. § 5 Abs. 1 S. 2 BGB. |Arbeitgeber haften.",
        "Das gilt z. B. für Bäume, d. h. Pflanzen, u. a. Eichen usw. |Es gilt immer.",
        "Er hat das 18. Lebensjahr am 1. 1. 2020 bzw. am 3.4. vollendet.",
        "Papst Johannes XXIII. kam im 20. Jh. zur Welt.",
        "Siehe BGH, Urt. v. 12.3.2019 – Az. VI ZR 1/18, Rn. 12 ff. |Das gilt.",
        "§ 5. Der Vertrag gilt. |§ 6 bleibt unberührt. |25 Personen kamen.",
        "(1) Er gilt. |Er endet. |(2) Er ruht. |Er beginnt.",
        "Das ist eine neue Art. |Tiere leben dort. |Es steht in Art. 3.",
        "Er wohnt in der Hauptstr. 5 in St. Ulrich. |Dipl.-Ing. Maier auch.",
        "Das Gesetz gilt nach dem Beschluss des Landtags vom\n22. Oktober 1993 für alle Gemeinden des Landes Südtirol.",
        "Vom 1. bis 15. Mai und am 2./3. Juni ist zu. |Es kostet 12,50. |Kinder zahlen nichts.",
        "Gemäß LG Nr. 17 vom 22.10.1993 i.g.F. Artikel 5 gilt es.",
        "Das L.G. vom 5. Jänner gilt lt. Beschluss der Landesreg. Nr. 5 weiter.",
        "Er sagte: „Bleib hier. |Warte.“ |Dann ging er. |»Ja.« |Nein.",
    ],
    "it": [
        "Firmano L. Di Marco, R. Della Torre e P. Dall’Acqua. |La seduta è tolta.",
        "Ai sensi del D.Lgs. 81/2008, art. 5, co. 2, lett. a), n. 3 c.p.c. |Il giudice decide.",
        "L'art. 5 del d. lgs. n. 50 e il D.P.R. 445/2000 valgono. |Lo fa. |Bene.",
        "Cfr. Cass. civ., Sez. Un., sent. n. 123 del 2020, in G.U. Serie generale. |Si applica.",
        "La Rossi S.p.A. ha sede a Bolzano. |La dott.ssa Bianchi e l'avv. Verdi lo sanno.",
        "Art. 1. Oggetto della legge\n|1. La legge vale. |2. Il resto no.",
        "Vale la L.P. 17/1993 e ss.mm.ii. |Gli artt. 5 e ss. Cost. pure.",
        "Vale la lett. B del T.U. Edilizia e l'all. A al decreto.",
    ],
    "es": [
        "La Srta. Gómez llegó. |¿Vino? |¡Sí! |Vive en EE. UU. desde 2001.",
        "Vio el mar. |Luego no. |Bien.",
        "El Sr. D. Juan y la Dra. Ruiz leen el art. 5, pág. 3, p. ej. hoy. |Tom no.",
        "—Hola. |—¿Qué tal? —dijo él. |Tom ve a Mary. |Mary no lo ve.",
    ],
    "zh": [
        "他说：“你好。|再见。”|然后走了。|真的吗？|是的！|价格是3.5元；好……对。|“好。”|你好!|再见?|《你好！》很好。|（真的。）|好。",
        "Mr. Li来了。|1. 第一。",
        "好。|2020年他来了。|iPhone很好！|“走。”|对。。。|是……",
    ],
}


def split(text, language="en"):
    return [text[span.start : span.end] for span in split_sentences(text, language)]


def assert_splits(case, language):
    assert split(case.replace("|", ""), language) == [sentence.strip() for sentence in case.split("|")]


@pytest.mark.parametrize(("language", "case"), [(language, case) for language in CASES for case in CASES[language]])
def test_abbreviations_citations_and_numbering_end_no_sentence(language, case):
    assert_splits(case, language)


def test_a_full_stop_after_a_number_is_read_by_language():
    assert_splits("Er kam am 3. Dezember.", "de")
    assert_splits("The score was 3. |December was better.", "en")


def test_each_paragraph_is_read_in_its_own_language_where_none_is_given():
    german = "Das Gesetz vom 9. Mai gilt gem. Beschluss für den 2. Abschnitt der Straße."
    italian = "Si applica il comma 2 della legge, cfr. Cass. Civ. Sez. II del giorno 9. |Bolzano ne è esclusa."
    assert_splits(f"{german}\n\n|{italian}", None)


def test_a_language_without_a_list_is_split_at_its_own_marks():
    assert_splits("यह घर है। |वह पेड़ है।", "hi")


def test_no_end_is_lost_or_added_in_a_long_paragraph():
    sentences = ["Dr. Lee (born in Rome. He left early) wrote 😀 on p. 4.", '"Why?" she asked.', "Nobody knew."] * 300
    assert split(" ".join(sentences)) == sentences


def test_a_bracket_that_stays_open_joins_no_sentences():
    sentences = ["It rained (and how.", *["The fields were flooded."] * 20, "We left :)"]
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("language", ["it", "de"])
def test_sentence_ends_are_found_in_legal_text(data, language):
    _, without_unlabelled_ends = f1_scores(our_ends, language, "held-out")
    assert without_unlabelled_ends >= 0.98


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Smith met Dr. J. R. Jones in the U.S. Senate.", "They talked."],
        ["We joined the U.N.", "Then we paid $3.5 million, e.g. for food."],
        ['He said, "We won."', '"Did we?" she asked.', "Nobody knew!"],
        ['"This quotation never closes.', "Another sentence follows.", "And a third."],
        ["See No. 5 on p. 12.", "I said no.", "Nobody listened."],
        ['"Where are you going?" Alice asked.', "So did I.", "Nobody else came."],
        ["**This is bold.**", "She said _no._", "It was 1945.¹", "Peace came."],
        ["We waited... and waited.", "Then it came."],
        ["We won! 🎉", "Cafe\u0301s were full."],
        ["all in lower case.", "so is this."],
        ["Il dott. Rossi è arrivato.", "È tardi."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [30, 45, 72])
def test_hard_wrapping_ends_no_sentence(line_end, width):
    sentences = [
        "Yesterday morning Senator Diaz called Governor Lee about Lake Erie.",
        "Both want Congress to act.",
    ] * 3
    text = textwrap.fill(" ".join(sentences), width).replace("\n", line_end)
    assert [" ".join(sentence.split()) for sentence in split(text)] == sentences


def test_headings_and_list_items_are_sentences_of_their_own():
    lines = [
        "Our Plan",
        "We have three goals for the coming year, and all are urgent:",
        "- lower prices",
        "2. New schools",
    ]
    assert split("\r\n".join(lines) + "\r\n\r\nthe end") == [*lines, "the end"]


PIECES = [*"Ab1.?!…\"'«»()[] \n。😀§\ud800", ". ", "Mr.", "Der", "\r\n", "1) "]


@given(
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["en", "de", "it", "es", "zh", None])
)
def test_sentences_hold_all_but_the_white_space(text, language):
    sentences = split(text, language)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
