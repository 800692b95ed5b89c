import pytest

from hotpart import HotpartError
from shop import orders


def test_a_comment_silences_its_line_and_no_other(hotpart):
    orders.place_once_knowingly("1")
    assert [each["reason"] for each in hotpart.report()["suppressed"]] == ["One till, naïvely,"]
    hotpart.assert_no_findings("warning")

    orders.place_once("2")
    with pytest.raises(AssertionError, match="check-then-put"):
        hotpart.assert_no_findings("warning")


def test_a_test_silences_a_rule_for_itself(hotpart):
    hotpart.suppress("check-then-put", "One till places all the orders.")
    orders.place_once("1")
    assert len(hotpart.report()["suppressed"]) == 1
    with pytest.raises(HotpartError, match="no rule named"):
        hotpart.suppress("check-then-pot", "A slip.")


def test_calls_that_the_test_makes_happen_in_turn_are_no_sequence(hotpart):
    assert not orders.exists("1")
    orders.place("1")
    assert hotpart.report()["findings"] == []
