"""On a short input, a command's time is that of its imports."""

import subprocess
import sys

import pytest

from tests.file_commands import COMMANDS, all_services, write_files
from tests.servers import environment

SLOW_IMPORTS = set(
    "asyncio babel httpcore jinja2 langcodes lxml markdown_it numpy pydantic simplemma wordfreq xlsxwriter".split()
)
ALLOWED = {"rank": {"numpy"}} | {word: {"lxml"} for word in ("de.docx", "wsi", "corpus", "--help")}
SCRIPT = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
from cotext.cli.main import main
main()
"""


@pytest.fixture(scope="module")
def server():
    with all_services() as running:
        yield running


@pytest.mark.parametrize("command", [*COMMANDS, "segment --json", "termbase list", "review list", "--help"])
def test_a_command_starts_without_the_slow_libraries(server, tmp_path, command):
    write_files(tmp_path)
    line, variables = [sys.executable, "-c", SCRIPT, *command.split()], environment(url=server.url)
    output = subprocess.check_output(line, input="Rain fell.", cwd=tmp_path, env=variables, text=True)
    allowed = {name for word in command.split() for name in ALLOWED.get(word, ())}
    assert not (SLOW_IMPORTS - allowed).intersection(output.splitlines()[-1].split())


def test_the_garbage_collector_runs_while_a_command_works():
    script = """
import gc
from cotext.cli.main import main
main.command("probe")(lambda: print(gc.isenabled()))
main(["probe"])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"
