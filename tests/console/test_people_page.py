import base64

import pytest
from playwright.sync_api import expect

from mien.console.people_page import BYTES_PER_S, MAX_UPLOAD_S, PeoplePage
from mien.sensors.audio_file import open_sound_file
from mien.signals import MienError
from tests.console.browsing import open_console
from tests.mind.visit import Visit, bytes_in


@pytest.mark.usefixtures("speaker_model")
def test_the_page_enrols_a_voice_only_with_agreement_and_forgets_it(served, page, data, tmp_path):
    storage, hers = Visit(tmp_path / "kept").storage, sorted((data / "speech/english").glob("1998-*.flac"))
    served.console.add_requests("people", PeoplePage(storage).answer)
    open_console(page, served)
    page.get_by_role("button", name="People").click()
    page.get_by_label("Name", exact=True).fill("<b>Erin</b>")
    page.get_by_label("Recordings").set_input_files(hers[1:3])
    page.get_by_role("button", name="Enrol").click()
    expect(page.locator("#people-page input[type=checkbox]:invalid")).to_have_count(1)

    page.get_by_label("They have agreed").check()
    page.get_by_role("button", name="Enrol").click()
    expect(page.locator("li", has_text="<b>Erin</b>")).to_contain_text("voice from")
    assert storage.voices.whose(open_sound_file(hers[7]).read()) == "<b>Erin</b>"

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget voice").click()
    expect(page.get_by_text("Nobody is known by name.")).to_be_visible()
    assert b"erin" not in bytes_in(tmp_path / "kept")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "action"),
        ({"action": "enrol"}, "a name needs"),
        ({"action": "forget", "name": "Tom"}, "nobody"),
        ({"action": "upload", "sound": "A"}, "sound"),
        ({"action": "upload", "upload": "a", "start": 4}, "lost"),
        ({"action": "enrol", "name": "Tom", "upload": "a", "start": 4}, "lost"),
        ({"action": "upload", "sound": base64.b64encode(bytes(MAX_UPLOAD_S * BYTES_PER_S + 2))}, "longer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused(served, body, cause):
    with pytest.raises(MienError, match=cause):
        served.run(PeoplePage(Visit().storage).answer(body))
