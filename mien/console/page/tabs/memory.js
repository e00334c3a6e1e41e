// Shows, corrects, deletes and exports what is held about each person.

import { STAGES, card, element, line, list, muted, onEnter, row, spaced } from "../dom.js";

export const title = "Memory";

const localDay = (time) => new Date(time).toLocaleDateString("sv"); // as 2026-01-31
const chip = (text) => element("span", { className: "chip" }, text);
// By a double click's second half, another row's button may lie under the pointer.
const button = (text, act, className = "") =>
  element("button", { onclick: ({ detail }) => detail > 1 || act(), className }, text);

export function mount(root, { request, history, watch }) {
  let chosen = ""; // until somebody is, the page follows whoever speaks
  let acting = 0; // changes under way, whose answers bring the page up to date
  const who = element("select", { ariaLabel: "Person", onchange: () => choose(who.value) });
  const search = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search", size: 10, oninput: () => act("show") });
  const message = element("p", { className: "muted", role: "status" });
  const [memories, standing, permissions, monitors, used] = [list(), list(), list(), list(), list("Nothing.")];
  const notebook = { note: list("None."), item: list("None."), alert: list("None.") };
  const controls = row(who, search, button("Export", exportAll), button("Forget all", forgetAll, "danger"));
  const [main, lastReply] = [card("Memories", controls, message, memories), card("Used in the last reply", used)];
  for (const one of [main, lastReply]) one.classList.add("wide");
  search.classList.add("grow");
  root.append(
    main,
    lastReply,
    card("Notes", notebook.note),
    card("Lists", notebook.item),
    card("Timers and reminders", notebook.alert),
    card("Relationship", standing),
    card("Permissions", permissions),
    card("Monitors", monitors),
  );

  function complain(error) {
    message.textContent = error.message;
  }

  function act(action, fields = {}) {
    const person = action === "show" ? chosen : who.value;
    const changes = Number(action !== "show");
    acting += changes;
    request({ action, person, search: search.value, ...fields })
      .finally(() => (acting -= changes))
      .then(show, complain);
  }

  function choose(person) {
    chosen = person;
    act("show");
  }

  function confirmForgetting(doomed) {
    const texts = doomed.map(({ text }) => `• ${text}`).join("\n");
    if (confirm(`These are earlier versions of it, or hold its name, so all would go:\n\n${texts}`)) {
      act("forget", { id: doomed[0].id, also: doomed.map(({ id }) => id) });
    }
  }

  function startOver() {
    if (confirm(`Take the relationship with ${who.value} back to S0? This cannot be undone.`)) act("start_over");
  }

  function forgetAll() {
    if (confirm(`Delete everything about ${who.value}? This cannot be undone.`)) act("forget_person");
  }

  function exportAll() {
    request({ action: "export", person: who.value }).then(download, complain);
  }

  function show(page) {
    chosen &&= page.person; // a correction may have renamed them
    who.replaceChildren(...page.people.map((name) => new Option(name, name, false, name === page.person)));
    message.textContent = summary(page);
    memories.replaceChildren(...page.memories.map(memoryLine));
    for (const [kind, entries] of Object.entries(notebook)) {
      entries.replaceChildren(...page.entries.filter((entry) => entry.kind === kind).map(entryLine));
    }
    standing.replaceChildren(
      line(element("strong", {}, STAGES[page.stage]), button("Start over", startOver)),
      ...page.evidence.map(({ kind, day }) => line(element("span", {}, spaced(kind)), muted(day))),
    );
    permissions.replaceChildren(
      switchLine("store new memories", page.remembering ? "granted" : "revoked", "remember"),
      ...Object.entries(page.permissions).map(([permission, state]) =>
        switchLine(spaced(permission), state, "permit", { permission }),
      ),
    );
    monitors.replaceChildren(...page.monitors.map(monitorLine));
    if (page.would_forget.length) confirmForgetting(page.would_forget);
  }

  function entryLine({ text, detail, key }) {
    const forget = button("Forget", () => act("forget_entry", { key }), "danger");
    return line(element("span", {}, text), muted(detail), forget);
  }

  function memoryLine(memory) {
    const words = element(memory.status === "retired" ? "s" : "span", {}, memory.text);
    const facts = `${localDay(memory.said_at)}, ${memory.source}, confidence ${memory.confidence}`;
    const labels = [memory.kind, memory.status, memory.permission].filter((label) => !/active|open/.test(label));
    const item = line(
      words,
      ...labels.map((label) => chip(spaced(label))),
      ...(memory.due ? [chip(`due ${memory.due}`)] : []),
      muted(facts),
      row(
        button("Correct", () => edit(item, memory)),
        button("Forget", () => act("forget", { id: memory.id }), "danger"),
      ),
    );
    return item;
  }

  function edit(item, { id, text }) {
    const input = element("input", { value: text, ariaLabel: "Corrected memory" });
    const save = () => act("correct", { id, text: input.value });
    onEnter(input, save);
    const editor = line(input, button("Save", save, "primary"), button("Cancel", () => act("show")));
    // Here Esc leaves the box, as it does everywhere else on the web. A second Esc is Stop.
    editor.onkeydown = (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      event.stopPropagation();
      editor.replaceWith(item);
    };
    item.replaceWith(editor);
    input.focus();
  }

  function switchLine(name, state, action, fields = {}) {
    const set = (on) => () => act(action, { ...fields, on });
    const choices = [state !== "granted" && button("Grant", set(true)), state !== "revoked" && button("Revoke", set(false))];
    return line(element("span", {}, name), row(chip(state), ...choices.filter(Boolean)));
  }

  function showUsed() {
    const { recalled = [], recall_reasons: reasons = [] } = history.latest("turn") ?? {};
    used.replaceChildren(...recalled.map((text, at) => element("li", {}, text, " ", muted(reasons[at] ?? ""))));
  }

  // A turn may have changed what is held, and so may a forgetting, which comes as a snapshot.
  watch(["turn"], ({ type }) => {
    showUsed();
    if (!root.offsetParent) for (const held of [memories, ...Object.values(notebook)]) held.replaceChildren();
    else if (!acting && (type === "snapshot" || !memories.querySelector("input"))) act("show");
  });
  showUsed();
  return { shown: () => act("show") };
}

function download(held) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(held, null, 2)], { type: "application/json" }));
  element("a", { href, download: "mien-memory.json" }).click();
  URL.revokeObjectURL(href);
}

function monitorLine({ name, value, limit, exceeded }) {
  const reading = exceeded ? chip("turned down") : muted(`${+value.toFixed(2)} of ${limit}`);
  return line(element("span", {}, name), reading, element("meter", { max: limit, value, ariaLabel: name }));
}

function summary({ forgotten, memories, matching }) {
  if (forgotten) {
    const copies = forgotten.still_in.join(", ");
    return `Forgotten: ${forgotten.count}. ${copies ? `These files still hold the words: ${copies}` : ""}`;
  }
  if (!matching) return "Nothing here.";
  return matching > memories.length ? `The latest ${memories.length} of ${matching}. Search for others.` : "";
}
