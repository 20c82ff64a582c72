package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cubby/chrome"
	"cubby/internal/activity"
	"cubby/internal/doctor"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

func (c *cli) controlCommands() []*cobra.Command {
	pausing := func(operation owner.Operation[owner.Named, owner.None], short, done string) *cobra.Command {
		return &cobra.Command{
			Use: operation.Name + " [NAME]", Short: short, Args: cobra.MaximumNArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error {
				var request owner.Named
				// An empty name, as from an unset variable, must not mean all.
				for _, request.Name = range args {
					if err := chrome.CheckName(request.Name); err != nil {
						return err
					}
				}
				_, err := ask(cmd.Context(), c, operation, request)
				if err == nil {
					fmt.Println(done)
				}
				return err
			},
		}
	}
	readOnly := onBrowser(c, owner.SetReadOnly, "NAME on|off", lang.T("Let agents only read in a browser, or lift that"), func(args []string) owner.Switch {
		return owner.Switch{Name: args[0], On: args[1] == "on"}
	})
	readOnly.ValidArgs = []string{"on", "off"}
	readOnly.Args = cobra.MatchAll(readOnly.Args, func(cmd *cobra.Command, args []string) error { return cobra.OnlyValidArgs(cmd, args[1:]) })
	var withTrace bool
	check := c.withJSON(&cobra.Command{
		Use: "doctor", Short: lang.T("Check each link, in a report that is safe to share"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.doctor(cmd.Context(), withTrace) },
	})
	check.Flags().BoolVar(&withTrace, "trace", false, lang.T("add the stages of the latest calls, without any page content"))
	return []*cobra.Command{
		pausing(owner.Pause, lang.T("Keep agents out of one browser, or of all"), lang.T("Paused.")),
		pausing(owner.Resume, lang.T("Let agents back into one browser, or into all"), lang.T("Resumed.")),
		c.modeCommand(),
		readOnly,
		c.allowCommand(),
		c.sitesCommand(),
		{
			Use: "new-token", Short: lang.T("Replace the agents' token; the old one stops working at once"), Args: cobra.NoArgs,
			RunE: func(cmd *cobra.Command, _ []string) error {
				_, err := ask(cmd.Context(), c, owner.NewToken, owner.None{})
				return err
			},
		},
		c.withJSON(&cobra.Command{
			Use: "activity", Short: lang.T("Show what agents have done lately"), Args: cobra.NoArgs,
			RunE: func(*cobra.Command, []string) error {
				entries := activity.Read(c.dir)
				return c.print(map[string]any{"activity": entries}, func() { printTable(activity.Table(entries)) })
			},
		}),
		check,
	}
}

func (c *cli) doctor(ctx context.Context, withTrace bool) error {
	findings, err := doctor.Examine(ctx, c.dir)
	if err != nil {
		return err
	}
	var traces []owner.Trace
	if withTrace {
		traces = doctor.Traces(ctx, c.dir)
	}
	return c.printFindings(findings, traces)
}

// printFindings makes the command fail if a check has.
func (c *cli) printFindings(findings []doctor.Finding, traces []owner.Trace) error {
	report := struct {
		Findings []doctor.Finding `json:"findings"`
		Traces   []owner.Trace    `json:"traces,omitempty"`
	}{findings, traces}
	err := c.print(report, func() {
		printTable(doctor.Table(findings))
		for _, trace := range report.Traces {
			fmt.Printf("\n%s\n%s\n", trace.Source, strings.Join(trace.Lines, "\n"))
		}
	})
	if err == nil && slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Level == doctor.Failed }) {
		return errReported
	}
	return err
}
