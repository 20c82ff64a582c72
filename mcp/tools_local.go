package mcp

import (
	"context"
	"time"

	"cubby/chrome"
	"cubby/internal/browsers"
	"cubby/internal/gate"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

var instanceName = param{
	name: "isolationName", kind: "string", required: true, least: 1, most: chrome.MaxNameLength,
	isCore: true, about: "The name that the user gave. If none, ask them.", hint: "Name the user gave, else ask",
}

func named(name string, p param) param {
	p.name = name
	return p
}

// localTools run in Cubby itself.
func localTools() []tool {
	return []tool{{
		name: "local_create", title: "Create or reopen a browser", isCore: true, effect: arranges, touches: namedBrowser, creates: true, run: create,
		about: "Creates and starts a named Chrome browser with its own profile and desktop shortcut. An existing one reopens with its data. " +
			"Success means started: if extension.connected is false, give the user the notes. Next: control_page.",
		detail: "An existing browser also keeps its start page.",
		params: []param{
			instanceName,
			{name: "defaultUrl", kind: "string", required: true, isURL: true, about: "The start page, a full URL."},
			{
				name: "sourceProfileName", kind: "string", pattern: chrome.ProfileFolderPattern, isCore: true,
				hint:  "Chrome profile to copy. The user is asked. Logins may be lost.",
				about: "The folder of a local Chrome profile to copy, such as Default or Profile 1. The user is asked, and must close Chrome. Logins may not carry over.",
			},
		},
		reply: replyShape{
			fields: openedFields + ", created: boolean, shortcut: string",
			about:  "If Cubby cannot write to the desktop, `shortcut` is empty and a note says why.",
		},
	}, {
		name: "local_materialize", title: "Refresh desktop shortcuts", isCore: true, effect: arranges, touches: noBrowser, run: materialize,
		about: "Refreshes every browser's desktop shortcut. Starts nothing.",
		reply: replyShape{fields: "shortcuts: string[]"},
	}, {
		name: "local_instances", title: "List browsers", isCore: true, effect: reads, touches: noBrowser, run: instances,
		about:  "Lists all browsers, open or not, with their groups and accounts.",
		detail: "The accounts are as last checked. Each browser also has the user's note.",
		reply:  replyShape{fields: "instances: {" + instanceFields + ", open: boolean, groups?: string[], accounts?: " + accountFields + ", mode?: string, siteModes?: object}[], problems?: string[]", about: "`mode` is left out for a browser that is `full` on every site. `siteModes` gives the mode of each site that has its own."},
	}, {
		name: "local_launch", title: "Open a browser", effect: arranges, touches: namedBrowser, effectOf: effectOfLaunch, run: launch,
		about:  "Opens an existing browser. observe reads its page.",
		detail: "It brings an open one to the front, and waits for its connection.",
		params: []param{instanceName, address.saying("A page to open in a new tab, in place of the start page."), observe.saying("Also give the outline of your tab, once it has loaded.")},
		reply: replyShape{
			fields: openedFields + ", unconfirmed?: boolean, page?: object",
			about:  "With `observe`, `page` is the reply of `control_page` for the format `outline`. If the page cannot be read, a note says why.",
		},
	}, {
		name: "local_close", title: "Close a browser", effect: acts, touches: namedBrowser, run: closeBrowser,
		about:  "Closes a browser. Logins stay, unsaved work is lost.",
		params: []param{instanceName},
		reply:  replyShape{fields: "isolationName: string, closed: boolean, wasRunning: boolean"},
	}, {
		name: "local_profiles", title: "List local Chrome profiles", effect: reads, touches: noBrowser, run: profiles,
		about: "Lists the user's Chrome profiles, for local_create.",
		reply: replyShape{fields: "profiles: {sourceProfileName: string, displayName: string}[], note?: string"},
	}, {
		name: "control_connections", title: "List connected browsers", isCore: true, effect: reads, touches: noBrowser, run: connections,
		about: "Lists the open browsers, which control tools need. Starts nothing.",
		reply: replyShape{fields: "listener: string, connections: {isolationName: string, connectedAt: string, lastHeartbeatAt: string}[]"},
	}, {
		name: "control_loginState_copy", title: "Copy a login", isCore: true, effect: acts, touches: touches{"sourceIsolationName", "targetIsolationName"}, run: copyLogin,
		about: "Copies the chatgpt.com and openai.com cookies between two open browsers, overwriting. Only if the user asks. " +
			"Skips bot-check cookies, shows no value and promises no login: reload and check.",
		params: []param{named("sourceIsolationName", instanceName), named("targetIsolationName", instanceName), {
			name: "domains", kind: "array", least: 1, most: 50, items: &param{kind: "string", least: 1},
			about: "Other domains instead; only those that the user has listed in loginDomains in Cubby's settings.",
		}},
		reply: replyShape{
			fields: "sourceIsolationName: string, targetIsolationName: string, copied: number, skipped: number, replaced: number, kept: number",
			about: "`copied` counts the cookies that Cubby could read back from the target browser. `replaced` counts those that had another value there, " +
				"and `kept` the target's other cookies on those domains. If any were replaced, the owner is told, and [can undo the copy](../users/security.md#a-copied-login).",
		},
	}, accountTool()}
}

type instanceReply struct {
	Name          string `json:"isolationName"`
	ProfileDir    string `json:"profileDir"`
	DefaultURL    string `json:"defaultUrl"`
	SourceProfile string `json:"sourceProfileName,omitempty"`
	Note          string `json:"note,omitempty"`
}

func describe(instance chrome.Instance) instanceReply {
	return instanceReply{instance.Name, instance.ProfileDir(), instance.DefaultURL, instance.SourceProfile, instance.Note}
}

type openedReply struct {
	instanceReply
	Extension   map[string]any `json:"extension"`
	Notes       []string       `json:"notes"`
	Unconfirmed bool           `json:"unconfirmed,omitempty"`
}

func describeOpened(opened browsers.Opened) openedReply {
	return openedReply{
		instanceReply: describe(opened.Instance),
		Extension:     map[string]any{"path": opened.Instance.ExtensionDir(), "connected": opened.Connected},
		Notes:         each(opened.Notes, lang.Message.String),
		Unconfirmed:   opened.Unconfirmed,
	}
}

// each converts a list, and never gives nil, which would be null in JSON.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func create(ctx context.Context, c *call) (any, error) {
	created, err := c.pass.Create(ctx, browsers.Creation{
		Name: c.args.text(instanceName.name), DefaultURL: c.args.text("defaultUrl"),
		SourceProfile: c.args.text("sourceProfileName"), Progress: c.progress,
	})
	if err != nil {
		return nil, err
	}
	return struct {
		openedReply
		Created  bool   `json:"created"`
		Shortcut string `json:"shortcut"`
	}{describeOpened(created.Opened), created.IsNew, created.Shortcut}, nil
}

func closeBrowser(ctx context.Context, c *call) (any, error) {
	name := c.args.text(instanceName.name)
	wasRunning, err := c.pass.Close(ctx, name)
	if err != nil {
		return nil, err
	}
	return map[string]any{"isolationName": name, "closed": true, "wasRunning": wasRunning}, nil
}

func profiles(_ context.Context, c *call) (any, error) {
	found, isWithheld := c.pass.LocalProfiles()
	reply := map[string]any{"profiles": each(found, func(profile chrome.Profile) map[string]string {
		return map[string]string{"sourceProfileName": profile.Folder, "displayName": profile.Name}
	})}
	if isWithheld {
		reply["note"] = "The user keeps this agent to chosen browsers, so their own profiles are not listed."
	}
	return reply, nil
}

func materialize(_ context.Context, c *call) (any, error) {
	paths, err := c.pass.WriteShortcuts()
	return map[string]any{"shortcuts": paths}, err
}

func instances(_ context.Context, c *call) (any, error) {
	found, problems := c.pass.Instances()
	type listed struct {
		instanceReply
		Open      bool                   `json:"open"`
		Groups    []string               `json:"groups,omitempty"`
		Accounts  []accountReply         `json:"accounts,omitempty"`
		Mode      policy.Mode            `json:"mode,omitempty"`
		SiteModes map[string]policy.Mode `json:"siteModes,omitempty"`
	}
	reply := map[string]any{"instances": each(found, func(instance chrome.Instance) listed {
		checks, err := c.pass.Accounts(instance)
		if err != nil {
			problems = append(problems, err)
		}
		modes := c.pass.ModesOf(instance)
		return listed{describe(instance), c.pass.IsOpen(instance), instance.Groups, each(checks, describeAccount), modes.Browser, modes.Sites}
	})}
	if problems != nil {
		reply["problems"] = each(problems, error.Error)
	}
	return reply, nil
}

func connections(_ context.Context, c *call) (any, error) {
	const layout = "2006-01-02T15:04:05.000Z07:00"
	return map[string]any{
		"listener": c.gate.Address(),
		"connections": each(c.pass.Connections(), func(conn gate.Connection) map[string]string {
			return map[string]string{
				"isolationName":   conn.Name,
				"connectedAt":     conn.ConnectedAt.In(time.UTC).Format(layout),
				"lastHeartbeatAt": conn.LastHeartbeat.In(time.UTC).Format(layout),
			}
		}),
	}, nil
}

func copyLogin(ctx context.Context, c *call) (any, error) {
	source, target := c.args.text("sourceIsolationName"), c.args.text("targetIsolationName")
	count, err := c.pass.CopyLogin(ctx, source, target, c.args.texts("domains"))
	if err != nil {
		return nil, err
	}
	return struct {
		Source string `json:"sourceIsolationName"`
		Target string `json:"targetIsolationName"`
		gate.CookieCount
	}{source, target, count}, nil
}
