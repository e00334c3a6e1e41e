"""Looks at the face in a real browser."""

import cv2
import numpy as np
from playwright.sync_api import expect

# The extremes are kept as each frame is drawn, because a slow browser shows a syllable for one frame only.
WATCH = """() => {
  const face = window.mienFace;
  const draw = face.draw;
  window.most = {};
  face.draw = (...parts) => {
    draw(...parts);
    const values = Object.entries(face.values());
    for (const [id, value] of values) most[id] = Math.max(most[id] ?? -Infinity, value);
  };
}"""


def open_console(page, served):
    """Without the face, which spares the CPU."""
    page.route("**/avatar", lambda route: route.fulfill())
    page.goto(served.url)
    expect(page.locator("body")).to_contain_class("connected")


def drawn_face(frame):
    frame.wait_for_function("() => window.mienFace && Object.keys(mienFace.values()).length")
    frame.evaluate(WATCH)
    return frame


def face_in_console(page):
    frame = page.wait_for_selector("#avatar[src]").content_frame()
    frame.wait_for_url("**/avatar*")
    return drawn_face(frame)


def picture(page):
    png = np.frombuffer(page.screenshot(omit_background=True), np.uint8)
    return cv2.imdecode(png, cv2.IMREAD_UNCHANGED)
