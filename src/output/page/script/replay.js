// Steps through a game by buttons, a slider, keys, a swipe or its graph. The stop is the `move` in the address.

import { chip, drawBoard } from "./board.js";
import { data, isMistake } from "./data.js";
import { addressWith, button, currentAddress, html, replaceAddress, svg } from "./dom.js";

/**
 * @import { Moment } from "./board.js"
 * @import { Child } from "./dom.js"
 * @import { Figure, Grade, Replay, Row } from "./data.js"
 *
 * @typedef {object} Stop
 * @property {Figure} figure
 * @property {Moment} moment
 * @property {string} name What the slider and the list of key moves call it.
 * @property {number} [player] Who has just moved.
 * @property {string} text
 * @property {string} [fault] A word for what is wrong with the move.
 * @property {number} [lead] The score for the player in the first seat.
 */

/** A shorter movement of a finger, in pixels, is no swipe. */
const SWIPE = 40;

/** @type {(score: number) => string} */
const valueName = (score) => (score > 0 ? "win" : score < 0 ? "loss" : "draw");

/** @type {(grade: Grade) => string} */
function describeGrade(grade) {
  const [score, bestScore, best, blunder] = grade;
  const blunders = ["", "It misses a win in one.", "It lets the opponent win in one."];
  const better = best.length > 0 && `★\u00a0Best: column${best.length > 1 ? "s" : ""} ${best.join(", ")}.`;
  if (score === null || bestScore === null) return `${blunders[blunder]} ${better}`;
  const kept = bestScore < 0 ? "The game was already lost." : `It keeps the ${valueName(score)}.`;
  return [
    isMistake(grade) ? `It turns a ${valueName(bestScore)} into a ${valueName(score)}.` : kept,
    blunders[blunder],
    data.isExact && `Its score is ${score}, and the best ${bestScore}.`,
    better,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(row: Row, figure: Figure, replay: Replay) => Stop[]} */
function stopsOf({ players = [], isChoice }, figure, { moves, grades = [], scenes = [], breaches = [] }) {
  const before = figure.cells.replaceAll(".", "").length - (moves?.length ?? 0);
  /** @type {Stop[]} */
  const stops = (moves ?? []).map((last, index, all) => {
    const [grade, player] = [grades[index], figure.cells[last] === "A" ? 0 : 1];
    const seat = players.findIndex(([, disc]) => disc === player);
    const name = `Move ${before + index + 1}`;
    const text = `${name}: ${players[seat][0]} plays column ${last % figure.cols}. ${grade ? describeGrade(grade) : ""}`;
    const fault = isMistake(grade) ? "Mistake" : grade?.[3] ? "Blunder" : undefined;
    const lead = typeof grade?.[0] === "number" ? grade[0] * (seat === 0 ? 1 : -1) : undefined;
    return { figure, moment: { unplayed: all.slice(index + 1), last, best: grade?.[2] }, name, player, text, fault, lead };
  });
  if (moves) {
    stops.unshift({ figure, moment: { unplayed: moves }, name: "Start", text: isChoice ? "The position." : "The start." });
  }
  for (const { board, attempt } of scenes) {
    const [own, caption] = board ?? [figure, `Move ${before + (moves?.length ?? 0) + 1}`];
    stops.push({ figure: own, moment: { attempt }, name: caption.replace(/\.$/, ""), player: attempt?.[0], text: caption });
  }
  for (const { stop, text } of breaches) {
    const earlier = stops[stop].fault === "Against the rules" ? `${stops[stop].text} ` : "";
    Object.assign(stops[stop], { text: earlier + text, fault: "Against the rules" });
  }
  return stops;
}

/**
 * A bar for each move, upwards if the first player is then winning and downwards if the second is.
 * @type {(stops: Stop[], names: string[], go: (stop: number) => void) => {element: HTMLElement, cursor: SVGElement}}
 */
function valueGraph(stops, names, go) {
  const largest = Math.max(1, ...stops.map(({ lead = 0 }) => Math.abs(lead)));
  const bars = stops.map(({ lead, fault }, x) => {
    if (lead === undefined) return undefined;
    // Even the slowest win must look unlike a draw.
    const height = lead === 0 ? 1 : 3 + (7 * Math.abs(lead)) / largest;
    const y = lead === 0 ? -0.5 : lead > 0 ? -height : 0;
    return svg("rect", { class: fault ? "bad" : "", x: x + 0.1, y, width: 0.8, height });
  });
  const cursor = svg("rect", { class: "cursor", y: -11, width: 1, height: 22 });
  const graph = svg("svg", { viewBox: `0 -11 ${stops.length} 22`, preserveAspectRatio: "none" }, cursor, ...bars);
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    go(Math.floor(((clientX - left) / width) * stops.length));
  });
  const [above, below] = names.map((name, seat) => html("small", {}, `${"▲▼"[seat]} ${name} can force a win`));
  return { element: html("div", { class: "graph", "aria-hidden": "true" }, above, graph, below), cursor };
}

/** @type {(element: HTMLElement, step: (by: number) => void) => void} */
function followSwipes(element, step) {
  let start = 0;
  element.addEventListener("pointerdown", (event) => (start = event.clientX));
  element.addEventListener("pointerup", ({ clientX }) => Math.abs(clientX - start) > SWIPE && step(Math.sign(start - clientX)));
}

/**
 * The board with its controls, what to put beside it, and the handler for keys.
 * @type {(row: Row, figure: Figure, replay: Replay) => {board: HTMLElement, beside: Child[], onKey: (key: string) => boolean}}
 */
export function replayer(row, figure, replay) {
  const stops = stopsOf(row, figure, replay);
  const faulty = stops.flatMap(({ fault }, index) => (fault ? [index] : []));
  let now = replay.opens;

  /** @type {Record<string, (() => number | undefined) | undefined>} */
  const keys = {
    Home: () => 0,
    ArrowLeft: () => now - 1,
    ArrowRight: () => now + 1,
    End: () => stops.length - 1,
    p: () => faulty.findLast((stop) => stop < now),
    n: () => faulty.find((stop) => stop > now),
  };
  const drawing = html("div", { class: "drawing" });
  const caption = html("p", { class: "caption", "aria-live": "polite" });
  const slider = html("input", { type: "range", max: stops.length - 1, "aria-label": "Move" });
  const [toStart, back, forth, toEnd] = [
    ["Home", "«", "Start"],
    ["ArrowLeft", "‹", "Previous move"],
    ["ArrowRight", "›", "Next move"],
    ["End", "»", "End"],
  ].map(([key, label, title]) => button(label, () => onKey(key), { "aria-label": title, title }));
  const jumps = faulty.map((stop) => {
    const { name, fault, player, figure: own } = stops[stop];
    const jump = button("", () => go(stop), { "aria-label": `${name}: ${fault?.toLowerCase()}` });
    jump.append(player === undefined ? "" : chip(own.discs[player]), name.toLowerCase());
    return jump;
  });
  const names = (row.players ?? []).map(([name]) => name);
  const graph = !row.isChoice && stops.some(({ lead }) => lead !== undefined) ? valueGraph(stops, names, go) : undefined;

  /** @type {(wanted: number) => void} */
  function draw(wanted) {
    now = Math.min(Math.max(0, wanted), stops.length - 1);
    const { figure: own, moment, name, text, fault } = stops[now];
    drawing.replaceChildren(drawBoard(own, { ...moment, isBad: fault !== undefined }));
    caption.replaceChildren(fault ? html("span", { class: "badge" }, fault) : "", " ", text);
    slider.value = String(now);
    slider.setAttribute("aria-valuetext", name);
    graph?.cursor.setAttribute("x", String(now));
    jumps.forEach((jump, index) => jump.setAttribute("aria-current", String(faulty[index] === now)));
  }

  /** @type {(wanted: number) => void} */
  function go(wanted) {
    draw(wanted);
    replaceAddress(addressWith({ move: now }));
  }

  /** @type {(key: string) => boolean} */
  function onKey(key) {
    const action = keys[key];
    if (action) go(action() ?? now);
    return action !== undefined;
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  followSwipes(drawing, (by) => go(now + by));
  const wanted = Number.parseInt(currentAddress().get("move") ?? "");
  draw(Number.isNaN(wanted) ? now : wanted);
  const hidesLine = figure.lines !== undefined && replay.opens < (replay.moves?.length ?? 0);
  const hasJumps = faulty.some((stop) => stop !== replay.opens);
  const jumpGroups = [...new Set(faulty.map((stop) => stops[stop].fault))].map((fault) => {
    const own = jumps.filter((_, index) => stops[faulty[index]].fault === fault);
    return html("div", { class: "jumps" }, html("small", {}, fault), ...own);
  });
  return {
    board: html("div", {}, drawing, html("div", { class: "steps" }, toStart, back, slider, forth, toEnd), caption),
    beside: [
      graph?.element,
      ...(hasJumps ? jumpGroups : []),
      !replay.moves && html("p", { class: "aside" }, "The file's boards do not follow move by move, so only these are kept."),
      hidesLine && html("div", { class: "ending" }, html("small", {}, "How it ended"), drawBoard(figure)),
      html("p", { class: "aside keys" }, `Keys: ← and → step${hasJumps ? ", and P and N jump between mistakes" : ""}.`),
    ],
    onKey,
  };
}
