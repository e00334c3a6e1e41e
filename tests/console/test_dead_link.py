"""The console on a phone, behind a link that goes silent without closing."""

import json
import re

import pytest
from playwright.sync_api import expect

from mien.signals import Reset, Trip, Typed
from tests.avatar_bridge.samples import state
from tests.console.cable import Cable
from tests.console.serving import receive, wait_for

RUNNING = state(joints_deg={"gripper": 12.0})
HALTED = state(tripped=True, reason="stop", joints_deg={"gripper": 12.0})


@pytest.fixture
def cable(served):
    cable = Cable(served)
    yield cable
    cable.close()


@pytest.fixture
def phone(browser, served, cable):
    faults = []
    page = browser.new_page(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.route("**/avatar", lambda route: route.fulfill())
    page.clock.install()
    served.deliver(RUNNING)
    page.goto(cable.url)
    expect(page.locator("#status")).to_have_text("Running")
    yield page
    page.close()
    assert not faults


def kinds(served):
    return [type(signal) for signal in served.submitted]


def halt(phone, served):
    served.deliver(HALTED)
    expect(phone.locator("#reset")).to_be_enabled()


def test_a_halted_phone_out_of_contact_knows_nothing_of_the_breaker_or_the_arm(phone, served, cable):
    for ways in [("up", "down"), ("up",), ("down",)]:
        halt(phone, served)
        cable.hold(*ways)

        phone.clock.run_for(1900)

        assert phone.locator("#status").inner_text() == "Unknown"
        assert "tripped" not in phone.get_by_role("alert").inner_text()
        assert phone.locator("#joints").inner_text() == ""
        assert phone.locator("#reset").is_disabled()

        served.deliver(RUNNING)
        cable.release()
        expect(phone.locator("#status")).to_have_text("Running")
        expect(phone.locator("#joints")).to_have_text("gripper12°")

    cable.hold("up", "down")
    on_coming_back = phone.evaluate("""() => {
      document.dispatchEvent(new Event("visibilitychange"));
      return document.getElementById("status").textContent;
    }""")

    assert on_coming_back == "Unknown"
    cable.release()
    expect(phone.locator("#status")).to_have_text("Running")


def test_a_stop_on_a_silent_link_says_so_and_arrives_when_the_link_returns(phone, served, cable):
    cable.hold("up", "down")

    shown = phone.evaluate("""() => {
      document.getElementById("stop").click();
      return document.getElementById("status").textContent;
    }""")

    assert shown == "Stopping…"
    expect(phone.locator("#status")).to_have_text("Unconfirmed")
    expect(phone.get_by_role("alert")).to_contain_text("mien stop")
    expect(phone.locator("#stop")).to_be_in_viewport(ratio=1)
    assert not served.submitted

    cable.release()
    expect(phone.get_by_role("alert")).to_contain_text("Stop arrived")
    assert kinds(served) == [Trip]
    halt(phone, served)
    served.deliver(RUNNING)
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_stop_is_confirmed_though_one_socket_is_jammed(phone, served, cable):
    for presses, jammed in enumerate(["/stop", "/console"], start=1):
        cable.hold("up", "down", path=jammed)
        if jammed == "/console":
            expect(phone.locator("#status")).to_have_text("Unknown")
            expect(phone.get_by_role("alert")).not_to_contain_text("Stop arrived")

        phone.tap("#stop")

        expect(phone.get_by_role("alert")).to_contain_text("Stop arrived")
        assert kinds(served) == [Trip] * presses


def test_a_reset_and_a_line_that_the_link_held_up_are_never_obeyed(phone, served, cable):
    halt(phone, served)
    phone.fill("#text", "wave")
    cable.hold("up", "down")
    at_once = phone.evaluate("""() => {
      document.getElementById("reset").click();
      document.getElementById("composer").requestSubmit();
      return document.querySelector(".line.waiting").dataset.fate;
    }""")
    assert at_once == "Sending…"
    expect(phone.locator("#status")).to_have_text("Unknown")
    expect(phone.locator("#text")).to_have_value("wave")
    phone.press("#text", "Enter")
    phone.wait_for_timeout(300)

    cable.release()

    expect(phone.locator("#status")).to_have_text("Halted")
    expect(phone.locator(".line.unheard")).to_have_attribute("data-fate", re.compile("Not heard"))
    assert not served.submitted
    phone.press("#text", "Enter")
    assert wait_for(lambda: served.submitted) == [Typed("wave")]


def test_a_reset_that_a_stop_overtook_is_refused_and_a_later_one_is_not(served):
    with served.connect("/console") as operator, served.connect("/stop") as stop_line:
        operator.send('{"type": "ping"}')
        before = receive(operator, lambda message: message["type"] == "pong")
        stop_line.send('{"type": "stop", "id": 7}')
        receipt = receive(stop_line)
        for seen in (before, receipt):
            operator.send(json.dumps({"type": "reset", "as_of_s": seen["clock_s"]}))

        assert "overtook" in receive(operator)["message"]
        wait_for(lambda: Reset in kinds(served))

    assert (receipt["type"], receipt["id"], kinds(served)) == ("stopped", 7, [Trip, Reset])


def test_the_stop_line_takes_nothing_else(served):
    with served.connect("/stop") as stop_line:
        stop_line.send('{"type": "reset"}')

        assert receive(stop_line)["type"] == "error"
    assert not served.submitted
