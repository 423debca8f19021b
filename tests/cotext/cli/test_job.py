"""What all file commands share, shown on a small command that needs no server."""

import csv
import os
import pty
import subprocess
import sys
from contextlib import suppress
from io import StringIO
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from cotext.api.errors import UnauthorizedError
from cotext.cli.job import file_options
from cotext.cli.main import main
from cotext.files.prose import read_prose
from tests.servers import free_port


@click.command()
@file_options
def echo(files, job):
    for file in job.read(files):
        with job.attempt(name := file.name):
            if (text := read_prose(file)) == "locked":
                raise UnauthorizedError("Send a key.")
            job.progress.advance(1, 2)
            job.write({"file": name, "text": text}, ["file", "text", "change"], [[name, text, -1]], name)


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.txt": "One.", "empty.txt": "", "scan.pdf": "%PDF-1.7", "locked.txt": "locked"}.items():
        Path(name).write_text(text)


def test_standard_input_is_read_where_no_file_is_named():
    assert CliRunner().invoke(echo, ["--json"], "Two.").stdout == '{"file":"standard input","text":"Two."}\n'


def test_a_guessed_encoding_is_named_and_the_option_overrides_it():
    content = "Die Behörde gewährt die Maßnahme.".encode("cp1252")
    guessed = CliRunner().invoke(echo, ["--json"], content)
    assert "Behörde gewährt" in guessed.stdout
    assert guessed.stderr == "standard input is read as cp1252. If characters come out wrong, give --encoding.\n"
    named = CliRunner().invoke(echo, ["--json", "--encoding", "mac-roman"], content)
    assert ("Behˆrde gew‰hrt" in named.stdout, named.stderr) == (True, "")


@pytest.mark.parametrize("name", ["ansi-ish", "base64"])
def test_an_unknown_encoding_is_refused_with_examples(name):
    done = CliRunner().invoke(echo, ["a.txt", "--encoding", name])
    assert (done.exit_code, "windows-1252" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "command",
    [
        "segment",
        "passages",
        "check",
        "concreteness",
        "wsi",
        "review add",
        "termbase import",
        "corpus build",
        "corpus audit",
    ],
)
def test_every_file_command_has_the_same_options(command):
    shown = CliRunner().invoke(main, f"{command} --help").stdout.split()
    assert {"--encoding", "--json", "--csv", "--url", "--key", "--timeout"} <= set(shown)


def test_bad_files_are_named_and_the_others_are_still_done():
    done = CliRunner().invoke(echo, ["missing.txt", ".", "empty.txt", "scan.pdf", "a.txt", "--json"])
    assert (done.exit_code, done.stdout) == (2, '{"file":"a.txt","text":"One."}\n')
    assert done.stderr.splitlines() == [
        "Error: missing.txt cannot be read: No such file or directory.",
        "Error: . cannot be read: Is a directory.",
        "Error: empty.txt is empty.",
        "Error: scan.pdf is a PDF. Save it as docx, xlsx, CSV or plain text.",
    ]


def test_an_error_that_every_file_would_meet_ends_the_job():
    done = CliRunner().invoke(echo, ["locked.txt", "a.txt"])
    assert (type(done.exception), done.stdout) == (UnauthorizedError, "")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " \n=1", "＝1"])
def test_csv_has_one_header_and_no_formula(text):
    Path("=b.txt").write_text(text, encoding="utf-8")
    content = CliRunner().invoke(echo, ["a.txt", "=b.txt", "--csv"]).stdout_bytes
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(StringIO(content.decode("utf-8-sig"), newline="")))
    assert rows == [["file", "text", "change"], ["a.txt", "One.", "-1"], ["'=b.txt", f"'{text}", "-1"]]


def test_a_table_keeps_markup_and_escapes_as_text():
    assert "[/bold] \ufffd[2J" in CliRunner().invoke(echo, [], "[/bold] \x1b[2J").stdout


def test_progress_goes_to_a_terminal_and_never_into_the_results():
    Path("[bold]b.txt").write_text("Two.")
    script = f"import runpy; runpy.run_path({__file__!r})['echo']()"
    variables = os.environ | {"TERM": "xterm", "PYTHONPATH": str(Path(__file__).parents[3])}
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", script, "a.txt", "[bold]b.txt", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=variables) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert process.stdout.read() == b'{"file":"a.txt","text":"One."}\n{"file":"[bold]b.txt","text":"Two."}\n'
    assert b"[bold]b.txt (2 of 2)" in shown
    assert b"50%" in shown
    assert CliRunner().invoke(echo, ["a.txt"], env={"FORCE_COLOR": "1"}).stderr == ""


@pytest.mark.parametrize(
    "command",
    ["segment", "passages", "concreteness -l en", "wsi --word One --language en", "check", "termbase import name"],
)
def test_with_no_server_a_command_says_once_how_to_start_one(command):
    texts = {"termbase import name": "it,de\nufficio,Amt", "check": "Noch ein Satz."}
    Path("a.txt").write_text(texts.get(command, "One more sentence."))
    done = CliRunner().invoke(main, [*command.split(), "a.txt", "a.txt", "--url", f"localhost:{free_port()}"])
    assert (done.exit_code, done.stderr.count("Start one with `cotext serve`")) == (2, 1)
