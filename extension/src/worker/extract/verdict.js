// Whether the rows that were read are all that a list has, and if not, what to do next.

/** @typedef {ReturnType<import("../frames/pagescript.js").Operations["readEnd"]>} End */
/** @typedef {{rows: number, columns: number, hasTurned: boolean, lacksStart?: boolean, hasSkipped?: boolean}} Reading */

/** Gives the reason for doubt, or "" if the list was seen to end. @param {End} end what its last page shows @param {Reading} reading */
export function doubtAbout(end, { rows, columns, hasTurned, lacksStart, hasSkipped }) {
  const { leads, statement, statedRows, statedColumns } = end;
  const sure = leads.find(({ isSure }) => isSure);
  // "Rows 5 - 9 (10 total)" counts from 0 and is the last, if 10 rows were read.
  const says = statement?.isLast === false && statement.total !== rows ? `The page says "${statement.quote}". ` : "";
  // Once next has turned a page, it is known which control does that. A pager's numbers may end before its pages do.
  const [lead] = hasTurned && !says && !end.page ? [] : leads;
  // "Load more" leaves a pager at its first page.
  const hasAll = hasTurned && statement?.total === rows;
  if (!statement?.isLast && !hasAll) {
    if (sure) return `The table has further pages. Pass "${sure.ref}" as next.`;
    const name = lead?.label ? `"${lead.label.slice(0, 40)}"` : "An icon";
    if (lead) return `${says}${name} beside the list may lead to more rows. If it does, pass "${lead.ref}" as next.`;
    if (says || end.hasLaterNumbers)
      return `${says || "The list has numbered pages. "}Pass the control that shows the next page as next.`;
  }
  if (hasSkipped) return "next skipped pages. Go back to the first, and pass the control that turns one page.";
  // A total counts the earlier pages too.
  const total = statement?.isLast || end.isPastFirst ? 0 : Math.max(statement?.total ?? 0, statedRows - 1);
  if (total > rows)
    return `The page says that the list has ${Math.max(total, statedRows)} rows. Pass the control that shows more as next.`;
  if (end.lacksColumns || statedColumns > columns)
    return "The table draws only the columns in view. Scroll it sideways with control_mouse for the others.";
  if (end.isCollapsed) return "The table hides its rows. Expand it, or clear its filter, to read them.";
  if (end.scrollsByScript) return "The list draws only the rows in view. Scroll it with control_mouse for the others.";
  if (lacksStart) return "The list has earlier rows, and did not draw them all. Call again to load more of them.";
  return end.isLoading ? "The page says that it is loading more rows. Call again later." : "";
}
