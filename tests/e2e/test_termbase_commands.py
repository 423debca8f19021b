"""The commands that edit a termbase."""

import json
import os
import pty
import subprocess

import pytest
from click.testing import CliRunner

from cotext.cli.main import main
from cotext.client import Client
from cotext.locale import message_language
from tests.servers import COTEXT, environment, started
from tests.terminology.termbase_server import COMMAND

TABLE = b"id,it,ST,AT\n1,giunta comunale,Gemeindeausschuss,Gemeindevorstand\n2,ufficio,Amt,\natto,azione,Klage,\n"


@pytest.fixture(scope="module")
def server():
    with started(command=COMMAND) as running:
        yield running


@pytest.fixture
def termbases(server):
    with Client(server.url) as client:
        client.termbases.upload("t", TABLE)
        yield client.termbases


@pytest.fixture
def run(server, termbases):
    def output(command, *arguments, status=0):
        result = CliRunner().invoke(main, ["termbase", command, "t", *map(str, arguments), "--url", server.url])
        assert result.exit_code == status, result.output
        return result.output

    return output


def at_a_terminal(server, *arguments, prompt=None, answer=None, **variables):
    """`answer` is called once the `prompt` shows, and gives what to type."""
    ours, theirs = pty.openpty()
    variables = environment(url=server.url) | variables
    line = [*COTEXT, "termbase", *map(str, arguments)]
    with subprocess.Popen(line, stdin=theirs, stderr=theirs, stdout=theirs, env=variables) as process:
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "r+b", buffering=0) as terminal, pytest.raises(OSError, match="Input/output"):  # noqa: PT012
            while True:
                shown += terminal.read(4096)
                if prompt and prompt.encode() in shown:
                    terminal.write(f"{answer()}\n".encode())
                    prompt = None
    return process.returncode, shown.decode()


def terms(termbases, concept_id):
    concept = termbases.get_concept("t", concept_id).concept
    return [(term.text, "|".join(term.systems), term.status) for term in concept.terms if term.language == "de"]


def test_a_concept_is_added_changed_removed_and_brought_back(run, termbases):
    run("add", "sfratto", "Räumung", "--foreign", "AT=Delogierung", "--domain", "housing")
    run("edit", "sfratto", "--prefer", "Zwangsräumung", "--forbid", "Räumung", "--german", "Ausweisung")
    run("edit", "sfratto", "--remove", "Ausweisung", "--german", "Zwangsräumung")
    run("accept", "sfratto", "Delogierung")
    expected = {
        ("Zwangsräumung", "ST", "preferred"),
        ("Räumung", "ST", "deprecated"),
        ("Delogierung", "ST|AT", "admitted"),
    }
    assert set(terms(termbases, "sfratto")) == expected
    assert "It has: sfratto;" in run("edit", "sfratto", "--remove", "Amt", status=2)
    run("undo", run("remove", "sfratto").split()[-1])
    assert set(terms(termbases, "sfratto")) == expected
    assert "housing" in run("show", "sfratto")
    assert all(part in run("versions", "--limit", 2) for part in ["undoes", "Deleted the concept sfratto."])


def test_phrases_are_ignored_listed_and_flagged_again(run):
    run("ignore", "Amt", "Gemeindevorstand von Lienz")
    assert "Nothing changed" in run("ignore", "amt")
    run("ignore", "--remove", "AMT")
    assert json.loads(run("ignore", "--json"))["ignored"] == ["Gemeindevorstand von Lienz"]


def test_an_edited_file_is_stored_only_while_the_concept_is_as_it_was_shown(run, termbases, tmp_path):
    (file := tmp_path / "concept.json").write_text(run("show", "2", "--json").replace("Amt", "Büro"))
    assert "must be 1" in run("edit", "1", "--file", file, status=2)
    run("edit", "2", "--file", file)
    assert "Someone has changed" in run("edit", "2", "--file", file, status=2)
    assert terms(termbases, "2") == [("Büro", "ST", None)]


def test_an_editor_opens_at_a_terminal_and_a_refused_text_is_shown(server, termbases):
    assert at_a_terminal(server, "edit", "t", "2", VISUAL="sed -i s/Amt/Stelle/")[0] == 0
    status, shown = at_a_terminal(server, "edit", "t", "2", VISUAL="sed -i s/language/Sprache/")
    assert (status, '"Sprache"' in shown, terms(termbases, "2")) == (2, True, [("Stelle", "ST", None)])


def test_several_files_merge_by_their_own_ids_or_else_by_the_italian_term(run, termbases, tmp_path):
    tables = ["id,it,ST\n1,giunta,Ausschuss", "it,ST\nufficio,Dienststelle\natto,Akt", "it,AT\nufficio,Büro"]
    for number, table in enumerate(tables):
        (tmp_path / f"{number}.csv").write_text(table)
    assert "1 added, 2 updated, 0 removed" in run("import", *sorted(tmp_path.iterdir()), "--merge")
    german = [[text for text, *_ in terms(termbases, each)] for each in ["1", "2", "atto", "atto-2"]]
    assert german == [["Ausschuss", "Gemeindevorstand"], ["Dienststelle", "Büro"], ["Klage"], ["Akt"]]


def test_only_a_terminal_is_asked_before_an_import_replaces_concepts(server, run, termbases, tmp_path):
    (file := tmp_path / "terms.csv").write_text("it,de\nufficio,Amt")

    def asked(answer):
        status, shown = at_a_terminal(server, "import", "t", file, prompt="[y/N]", answer=answer)
        assert "3 removed" in shown
        return status, termbases.get("t").concepts

    def yes_after_another_edit():
        termbases.accept("t", "2", "Büro")
        return "y"

    assert [asked(lambda: ""), asked(yes_after_another_edit), asked(lambda: "ja")] == [(2, 3), (2, 3), (0, 1)]
    termbases.upload("t", TABLE)
    assert "3 removed" in run("import", file)


def test_statuses_are_named_in_the_language_of_messages(run, tmp_path):
    assert "Büro (ST, unzulässig)" in run("edit", "2", "--forbid", "Büro", "--messages", "de")
    (tmp_path / "more.csv").write_text("it,ST\nufficio,Büro|Kanzlei (veraltet)\n", encoding="utf-8")
    report = run("import", tmp_path / "more.csv", "--merge", "--messages", "it")
    assert "Stati: obsoleto 1" in report
    assert "lo stato non ammesso:" in " ".join(report.split())


def test_an_error_is_in_the_language_of_messages_and_the_next_command_is_not(server):
    def refusal(*options):
        return CliRunner().invoke(main, ["termbase", "versions", "absent", "--url", server.url, *options]).stderr

    assert refusal("--messages", "de").startswith("Fehler: Es gibt keine Termbank")
    assert message_language.get() == "en"
    assert refusal().startswith("Error: There is no termbase")
