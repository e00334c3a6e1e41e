// What the console shows: a copy of Mien's History (history.py), which says what to keep and what to drop.
// Panels draw from this alone and remember nothing, so a live page, a late one and a replay all agree.

export function followHistory() {
  const kept = new Map(); // by type, and then by key
  const watchers = [];
  const shown = {
    about: { arm: [] }, // the latest snapshot
    chart: [],
    all: (type) => [...(kept.get(type)?.values() ?? [])], // oldest first
    latest: (type) => shown.all(type).at(-1),
  };

  function keep(message) {
    if (!kept.has(message.type)) kept.set(message.type, new Map());
    kept.get(message.type).delete(message.key);
    kept.get(message.type).set(message.key, message);
  }

  // Returns a test of whether messages of a type have changed.
  function apply(message) {
    if (message.type === "snapshot") {
      kept.clear();
      message.messages.forEach(keep);
      Object.assign(shown, { about: message, chart: message.chart });
      return () => true;
    }
    if (message.key === undefined) return () => false;
    const changed = [message.type];
    for (const key of message.drops ?? []) {
      for (const [type, messages] of kept) if (messages.delete(key)) changed.push(type);
    }
    keep(message);
    if (message.chart) shown.chart = [...shown.chart, message.chart.row].slice(-message.chart.length);
    return (type) => changed.includes(type);
  }

  // Returns the drawing that is now due.
  function take(message) {
    const hasChanged = apply(message);
    return watchers.filter(({ types }) => types.some(hasChanged)).map(({ draw }) => draw);
  }

  // `draw` is called whenever messages of those types change, and once for a snapshot.
  const watch = (types, draw) => watchers.push({ types, draw });

  return { shown, watch, take };
}
