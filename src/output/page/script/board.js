// Draws a board: a blue frame with holes, and a disc with a label in each cell that is taken.

import { html, svg } from "./dom.js";

/**
 * @import { Disc, Figure } from "./data.js"
 *
 * @typedef {object} Moment What a game's board shows at one of its stops.
 * @property {number[]} [unplayed] The cells that are filled later.
 * @property {number} [last] The cell that has just been filled.
 * @property {boolean} [isBad] Whether that move was a mistake or broke the rules.
 * @property {number[]} [best] The best columns for that move.
 * @property {[player: number, column: number | null]} [attempt] A disc that could not be played.
 */

/** The side of a cell, in the drawing's units. */
const CELL = 10;

/** @type {(figure: Figure, cell: number) => {cx: number, cy: number}} */
const centre = ({ cols }, cell) => ({ cx: ((cell % cols) + 0.5) * CELL, cy: (Math.floor(cell / cols) + 0.5) * CELL });

/**
 * A round dot on each of `cells`, all in one element.
 * @type {(figure: Figure, cells: number[], kind: string) => SVGElement}
 */
function dots(figure, cells, kind) {
  const centres = cells.map((cell) => centre(figure, cell));
  return svg("path", { class: `dots ${kind}`, d: centres.map(({ cx, cy }) => `M${cx} ${cy}h0`).join("") });
}

/** @type {(figure: Figure, letter?: string) => number[]} */
const cellsOf = ({ cells }, letter) => [...cells].flatMap((own, cell) => (!letter || own === letter ? [cell] : []));

/** @type {(figure: Figure) => SVGElement[]} */
function emptyFrame(figure) {
  const [width, height] = [figure.cols * CELL, (figure.cells.length / figure.cols) * CELL];
  const frame = svg("rect", { class: "frame", x: -1.5, y: -1.5, width: width + 3, height: height + 3, rx: 3 });
  return [frame, dots(figure, cellsOf(figure), "holes")];
}

/** @type {(disc: Disc, at: {cx: number, cy: number}, kind?: string) => SVGElement} */
const drawDisc = ([colour, label], { cx, cy }, kind = "") =>
  svg(
    "g",
    { class: `disc ${colour} ${kind}` },
    svg("circle", { cx, cy, r: 4.1 }),
    svg("text", { x: cx, y: cy, class: label.length > 2 ? "long" : undefined }, label),
  );

/**
 * A disc beside a player's name.
 * @type {(disc: Disc) => HTMLElement}
 */
export const chip = ([colour, label]) => html("span", { class: `chip ${colour}`, "aria-hidden": "true" }, label);

/**
 * A small picture of a board, for the list.
 * @type {(figure: Figure) => SVGElement}
 */
export function thumbnail(figure) {
  const viewBox = `-2 -2 ${figure.cols * CELL + 4} ${(figure.cells.length / figure.cols) * CELL + 4}`;
  const discs = ["A", "B"].map((letter, player) => dots(figure, cellsOf(figure, letter), figure.discs[player][0]));
  return svg("svg", { class: "thumbnail", viewBox, "aria-hidden": "true" }, ...emptyFrame(figure), ...discs);
}

/** @type {(figure: Figure, cell: number) => string} */
const cellName = ({ cols, window }, cell) =>
  `row ${Math.floor(cell / cols) + (window?.top ?? 0)}, column ${(cell % cols) + (window?.left ?? 0)}`;

/**
 * The board in words, for a screen reader.
 * @type {(figure: Figure, discs: number[][], lines: number[][], faults: number[]) => string}
 */
function describe(figure, discs, lines, faults) {
  /** @type {(cells: number[]) => string} */
  const names = (cells) => cells.map((cell) => cellName(figure, cell)).join("; ");
  return [
    `A board of ${figure.cells.length / figure.cols} rows and ${figure.cols} columns.`,
    ...lines.map((line) => `A line runs from ${names(line.slice(0, 1))} to ${names(line.slice(-1))}.`),
    ...(faults.length > 0 ? [`At fault: ${names(faults)}.`] : []),
    ...discs.flatMap((cells, player) => (cells.length > 0 ? [`${figure.discs[player][1]}: ${names(cells)}.`] : [])),
  ].join(" ");
}

/** @type {(figure: Figure) => SVGElement[]} */
function rulers({ cols, cells, window }) {
  const rows = cells.length / cols;
  const left = window?.left ?? 0;
  /** @type {(x: number, y: number, number: number, kind: string) => SVGElement} */
  const mark = (x, y, number, kind) => svg("text", { class: `ruler ${kind}`, x, y }, String(number));
  // Long numbers would run into each other.
  const every = left + cols > 100 ? 2 : 1;
  return [
    ...Array.from({ length: rows }, (_, row) => mark(-3, (row + 0.5) * CELL, row + (window?.top ?? 0), "side")),
    ...Array.from({ length: cols }, (_, col) => mark((col + 0.5) * CELL, rows * CELL + 5.5, col + left, "")).filter(
      (_, col) => col % every === 0,
    ),
  ];
}

/**
 * What is drawn above the board: a star on each of the best columns, or a disc that could not be played.
 * @type {(figure: Figure, moment: Moment) => SVGElement[]}
 */
function aboveBoard(figure, { best = [], attempt }) {
  const cy = -0.7 * CELL;
  const stars = best.map((col) => svg("text", { class: "star", x: (col + 0.5) * CELL, y: cy }, "★"));
  if (!attempt) return stars;
  const [player, column] = attempt;
  const cx = column === null ? -0.45 * CELL : (Math.min(column, figure.cols) + 0.5) * CELL;
  return [drawDisc(figure.discs[player], { cx, cy }, "attempt"), svg("circle", { class: "fault", cx, cy, r: 4.6 })];
}

/**
 * A board with its rulers, and a key to whatever is marked on it.
 * @type {(figure: Figure, moment?: Moment) => HTMLElement}
 */
export function drawBoard(figure, moment) {
  const { unplayed = [], last, isBad } = moment ?? {};
  /** @type {(cell: number) => boolean} */
  const isPlayed = (cell) => !unplayed.includes(cell);
  const discs = ["A", "B"].map((letter) => cellsOf(figure, letter).filter(isPlayed));
  const lines = (figure.lines ?? []).filter((line) => line.length > 0 && line.every(isPlayed));
  const faults = figure.faults ?? [];
  const rows = figure.cells.length / figure.cols;
  const [left, top] = [figure.window ? 16 : 10, moment ? 13 : 2];
  const [width, height] = [left + figure.cols * CELL + (moment ? 10 : 2), top + rows * CELL + 9];
  const drawing = svg(
    "svg",
    { class: "board", viewBox: `${-left} ${-top} ${width} ${height}`, style: `--width:${width};--height:${height}` },
    ...emptyFrame(figure),
    ...rulers(figure),
    ...lines.map((line) => {
      const [from, to] = [centre(figure, line[0]), centre(figure, line[line.length - 1])];
      return svg("path", { class: "line", d: `M${from.cx} ${from.cy}L${to.cx} ${to.cy}` });
    }),
    ...discs.flatMap((cells, player) => cells.map((cell) => drawDisc(figure.discs[player], centre(figure, cell)))),
    ...lines.flat().map((cell) => svg("circle", { class: "in-line", ...centre(figure, cell), r: 4.1 })),
    ...faults.map((cell) => svg("circle", { class: "fault", ...centre(figure, cell), r: 4.6 })),
    last !== undefined && svg("rect", { class: isBad ? "last bad" : "last", ...square(centre(figure, last)) }),
    ...aboveBoard(figure, moment ?? {}),
  );
  drawing.setAttribute("role", "img");
  drawing.setAttribute("aria-label", describe(figure, discs, lines, faults));
  const part = figure.window && `Only a part of this ${figure.window.of} board is shown.`;
  const caption = [faults.length > 0 && "A dashed ring marks each cell at fault.", part].filter(Boolean).join(" ");
  return html("figure", {}, drawing, caption && html("figcaption", {}, caption));
}

/** @type {(at: {cx: number, cy: number}) => Record<string, number>} */
const square = ({ cx, cy }) => ({ x: cx - CELL / 2, y: cy - CELL / 2, width: CELL, height: CELL, rx: 2 });
