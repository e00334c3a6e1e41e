import json
from functools import partial

import pytest
from playwright.sync_api import expect

from mien.console.memory_page import answer_memory_page
from mien.signals import Feedback, Forgotten, Heard, MienError, Turn, WordsErased
from mien.skills.notebook import Alarm, NamedList, Note, Pages
from tests.console.browsing import open_console
from tests.console.serving import receive
from tests.mind.harness import MORNING, reading
from tests.mind.visit import Visit, bytes_in


def test_the_page_shows_corrects_exports_revokes_and_forgets(served, page, tmp_path):
    visit = Visit(tmp_path / "kept")
    visit.tell("My cat is called Pebble", "My motto is <b>bold</b> moves")
    served.console.add_requests("memory", partial(answer_memory_page, visit.storage))
    open_console(page, served)
    page.get_by_text("Memory", exact=True).click()
    expect(page.get_by_text("My motto is <b>bold</b> moves")).to_be_visible()

    page.locator("li", has_text="Pebble").get_by_role("button", name="Correct").click()
    page.keyboard.press("Escape")
    expect(page.get_by_label("Corrected memory")).to_have_count(0)
    page.locator("li", has_text="Pebble").get_by_role("button", name="Correct").click()
    correction = page.get_by_label("Corrected memory")
    correction.fill("My cat is called Mo")
    correction.dispatch_event("keydown", {"key": "Enter", "isComposing": True})  # an input method's Enter
    page.wait_for_timeout(300)
    correction.fill("My cat is called Mochi")
    page.keyboard.press("Enter")
    expect(page.get_by_text("My cat is called Mochi")).to_be_visible()
    assert "Mochi" in visit.tell("What's my cat called?")
    assert b"pebble" not in bytes_in(tmp_path / "kept")

    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert len(json.loads(download.value.path().read_text(encoding="utf-8"))["memories"]) == 2

    recent = page.locator("li", has_text="reference recent history")
    recent.get_by_role("button", name="Revoke").click()
    expect(recent).to_contain_text("revoked")
    assert "Mochi" not in visit.tell("What's my cat called?")

    page.locator("li", has_text="Mochi").get_by_role("button", name="Forget").click()
    expect(page.get_by_text("Forgotten: 1")).to_be_visible()
    assert b"mochi" not in bytes_in(tmp_path / "kept")

    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Start over").click()
    assert "cannot be undone" in questions[0]
    assert not served.submitted  # that Esc was no Stop


def opened(served, page, visit):
    answer = partial(
        answer_memory_page, visit.storage, on_erased=lambda: served.console.operator.show(WordsErased())
    )
    served.add_requests("memory", answer)
    open_console(page, served)
    page.get_by_text("Memory", exact=True).click()
    return page.locator("#memory-page")


def button_of(tab, words, name):
    return tab.locator("li", has_text=words).get_by_role("button", name=name)


def test_forgetting_takes_only_what_was_announced_and_clears_the_log(served, page):
    visit = Visit()
    visit.tell("My cat is called Pebble", "I took Pebble to the vet", "I live in Leeds", "My bike is blue")
    tab = opened(served, page, visit)
    served.deliver(
        Heard(1.0, "What colour is my bike?", reading()),
        Turn(2.0, "What colour is my bike?", "It is blue.", Feedback.NONE, ("My bike is blue",)),
    )
    expect(tab.get_by_text("My bike is blue")).to_have_count(2)  # also as used in the last reply

    button_of(tab, "My bike is blue", "Forget").hover()
    page.mouse.down(), page.mouse.up()
    expect(page.get_by_text("blue")).to_have_count(0)
    button_of(tab, "I live in Leeds", "Forget").hover()  # it has moved up, under the pointer
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    with served.connect("/console") as late:
        assert "blue" not in json.dumps(receive(late))

    asked = []
    page.once("dialog", lambda dialog: (asked.append((dialog.message, len(visit.stored()))), dialog.accept()))
    button_of(tab, "is called Pebble", "Forget").click()
    expect(tab.get_by_text("Forgotten: 2")).to_be_visible()
    [(question, stored_until_then)] = asked
    assert "I took Pebble to the vet" in question
    assert stored_until_then == 3
    assert list(visit.stored()) == ["I live in Leeds"]


def test_the_page_opens_on_the_speaker_and_shows_their_notebook(served, page):
    visit = Visit()
    visit.tell("My name is Ana", "My name is Bob")
    notebook = Pages(
        notes=(Note("Bob", "lane 4 overloaded", MORNING), Note("Ana", "private", MORNING)),
        lists=(NamedList("Bob", "to order", ("tips", "gloves"), 0.0),),
        alarms=(Alarm("Bob", "digest", 0.0, 4e9, id=1),),
    )
    visit.storage.notebook.change(lambda _: notebook)
    page.set_viewport_size({"width": 360, "height": 700})
    tab = opened(served, page, visit)

    expect(tab.get_by_label("Person")).to_have_value("Bob")
    assert tab.get_by_text("My name is Bob").bounding_box()["height"] < 30  # one line, even on a phone
    for words in ("lane 4 overloaded", "tips", "digest"):
        button_of(tab, words, "Forget").click()
        expect(tab.get_by_text(words)).to_have_count(0)

    left = visit.storage.notebook.read()
    assert (left.notes, left.lists[0].items, left.alarms) == (notebook.notes[1:], ("gloves",), ())


def correct(served, visit, old, new):
    shown = served.run(answer_memory_page(visit.storage, {"action": "show"}))
    (memory,) = (one for one in shown["memories"] if old in one["text"])
    body = {"action": "correct", "id": memory["id"], "text": memory["text"].replace(old, new)}
    return served.run(answer_memory_page(visit.storage, body))


def test_a_corrected_plan_keeps_its_day_or_takes_the_new_one(served):
    visit = Visit()
    visit.tell("I have a dentist appointment on Friday")

    assert correct(served, visit, "dentist", "doctor's")["memories"][0]["due"] == "2026-01-09"
    assert correct(served, visit, "Friday 9", "Monday 12")["memories"][0]["due"] == "2026-01-12"


def test_correcting_a_name_renames_the_person_while_they_talk(served):
    visit = Visit()
    visit.tell("My name is Ana", "My name is Jon", "My cat is called Pebble")

    with pytest.raises(MienError, match="somebody else's name"):
        correct(served, visit, "Jon", "Ana")
    assert correct(served, visit, "Jon", "John")["person"] == "John"

    assert "Pebble" in visit.tell("What's my cat called?")
    assert "John" in visit.tell("What's my name?")
    assert "Pebble" not in visit.tell("My name is Jon", "What's my cat called?")


def test_forgetting_by_voice_clears_the_log_and_the_request(served):
    served.deliver(
        Heard(1.0, "My code is 4471", reading()),
        Forgotten(2, count=1),
        Turn(2.0, "Forget 4471", "Done.", Feedback.NONE),
    )

    with served.connect("/console") as late:
        snapshot = json.dumps(receive(late)["messages"])
    assert "Done." in snapshot
    assert "4471" not in snapshot


@pytest.mark.parametrize(
    "body", [{}, {"action": "permit", "permission": "all"}, {"action": "correct", "id": 9}]
)
def test_a_bad_request_is_refused(served, body):
    with pytest.raises(MienError):
        served.run(answer_memory_page(Visit().storage, body))
