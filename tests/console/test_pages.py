"""The pages in Chromium, with the test in place of the runtime."""

import numpy as np
import pytest
from playwright.sync_api import expect

from mien.avatar_bridge.frames import PARAMETERS
from mien.signals import (
    Act,
    Affect,
    AudioBlock,
    EcgBlock,
    Feedback,
    Frame,
    Heard,
    HeartReading,
    Ignition,
    Latency,
    Meaning,
    PartStatus,
    Reset,
    Say,
    SenseSwitch,
    SpeechEnded,
    Trip,
    Turn,
    Typed,
    VoiceReading,
    Voicing,
)
from tests.avatar_bridge.samples import clip, state
from tests.console.browsing import drawn_face, face_in_console, open_console, picture
from tests.console.serving import wait_for

PLAIN = Meaning(0, 0.2, 0.4, 0.1, Act.NEUTRAL, Feedback.NONE)
CALM = Affect(0, 0.2, 0.4)
MARKUP = '<img src="x" onerror="document.title = 1"> & <b>bold</b>'


def submitted(served, kind):
    return wait_for(lambda: [signal for signal in served.submitted if isinstance(signal, kind)])


def test_the_face_has_a_clear_background_and_captions_that_stay_text(page, served):
    page.set_viewport_size({"width": 400, "height": 300})
    page.goto(served.url + "/avatar?captions=1&fps=4")
    drawn_face(page)
    opacity = picture(page)[:, :, 3]
    served.deliver(Voicing(0, clip("a", each_s=120, text=MARKUP)))

    assert (opacity[0, 0], opacity[150, 200]) == (0, 255)
    expect(page.locator("#caption")).to_have_text(MARKUP)
    expect(page.locator("#caption")).to_be_visible()


def test_the_face_shuts_its_mouth_when_mien_goes_and_comes_back_with_it(page, serve, served):
    page.set_viewport_size({"width": 200, "height": 200})
    served.deliver(Voicing(0, clip("a", each_s=120)))
    page.goto(served.url + "/avatar?fps=4")
    drawn_face(page).wait_for_function("() => mienFace.values().ParamMouthOpenY > 0.9")

    served.close()
    page.wait_for_function("() => mienFace.values().ParamMouthOpenY === 0")
    serve(console={"port": served.port}).deliver(state(valence=-0.5))

    page.wait_for_function("() => mienFace.values().ParamMouthForm < -0.5")


def test_a_page_gives_up_a_socket_that_never_speaks_and_opens_another(page, served):
    sockets = []
    page.clock.install()
    page.route_web_socket("**/console", lambda socket: sockets.append(socket))  # opens, and never speaks
    page.route("**/avatar", lambda route: route.fulfill())
    page.goto(served.url)

    page.clock.run_for(9500)

    expect(page.locator("#status")).to_have_text("Unknown", timeout=1)
    wait_for(lambda: page.evaluate("1") and len(sockets) >= 2)


def test_the_conversation_stays_text_and_keeps_only_what_was_played(page, served):
    open_console(page, served)
    served.deliver(Heard(1, MARKUP, PLAIN), Say(1, "One,", CALM), Say(1, "two, three.", CALM))
    expect(page.locator(".line")).to_have_text([MARKUP, "One, two, three."])

    served.deliver(
        SpeechEnded(2, 1, "One, two"),
        Turn(2, MARKUP, "One, two", Feedback.NONE),
        state(tripped=True, reason=MARKUP),
    )

    expect(page.locator(".line")).to_have_text([MARKUP, "One, two"])
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    assert page.locator("main img, header p img, .line b").count() == 0


def test_the_log_follows_through_another_tab_unless_the_reader_has_scrolled_up(page, served):
    served.add_requests("people", None)  # a tab to go to
    open_console(page, served)
    tabs, newest = page.locator("#tabs button"), page.locator(".line").last

    def chatter(word):
        served.deliver(*(Heard(1, f"{word} {number}", PLAIN) for number in range(160)))
        expect(newest).to_have_text(f"{word} 159")

    for word in ("early", "late"):
        tabs.last.click()
        chatter(word)
        tabs.first.click()
        expect(newest).to_be_in_viewport()
    expect(page.locator(".line")).to_have_count(300)

    page.get_by_text("late 80").scroll_into_view_if_needed()
    served.deliver(Heard(1, "one more", PLAIN))
    expect(newest).to_have_text("one more")
    expect(newest).not_to_be_in_viewport()
    page.fill("#text", "hi")
    page.keyboard.press("Enter")
    expect(page.get_by_text("one more")).to_be_in_viewport()


def test_the_panels_show_the_senses_their_faults_the_arm_and_latency(page, served):
    served.deliver(
        SenseSwitch("ecg", on=True), SenseSwitch("camera", on=True), Latency(1, "first_sound", 640)
    )
    open_console(page, served)
    served.deliver(
        HeartReading(1, 72, 41, 0.2, 0.9, 0.6),
        EcgBlock(0, 100, np.sin(np.arange(100, dtype=np.float32))),
        Heard(1, "hello", PLAIN, VoiceReading(1, -0.3, 0.6, 0.4, 0.6, 2.0)),
        PartStatus(1, "camera", False, "unplugged"),
        state(1, ignited=("appraisal",), joints_deg={"gripper": 12.0}),
    )

    expect(page.locator("#senses .muted")).to_have_text(
        ["valence −0.30 · arousal 0.60", "lost", "72 bpm · RMSSD 41 ms"]
    )
    expect(page.locator("#ecg")).to_be_visible()
    expect(page.locator("#faults")).to_have_text("camera: unplugged")
    page.set_viewport_size({"width": 1280, "height": 660})
    expect(page.locator("#faults")).to_be_in_viewport(ratio=1)
    expect(page.locator("#streams .lit")).to_have_text(["appraisal"])
    expect(page.locator("#joints")).to_have_text("gripper12°")
    expect(page.locator("#stages")).to_have_text("first sound640 ms")

    idle = Ignition(2, "a neutral remark", (), CALM, Affect(0.004, 0.2, 0.4))
    drift = Ignition(2, "they seem calm", (), CALM, Affect(0.1, 0.2, 0.4), gradual=True)
    served.deliver(Ignition(1, "expert mode", (), CALM, Affect(0, 0.2, 0.6)), *[idle, drift] * 10)
    served.deliver(state(2, arm_paused=True))
    expect(page.locator("#status")).to_have_text("Arm paused")
    expect(page.get_by_role("alert")).to_contain_text("a word that may be")
    expect(page.locator("#reset")).to_be_disabled()
    expect(page.locator("#ignitions li")).to_have_text(
        ["they seem calmslow drift", "expert modedominance +0.20"]
    )

    served.deliver(state(3))
    expect(page.locator("#status")).to_have_text("Running")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_keyboard_alone_can_type_switch_stop_and_reset(page, served):
    served.deliver(SenseSwitch("camera", on=True), state(tripped=True, reason="stop"))
    open_console(page, served)

    def tab_to(name):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.id") == name:
                return
        pytest.fail(f"Tab never reaches {name}")

    tab_to("reset")
    page.keyboard.press("Enter")
    tab_to("Message")
    page.keyboard.type("hi\n")
    tab_to("Face")
    page.keyboard.press("Space")
    submitted(served, SenseSwitch)
    page.keyboard.press("Escape")
    submitted(served, Trip)

    assert [type(signal) for signal in served.submitted] == [Reset, Typed, SenseSwitch, Trip]
    assert served.submitted[1:3] == [Typed("hi"), SenseSwitch("camera", on=False)]


def test_a_restart_loses_no_stop_no_lent_device_and_no_typed_line_unseen(page, serve, served):
    page.add_init_script(
        "AudioBufferSourceNode.prototype.start = function () { window.played = this.buffer }"
    )
    served.deliver(Typed("Please wave"))
    open_console(page, served)
    expect(page.locator(".line.waiting")).to_have_text("Please wave")
    for device in ("mic", "camera", "speaker"):
        page.click(f"#use-{device}")
    submitted(served, AudioBlock)
    served.close()
    expect(page.locator("#status")).to_have_text("Unknown")
    expect(page.locator("#use-mic")).to_contain_text("reconnecting")
    page.click("#stop")
    expect(page.get_by_role("alert")).to_contain_text("Stop was not confirmed")

    again = serve(console={"port": served.port})

    assert submitted(again, Trip) and submitted(again, AudioBlock) and submitted(again, Frame)
    wait_for(lambda: again.deliver(Voicing(0, clip("aa"))) or page.evaluate("window.played?.duration"))
    assert page.evaluate("played.duration") == pytest.approx(0.4)
    expect(page.locator(".line.unheard")).to_have_text("Please wave")
    expect(page.locator("#use-mic")).to_have_text("Microphone")

    with again.connect("/camera"):
        expect(page.locator("#lines")).to_contain_text("The camera is off: another page has taken its place")
    expect(page.locator("#use-camera")).to_have_attribute("aria-pressed", "false")


def test_on_a_phone_with_a_token_all_fits_and_stop_stays_in_reach(page, serve, monkeypatch):
    monkeypatch.setattr("mien.console.trust.is_loopback", lambda host: False)
    served = serve()
    served.deliver(Heard(1, "x" * 500, PLAIN), state())
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{served.url}/?fps=4&token={served.token('console')}")
    expect(page.locator("#mood")).to_have_text("neutral")
    face_in_console(page)

    page.locator("#latency").scroll_into_view_if_needed()

    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#stop")).to_be_in_viewport(ratio=1)
    assert page.locator("#stop").bounding_box()["height"] >= 44


def test_the_browser_lends_its_microphone_and_camera_and_takes_them_back(page, served):
    served.deliver(SenseSwitch("mic", on=False))
    open_console(page, served)
    page.click("#use-mic")
    page.click("#use-camera")

    wait_for(lambda: any(np.abs(block.samples).max() > 0.01 for block in submitted(served, AudioBlock)))
    assert submitted(served, Frame)[0].bgr.shape[1] == 640
    assert submitted(served, SenseSwitch) == [SenseSwitch("mic", on=True)]

    page.evaluate("() => { for (const until = Date.now() + 1000; Date.now() < until; ); }")  # the page stalls
    resumed_s = served.now_s()
    wait_for(lambda: submitted(served, AudioBlock)[-1].at_s > resumed_s)
    assert submitted(served, AudioBlock)[-1].at_s < served.now_s() + 0.4  # or latencies come out negative
    camera_switch = page.get_by_role("switch", name="Face")
    wait_for(lambda: served.deliver(state()) or camera_switch.is_checked())

    track = page.evaluate_handle("document.getElementById('preview').srcObject.getTracks()[0]")
    page.click("#use-camera")
    expect(page.locator("#use-camera")).to_have_attribute("aria-pressed", "false")
    assert track.evaluate("track => track.readyState") == "ended"
    wait_for(lambda: served.deliver(state()) or camera_switch.is_disabled())


def links_for(page, served, own, groups=None, mapping=None):
    page.goto(served.url + "/static/avatar/icon.svg")
    parameters = [dict(zip(("id", "min", "usual", "max"), row, strict=True)) for row in own]
    description = {"spans": {name: list(span) for name, span in PARAMETERS.items()}}
    description |= {"groups": groups or {}, "mapping": {"parameters": mapping}}
    plan = """async ([own, description]) => {
      const { planLinks } = await import("/static/avatar/mapping.js");
      const links = [...planLinks(own, description)];
      return Object.fromEntries(links.map(([id, link]) => [id, [link.source, ...link.range]]));
    }"""
    return page.evaluate(plan, [parameters, description])


def test_old_ids_vowel_mouths_and_odd_ranges_are_mapped(page, served):
    old = [("PARAM_MOUTH_OPEN_Y", 0, 0, 2), ("PARAM_EYE_L_OPEN", 0, 1, 2), ("PARAM_HAIR", -1, 0, 1)]
    assert links_for(page, served, [*old, ("PARAM_BODY_X", -10, 0, 10)]) == {
        "PARAM_BODY_X": ["ParamBodyAngleX", -10, 0, 10],
        "PARAM_MOUTH_OPEN_Y": ["ParamMouthOpenY", 0, 0, 2],
        "PARAM_EYE_L_OPEN": ["ParamEyeLOpen", 0, 1, 1.3],
    }

    vowels = [*((f"Param{vowel}", 0, 0, 1) for vowel in "AIUEO"), ("ParamMouthUp", 0, 1, 1)]
    assert links_for(page, served, vowels, groups={"LipSync": ["ParamA"]}) == {
        **{f"Param{vowel.upper()}": [vowel, 0, 0, 1] for vowel in "aiueo"},
        "ParamMouthUp": ["ParamMouthForm", 0, 0.3, 1],
    }

    odd = [("ParamMouthForm", -2, 1, 1), ("ParamCheek", -1, 0, 1), ("Jaw", 0, 0, 5), ("ParamBreath", 0, 0, 1)]
    assert links_for(page, served, odd, {"LipSync": ["Jaw"]}, {"ParamBreath": {"source": "none"}}) == {
        "ParamMouthForm": ["ParamMouthForm", -2, pytest.approx(1 / 3), 1],
        "ParamCheek": ["ParamCheek", 0, 0, 1],
        "Jaw": ["ParamMouthOpenY", 0, 0, 5],
    }
