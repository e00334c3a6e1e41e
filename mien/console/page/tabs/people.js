// Lists the people that Mien knows, and enrols or forgets their voices.

import { card, element, line, list, muted, row } from "../dom.js";

export const title = "People";

const RATE_HZ = 16000;
const MAX_S = 60;
const MAX_FILE_MB = 50;
// Within the console's limits of size and rate.
const PART_BYTES = 11000;
const PART_EVERY_MS = 60;

export function mount(root, { request, watch }) {
  const known = list();
  const message = element("p", { className: "muted", role: "status" });
  const name = element("input", { ariaLabel: "Name", placeholder: "Name", maxLength: 80, required: true });
  const files = element("input", { type: "file", accept: "audio/*", multiple: true, ariaLabel: "Recordings" });
  const agreed = element("input", { type: "checkbox" });
  const submit = element("button", { className: "primary" }, "Enrol");
  const form = element(
    "form",
    { onsubmit: enrol, onchange: () => (agreed.required = files.files.length > 0) },
    element("p", { className: "muted" }, `Choose 6 to ${MAX_S} seconds of this person alone. Or they can say “remember my voice”.`),
    row(name),
    row(files),
    element("label", { className: "row" }, agreed, "They have agreed to a voice print"),
    row(submit),
  );
  form.style.cssText = "display: grid; gap: 0.6rem";
  root.append(card("Known people", known), card("Enrol", form, message));

  const tell = (text) => (message.textContent = text);
  const complain = (error) => tell(error.message);
  const refresh = () => request({ action: "show" }).then(show, complain);

  function show({ people }) {
    known.replaceChildren(...(people.length ? people.map(personLine) : [muted("Nobody is known by name.")]));
  }

  function personLine(person) {
    const stale = person.enrolled_at ? "voice print out of date: enrol again" : "by name only";
    const voice = person.voice ? `voice from ${person.speech_s} s of speech` : stale;
    const item = line(element("strong", {}, person.name), muted(voice));
    if (person.enrolled_at) {
      item.append(element("button", { className: "danger", onclick: () => forget(person.name) }, "Forget voice"));
    }
    return item;
  }

  function forget(who) {
    if (!confirm(`Erase the voice print of ${who}? Their memories and notes stay.`)) return;
    request({ action: "forget", name: who }).then((page) => {
      show(page);
      tell(`The voice print of ${who} is erased.`);
    }, complain);
  }

  async function enrol(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      const who = name.value;
      const sent = files.files.length ? await send(await soundOf(files.files)) : {};
      const page = await request({ action: "enrol", name: who, ...sent });
      show(page);
      tell(`${page.done.name} is now known by ${page.done.voice ? "voice" : "name"}.`);
      form.reset();
      agreed.required = false;
    } catch (error) {
      complain(error);
    }
    submit.disabled = false;
  }

  async function send(bytes) {
    const upload = String(Math.random());
    for (let start = 0; start < bytes.length; start += PART_BYTES) {
      tell(`Sending: ${Math.round((100 * start) / bytes.length)} %`);
      const sound = btoa(String.fromCharCode(...bytes.subarray(start, start + PART_BYTES)));
      const pause = new Promise((resolve) => setTimeout(resolve, PART_EVERY_MS));
      await Promise.all([request({ action: "upload", upload, start, sound }), pause]);
    }
    return { upload, start: bytes.length };
  }

  watch(["turn"], () => root.offsetParent && refresh());
  return { shown: refresh };
}

// The files one after another, as 16-bit mono, up to MAX_S.
async function soundOf(files) {
  const samples = new Int16Array(MAX_S * RATE_HZ);
  let length = 0;
  for (const file of files) {
    if (file.size > MAX_FILE_MB * 1e6) throw new Error(`${file.name}: larger than ${MAX_FILE_MB} MB`);
    const decoder = new OfflineAudioContext(1, 1, RATE_HZ);
    const sound = await decoder.decodeAudioData(await file.arrayBuffer()).catch(() => {
      throw new Error(`${file.name}: not a sound file that this browser can read`);
    });
    const channels = Array.from({ length: sound.numberOfChannels }, (_, at) => sound.getChannelData(at));
    for (let at = 0; at < sound.length && length < samples.length; at++) {
      const mean = channels.reduce((sum, channel) => sum + channel[at], 0) / channels.length;
      samples[length++] = 32767 * Math.min(1, Math.max(-1, mean));
    }
  }
  return new Uint8Array(samples.buffer, 0, 2 * length);
}
