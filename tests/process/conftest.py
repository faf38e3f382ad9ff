import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.loopback import Loopback  # noqa: E402


@pytest.fixture
async def discord(tmp_path):
    async with Loopback(tmp_path) as loopback:
        yield loopback
