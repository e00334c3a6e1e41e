// The arm's pose, drawn from its joints' angles and seen from its side and a little above.

import { byId, colour, dot, element, painter, spaced, trace } from "../dom.js";

const VIEW = new DOMMatrix().rotate(-72, 0, 0).rotate(0, 0, -24);
const SCENE_MM = { width: 560, height: 400 };

// The links, and the gripper's two jaws, each as its two ends.
function linksOf(joints, anglesDeg) {
  const frame = DOMMatrix.fromMatrix(VIEW);
  const seen = (point) => frame.transformPoint(new DOMPoint(...point));
  const links = [[seen([...joints[0].origin_mm.slice(0, 2), 0]), seen(joints[0].origin_mm)]];
  const jaws = [];
  joints.forEach(({ name, origin_mm: origin, axis, tip_mm: tip }, at) => {
    frame.translateSelf(...origin).rotateAxisAngleSelf(...axis, anglesDeg[name] ?? 0);
    frame.translateSelf(...origin.map((mm) => -mm));
    if (at < joints.length - 1) links.push([seen(origin), seen(joints[at + 1].origin_mm)]);
    if (at >= joints.length - 2) jaws.push([seen(origin), seen(tip)]);
  });
  return [links, jaws];
}

function paintArm(context, width, height, joints, state) {
  if (!state || !joints.every(({ name }) => name in state.joints_deg)) return;
  const scale = Math.min(width / SCENE_MM.width, height / SCENE_MM.height);
  const place = ({ x, y }) => [width / 2 + scale * (x - 90), height - scale * (y + 50)];
  const [links, jaws] = linksOf(joints, state.joints_deg).map((parts) => parts.map((ends) => ends.map(place)));
  const accent = colour(state.breaker !== "ok" ? "danger" : state.arm_paused ? "arousal" : "valence");

  context.fillStyle = colour("raised");
  context.ellipse(...links[0][0], 120 * scale, 34 * scale, 0, 0, 2 * Math.PI);
  context.fill();
  for (const ends of jaws) trace(context, ends, accent, 15 * scale);
  links.forEach((ends, at) => trace(context, ends, "#ddd8f2", scale * (52 - 4 * at)));
  for (const [joint] of links.slice(2, -1)) {
    dot(context, joint, 23 * scale, "#4b4392");
    dot(context, joint, 9 * scale, accent);
  }
}

export function mount({ shown, watch, on }) {
  let contact = false;
  const known = () => (contact ? shown.latest("state") : null);
  const repaint = painter(byId("pose"), (...canvas) => paintArm(...canvas, shown.about.arm, known()));

  function show() {
    const cells = Object.entries(known()?.joints_deg ?? {}).flatMap(([name, angleDeg]) => [
      element("dt", {}, spaced(name).replace("shoulder ", "")),
      element("dd", {}, `${Math.round(angleDeg)}°`),
    ]);
    byId("joints").replaceChildren(...cells);
    byId("joints").dataset.empty = known() ? "No arm is reporting." : "Unknown.";
    repaint();
  }

  watch(["state"], show);
  on("contact", ({ alive }) => {
    contact = alive;
    show();
  });
}
