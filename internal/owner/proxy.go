package owner

import (
	"context"
	"slices"

	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/proxy"
)

// CheckProxy is the window's Test button.
var CheckProxy = operation("check-proxy", (*Owner).CheckProxy)

// ProxyFinding is what a test of a proxy has shown, in the person's language.
type ProxyFinding struct {
	Works   bool   `json:"works"`
	Message string `json:"message"`
}

// CheckProxy asks for a browser's start page through its saved proxy.
func (o *Owner) CheckProxy(ctx context.Context, n Named) (ProxyFinding, error) {
	supervisor, err := o.c.Registry.Find(n.Name)
	if err != nil {
		return ProxyFinding{}, err
	}
	instance, err := supervisor.Instance()
	if err != nil {
		return ProxyFinding{}, err
	}
	address, isComplete := o.c.Settings.WithPassword(o.c.Settings.Current().Proxy(instance.Name))
	if !isComplete {
		return ProxyFinding{Message: lang.Error(browsers.MissingPassword(instance.Name))}, nil
	} else if address.Host == "" {
		return ProxyFinding{}, fault.New(fault.InvalidArgument, "%q has no proxy. Save one first.", instance.Name)
	}
	works, finding := address.Check(ctx, instance.DefaultURL)
	return ProxyFinding{works, lang.Error(finding)}, nil
}

// markMissingPasswords lets the window say which proxies lack their password.
func (o *Owner) markMissingPasswords(read *Settings) {
	for name, own := range read.Values.Instances {
		if own.Proxy == "" {
			continue
		}
		if _, isComplete := o.c.Settings.WithPassword(o.c.Settings.Current().Proxy(name)); !isComplete {
			read.MissingPasswords = append(read.MissingPasswords, name)
		}
	}
	slices.Sort(read.MissingPasswords)
}

// missingPasswordNotes has a note if a browser's proxy needs a password, which no backup holds.
func missingPasswordNotes(written string) []lang.Message {
	if address, _ := proxy.Parse(written); address.User == "" {
		return nil
	}
	return []lang.Message{lang.NewMessage("The proxy's password is not part of a backup. An imported browser opens only once you have entered its proxy again, with the password.")}
}
