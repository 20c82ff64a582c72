// Whether a page's text has stopped changing, for control_wait. A pause in a streamed answer looks like its end,
// so each sign that more is coming makes the text stand still for longer.

/** A request that may add to the text. `activeAt` is when it began or last brought data. @typedef {{path: string, isAnswer: boolean, activeAt: number}} Stream */
/**
 * The times are those of Date.now().
 * @typedef {object} Evidence
 * @property {number} now
 * @property {number} changedAt when the text last took a new shape, or the server last answered
 * @property {number} countedAt when a number in it last changed, other than a time
 * @property {number} tickedAt when it last changed at all, if only as a clock or a spinner does
 * @property {Stream[]} streams
 * @property {boolean} [hasStreamEnded] the server has closed the stream that the last action began
 * @property {boolean} [isEmpty]
 * @property {boolean} [isBusy] the page says so, or offers to stop its answer
 * @property {boolean} [isHidden] the page knows that nobody sees it, so its timers run slowly and its text may lag behind
 * @property {boolean} [hasDrawn] a hidden page has just drawn a frame all the same
 * @property {boolean} [isNavigating]
 */

const STILL_MS = {
  ended: 300,
  plain: 1200,
  ticking: 3000,
  hidden: 3000,
  stream: 5000,
  busy: 10_000,
  counting: 20_000,
  answer: 20_000,
};

/** The stream that asks for the longest stillness. @param {Evidence} evidence */
function weightiestStream({ streams, changedAt }) {
  // Among equals the latest is named: word of a request from just before an input can arrive after it.
  const answer = streams.findLast(({ isAnswer }) => isAnswer);
  if (answer) return { path: answer.path, ms: STILL_MS.answer };
  // One that has been silent since long before the last change did not cause it.
  const feeder = streams.findLast(({ activeAt }) => activeAt > changedAt - STILL_MS.stream);
  return feeder && { path: feeder.path, ms: STILL_MS.stream };
}

/** `notes` qualify a yes, and `doubt` is what speaks against it. @param {Evidence} evidence */
export function judgeStable(evidence) {
  const { now, changedAt, countedAt, tickedAt, isEmpty, isBusy, isHidden, hasDrawn, isNavigating } = evidence;
  const stream = weightiestStream(evidence);
  const leastMs = evidence.hasStreamEnded ? STILL_MS.ended : STILL_MS.plain;
  const isTicking = now - tickedAt < leastMs;
  const neededMs = Math.max(
    isTicking || isEmpty ? STILL_MS.ticking : leastMs,
    now - countedAt < leastMs ? STILL_MS.counting : 0,
    isBusy ? STILL_MS.busy : 0,
    isHidden ? STILL_MS.hidden : 0,
    stream?.ms ?? 0,
  );
  const notes = [
    stream && `The text has stood still for ${stream.ms / 1000} s, but a request to ${stream.path} is still open.`,
    isBusy && "The page still says that it is busy.",
    isTicking && "Only a clock, a counter or a spinner still changes.",
    isHidden && "The tab is hidden, and a page can hold its work back until it is shown.",
  ];
  const lackingMs = changedAt + neededMs - now;
  return {
    isStable: lackingMs <= 0 && !isNavigating && (!isHidden || hasDrawn === true),
    dueInMs: lackingMs > 0 ? lackingMs : undefined,
    notes: notes.filter((note) => typeof note === "string"),
    doubt: `last changed ${Math.round(now - changedAt)} ms ago${stream ? `, with a request to ${stream.path} still open` : ""}`,
  };
}
