// Puts cells into columns. It touches no DOM.

/** `column` counts from 0, and is given where the page states it. @typedef {{text: string, across?: number, down?: number, column?: number}} Cell */

/**
 * A cell's text stands in each row that it spans, so that a row makes sense alone.
 * Across, it stands once, so that no number is doubled, unless it is a heading.
 * @param {Cell[][]} rows @param {boolean} [isHeader]
 */
export function layOut(rows, isHeader = false) {
  /** @type {string[][]} */
  const grid = rows.map(() => []);
  for (const [row, cells] of rows.entries()) {
    let at = 0;
    for (const { text, across = 1, down = 1, column } of cells) {
      at = column ?? at;
      while (column === undefined && grid[row][at] !== undefined) at++;
      for (const line of grid.slice(row, row + down))
        for (let step = 0; step < across; step++) line[at + step] = step === 0 || isHeader ? text : "";
      at += across;
    }
  }
  return grid.map((line) => padded(line, line.length));
}

/** @param {string[]} cells @param {number} width */
export function padded(cells, width) {
  return Array.from({ length: Math.max(width, cells.length) }, (_, at) => cells[at] ?? "");
}

/** @param {unknown[][]} rows */
export function widthOf(rows) {
  return rows.reduce((width, row) => Math.max(width, row.length), 0);
}

/** Names each column by its headings from the top down. @param {Cell[][]} header @param {number} width that of the rows */
export function columnNames(header, width) {
  const grid = layOut(header, true);
  const names = Array.from({ length: widthOf(grid) }, (_, at) =>
    [...new Set(grid.map((line) => line[at]).filter(Boolean))].join(" / "),
  );
  // A header of its own has one more cell, above the scroll bar.
  while (names.length > width && names.at(-1) === "") names.pop();
  return names;
}

/** Gives the column of each part of a card that lacks some, by the kinds of the fullest card's parts. @param {string[]} kinds @param {string[]} fullest */
export function alignParts(kinds, fullest) {
  let at = -1;
  const columns = kinds.map((kind) => {
    at = fullest.indexOf(kind, at + 1);
    return at;
  });
  return columns.includes(-1) ? [...kinds.keys()] : columns;
}
