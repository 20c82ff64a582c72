package owner

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/allowlist"
	"cubby/internal/backup"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
	"cubby/internal/presence"
	"cubby/internal/settings"
)

// Import adds a new, closed browser from a backup. Its notes say what has not come along.
func (o *Owner) Import(ctx context.Context, t Transfer) (Outcome, error) {
	return o.runTransfer(ctx, t, func(ctx context.Context, how backup.Copying) (Outcome, error) {
		archive, err := backup.Open(t.File)
		if err != nil {
			return Outcome{}, err
		}
		defer archive.Close()
		in := &importer{Owner: o, from: archive.Manifest, name: strings.TrimSpace(cmp.Or(t.Name, archive.Manifest.Name))}
		if err := in.checkManifest(); err != nil {
			return Outcome{}, archive.Refuse(fault.Note("Its description of the browser has a mistake (%v)", fault.From(err)))
		}
		plan, err := in.plan()
		if err != nil {
			return Outcome{}, err
		}
		notes, err := o.c.Registry.Import(ctx, plan, func(profileDir string) error { return archive.Unpack(ctx, profileDir, how) }, in.prepare)
		if err != nil {
			in.undo()
		} else {
			notes = append(notes, o.importTasks(in.from.Tasks)...)
		}
		return o.after(in.name, slices.Concat([]lang.Message{loginsNote()}, in.notes, notes), err)
	})
}

func (o *Owner) settingsOf(name string) settings.InstanceValues {
	return o.c.Settings.Current().Values([]string{name}).Instances[name]
}

// importer turns a manifest, which anyone may have written, into one browser's record, settings and rules.
type importer struct {
	*Owner
	from  backup.Manifest
	name  string
	sites policy.Sites
	notes []lang.Message
	// id says whose rules undo has to take back.
	id string
}

func (in *importer) note(message lang.Message) { in.notes = append(in.notes, message) }

// checkManifest refuses a rule or a proxy that cannot be used, since the browser would be less guarded without it.
func (in *importer) checkManifest() (err error) {
	in.sites, err = policy.ParseSites(in.from.Sites)
	proxy, _ := json.Marshal(in.from.Proxy) // text cannot fail
	_, badGroup := chrome.ParseGroups(in.from.Groups)
	if in.from.ReadOnly && in.from.Modes.Strictest() == policy.Full {
		in.from.Modes = policy.Modes{Browser: policy.ReadOnly} // version 0.2.0 made the backup
	}
	var badMode error
	in.from.Modes, badMode = in.from.Modes.Normal()
	return cmp.Or(err, badMode, badGroup, in.from.AccountChecks.Validate(), chrome.CheckName(in.from.Name), settings.Change{Instance: in.from.Name, Key: "proxy", Value: proxy}.Check())
}

func (in *importer) plan() (plan chrome.Blueprint, err error) {
	plan = chrome.Blueprint{Name: in.name, DefaultURL: in.from.DefaultURL}
	// The start page goes on the browser's command line.
	if in.c.Allowed.URL(plan.DefaultURL) != nil {
		in.note(lang.NewMessage("The start page %.200q cannot be opened here, so the browser starts on a new tab.", plan.DefaultURL))
		plan.DefaultURL = allowlist.CompleteURL("")
	}
	if chrome.IsKind(in.from.BrowserKind) {
		if plan.Browser, err = chrome.FindBrowser(in.from.BrowserKind); err == nil {
			return plan, nil
		}
	}
	plan.Browser, err = chrome.FindBrowser(in.c.Settings.Current().Browser)
	if plan.Browser.Kind != in.from.BrowserKind {
		in.note(lang.NewMessage("The backup was made with another browser (%.40q) than the one that opens it here (%s), which may not read its logins.", in.from.BrowserKind, plan.Browser.Path))
	}
	return plan, err
}

// prepare puts the rules and the proxy in force before the browser exists, so that no kill leaves it without them.
func (in *importer) prepare(instance *chrome.Instance) error {
	instance.Note, instance.SourceProfile = plainText(in.from.Note, maxNoteLength), plainText(in.from.SourceProfile, chrome.MaxNameLength)
	if isColor(in.from.Color) {
		instance.Color = in.from.Color
	}
	// Windows resets this setting on another computer, and an unopened browser gets it anew.
	instance.Unopened = in.from.StaySignedIn
	if instance.HasOnlyEncryptedBookmarks() {
		in.note(browsers.EncryptedBookmarksNote())
	}
	if err := in.carryAccounts(instance); err != nil {
		return err
	}
	in.id = instance.ID()
	if err := in.carryRules(); err != nil {
		return err
	}
	return in.carrySettings(*instance)
}

// carryAccounts keeps the groups and the checks. What a check last found is void, since logins may not open here.
func (in *importer) carryAccounts(instance *chrome.Instance) (err error) {
	if instance.Groups, err = in.parseGroups(in.from.Groups); err != nil || len(in.from.AccountChecks) == 0 {
		return err
	}
	checks := slices.Clone(in.from.AccountChecks)
	for i := range checks {
		checks[i].State, checks[i].Reason, checks[i].CheckedAt = accounts.Unknown, "", time.Time{}
	}
	return accounts.Save(instance.AccountsPath(), checks)
}

func plainText(text string, most int) string {
	runes := []rune(strings.TrimSpace(presence.PlainText(text)))
	return string(runes[:min(len(runes), most)])
}

func (in *importer) carryRules() error {
	in.c.Rules.Forget(in.id)
	var widened, narrowed []string
	for _, client := range ruledClients() {
		wasAllowed, isAllowed := !slices.Contains(in.from.KeptFrom, client.ID), in.c.Rules.Current().Allows(client.ID, in.id)
		if isAllowed && !wasAllowed {
			widened = append(widened, client.Title)
		} else if wasAllowed && !isAllowed {
			narrowed = append(narrowed, client.Title)
		}
	}
	if len(narrowed) > 0 {
		in.note(lang.NewMessage("These agents are kept to chosen browsers, and cannot use this one until you allow it: %s", strings.Join(narrowed, ", ")))
	}
	// No rule keeps one browser from an agent that may use all, so a pause stands in until the person has decided.
	if len(widened) > 0 {
		in.note(lang.NewMessage("The browser is paused, because these agents were kept out of it and may use all browsers here: %s. Choose their browsers, then resume it.", strings.Join(widened, ", ")))
	}
	isPaused := in.from.Paused || len(widened) > 0
	if !isPaused && in.from.Modes.Strictest() == policy.Full && len(in.from.Modes.Sites) == 0 && len(in.sites) == 0 {
		return nil
	}
	return in.c.Rules.Apply(func(rules *policy.Rules) {
		if isPaused {
			policy.Pause(in.id, true)(rules)
		}
		policy.SetModes(in.id, in.from.Modes)(rules)
		policy.LimitSites(in.id, in.sites)(rules)
	})
}

// carrySettings puts the settings into the new browser's folder, so that a kill leaves none for another browser of this name.
// What the person has already written for the name stays.
func (in *importer) carrySettings(instance chrome.Instance) error {
	here := in.settingsOf(in.name)
	missing := slices.DeleteFunc(flagNames(in.from.FlagNames), func(name string) bool { return slices.Contains(flagNames(here.Flags), name) })
	if len(missing) > 0 {
		in.note(lang.NewMessage("The browser had flags, which are not part of a backup. If it needs them, add them in the settings before you open it: %s", plainText(strings.Join(missing, " "), maxNoteLength)))
	}
	values := map[string]any{}
	if here.StaySignedIn == nil && !in.from.StaySignedIn && instance.StaysSignedIn() {
		values["staySignedIn"] = false
	}
	switch {
	case here.Proxy == "" && in.from.Proxy != "":
		values["proxy"] = in.from.Proxy
		in.note(lang.NewMessage("The browser uses the proxy of the backup: %s", in.from.Proxy))
		in.notes = append(in.notes, missingPasswordNotes(in.from.Proxy)...)
	case here.Proxy != in.from.Proxy:
		in.note(lang.NewMessage("The browser uses the proxy %s, which the settings already had for its name. The backup had: %s", here.Proxy, cmp.Or(in.from.Proxy, lang.T("no proxy"))))
	}
	if len(values) == 0 {
		return nil
	}
	if err := in.c.Settings.CheckPut(); err != nil {
		return fault.New(fault.From(err).Code, "The browser was not imported, because its settings could not be saved. %v", fault.From(err))
	}
	entry, _ := json.Marshal(values) // plain data
	return instance.SaveOwnSettings(chrome.OwnSettings{Entry: string(entry), Pending: true})
}

// undo takes back what prepare did for a browser that has not come to be.
func (in *importer) undo() {
	if in.id != "" && !in.c.Registry.Store.Has(in.id) {
		in.c.Rules.Forget(in.id)
	}
}
