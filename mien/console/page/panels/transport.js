// Play, pause and the time slider, shown when the console plays a recording.

import { byId, setText } from "../dom.js";

const POLL_MS = 200;
const SEEK_GAP_MS = 80;

const minutes = (s) => `${Math.floor(s / 60)}:${String(Math.floor(s % 60)).padStart(2, "0")}`;

export function mount({ on, request }) {
  const slider = byId("position");
  let playing = true; // as the button says at first: a recording plays once a page is open
  let wantedS = null;
  let seeking = false;

  async function order(body) {
    const answer = await request("playback", body).catch(() => null);
    if (!answer) return;
    ({ playing } = answer);
    slider.max = Math.ceil(answer.duration_s * 10) / 10; // or its steps would stop short of the end
    if (!seeking) slider.value = answer.position_s;
    slider.dataset.shownS = answer.position_s;
    slider.ariaValueText = minutes(answer.position_s);
    setText(byId("play"), playing ? "Pause" : "Play");
    setText(byId("clock"), `${minutes(answer.position_s)} / ${minutes(answer.duration_s)}`);
  }

  // While the slider is dragged, one seek is under way at a time, and the newest place goes next.
  slider.oninput = async () => {
    wantedS = slider.valueAsNumber;
    if (seeking) return;
    seeking = true;
    while (wantedS !== null) {
      const seekS = wantedS;
      wantedS = null;
      await order({ seek_s: seekS });
      await new Promise((resolve) => setTimeout(resolve, SEEK_GAP_MS));
    }
    seeking = false;
  };
  byId("play").onclick = () => order({ playing: !playing });

  on("snapshot", ({ requests }) => (byId("transport").hidden = !requests.includes("playback")));
  setInterval(() => byId("transport").hidden || seeking || order({}), POLL_MS);
}
