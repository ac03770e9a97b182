"""Accessibility, small screens, and pictures in which nothing overlaps."""

from itertools import combinations

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from noughts import Board, trace
from noughts.explain.trace import figure_of
from pages import button, says
from support import EXAMPLE

# Each view: its link, the buttons to press, and something that shows when it is ready.
VIEWS = {
    "start": ("", [], ".square"),
    "hints": ("?moves=1,2,5,9,3,7&hints=1", [], ".hint"),
    "loss": ("?moves=1,5,2,3,4,7", [], "#lesson"),
    "draw": ("?moves=1,5,9,2,8,7,3,6,4", [], ".drawn"),
    "large": ("?size=10x10&players=2&hints=1&moves=45,1,46,2,47,3,48", [], ".hint"),
    "broken link": ("?moves=1,5,5", [], ".square"),
    "explorer": ("?explore=&prune=1", [], ".pruned"),
    "stepping": ("?explore=.........", ["Step"] * 3, "[data-call='3'][aria-current]"),
    "editor": ("?explore=", ["Change position"], "dialog .square"),
}


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark"), (360, "dark")])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_is_accessible_and_fits(visit, view, width, scheme):
    link, presses, ready = VIEWS[view]
    page = visit(link, viewport={"width": width, "height": 740}, color_scheme=scheme)
    for name in presses:
        says(page, "all")
        button(page, name).click()
    expect(page.locator(ready).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "draw")])
def test_marks_draw_themselves_unless_motion_is_reduced(visit, motion, animation):
    page = visit("?moves=1,5", reduced_motion=motion)
    expect(page.locator(".mark path").first).to_have_css("animation-name", animation)


@pytest.mark.parametrize("prune", [False, True])
@pytest.mark.parametrize("position", [EXAMPLE, "XO./.X./O..", "........."])
def test_nothing_in_a_figure_overlaps(visit, position, prune):
    page = visit("api/health")
    page.set_content(figure_of(trace(Board.parse(position), prune=prune)))
    frame, *boxes = page.locator("svg, svg > text, svg > g").evaluate_all(
        "all => all.map(element => element.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 30
    assert all(frame["left"] <= box["left"] < box["right"] <= frame["right"] for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 1, (a, b)
