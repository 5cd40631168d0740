import pytest

from bpe.lessons.course import COURSE

ADDRESSES = [f"/{chapter.address}" for chapter in COURSE]


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_page_works_with_no_network_and_leads_on(visit, offline, address):
    page = visit(address)
    assert page.app.title[0].value == COURSE[ADDRESSES.index(address)].title
    assert [error.value for error in page.app.error] == []
    assert "Try this" in page.app.main.markdown[-1].value
