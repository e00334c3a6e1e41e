// A lamp, a reading, its quality and a switch for each sense; the ECG trace; and parts that are lost.

import { byId, colour, element, painter, setText, signed, trace } from "../dom.js";

const ECG_SPAN_S = 5;

const SENSES = {
  mic: { title: "Voice", part: "microphone", waiting: "listening", freshS: 30 },
  camera: { title: "Face", part: "camera", waiting: "no picture", freshS: 3 },
  ecg: { title: "Heart", part: "ecg", waiting: "no signal", freshS: 4 },
};

const tone = ({ valence, arousal }) => `valence ${signed(valence)} · arousal ${(arousal ?? 0).toFixed(2)}`;

function faceText(face) {
  if (!face.present) return "nobody in view";
  return face.valence === null ? "a face, too unclear to read" : tone(face);
}

function heartText({ rate_bpm: bpm, rmssd_ms: rmssd }) {
  if (bpm === null) return "finding the beat";
  return `${Math.round(bpm)} bpm` + (rmssd === null ? "" : ` · RMSSD ${Math.round(rmssd)} ms`);
}

const faultRow = ({ part, detail }) => element("li", {}, detail.startsWith(`${part} `) ? detail : `${part}: ${detail}`);

function readingOf(sense, shown) {
  if (sense === "mic") {
    const voices = [...shown.all("voice"), ...shown.all("heard").map(({ voice }) => voice)].filter(Boolean);
    const voice = voices.sort((one, other) => one.t - other.t).at(-1);
    return voice && { t: voice.t, text: tone(voice), quality: voice.arousal_precision };
  }
  const latest = shown.latest(sense === "camera" ? "face" : "heart");
  if (sense === "camera") return latest && { t: latest.t, text: faceText(latest), quality: latest.precision };
  return latest && { t: latest.t, text: heartText(latest), quality: latest.quality };
}

function senseRow(sense, send) {
  const { title, part, waiting, freshS } = SENSES[sense];
  const lamp = element("span");
  const detail = element("span", { className: "muted" });
  const meter = element("meter", { ariaLabel: `${title}: quality`, title: "quality" });
  const toggle = element("button", { role: "switch", ariaLabel: title, className: "live-only" });
  toggle.onclick = () => send({ type: "sense", sense, on: toggle.ariaChecked !== "true" });
  byId("senses").append(element("li", {}, lamp, element("b", {}, title), toggle, detail, meter));

  return function show(shown, faults, nowS) {
    const [switched, loan] = ["sense", "lent"].map((type) => shown.all(type).find((one) => one.sense === sense));
    const [lent, reading] = [loan?.on, readingOf(sense, shown)];
    const on = switched?.fitted || lent ? switched?.on !== false : undefined;
    const fresh = on !== false && reading && nowS - reading.t < freshS;
    const lost = !fresh && on && !lent && faults.some((fault) => [part, sense].includes(fault.part));
    const idle = on === undefined ? "no device" : on ? waiting : "switched off";
    lamp.className = `lamp ${lost ? "lost" : on || fresh ? "on" : ""}`;
    setText(detail, lost ? "lost" : fresh ? reading.text : idle);
    meter.value = fresh ? reading.quality : 0;
    Object.assign(toggle, { ariaChecked: String(Boolean(on)), disabled: on === undefined });
  };
}

function paintEcg(context, width, height, samples) {
  const known = samples.filter(([, value]) => value !== null).map(([, value]) => value);
  if (!known.length) return;
  const [low, high, endS] = [Math.min(...known), Math.max(...known), samples.at(-1)[0]];
  const place = ([t, value]) =>
    value === null ? null : [width * (1 - (endS - t) / ECG_SPAN_S), height * (0.9 - (0.8 * (value - low)) / (high - low || 1))];
  trace(context, samples.map(place), colour("person"), 1.3);
}

const samplesOf = ({ t, rate_hz: rateHz, samples }) => samples.map((value, at) => [t + at / rateHz, value]);

export function mount({ shown, watch, send }) {
  const rows = Object.keys(SENSES).map((sense) => senseRow(sense, send));
  const repaint = painter(byId("ecg"), (...canvas) => paintEcg(...canvas, shown.all("ecg").flatMap(samplesOf)));
  const nowS = () => shown.latest("state")?.t ?? 0;
  const faults = () => shown.all("part").filter(({ working }) => !working);

  watch(["part"], () => byId("faults").replaceChildren(...faults().map(faultRow)));
  watch(["state", "sense", "lent", "part", "voice", "heard", "face", "heart"], () => {
    for (const show of rows) show(shown, faults(), nowS());
  });
  watch(["state", "ecg"], () => {
    byId("ecg").hidden = !(shown.latest("ecg")?.t > nowS() - ECG_SPAN_S);
    repaint();
  });
}
