"""Notes, lists and the focus, through a whole core. The wording is synthetic."""

import pytest

from mien.signals import Status, Trip, TripCause, Turn
from tests.skills.bench import bench


@pytest.fixture(scope="module")
def core():
    with bench() as lab:
        yield lab


@pytest.fixture
def lab(core):
    core.notebook.erase(None)
    core.wait(3600)
    return core


def notes(lab):
    return [note.text for note in lab.notebook.read().notes]


def lists(lab):
    return {one.name: list(one.items) for one in lab.notebook.read().lists}


def outcomes(lab):
    return [(receipt.intent.value, receipt.outcome) for receipt in lab.seen(Turn)[-1].receipts]


@pytest.mark.parametrize(
    ("turns", "kept"),
    [
        (["Make a note that the pellet was white"], ["the pellet was white"]),
        (["The pellet was white, write that down"], ["The pellet was white"]),
        (["Take a note", "Set the oven to 60 before leaving"], ["Set the oven to 60 before leaving"]),
        (["Take a note", "Never mind"], []),
        (["Note that I picked colony 7", "Actually make that colony 8 not 7"], ["I picked colony 8"]),
        (["Note that I picked colony 7", "No, I meant colony 9", "Undo that"], ["I picked colony 7"]),
        (["Note: tube 3 leaked", "Sorry that was tube 4 not 3, fix the note"], ["tube 4 leaked"]),
        (["Note: the plate is cloudy", "make that plate 9.", "07."], ["the plate is cloudy"]),
        (["Note: plate 807 is cloudy", "No, make that plate.", "907.", "No"], ["plate 807 is cloudy"]),
        (["Note: the plate is cloudy", "make that plate 9.", "Plate 907 is cloudy"], ["Plate 907 is cloudy"]),
        (["Note: the plate is cloudy", "make that plate 9.", "Tube 2 leaked", "Yes"], ["Tube 2 leaked"]),
        (["Note: tube 3 leaked", "Scrap that"], []),
        (["Note: tube 3 leaked", "Delete my last note", "Undo"], ["tube 3 leaked"]),
        (["Note: tube 3 leaked", "Delete all my notes"], ["tube 3 leaked"]),
        (["Note: tube 3 leaked", "Delete all my notes", "Absolutely"], []),
        (["Note: tube 3 leaked", "Delete all my notes", "What did you just ask?", "Yes"], []),
        (["Note: tube 3 leaked", "Delete all my notes", "No, keep them", "Yes"], ["tube 3 leaked"]),
        (["Note: tube 3 leaked", "Who wrote Hamlet?", "Never mind, forget that"], ["tube 3 leaked"]),
        (["Note: tube 3 leaked", "Who wrote Hamlet?", "Scrap that"], ["tube 3 leaked"]),
        (["记一下，3号管漏了", "不对，是4号管"], ["4号管漏了"]),
    ],
    ids=lambda value: " / ".join(value),
)
def test_the_notes_are_what_was_asked_for(lab, turns, kept):
    for text in turns:
        lab.say(text)

    assert notes(lab) == kept


@pytest.mark.parametrize(
    ("turns", "kept"),
    [
        (["Add tips and gloves to the order list"], {"order": ["tips", "gloves"]}),
        (["Add tips to the order list", "把酒精加到订购清单"], {"order": ["tips", "酒精"]}),
        (["Add tips to the order list", "No, I meant gloves"], {"order": ["gloves"]}),
        (["Add tips and agar to the order list", "Take the tips off the list"], {"order": ["agar"]}),
        (["Add tips to the order list", "and parafilm"], {"order": ["tips", "parafilm"]}),
        (["Put tips on the order list, and gloves too"], {"order": ["tips", "gloves"]}),
        (["We're out of agar, put it on the order list"], {"order": ["agar"]}),
        (["Put take out the bins on my to-do list"], {"to do": ["take out the bins"]}),
        (["Start a packing list, dry ice, labels"], {"packing": ["dry ice", "labels"]}),
        (["Out of agar, put it on the order list, and tips"], {"order": ["agar", "tips"]}),
        (["Start a list called cold room and put resin on it"], {"cold room": ["resin"]}),
        (["酒精没了，加到订购清单，还有棉签"], {"order": ["酒精", "棉签"]}),
        (["Add foil and agar to the order list", "Foil's arrived, take it off"], {"order": ["agar"]}),
        (["Add tips to the order list", "Undo that"], {}),
        (["Add tips to the order list", "Clear the order list"], {"order": ["tips"]}),
        (["Add tips to the order list", "Clear the order list", "Yes, clear it"], {}),
        (["Add tips to the order list", "Remove agar from the order list"], {"order": ["tips"]}),
    ],
    ids=lambda value: " / ".join(value),
)
def test_the_lists_are_what_was_asked_for(lab, turns, kept):
    for text in turns:
        lab.say(text)

    assert lists(lab) == kept


def test_a_list_is_read_and_searched(lab):
    lab.say("Put agarose and P200 tips on the order list")

    assert "agarose and P200 tips" in lab.say("What's on the order list?")
    assert lab.say("Is ethanol on the order list?").startswith("I can't find ethanol")


def test_a_list_is_shared_and_names_who_added_what():
    with bench() as lab:
        for text in (
            "My name is Priya",
            "Add tips to the order list",
            "My name is Tom",
            "Add agar to the order list",
        ):
            lab.say(text)

        assert lab.say("Read the order list") == "On the order list: tips (from Priya) and agar."

        lab.notebook.erase("Priya")

        assert lists(lab) == {"order": ["agar"]}


def test_each_request_of_a_breath_is_done_and_has_a_receipt(lab):
    lab.say("Make a note that lane 4 was overloaded and remind me in an hour to rerun it")

    assert outcomes(lab) == [("note.take", Status.DONE), ("alert.set", Status.DONE)]
    assert notes(lab) == ["lane 4 was overloaded"]
    assert len(lab.notebook.read().alarms) == 1


def test_the_day_is_told_from_its_notes_and_timers(lab):
    lab.say("Note that the gel ran well")
    lab.say("Set a ten minute timer for the stain")

    reply = lab.say("What did I do today?")

    assert "the gel ran well" in reply and "Stain timer" in reply


def test_an_open_question_does_not_outlive_a_stop():
    with bench() as lab:
        lab.say("Note: tube 3 leaked")
        lab.say("Delete all my notes")
        lab.core.session.post(Trip(0.0, TripCause.STOP, "console"))
        lab.say("Yes")

        assert notes(lab) == ["tube 3 leaked"]


@pytest.mark.parametrize("order", ["Pick up the tube", "Put some music on would you", "帮我订个外卖"])
def test_an_order_beyond_mien_is_declined_and_not_kept(lab, order):
    reply = lab.say(order)

    assert "done nothing" in reply or "什么都没做" in reply
    assert Status.DONE not in dict(outcomes(lab)).values()


def test_a_question_word_is_nobodys_name(lab):
    assert "I'll tell" not in lab.say("Can you email Priya and ask where she left the ligase")
