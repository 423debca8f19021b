from contextlib import closing

import pytest

from cotext.api.errors import UnavailableError
from cotext.storage.sqlite_space import RESERVE_BYTES
from cotext_boundary.review.store import ReviewDatabase
from cotext_boundary.service import BoundarySettings
from tests.boundary.review.sample_collection import NAME, add_document
from tests.disks import disk as disk
from tests.disks import fill

SECRET = "Confidential" * 40


@pytest.mark.parametrize("whole", [True, False], ids=["collection", "document"])
def test_more_than_the_reserve_holds_is_erased_from_a_full_disk_and_its_room_is_used_again(disk, whole):
    with closing(ReviewDatabase(BoundarySettings(database_url=f"sqlite:///{disk}/cotext.db"))) as database:
        add_document(database, name="other")
        add_document(database, SECRET, passages=450)
        assert (disk / "cotext.db").stat().st_size > 2 * RESERVE_BYTES
        fill(disk)
        with pytest.raises(UnavailableError):
            add_document(database, "Refused", name="other")
        [document] = database.documents.page(NAME, 0, 10).documents
        database.collections.delete(NAME) if whole else database.documents.delete(NAME, document.id)
        assert b"Confidential" not in (disk / "cotext.db").read_bytes()
        add_document(database, "Later", passages=10, name="other")
        sizes = {each.name: each.documents for each in database.collections.summaries().collections}
        assert sizes == ({"other": 2} if whole else {"other": 2, NAME: 0})
