import shutil
from pathlib import Path

import pytest

from mien.signals import Act, Fate, Feedback, Measure, MienError, Moderation, Status, TextReading, ViewerTurn
from mien.storage.regulars_file import FILE_NAME, read_roll
from mien.viewers.crowd import Crowd
from mien.viewers.regulars import Regulars, Roll

SAMPLE = Path(__file__).with_name("synthetic-viewers-format-1.json")


@pytest.fixture
def folder(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    return tmp_path


def test_a_regular_is_welcomed_back_a_mute_lasts_and_no_words_are_kept(show, folder, cleanup):
    show = show(state_folder=folder)

    assert show.ask("Ada", "Hello!").reply == "Ada, welcome back!"
    assert show.ask("troll", "Hello!").fate is Fate.MUTED
    show.ask("kind", "You are wonderful, thank you!")
    show.ask("rude", "You are so boring")
    show.session.post(Moderation(Measure.UNMUTE, "troll"))
    cleanup.close()

    roll = read_roll(folder)
    assert roll.regulars["rude"].attitude < 0 < roll.regulars["kind"].attitude
    assert (roll.regulars["ada"].visits, roll.muted) == (4, ())
    assert not any(b"wonderful" in file.read_bytes() for file in folder.iterdir() if file.is_file())


@pytest.mark.parametrize("words", ["!forgetme", "Forget everything about me", "忘了我吧"])
def test_a_viewer_has_their_own_record_erased_and_nobody_elses(show, folder, words):
    show = show(state_folder=folder)
    for number in range(15):
        show.write(f"viewer{number}", f"Mien, is level {number} hard?")

    assert show.ask("Ada", words).fate in (Fate.FORGOTTEN, Fate.ANSWERED)

    assert "ada" not in read_roll(folder).regulars and "troll" in read_roll(folder).regulars


def test_being_forgotten_lifts_no_mute(show, folder):
    show = show(state_folder=folder)

    assert show.ask("troll", "!forgetme").fate is Fate.FORGOTTEN

    assert "troll" not in read_roll(folder).regulars
    assert show.ask("troll", "Hello").fate is Fate.MUTED


def test_an_erasure_that_cannot_be_written_is_not_claimed(show, folder):
    show = show(state_folder=folder)
    (folder / FILE_NAME).unlink()
    (folder / FILE_NAME).mkdir()

    assert "couldn't" in show.ask("Ada", "Forget everything about me").reply
    assert show.seen(ViewerTurn)[0].turn.receipts[0].outcome is Status.FAILED


@pytest.mark.parametrize(
    ("content", "cause"), [('{"version": 2}', "newer Mien"), ('{"regulars": [', "damaged")]
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, content, cause):
    (tmp_path / FILE_NAME).write_text(content)

    with pytest.raises(MienError, match=f"viewers.json: .*{cause}"):
        read_roll(tmp_path)


def test_a_wave_of_strangers_stays_within_the_cap_and_pushes_no_regular_out():
    written = []
    regulars = Regulars(Roll(), 100, written.append)
    for day in range(3):
        regulars.see("ada", day * 86_400)
    for number in range(1000):
        regulars.see(f"stranger{number}", 3 * 86_400 + number)

    regulars.save()

    assert len(written[0].regulars) <= 100 and written[0].regulars["ada"].visits == 3


def test_one_viewer_has_one_vote_however_much_they_write():
    fury = TextReading(-1.0, 1.0, 0.5, 1.0, Act.INSULT, Feedback.NEGATIVE)
    one, many = Crowd(), Crowd()
    for number in range(500):
        one.count("troll", fury, 0.0)
        many.count(f"troll{number}", fury, 0.0)

    assert one.reading(0.0).valence == pytest.approx(-0.2)
    assert -1 < many.reading(0.0).valence < -0.9
    assert many.reading(600.0) is None
