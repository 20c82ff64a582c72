// The shapes that Cubby sends. view.go and events.go are their source.

/**
 * @typedef {object} Browser
 * @property {string} id
 * @property {string} isolationName
 * @property {"closed" | "running" | "connected" | "working"} status
 * @property {string} color
 * @property {boolean} paused
 * @property {"full" | "ask" | "browse" | "read-only"} mode
 * @property {Record<string, Browser["mode"]>} [siteModes]
 * @property {string} defaultUrl
 * @property {string[]} [sites]
 * @property {string} [note]
 * @property {string} [lastHeartbeatAt]
 * @property {LoginCopy} [loginCopy]
 * @property {string[]} [groups]
 * @property {Account[]} [accounts]
 */

/**
 * @typedef {object} Account An account check, and what it found last.
 * @property {string} site
 * @property {string} url
 * @property {string} selector
 * @property {"signed_in" | "signed_out" | "other_account" | "unknown"} state
 * @property {string} [account]
 * @property {string} [expected]
 * @property {string} [other] Another account that was found, and that the person has not accepted.
 * @property {string} [checkedAt]
 * @property {string} [reason]
 */

/**
 * @typedef {object} Agent
 * @property {string} client
 * @property {string} title
 * @property {boolean} all
 * @property {string[]} names
 * @property {string} [warning]
 * @property {boolean} installed
 * @property {boolean} configured
 * @property {boolean} live
 * @property {string} [copiedAt] Only a copied configuration has it.
 */

/** @typedef {{id: string, agent: string, source: string, domains: string[]}} LoginCopy */
/** @typedef {{id: number, agent: string, message: string, isolationName: string, held?: boolean, tool?: string}} Ask */

/**
 * @typedef {object} Settings
 * @property {number} port
 * @property {number} maxOpenForRuns
 * @property {string} browser
 * @property {string} language
 * @property {string[]} allowedFolders
 * @property {string[]} loginDomains
 * @property {boolean} yieldToPerson
 * @property {boolean} agentsMayCopyProfiles
 * @property {Record<string, {proxy: string, flags: string[], staySignedIn: boolean | null} | undefined>} instances
 */

/**
 * @typedef {object} View
 * @property {string} version
 * @property {string} language
 * @property {string} address
 * @property {Browser[]} browsers
 * @property {Agent[]} agents
 * @property {string[]} callers
 * @property {Ask[]} asks
 * @property {{name: string, at: string, key: string, note?: string, groups?: string[]}[]} removed
 * @property {Record<string, string | undefined>} visitedAt By the ID of the browser.
 * @property {{values: Settings, mistake?: string, missingPasswords?: string[]}} settings
 * @property {string[]} colors
 * @property {string[]} troubles
 * @property {boolean} autostart
 * @property {boolean} pausedAll
 * @property {boolean} [hasWSL]
 * @property {boolean} [wantsTasks]
 */

/**
 * @typedef {object} Entry One call of an agent, or one step of a batch.
 * @property {string} time
 * @property {string} client
 * @property {string} [agent]
 * @property {string} [instance]
 * @property {string[]} [browserIds]
 * @property {string} tool
 * @property {string} [action]
 * @property {string} [control]
 * @property {string} [site]
 * @property {number} [step]
 * @property {number} [steps]
 * @property {string} outcome It is "" while the call runs.
 * @property {boolean} [unconfirmed]
 * @property {"once" | "hour"} [approval]
 */

/**
 * @typedef {{kind: "ready" | "changed" | "token" | "run"}
 *   | {kind: "heartbeat", browser: string, at: string}
 *   | {kind: "began" | "ended", call?: number, entry: Entry}} News
 */

/** @typedef {{repeat: string, at?: string, hours?: number, browsers?: string[], group?: string}} Schedule */

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {string} [description]
 * @property {string[]} parameters
 * @property {string[] | null} steps In plain words.
 * @property {Schedule} [schedule]
 * @property {string} [nextAt]
 * @property {string} [problem]
 */

/** @typedef {"done" | "unconfirmed" | "failed" | "signed_out" | "other_account" | "refused" | "waiting"} Outcome */

/**
 * @typedef {object} Run
 * @property {string} run Its ID.
 * @property {string} [task]
 * @property {string} [description]
 * @property {string} by
 * @property {"running" | "done" | "stopped"} state
 * @property {string} [error]
 * @property {string} startedAt
 * @property {number} total
 * @property {Partial<Record<Outcome, number>>} counts
 * @property {number} [unchecked]
 * @property {boolean} [canResume]
 * @property {string[]} [names]
 */

/**
 * @typedef {object} RunResult What came of one row in one browser.
 * @property {number} index
 * @property {string} browserId
 * @property {string} isolationName
 * @property {number} [row]
 * @property {Outcome} outcome
 * @property {string[]} cells
 * @property {number} [failedStep]
 * @property {string} [code]
 * @property {string} [message]
 * @property {boolean} [checked]
 * @property {Record<string, string>} [input]
 * @property {string} [site]
 */

/** @typedef {{run: Run, steps?: string[], page: number, pages: number, results: RunResult[]}} ResultsPage */

/** @typedef {{new: string[], taken: string[], repeated: string[], mistakes: string[]}} NameList */

/** @typedef {{check: string, level: "ok" | "warning" | "failed", detail: string}} Finding */

/**
 * @typedef {object} Results The results that the page reads, by operation.
 * @property {View} view
 * @property {{id: string, key: string}} session
 * @property {Entry[]} activity
 * @property {{Folder: string, Name: string}[]} profiles
 * @property {Finding[]} doctor
 * @property {Finding[]} selftest
 * @property {{id: string, title: string, json: string}} configuration
 * @property {string} agent
 * @property {string} search-wsl
 * @property {{tasks: Task[], runs: Run[], problems: string[] | null}} tasks
 * @property {ResultsPage} results
 */

/**
 * @template {string} Name
 * @typedef {Name extends keyof Results ? Results[Name]
 *   : Name extends `pick-${string}` ? string
 *   : Name extends "run-task" ? Run
 *   : Name extends "stays-signed-in" ? boolean
 *   : Name extends "check-names" ? NameList
 *   : Name extends "create-several" ? NameList & {made: string[], failure?: string}
 *   : {id?: string, isolationName?: string, notes?: string[]}} Result
 */

export {};
