import pytest

from cogs.host.flood import FloodLimit


def test_a_burst_is_allowed_and_then_the_steady_rate():
    limit = FloodLimit(30)
    assert [limit.wait(1, 0) for _ in range(31)] == [0] * 30 + [2]
    assert limit.wait(2, 0) == 0
    assert limit.wait(1, 1.5) == pytest.approx(0.5)
    assert [limit.wait(1, 2), limit.wait(1, 2)] == [0, 2]


def test_being_refused_does_not_lengthen_the_wait():
    limit = FloodLimit(60)
    allowed = sum(limit.wait(1, tenth / 10) == 0 for tenth in range(6000))
    assert 658 <= allowed <= 660


def test_a_long_rest_earns_no_more_than_one_burst():
    limit = FloodLimit(5)
    limit.wait(1, 0)
    assert sum(limit.wait(1, 59) == 0 for _ in range(20)) == 5


def test_zero_is_no_limit():
    limit = FloodLimit(0)
    assert not any(limit.wait(1, 0) for _ in range(1000))


def test_idle_users_are_forgotten():
    limit = FloodLimit(5)
    for second in range(1000):
        limit.wait(0, second)
        limit.wait(second, second)
    assert len(limit._spent) <= 61
