"""The termbase endpoints."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from cotext.api import termbases as api
from cotext.client.connection import encode
from cotext.client.group import Group, blocking


class AsyncTermbaseClient(Group):
    async def upload(
        self,
        name: str,
        file: bytes | str | PathLike[str],
        *,
        format: api.ImportFormat | None = None,  # noqa: A002 (the query's own name)
        default_system: api.System | str | None = None,
        mapping: Mapping[str, str] | None = None,
        encoding: str | None = None,
        description: str | None = None,
        dry_run: bool = False,
    ) -> api.ImportReport:
        """Make a file, given by its path or its content, the termbase `name`. Earlier versions stay."""
        return await self._connection.call(
            api.UPLOAD,
            _content(file),
            name=name,
            format=format,
            default_system=default_system,
            mapping=encode(dict(mapping)).decode() if mapping else None,
            encoding=encoding,
            description=description,
            dry_run=dry_run,
        )

    async def list(self) -> api.TermbaseList:
        """Give the termbases in use, and the names of deleted ones."""
        return await self._connection.call(api.LIST)

    async def get(self, name: str) -> api.TermbaseVersion:
        """Describe the version in use."""
        return await self._connection.call(api.GET, name=name)

    async def concepts(self, name: str, q: str = "", *, offset: int = 0, limit: int | None = None) -> api.ConceptPage:
        """Search by part of a term in any language, or by a concept's id."""
        return await self._connection.call(api.CONCEPTS, name=name, q=q, offset=offset, limit=limit)

    async def export(self, name: str, format: api.ExportFormat = "tbx", *, version: int | None = None) -> bytes:  # noqa: A002
        """Give the termbase as a file's content."""
        return await self._connection.call(api.EXPORT, name=name, format=format, version=version)

    async def versions(self, name: str) -> api.VersionList:
        """Give every version, the newest first."""
        return await self._connection.call(api.VERSIONS, name=name)

    async def restore(self, name: str, version: int) -> api.TermbaseVersion:
        """Put an earlier version back in use, under a new number."""
        return await self._connection.call(api.RESTORE, api.RestoreRequest(version), name=name)

    async def delete(self, name: str, *, purge: bool = False) -> None:
        """Take a termbase out of use. Its versions stay, unless `purge` erases them."""
        await self._connection.call(api.DELETE, name=name, purge=purge)


class TermbaseClient(Group):
    upload = blocking(AsyncTermbaseClient.upload)
    list = blocking(AsyncTermbaseClient.list)
    get = blocking(AsyncTermbaseClient.get)
    concepts = blocking(AsyncTermbaseClient.concepts)
    export = blocking(AsyncTermbaseClient.export)
    versions = blocking(AsyncTermbaseClient.versions)
    restore = blocking(AsyncTermbaseClient.restore)
    delete = blocking(AsyncTermbaseClient.delete)


def _content(file: bytes | str | PathLike[str]) -> bytes:
    return file if isinstance(file, bytes) else Path(file).read_bytes()
