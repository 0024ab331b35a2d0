import re

import pytest

from tests.browser.cities.test_turn import builder, host, match  # noqa: F401
from tests.browser.visitor import expect


@pytest.fixture
def ana(visit, signed_in):
    return visit(phone=True, storage_state=signed_in)


def test_take_a_space_and_undo_each_act_once(ana, builder):  # noqa: F811
    def double_tap(control, held):
        ana.double_tap(control, between=builder.settle)
        builder.settle()
        expect(builder.hand).to_have_count(held)

    builder.slots("Pieces").first.click()
    double_tap(builder.button("Take"), held=4)
    double_tap(builder.spots.first, held=3)
    double_tap(builder.spots.first, held=2)
    double_tap(builder.button("Undo"), held=3)


def test_rotate_takes_every_tap(ana, builder):  # noqa: F811
    builder.take("Tiles")
    rotate = builder.button(re.compile("^Rotate"))
    before = rotate.get_attribute("aria-label")
    ana.double_tap(rotate)
    assert rotate.get_attribute("aria-label") != before
    for _ in range(2):
        rotate.press("Enter")
    expect(rotate).to_have_attribute("aria-label", before)
