// Objects seen from above. Positions are in metres, with y to the left of x.
import { fill, svg } from "verge/dom";
import { number } from "verge/figures";

/** The least length of road in view, in metres, and the most objects that all get a label. */
const [LEAST_SPAN, MOST_LABELS] = [50, 40];

/** The angle by which to turn the view so that the traffic goes to the right; 0 if it has no one axis. @param {Box[]} boxes */
function roadAngle(boxes) {
  const headings = boxes.map((it) => it.heading).filter(Number.isFinite);
  const mean = (/** @type {(heading: number) => number} */ part) => headings.reduce((sum, it) => sum + part(it), 0) / headings.length;
  // With angles doubled, oncoming traffic agrees with the rest.
  const [cos, sin] = [mean((it) => Math.cos(2 * it)), mean((it) => Math.sin(2 * it))];
  if (!(Math.hypot(cos, sin) > 0.7)) return 0;
  const axis = Math.atan2(sin, cos) / 2;
  return mean((it) => Math.cos(it - axis)) < 0 ? axis + Math.PI : axis;
}

/** A picture of boxes over the paths that they take. It has the same scale in both directions. */
export class Overhead {
  /** @param {Still[][]} sets the frames of each */
  constructor(sets) {
    const boxes = sets.flat().flatMap((still) => still.boxes);
    this.origin = boxes[0] ?? { x: 0, y: 0 };
    this.angle = roadAngle(boxes);
    this.paths = svg("path", { class: "paths", d: sets.map((stills) => this.trace(stills)).join("") });
    this.objects = svg("g", {});
    this.element = svg("svg", { class: "overhead", role: "img", "aria-label": "The objects from above" }, this.paths, this.objects);
  }

  /** Metres right and down, in the turned view. @param {{x: number, y: number}} point */
  turned({ x, y }) {
    const [east, north, cos, sin] = [x - this.origin.x, y - this.origin.y, Math.cos(this.angle), Math.sin(this.angle)];
    return [east * cos + north * sin, east * sin - north * cos];
  }

  /** Each object's path, broken wherever frames were left out. @param {Still[]} stills */
  trace(stills) {
    /** @type {Map<string, {next: number, text: string}>} */
    const paths = new Map();
    for (const still of stills) {
      for (const box of still.boxes) {
        const path = paths.get(box.key) ?? { next: NaN, text: "" };
        const point = this.turned(box).map((it) => it.toFixed(2));
        paths.set(box.key, { next: still.until, text: path.text + (path.next === still.time ? `L${point}` : `M${point}h0`) });
      }
    }
    return [...paths.values()].map((it) => it.text).join("");
  }

  /** The centre and the pixels a metre that hold some boxes. @param {{x: number, y: number, length: number}[]} boxes @param {number} width @param {number} height */
  frame(boxes, width, height) {
    const points = boxes.map((it) => this.turned(it));
    const room = 2 + 1.5 * Math.max(0, ...boxes.map((it) => it.length || 0));
    const [across, down] = [0, 1].map((side) => {
      const values = points.map((it) => it[side]);
      return { middle: (Math.min(...values) + Math.max(...values)) / 2, size: Math.max(...values) - Math.min(...values) + room };
    });
    const scale = Math.min(width / Math.max(across.size * 1.1, LEAST_SPAN), height / (down.size * 1.2));
    return { x: across.middle, y: down.middle, scale };
  }

  /**
   * @param {Box[]} boxes
   * @param {Box[]} focus those to keep in view
   * @param {(box: Box) => string} mark its classes, of `followed` and `fault`
   * @param {number} zoom how many times as close as they need
   */
  draw(boxes, focus, mark, zoom) {
    const { width, height } = this.element.getBoundingClientRect();
    if (width === 0) return;
    const view = this.frame(focus.length > 0 ? focus : [{ ...this.origin, length: 0 }], width, height);
    const scale = view.scale * zoom;
    const [left, top] = [width / 2 - view.x * scale, height / 2 - view.y * scale];
    this.paths.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
    const placed = boxes
      .map((box) => ({ box, kind: mark(box), at: this.turned(box).map((metres, side) => metres * scale + [left, top][side]) }))
      .filter(({ box, at }) => at.every((pixels, side) => Math.abs(pixels - [width, height][side] / 2) < [width, height][side] / 2 + (box.length || 0) * scale))
      .sort((a, b) => a.kind.length - b.kind.length);
    const shapes = placed.map(({ box, kind, at }) => this.shape(box, kind, at, scale));
    const labels = placed.flatMap(({ box, kind, at }, index) => {
      const inside = (box.length || 0) * scale > 7 * box.label.length + 16 && (box.width || 0) * scale > 11;
      if (!kind.includes("followed") && !(inside || (placed.length <= MOST_LABELS && scale > 5))) return [];
      // Marked neighbours take turns above and below.
      const aside = ((box.width || 0) * scale) / 2 + 11;
      return [svg("text", { class: kind, x: at[0], y: at[1] + (inside ? 0 : kind && index % 2 ? aside : -aside) }, box.label)];
    });
    fill(this.objects, ...shapes, ...labels, this.key(scale, height));
  }

  /** A box with a chevron at its front; a dot if its size or heading is not known. @param {Box} box @param {string} kind @param {number[]} at @param {number} scale */
  shape(box, kind, at, scale) {
    const headed = Number.isFinite(box.heading);
    const sized = headed && box.length > 0 && box.width > 0;
    const [front, side] = sized ? [(box.length * scale) / 2, (box.width * scale) / 2] : [9, 5];
    const body = sized ? svg("rect", { x: -front, y: -side, width: 2 * front, height: 2 * side }) : svg("circle", { r: 4 });
    const depth = Math.min(side * 0.7, front / 2);
    const nose = headed && svg("path", { d: `M${front - depth} ${-side}L${front} 0L${front - depth} ${side}` });
    const degrees = headed ? ((this.angle - box.heading) * 180) / Math.PI : 0;
    const title = svg("title", {}, `${box.label} at x = ${number(box.x)} m, y = ${number(box.y)} m`);
    return svg("g", { class: `object ${kind}`, transform: `translate(${at}) rotate(${degrees})` }, title, body, nose);
  }

  /** A bar of a round length, and the directions of x and y. @param {number} scale @param {number} height */
  key(scale, height) {
    const power = 10 ** Math.floor(Math.log10(90 / scale));
    const metres = [5, 2, 1].map((digit) => digit * power).find((it) => it * scale <= 90) ?? power;
    const arms = ["x", "y"].flatMap((name, quarter) => {
      const [right, down] = [Math.cos(this.angle - (quarter * Math.PI) / 2), Math.sin(this.angle - (quarter * Math.PI) / 2)];
      return [svg("path", { d: `M0 0L${12 * right} ${12 * down}` }), svg("text", { x: 19 * right, y: 19 * down }, name)];
    });
    const bar = [svg("path", { d: `M32 8v4h${metres * scale}v-4` }), svg("text", { x: 32 + (metres * scale) / 2, y: 2 }, `${number(metres)} m`)];
    return svg("g", { class: "key", transform: `translate(28 ${height - 26})` }, ...arms, ...bar);
  }
}
