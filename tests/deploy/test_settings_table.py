import re

from tests.deploy.product import PROCESSES, variables_of
from tests.deploy.programs import ROOT


def test_the_docs_name_every_setting_of_every_process_and_no_other():
    section = (ROOT / "docs" / "operations.md").read_text().partition("## Settings")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE))
    documented = {name.partition("__")[0] for name in re.findall(r"COTEXT_\w+", first_cells)}
    assert documented == {name for process in PROCESSES for name in variables_of(process)}
