// A busy page runs what was sent to it seconds later, and a cancellation would only queue up behind that.
// So an action carries a lease: the time within which it has to start, or be dropped.
let leaseMs = Number.POSITIVE_INFINITY;

/** @typedef {{from: number, ms: number}} Lease */

/** Makes it the current lease, and says whether it is still good. @param {Lease} lease */
export function takeLease({ from, ms }) {
  leaseMs = ms;
  return Date.now() <= from + ms;
}

/** The time by which trusted input that is being prepared now has to arrive. */
export function inputDeadline() {
  return performance.now() + leaseMs;
}
