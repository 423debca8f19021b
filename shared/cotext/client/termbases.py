"""The termbase endpoints."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from cotext.api.envelope import Endpoint
from cotext.api.termbases import (
    TERMBASES_PATH,
    ConceptPage,
    ExportFormat,
    ImportFormat,
    ImportReport,
    RestoreRequest,
    System,
    TermbaseList,
    TermbaseVersion,
    VersionList,
)
from cotext.client.connection import Plan, encode, given
from cotext.client.methods import Group, Method, Runner, path_part


class Termbases(Group[Runner]):
    @Method
    def upload(
        self,
        name: str,
        file: bytes | str | PathLike[str],
        *,
        format: ImportFormat | None = None,  # noqa: A002 (the query's own name)
        default_system: System | str | None = None,
        mapping: Mapping[str, str] | None = None,
        description: str | None = None,
        dry_run: bool = False,
    ) -> Plan[ImportReport]:
        """Make a file, given by its path or its content, the termbase `name`. Earlier versions stay."""
        return self._connection.fetch(
            "PUT",
            _path(name),
            ImportReport,
            file if isinstance(file, bytes) else Path(file).read_bytes(),
            format=format,
            default_system=default_system,
            mapping=encode(dict(mapping)).decode() if mapping else None,
            description=description,
            dry_run=dry_run,
        )

    @Method
    def list(self) -> Plan[TermbaseList]:
        """Give the termbases in use, and the names of deleted ones."""
        return self._connection.fetch("GET", TERMBASES_PATH, TermbaseList)

    @Method
    def get(self, name: str) -> Plan[TermbaseVersion]:
        """Describe the version in use."""
        return self._connection.fetch("GET", _path(name), TermbaseVersion)

    @Method
    def concepts(self, name: str, q: str = "", *, offset: int = 0, limit: int | None = None) -> Plan[ConceptPage]:
        """Search by part of a term in any language, or by a concept's id."""
        return self._connection.fetch("GET", f"{_path(name)}/concepts", ConceptPage, q=q, offset=offset, limit=limit)

    @Method
    def export(self, name: str, format: ExportFormat = "tbx", *, version: int | None = None) -> Plan[bytes]:  # noqa: A002
        """Give the termbase as a file's content."""
        query = given({"format": format, "version": version})
        response = yield from self._connection.send("GET", f"{_path(name)}/export", params=query)
        return response.content

    @Method
    def versions(self, name: str) -> Plan[VersionList]:
        """Give every version, the newest first."""
        return self._connection.fetch("GET", f"{_path(name)}/versions", VersionList)

    @Method
    def restore(self, name: str, version: int) -> Plan[TermbaseVersion]:
        """Put an earlier version back in use, under a new number."""
        endpoint = Endpoint(f"{_path(name)}/restore", RestoreRequest, TermbaseVersion)
        return self._connection.call(endpoint, RestoreRequest(version))

    @Method
    def delete(self, name: str, *, purge: bool = False) -> Plan[None]:
        """Take a termbase out of use. Its versions stay, unless `purge` erases them."""
        yield from self._connection.send("DELETE", _path(name), params={"purge": purge})


def _path(name: str) -> str:
    return f"{TERMBASES_PATH}/{path_part(name)}"
