"""The links, Python names and repository paths that the manual mentions."""

import pkgutil
import re

import pytest

from tests.docs.pages import PAGES, ROOT

pytestmark = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)

CREATED_BY_THE_READER = {"deploy/.env", "deploy/settings.env"}


def test_links_within_the_manual_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^()#\s]*)#?([^()\s]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to {path}"
        if anchor and target.suffix == ".md":
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            assert anchor in anchors, f"{page.name} links to {path}#{anchor}"


def test_python_names_can_be_imported(page):
    for name in re.findall(r"`((?:cotext\w*|tests)(?:\.\w+)+)`", page.read_text(encoding="utf-8")):
        pkgutil.resolve_name(name)


def test_repository_paths_exist(page):
    paths = re.findall(r"`((?:deploy|k8s|services|shared|tests)/[a-z0-9_./-]+)`", page.read_text(encoding="utf-8"))
    assert [path for path in set(paths) - CREATED_BY_THE_READER if not (ROOT / path).exists()] == []
