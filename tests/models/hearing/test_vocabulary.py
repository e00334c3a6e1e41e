import numpy as np
import pytest

from mien.config.loading import load_settings
from mien.config.settings import Settings
from mien.models.hearing.mending import Mender
from mien.models.hearing.recogniser import Speech
from mien.models.hearing.specs import open_whisper
from mien.models.hearing.vocabulary import Vocabulary
from mien.signals import MienError, Transcribe
from tests.doubles.room import synthetic_speech


@pytest.fixture(scope="module")
def whisper(store):
    return open_whisper(Settings(profile="small"), store)


def mended(whisper, said, written, terms=(), texts=(), **job):
    speech = Speech(written, (), 1.0, whisper.encode(np.pad(synthetic_speech(said), 3200)), None)
    mender = Mender(whisper, Vocabulary(terms, lambda: texts, whisper.count_tokens), ())
    return mender.mend(speech, Transcribe((), **job))


def test_a_listed_term_replaces_words_that_sound_like_it(whisper):
    text = mended(whisper, "Start the western blot.", "Start the western block.", ["western blot", "HeLa"])

    assert text == "Start the western blot."


def test_a_document_gives_terms_too(whisper):
    texts = ["Cloning\nPlate the cells on kanamycin."]

    text = mended(whisper, "These plates have kanamycin.", "These plates have cannabis in.", texts=texts)

    assert text == "These plates have kanamycin."


@pytest.mark.parametrize(
    ("said", "term"),
    [
        ("He lives in the western part of town.", "western blot"),
        ("Wash it with ethanol.", "methanol"),
        ("Add five milliliters.", "microliters"),
        ("Thaw the aliquots.", "aliquot"),
    ],
)
def test_words_that_were_heard_rightly_stay(whisper, said, term):
    assert mended(whisper, said, said, [term]) == said


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("@, take a note.", "mean take a note."),
        ("Read that again, @.", "Read that again, mean."),
        ("Well done, @.", "Well done, Min."),
    ],
)
def test_a_call_gets_the_name(whisper, said, written):
    text = mended(whisper, said.replace("@", "Meen"), written, name="Mien", needs_name=True)

    assert text == said.replace("@", "Mien")


@pytest.mark.parametrize(
    "said", ["I mean, it could be the buffer.", "The mean is four.", "Me and Tom are going to lunch."]
)
def test_other_talk_does_not_get_the_name(whisper, said):
    assert mended(whisper, said, said, name="Mien", needs_name=True) == said


def test_only_rare_words_are_taken_from_a_text_and_an_edit_is_seen(whisper):
    texts = ["Notes\nWash the HeLa cells in 5 millilitres of Tris-HCl. See www.example.org."]
    vocabulary = Vocabulary((), lambda: texts, whisper.count_tokens)
    assert {term.written for term in vocabulary.terms()} == {"HeLa", "Tris-HCl"}

    texts[0] = "Notes\nDo a miniprep."

    assert {term.written for term in vocabulary.terms()} == {"miniprep"}


@pytest.mark.parametrize("table", ["", "[hearing]\n"])
def test_the_setting_stands_at_the_top_or_under_hearing_and_a_flag_overrides_it(tmp_path, table):
    file = tmp_path / "mien.toml"
    file.write_text(f'{table}vocabulary = ["HeLa"]\n')

    assert load_settings(file).hearing.vocabulary == ("HeLa",)
    assert load_settings(file, {"hearing.vocabulary": "Taq, DAPI"}).hearing.vocabulary == ("Taq", "DAPI")


def test_an_overlong_term_is_refused():
    with pytest.raises(MienError, match="at most 40 characters"):
        load_settings(flags={"hearing.vocabulary": "a" * 41})
