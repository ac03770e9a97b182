import pytest

from support import EXAMPLE, json_of, noughts, refusal


def test_json():
    assert json_of("analyze", EXAMPLE) == {
        "position": EXAMPLE,
        "turn": "X",
        "result": "X",
        "plies": 1,
        "best": [5],
        "moves": [
            {"square": 2, "result": "O", "plies": 2},
            {"square": 5, "result": "X", "plies": 1},
            {"square": 7, "result": "O", "plies": 2},
        ],
    }


def test_a_finished_game():
    assert "The game is over: X has won." in noughts("analyze", "XXX/OO./...").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input(encoding):
    saved = "O·X\r\nX·X\r\n·OO\r\n".encode(encoding)
    assert json_of("analyze", "-", stdin=saved)["position"] == EXAMPLE


@pytest.mark.parametrize("position", ["--X-O----", "--x/-o-/---", "0 0 1 0 -1 0 0 0 0"])
def test_a_position_is_not_taken_for_an_option(position):
    assert json_of("analyze", position, "--turn", "o")["position"] == "..X/.O./... O"


def test_bad_input():
    assert "someone moved twice" in refusal("analyze", "XX./X../O..")
    assert "10,000" in refusal("analyze", "-", stdin="." * 1_000_000)
    assert "--jsno" in refusal("analyze", "--jsno")
    assert "position" in refusal("analyze").lower()
