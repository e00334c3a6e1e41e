// Buttons that lend Mien this browser's microphone, camera and speaker, and the talk button.

import { byId } from "../dom.js";
import { startCamera } from "../media/camera.js";
import { startMicrophone } from "../media/microphone.js";
import { startSpeaker } from "../media/speaker.js";
import { openSocket } from "../../avatar/socket.js";

const DEVICES = [
  { button: "use-mic", name: "microphone", path: "/microphone", sense: "mic", start: startMicrophone },
  { button: "use-camera", name: "camera", path: "/camera", sense: "camera", start: startCamera },
  { button: "use-speaker", name: "speaker", path: "/voice", start: startSpeaker },
];
const EXPLANATIONS = {
  NotAllowedError: "the browser was refused access to it",
  NotFoundError: "this device has none",
  NotReadableError: "another program is using it",
};
const RETRY_MS = 500;

// A socket that outlasts a restart or a lost link. `onRefused` gets the reason, if Mien gives one for closing it.
function lastingLine(path, { onChange, onRefused }) {
  let socket, retry;
  const line = { onmessage() {}, backlog: () => (socket.readyState === WebSocket.OPEN ? socket.bufferedAmount : Infinity) };

  line.send = (data) => socket.send(data);
  line.close = () => {
    clearTimeout(retry);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  };
  line.reopen = () => {
    line.close();
    onChange(false);
    retry = setTimeout(connect, RETRY_MS);
  };

  function connect() {
    socket = openSocket(path);
    socket.onopen = () => onChange(true);
    socket.onmessage = (event) => line.onmessage(event);
    socket.onclose = ({ code, reason }) => (reason && code !== 1011 ? onRefused(reason) : line.reopen()); // 1011: timed out
  }

  connect();
  return line;
}

function mountDevice({ button: id, name, path, sense, start }, { shown, on, send, announce }) {
  const button = byId(id);
  const label = button.textContent;
  let loan = null;

  function showLinked(linked) {
    button.classList.toggle("reconnecting", !linked);
    button.textContent = linked ? label : `${label}: reconnecting…`;
  }

  function turnOff(cause) {
    loan?.line.close();
    loan?.release?.();
    loan = null;
    button.ariaPressed = "false";
    showLinked(true);
    if (cause) announce({ type: "error", message: `The ${name} is off: ${cause}.` });
  }

  async function turnOn() {
    if (sense && !navigator.mediaDevices) return turnOff("browsers lend it only to localhost and to HTTPS pages");
    const end = (cause) => loan === mine && turnOff(cause);
    const mine = (loan = { line: lastingLine(path, { onChange: showLinked, onRefused: end }) });
    try {
      mine.release = await start(mine.line, () => end("it was unplugged, or the browser took it back"));
    } catch (error) {
      return end(EXPLANATIONS[error.name] ?? error.message);
    }
    if (loan !== mine) return mine.release();
    if (shown.all("sense").some((one) => one.sense === sense && !one.on)) send({ type: "sense", sense, on: true });
    button.ariaPressed = "true";
  }

  on("lost", () => loan?.line.reopen()); // a silent link closes nothing by itself
  button.onclick = () => (loan ? turnOff() : turnOn());
}

function mountTalkButton({ on, send, sendAnyway }) {
  const button = byId("talk");

  function press(pressed) {
    if (pressed === (button.ariaPressed === "true")) return;
    const sent = (pressed ? send : sendAnyway)({ type: "talk", pressed }); // letting go counts however late
    button.ariaPressed = String(pressed && sent);
  }

  button.onpointerdown = () => press(true);
  button.onkeydown = ({ key }) => void ([" ", "Enter"].includes(key) && press(true));
  button.onpointerup = button.onpointerleave = button.onkeyup = button.onblur = () => press(false);
  on("snapshot", ({ push_to_talk: wanted }) => (button.hidden = !wanted));
}

export function mount(link) {
  for (const device of DEVICES) mountDevice(device, link);
  mountTalkButton(link);
}
