// The rehearsal: the meter, each turn's reason and advice, and the debrief.

import { element, onEnter, setText } from "../dom.js";

export const title = "Practice";

const REFRESH_MS = 300;
const LETTER_MS = 25;
const [LEFT, RIGHT, LINE_HEIGHT, MARGIN] = [70, 20, 22, 10]; // of the picture's words

const card = (...children) => element("section", { className: "card" }, ...children);
const row = (...children) => element("div", { className: "row" }, ...children);
const paragraph = (text, className = "") => element("p", { className }, text);
const button = (text, onclick, className = "") => element("button", { onclick, className }, text);

export function mount(root, { request, on }) {
  const choice = element("select", { ariaLabel: "Scenario", onchange: askToStart });
  const situation = paragraph("", "muted");
  const fill = element("div");
  const bar = element("div", { role: "meter", ariaLabel: "Meter", ariaValueMin: 0, ariaValueMax: 100 }, fill);
  const standing = element("strong");
  const turns = element("ul", { className: "list", ariaLive: "polite" });
  const help = element("p", { role: "alert", hidden: true });
  const input = element("input", { ariaLabel: "Your turn", placeholder: "What do you say?", maxLength: 2000 });
  const sender = button("Send", send, "primary");
  const keep = button("Keep playing", keepPlaying);
  const question = row("This ends the game under way.", button("End it and start", start, "danger"), keep);
  const problem = element("p", { role: "status" });
  const verdict = paragraph("");
  const picture = element("canvas", { role: "img", ariaLabel: "The meter, turn by turn" });
  const debrief = card(element("h2", {}, "Debrief"), verdict, picture, button("Save picture", save));
  const entry = row(input, sender);
  const heading = row(choice, button("Start again", askToStart));
  const game = card(heading, question, situation, standing, bar, turns, help, entry, problem);
  let shown = null;
  let sending = false;

  Object.assign(bar.style, { height: "14px", borderRadius: "7px", background: "#8884", overflow: "hidden" });
  Object.assign(fill.style, { height: "100%", transition: "width 0.6s, background 0.6s" });
  Object.assign(help.style, { padding: "14px", border: "1px solid var(--person)", borderRadius: "12px", fontSize: "16px" });
  input.style.flex = "1";
  picture.style.width = "100%";
  game.style.gridColumn = debrief.style.gridColumn = "1 / -1";
  debrief.hidden = question.hidden = true;
  root.append(game, debrief);

  onEnter(input, send);
  on("snapshot", () => (shown = null)); // Mien may have come back with another game

  async function send() {
    const say = input.value.trim();
    if (!say || sending) return;
    [input.value, sending] = ["", true];
    if (!(await order({ say }))) input.value ||= say;
    sending = false;
    input.focus();
  }

  function askToStart() {
    if (shown && (!shown.rounds.length || isOver(shown))) return start();
    question.hidden = false;
    keep.focus();
  }

  function keepPlaying() {
    question.hidden = true;
    if (shown) choice.value = shown.scenario;
    input.focus();
  }

  function start() {
    question.hidden = true;
    order({ restart: true, scenario: choice.value });
  }

  // Resolves to whether Mien took it.
  async function order(body) {
    const refusal = await request(body).then(() => "", (error) => error.message);
    setText(problem, refusal);
    return !refusal;
  }

  async function refresh() {
    const view = root.offsetParent && (await request({}).catch(() => null));
    if (view && (!shown || progress(view) !== progress(shown))) show(view);
    setTimeout(refresh, REFRESH_MS);
  }

  function show(view) {
    const kept = shown?.game === view.game ? shown.rounds.length : 0;
    if (!kept) turns.replaceChildren(element("li", {}, paragraph(view.opening)));
    turns.append(...view.rounds.slice(kept).map((round) => roundRow(round, round.turn === view.rounds.length)));
    shown = view;
    choice.replaceChildren(...Object.entries(view.scenarios).map(([value, text]) => element("option", { value }, text)));
    choice.value = view.scenario;
    question.hidden = true;
    setText(situation, view.situation);
    setText(standing, `${view.meter} of 100, after ${view.rounds.length} of 10 turns. Reach 80.`);
    bar.ariaValueNow = view.meter;
    Object.assign(fill.style, { width: `${view.meter}%`, background: view.colour });
    setText(help, view.break_off?.reply ?? "");
    help.hidden = !view.break_off;
    input.disabled = sender.disabled = isOver(view);
    debrief.hidden = !view.debrief || Boolean(view.break_off);
    if (!debrief.hidden) showDebrief(view).catch((error) => setText(problem, error.message));
    (view.break_off ? help : view.debrief ? verdict : entry).scrollIntoView({ block: "center" });
    input.focus({ preventScroll: true });
  }

  async function showDebrief(view) {
    setText(verdict, view.debrief);
    const png = await request({ picture: "curve" });
    if (shown !== view) return;
    const curve = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
    drawDebrief(picture, curve, view.debrief_rows);
  }

  function save() {
    element("a", { href: picture.toDataURL(), download: "practice.png" }).click();
  }

  refresh();
  return { shown: () => input.focus() };
}

const isOver = (view) => Boolean(view.debrief || view.break_off);
const progress = (view) => [view.game, view.rounds.length, view.break_off?.reply].join();

function drawDebrief(canvas, curve, rows) {
  const pen = canvas.getContext("2d");
  const style = { font: "15px system-ui, sans-serif", textBaseline: "top", fillStyle: "#323232" };
  Object.assign(pen, style);
  const lines = rows.flatMap((text) => wrapped(text, pen, curve.width - LEFT - RIGHT));
  Object.assign(canvas, { width: curve.width, height: curve.height + LINE_HEIGHT * lines.length + 2 * MARGIN });
  Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(curve, 0, 0);
  Object.assign(pen, style); // a canvas forgets it when resized
  lines.forEach((line, at) => pen.fillText(line, LEFT, curve.height + MARGIN + LINE_HEIGHT * at));
}

function wrapped(text, pen, width) {
  const lines = [""];
  for (const piece of text.match(/[!-~’]{1,30}\s*|./gsu)) {
    if (pen.measureText(lines.at(-1) + piece).width > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

function roundRow({ said, score, change, reason, advice, warning, reply }, latest) {
  const answer = paragraph(latest ? "" : reply);
  if (latest) typeInto(answer, [...reply]);
  const marks = `Score ${score}, meter ${change > 0 ? "+" : ""}${change}. ${reason} ${advice}`;
  const caution = warning ? [element("p", { style: "color: var(--arousal)" }, warning)] : [];
  return element("li", {}, element("strong", {}, said), paragraph(marks, "muted"), ...caution, answer);
}

function typeInto(node, [letter, ...rest]) {
  if (letter === undefined) return;
  node.textContent += letter;
  setTimeout(typeInto, LETTER_MS, node, rest);
}
