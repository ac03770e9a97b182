import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from noughts import Board, best_move
from pages import Held, button, cells, click, says, settled, square
from support import serving


def tally(page):
    return page.locator("#tally dd").all_text_contents()


def test_a_loss_is_explained_and_can_be_retried(visit):
    page = visit()
    says(page, "You are X")
    click(page, 1, 2, 4)
    says(page, "You lose")
    assert (cells(page), tally(page)) == ("XXOXO.O..", ["0", "0", "1"])
    expect(page.locator("#board .winning")).to_have_count(3)
    expect(page.locator("#board .stroke")).to_be_visible()
    expect(page.locator("#lesson")).to_contain_text("Your X on square 4 did not block 7.")
    button(page, "Retry from there").click()
    assert cells(page) == "XXO.O...."
    expect(page.locator("#lesson")).to_be_hidden()


def test_perfect_play_draws_with_o_starting(visit):
    page = visit()
    page.get_by_role("radio", name="O", exact=True).check()
    says(page, "You are O")
    while "." in (now := cells(page)):
        click(page, best_move(Board.parse(now, turn="O")))
    says(page, "Draw")
    expect(page.locator("#board")).to_have_class(re.compile("drawn"))
    page.reload()
    says(page, "Draw")
    assert tally(page) == ["0", "1", "0"]


def test_a_win(visit):
    page = visit("?level=easy&moves=1,4,2,5")
    click(page, 3)
    says(page, "You win")
    assert tally(page) == ["1", "0", "0"]


def test_the_computer_can_start_and_undo_leaves_its_move(visit):
    page = visit("?mark=O")
    page.get_by_role("radio", name="Computer").check()
    says(page, "The computer played")
    opening = cells(page)
    click(page, 5)
    button(page, "Undo").click()
    assert (cells(page), opening.count("X")) == (opening, 1)
    expect(button(page, "Undo")).to_be_disabled()


def test_two_players_by_touch(visit):
    page = visit(has_touch=True, viewport={"width": 360, "height": 700})
    page.get_by_label("Opponent").select_option("Two players")
    for number in 1, 4, 2, 5, 3:
        settled(page)
        square(page, number).tap()
    says(page, "X wins")
    button(page, "Undo").tap()
    assert cells(page) == "XX.OO...."


def test_keyboard(visit):
    page = visit("?players=2")
    for key in "1", "ArrowUp", "ArrowRight", "ArrowRight", "Enter", "ArrowDown", "Space", "1":
        settled(page)
        page.keyboard.press(key)
    assert cells(page) == "X....O..X"
    expect(square(page, 9)).to_be_focused()


def test_hints_are_off_until_asked_for(visit):
    page = visit("?moves=1,2")
    expect(square(page, 5)).to_have_attribute("aria-label", "Square 5, empty")
    page.get_by_role("switch", name="Hints").check()
    expect(square(page, 5)).to_have_attribute("aria-label", "Square 5, empty, win in 5 moves")
    expect(square(page, 3)).to_contain_text("Draw in 7 moves")


def test_the_address_holds_the_game(visit):
    page = visit()
    click(page, 1, 2)
    assert urlsplit(page.url).query == "moves=1,5,2,3"
    page.reload()
    assert cells(page) == "XXO.O...."
    page.go_back()
    says(page, "played 5")
    assert cells(page) == "X...O...."


def test_a_link_with_every_part(visit):
    """People keep links, so this one must open for good."""
    page = visit("?size=3x4&k=3&mark=O&first=computer&level=medium&players=1&hints=0&moves=6,7,2")
    assert cells(page) == ".X...XO....."
    says(page, "Your turn")
    expect(page.get_by_label("Opponent")).to_have_value("medium")


@pytest.mark.parametrize(
    ("link", "cause", "kept"),
    [
        ("?moves=1,5,5", "Move 3 is illegal", "X...O...."),
        ("?moves=1,5,x,2", "Move 3 is not", "X...O...."),
        ("?moves=1,5&level=hard", "Its level must be", "X...O...."),
        ("?size=<img src=x>", "'<img src=x>' is not a size", "........."),
    ],
)
def test_a_broken_link_keeps_what_it_can(visit, link, cause, kept):
    page = visit(link)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert cells(page) == kept


def test_fast_clicks_make_one_move(visit):
    page = visit()
    settled(page)
    page.evaluate("[0, 0, 1, 2].forEach(i => document.querySelectorAll('.square')[i].click())")
    assert cells(page) == "X...O...."


def test_a_click_while_the_computer_thinks_is_ignored(visit):
    page = visit()
    held = Held(page, "move")
    square(page, 1).click()
    held.wait()
    says(page, "Thinking")
    square(page, 2).click(force=True)
    page.keyboard.press("3")
    held.release()
    assert cells(page) == "X...O...."


@pytest.mark.parametrize(("control", "left"), [("Replay", "........."), ("Undo", "X...O....")])
@pytest.mark.parametrize("route", ["move", "board"])
def test_an_answer_that_arrives_too_late_is_dropped(visit, route, control, left):
    page = visit("?moves=1,5")
    settled(page)
    held = Held(page, route)
    square(page, 2).click()
    held.wait()
    button(page, control).click()
    held.release()
    assert cells(page) == left


def test_a_setting_does_not_drop_a_move_on_its_way(visit):
    page = visit("?players=2")
    settled(page)
    held = Held(page, "board")
    square(page, 1).click()
    held.wait()
    page.get_by_role("switch", name="Hints").check()
    held.release()
    assert cells(page) == "X........"


def test_a_stopped_server_loses_nothing(visit):
    with serving() as address:
        page = visit("?moves=1,5", origin=address)
        settled(page)
    square(page, 2).click()
    expect(page.get_by_role("alert")).to_contain_text("Cannot reach the Noughts server")
    assert cells(page) == "X...O...."
    with serving(urlsplit(address).port):
        button(page, "Try again").click()
        assert cells(page) == "XXO.O...."
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_busy_server_is_waited_for(visit):
    page = visit()
    page.route("**/api/move?*", lambda r: r.fulfill(status=503, json={"detail": "Busy."}), times=2)
    square(page, 1).click()
    says(page, "The server is busy")
    assert cells(page) == "X...O...."


def test_the_first_load_is_under_100_kb(visit):
    page = visit()
    settled(page)
    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 100_000


def test_a_larger_board_is_not_called_unbeatable(visit):
    page = visit()
    settled(page)
    page.get_by_label("Board", exact=True).and_(page.locator("select")).select_option("10x10 5")
    expect(page.locator(".square")).to_have_count(100)
    expect(page.locator("#opponent option:checked")).to_have_text("Strongest")
    page.locator("#shape").blur()
    page.keyboard.type("45")
    page.keyboard.press("Enter")
    says(page, "Thinking")
    says(page, "not proved")
    assert (cells(page)[44], cells(page).count("O")) == ("X", 1)
