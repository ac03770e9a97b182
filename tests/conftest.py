import pytest

from support import serving


@pytest.fixture(scope="session")
def server():
    with serving() as address:
        yield address
