// Seeded inputs for the page's tests: a class, a tournament and a data set.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

let seed = 4;
const below = (limit) => {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
};

export function write(folder, name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

const FIRST_NAMES = "abel bea cem dara eli fay gus hana ivo jo".split(" ");
export const STUDENTS = ["arden", "moss", "reyes", "zhou"].flatMap((last) => FIRST_NAMES.map((first) => `${last}-${first}`));

/** Forty students' outputs for the tests in `boards`, whose names end in their winners. The last one is absent. */
export function writeClass(folder) {
  const slips = [/^$/, /diagonal_up/, /^$/, /wraps/, /^$/, /carries|wraps/, /one_more|wraps/];
  STUDENTS.forEach((student, index) => {
    mkdirSync(join(folder, "class", student), { recursive: true });
    for (const test of index === 39 ? [] : readdirSync(join(folder, "boards"))) {
      const winner = /_([RG])\.txt$/i.exec(test)?.[1].toUpperCase() ?? "-";
      const answer = slips[index % slips.length].test(test) ? { "-": "R" }[winner] ?? "-" : winner;
      const crashes = index % 9 === 2 && test.startsWith("empty");
      const output = crashes ? 'Traceback (most recent call last):\n  File "winner.py", line 7\nIndexError: no rows\n' : `Winner: ${answer}\n`;
      write(folder, `class/${student}/${index === 38 && test.startsWith("full") ? `my ${test}` : test}`, output);
    }
  });
}

/** A random game: its columns from 1, its cells, and 1 or 2 for its winner, or 0. Each player sees a win `skills[n]` times in 8. */
function playGame(skills, length = 42) {
  const [cells, moves] = [Array(42).fill(0), []];
  const landing = (col) => [5, 4, 3, 2, 1, 0].find((row) => cells[row * 7 + col] === 0);
  const run = (row, col, down, right, player) =>
    col >= 0 && col < 7 && cells[row * 7 + col] === player ? 1 + run(row + down, col + right, down, right, player) : 0;
  const wins = (col, player, row = landing(col)) =>
    [[0, 1], [1, 0], [1, 1], [1, -1]].some(
      ([down, right]) => run(row + down, col + right, down, right, player) + run(row - down, col - right, -down, -right, player) >= 3,
    );
  while (moves.length < length) {
    const player = 1 + (moves.length % 2);
    const open = [0, 1, 2, 3, 4, 5, 6].filter((col) => landing(col) !== undefined);
    const urgent = open.find((col) => wins(col, player)) ?? open.find((col) => wins(col, 3 - player));
    const col = (below(8) < skills[player - 1] ? urgent : undefined) ?? open[below(open.length)];
    const hasWon = wins(col, player);
    cells[landing(col) * 7 + col] = player;
    moves.push(col + 1);
    if (hasWon) return { moves, cells, winner: player };
  }
  return { moves, cells, winner: 0 };
}

const BOTS = ["random", "greedy", "slowpoke", "blocker", "centre", "minimax", "mcts", "deep-four"];

/** A table of games. Some are forfeited, and a few have a wrong winner or an illegal move. */
export function tournament(games) {
  const rows = Array.from({ length: games }, (_, index) => {
    const first = index % 8;
    const seats = [first, (first + 1 + below(7)) % 8];
    const names = seats.map((bot) => BOTS[bot]);
    const reason = below(12) === 0 ? ["timeout", "timeout", "crash", "resigned"][below(4)] : "";
    const { moves, winner } = playGame(seats.map((bot) => bot + 1), reason ? 1 + below(6) : 42);
    const stated = reason ? names[1 - (moves.length % 2)] : (names[winner - 1] ?? "draw");
    if (index % 97 === 50) return [`g${index + 1}`, ...names, names[1], "", "1111111"];
    if (index % 197 === 60) return [`g${index + 1}`, ...names, "", "", "4444444"];
    return [`g${index + 1}`, ...names, index % 151 === 70 && winner ? names[2 - winner] : stated, reason, moves.join("")];
  });
  return ["id,player1,player2,winner,reason,moves", ...rows].join("\n") + "\n";
}

/** A table of boards, of which two in three have a floating disc or a wrong label. */
export function dataSet(boards) {
  const rows = Array.from({ length: boards }, (_, index) => {
    const { cells, winner } = playGame([4, 4], 8 + below(20));
    if (index % 3 === 0) cells[cells.slice(7, 14).lastIndexOf(0)] = 1;
    const text = cells.map((cell) => ".xo"[cell]).join("").match(/.{7}/g).join("/");
    return [`p${index + 1}`, text, "-xo"[index % 3 === 1 ? (winner + 1) % 3 : winner]];
  });
  return ["id,board,winner", ...rows].join("\n") + "\n";
}
