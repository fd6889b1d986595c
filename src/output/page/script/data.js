// The run's results, as `data.rs`, `card.rs`, `figure.rs` and `replay.rs` write them.

/**
 * @typedef {[colour: string, label: string]} Disc
 *
 * @typedef {object} Figure
 * @property {number} cols
 * @property {string} cells Row by row, `A` and `B` for the players and `.` for an empty cell.
 * @property {Disc[]} discs
 * @property {number[][]} [lines]
 * @property {number[]} [faults]
 * @property {{top: number, left: number, of: string}} [window]
 *
 * @typedef {[score: number | null, bestScore: number | null, best: number[], blunder: number]} Grade
 * @typedef {{board?: [Figure, string], attempt?: [player: number, column: number | null]}} Scene
 *
 * @typedef {object} Replay
 * @property {number[]} [moves] The cell that each move filled.
 * @property {(Grade | null)[]} [grades]
 * @property {Scene[]} [scenes]
 * @property {{stop: number, text: string}[]} [breaches]
 * @property {number} opens
 *
 * @typedef {object} Card
 * @property {string} path
 * @property {number} [board]
 * @property {number} [line]
 * @property {string[]} tags
 * @property {[group: string, tags: string[]][]} [parts]
 * @property {number} [test]
 * @property {string[]} [kept]
 * @property {[name: string, disc: number][]} [players]
 * @property {boolean} [isChoice]
 * @property {string} result
 * @property {string[]} [faults]
 * @property {[heading: string, text: string][]} [notes]
 * @property {string} [output]
 * @property {Figure} [figure]
 * @property {Replay} [replay]
 *
 * @typedef {Card & {id?: number, title: string}} Row A missing test or an extra file has no id.
 *
 * @typedef {object} Student
 * @property {string} name
 * @property {number} passed
 * @property {number} tests
 * @property {number[]} wrong
 * @property {number[]} missing
 * @property {string[]} extra
 * @property {number} extraCount
 *
 * @typedef {object} Data
 * @property {boolean} hasGames
 * @property {boolean} isExact
 * @property {string | null} show
 * @property {[tag: string, title: string, isFault: boolean][]} tags
 * @property {string} group
 * @property {[group: string, title: string][]} titles
 * @property {string[]} kept
 * @property {Record<number, {name: string, winner: string, figure: Figure | null} | undefined>} tests
 * @property {Student[]} students
 */

/** @type {[Data, [number, Card][]]} */
const [run, cards] = JSON.parse(document.getElementById("data")?.textContent ?? "");

export const data = run;

/** @type {(card: Card, id: number) => string} */
function titleOf(card, id) {
  const test = data.students.length > 0 ? data.tests[card.test ?? -1] : undefined;
  if (test) return test.name;
  if (card.board === undefined) return card.path.slice(card.path.lastIndexOf("/") + 1);
  if (card.isChoice) return `Position ${id}`;
  return data.hasGames ? `Game ${id}` : `Board ${card.board}`;
}

/**
 * Whether every test of theirs is missing, which says nothing about any one test.
 * @type {(student: Student) => boolean}
 */
export const isAbsent = ({ passed, wrong }) => passed + wrong.length === 0;

/** @type {(student: Student) => Row[]} */
function absentRows(student) {
  const { name, missing, extra } = student;
  const tags = isAbsent(student) ? ["missing"] : ["failed", "missing"];
  /** @type {Row["parts"]} */
  const parts = [[name, []]];
  return [
    ...missing.map((test) => {
      const title = data.tests[test]?.name ?? "";
      return { title, path: "", parts, test, tags, result: "No file has this test's name" };
    }),
    ...extra.map((title) => ({ title, path: "", parts, tags: ["extra"], result: "No test has this name" })),
  ];
}

/** @type {Row[]} */
export const rows = [
  ...cards.map(([id, card]) => Object.assign(card, { id, title: titleOf(card, id) })),
  ...data.students.flatMap(absentRows),
];

const titles = new Map(data.titles);

/** @type {(group: string) => string} */
export const groupTitle = (group) => titles.get(group) ?? group;

/**
 * A row's own board, or else that of its test.
 * @type {(row: Row) => Figure | undefined}
 */
export const figureOf = (row) => row.figure ?? data.tests[row.test ?? -1]?.figure ?? undefined;

/** @type {(row: Row) => string} */
export const placeOf = (row) => (row.line === undefined ? row.path : `${row.path}, line ${row.line}`);

/**
 * The fields that `--keep` copied, with their names.
 * @type {(row: Row) => [string, string][]}
 */
export const keptOf = (row) => (row.kept ?? []).flatMap((value, index) => (value ? [[data.kept[index], value]] : []));

/** @type {(grade: Grade | null | undefined) => boolean} */
export const isMistake = (grade) => Math.sign(grade?.[0] ?? 0) < Math.sign(grade?.[1] ?? 0);
