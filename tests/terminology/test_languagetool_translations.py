"""Which text is checked, in which language and against which source, and what is underlined."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.terminology import Verdict
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.languagetool.annotations import AnnotatedText, parts_of_tagged
from cotext_terminology.languagetool.matches import matches_of
from cotext_terminology.languagetool.query import query_of
from cotext_terminology.languagetool.rules import RULES, enabled_rules
from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import Termbase
from cotext_terminology.verdicts import VALID

PAYS = "Il conduttore paga entro 30 giorni.", "Der Mieter zahlt binnen 30 Tagen."
DECIDES = (
    "Il tribunale decide sulle spese del procedimento.",
    "Das Landesgericht entscheidet über die Verfahrenskosten.",
)
CLOSED = "La biblioteca resta chiusa durante tutte le vacanze estive per lavori urgenti al tetto."
GERMAN = "Der Gemeindevorstand genehmigt den Plan."


@pytest.fixture(scope="module")
async def matches(checker):
    index = await checker.index(Termbase("starter", 1, tuple(read_starter().concepts)))

    async def of(text, **fields):
        query = query_of({"text": text, **fields})
        check = SegmentCheck(query.text.plain, query.source)
        await checker.check(index, [check])
        return list(matches_of(query, check, index.concepts))

    return of


def underlined(text, match):
    return text[match["offset"] :][: match["length"]]


@pytest.mark.parametrize(
    ("source", "text", "rule", "words", "replacements"),
    [
        (PAYS[0], "Der Mieter zahlt binnen <f0>60</f0> Tagen.", "NUMBER", "60", ["30"]),
        ("Il conduttore può pagare.", "Der Mieter muss zahlen.", "MODALITY", "muss", []),
        (
            "Il conduttore paga.",
            "Der Vermieter zahlt.",
            "WRONG_SENSE",
            "Der Vermieter",
            ["Der Mieter", "Die Mietpartei"],
        ),
        (
            "La <f0>giunta</f0> comunale decide.",
            "Der <f0>Gemeinderat</f0> entscheidet.",
            "FOREIGN",
            "Gemeinderat",
            ["Gemeindeausschuss", "Stadtrat"],
        ),
        (f"{PAYS[0]} Egli non sporca la casa.", f"{PAYS[1]} Er putzt das Haus.", "NEGATION", "Er putzt das Haus.", []),
        (f"La giunta comunale decide. {PAYS[0]}", f"Man entscheidet. {PAYS[1]}", "MISSING", "Man entscheidet.", []),
        (f"{PAYS[0]} {CLOSED} {DECIDES[0]}", f"{PAYS[1]} {DECIDES[1]}", "UNTRANSLATED", "Tagen.", []),
        (f"{CLOSED} {PAYS[0]} {DECIDES[0]}", f"{PAYS[1]} {DECIDES[1]}", "UNTRANSLATED", "Der", []),
        (PAYS[0], "", "UNTRANSLATED", "", []),
        (PAYS[0], "<x1/> ", "UNTRANSLATED", " ", []),
    ],
)
async def test_a_fault_of_a_translation_is_underlined_where_it_is_to_be_mended(
    matches, source, text, rule, words, replacements
):
    found = [match for match in await matches(text, srctext=source) if match["rule"]["id"] == f"COTEXT_{rule}"]
    assert [underlined(text, match) for match in found] == [words]
    assert [each["value"] for each in found[0]["replacements"][:2]] == replacements


async def test_a_source_that_is_not_italian_is_left_aside(matches):
    [match] = await matches(GERMAN, language="de-IT", srctext="Der Rat tagt 3 Tage.", motherTongue="de-DE")
    assert match["rule"]["id"] == "COTEXT_FOREIGN"


async def test_a_message_quotes_no_html(matches):
    copied = "Il conduttore paga <img src=x> il canone mensile."
    [match] = await matches(copied, srctext=copied)
    assert "img src=x" in match["message"]
    assert "<" not in match["message"]


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("en-US", "The Gemeindevorstand meets on Monday.", 0),
        ("auto", "The Gemeindevorstand meets on Monday, and the giunta comunale too.", 0),
        ("it", "Giunta comunale", 0),
        ("fr", "Le Gemeindevorstand des communes se réunit.", 0),
        ("rm", "Gemeindevorstand", 0),
        ("auto", "Gemeindevorstand", 1),
        ("en-US", GERMAN, 1),
        ("auto", f"{CLOSED} {DECIDES[0]} {PAYS[0]}\n{GERMAN}", 1),
    ],
)
async def test_only_german_gets_matches_whatever_it_is_called(matches, language, text, count):
    assert len(await matches(text, language=language)) == count


@pytest.mark.parametrize(
    ("tagged", "plain"),
    [
        ("Der <f0>Rat</f0><f1> tagt</f1>.", "Der Rat tagt."),
        ("Finanz<t0/>amt, FINANZ<t1/>AMT", "Finanzamt, FINANZAMT"),
        ("Sitz:<x1/>Bozen<br0/>und (<t2/>Meran)", "Sitz: Bozen und (Meran)"),
        ("<t0/>Wenn a<b und b>1", "Wenn a<b und b>1"),
    ],
)
def test_omegats_tags_are_markup(tagged, plain):
    assert AnnotatedText(parts_of_tagged(tagged)).plain == plain


@given(st.lists(st.sampled_from(["<f0>", "</f0>", "<br1/>", "<x2/>", "<", "a", "B", " ", "🙂"])).map("".join))
def test_a_text_with_tags_is_counted_as_it_was_sent(text):
    assert AnnotatedText(parts_of_tagged(text)).original == text


def test_every_verdict_of_a_fault_has_a_rule():
    assert {rule.verdict for rule in RULES} == set(Verdict) - set(VALID)


def test_rules_are_chosen_by_id_and_by_category():
    fields = {"enabledCategories": "TRANSLATION", "enabledRules": "COTEXT_FOREIGN", "disabledRules": "X, COTEXT_ADDED"}
    only = {Verdict.FOREIGN, Verdict.NUMBER, Verdict.NEGATION, Verdict.MODALITY}
    assert enabled_rules(fields | {"enabledOnly": "true"}).keys() == only
    assert enabled_rules(fields | {"disabledCategories": "TERMINOLOGY"}).keys() == only
