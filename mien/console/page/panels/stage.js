// The face, with a word for its mood and for what it is doing.

import { STAGES, byId, clamp, moodText, setText, signed } from "../dom.js";

const AURAS = { calm: [150, 125, 255], glad: [255, 125, 130], low: [50, 120, 255] };

function aura(valence) {
  const toward = valence > 0 ? AURAS.glad : AURAS.low;
  const share = clamp(3 * Math.abs(valence));
  return AURAS.calm.map((channel, at) => Math.round(channel + share * (toward[at] - channel))).join(" ");
}

function activityIn(shown) {
  if (shown.about.mirror) return "Mirroring you";
  if (shown.latest("hearing")?.speaking) return "Listening";
  if (shown.latest("thinking")?.active) return "Thinking";
  const ended = new Set(shown.all("turn").map(({ turn }) => turn));
  return shown.all("say").some(({ turn }) => !ended.has(turn)) ? "Speaking" : "";
}

export function mount({ shown, watch }) {
  byId("avatar").src = `/avatar${location.search}`; // with the token, and any options for the face
  watch(["hearing", "thinking", "say", "turn"], () => setText(byId("activity"), activityIn(shown)));
  watch(["state"], () => {
    const state = shown.latest("state");
    const whose = shown.about.mirror ? state?.person : state;
    setText(byId("mood"), state ? moodText(whose) : "");
    const bond = state && `attitude to you ${signed(state.attitude)} · stage ${STAGES[state.stage]}`;
    setText(byId("bond"), bond || "");
    byId("stage").style.setProperty("--aura", aura(whose?.valence ?? 0));
  });
}
