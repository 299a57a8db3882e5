"""`ghost-voice history`: what it withholds, and what it must not leave out."""

import json

from support import play

from ghost_voice.cli import main


def test_rude_words_are_withheld_from_the_text_and_a_win_by_leaving_is_there(tmp_path, capsys):
    def history(*flags):
        assert main(["history", *flags]) == 0
        return capsys.readouterr().out

    (tmp_path / "week.txt").write_text("zorb - a big ball to roll in\n")
    lines = "s;h;i;t;z;o;r;b;Ben is leaving;Ben joins;play again;Ann is leaving"
    play(lines, "--players", "Ann,Ben", "--extra-words", tmp_path / "week.txt")
    for text in (history(), history("--words")):
        assert "SHIT" not in text.upper() and "(withheld)" in text
    assert "SHIT" in history("--adults") and "a big ball to roll in" in history("--words")
    found = json.loads(history("--json", "--words"))
    first, second = found["games"]
    assert (first["rounds"][0]["word"], first["rounds"][0]["fragment"]) == ("SHIT", "SHIT")
    assert found["words"][0] == {"word": "SHIT", "times": 1, "meaning": ""}
    assert (second["rounds"], second["winners"], found["wins"]) == ([], ["Ben"], {"Ann": 1, "Ben": 1})
