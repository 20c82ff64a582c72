package tray

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"cubby/internal/asks"
	"cubby/internal/events"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

// askRows is the one list of what agents have asked the person to do.
func askRows(open []owner.Ask) item {
	row := item{title: lang.T("Needs you: %d requests", len(open)), hidden: len(open) == 0}
	for _, ask := range open {
		who := lang.T("%s in %s", abridge(ask.Agent, 24), abridge(ask.BrowserName, 24))
		if len(open) == 1 {
			row.title = lang.T("Needs you: %s", who)
		}
		on := func(title string, action verb) item {
			return item{title: title, click: click{verb: action, ask: ask.ID}}
		}
		const indent = "      "
		if ask.IsHeld {
			row.children = append(row.children, on(lang.T("%s asks for your approval:", abridge(ask.Agent, 24)), showAsk))
			// The person has to see all that they approve, so it is wrapped and not cut.
			for _, line := range wrap(ask.Message, 50) {
				row.children = append(row.children, on(indent+line, showAsk))
			}
			// A menu cannot show a card, so it approves none.
			if ask.Card != nil {
				row.children = append(row.children, on(indent+lang.T("Review in Cubby's window…"), showAsk), on(indent+lang.T("Refuse"), answerDeclined))
				continue
			}
			row.children = append(row.children,
				on(indent+lang.T("Allow once"), answerDone),
				on(indent+lang.T("Refuse"), answerDeclined),
				on(indent+lang.T("Answer with a comment…"), answerWithComment))
			continue
		}
		row.children = append(row.children,
			on(lang.T("%s asks:", who), showAsk),
			// A submenu that is too wide for its place opens under the pointer, and takes the click.
			on(indent+"“"+runewidth.Truncate(ask.Message, 50, "…")+"”", showAsk),
			on(indent+lang.T("Show me"), showAsk),
			on(indent+lang.T("Done"), answerDone),
			on(indent+lang.T("Decline"), answerDeclined),
			on(indent+lang.T("Answer with a comment…"), answerWithComment))
	}
	return row
}

// wrap breaks a text into lines of at most width columns, at a space where one is near.
func wrap(text string, width int) (lines []string) {
	for text != "" {
		line := runewidth.Truncate(text, width, "")
		if space := strings.LastIndexByte(line, ' '); line != text && space > len(line)*2/3 {
			line = line[:space]
		}
		lines, text = append(lines, line), strings.TrimSpace(text[len(line):])
	}
	return lines
}

func (x actions) showAsk(id int64) error {
	shell.YieldForeground()
	_, err := x.owner.ShowAsk(x.owner.Life(), id)
	return err
}

func (x actions) askComment(id int64) error {
	open := x.owner.Asks()
	at := slices.IndexFunc(open, func(ask owner.Ask) bool { return ask.ID == id })
	if at < 0 {
		return asks.Gone()
	}
	ask := open[at]
	answer := &field{label: lang.T("Answer"), choices: []string{lang.T("Done"), lang.T("Decline")}}
	comment := &field{label: lang.T("Comment")}
	intro := lang.T("%s needs you in %s: “%s”", ask.Agent, ask.BrowserName, ask.Message)
	// A comment most often goes with a refusal, and Enter alone must approve nothing.
	agreeing := 0
	if ask.IsHeld {
		intro = lang.T("%s asks for your approval: %v", ask.Agent, ask.Message)
		answer.choices, agreeing = []string{lang.T("Refuse"), lang.T("Allow once")}, 1
	}
	_, err := show(form{
		// A line has room for about 32 Chinese characters.
		title: lang.T("Needs you"), intro: intro, introLines: 1 + utf8.RuneCountInString(intro)/32,
		fields: []*field{comment, answer}, accept: lang.T("Send"), reject: lang.T("Cancel"),
		submit: func(ctx context.Context, _ func(int64, int64)) error {
			_, err := x.owner.Answer(ctx, asks.Reply{ID: id, IsDone: answer.chosen == agreeing, Comment: comment.text})
			return err
		},
	})
	return err
}

// announce shows a notice. A click on that of a request brings up its tab.
func (x actions) announce(notice events.Notice) {
	clicked := click{}
	if notice.Ask != 0 {
		clicked = click{verb: showAsk, ask: notice.Ask}
	}
	notifyAndAct(notice.Message.Local(), func() { x.perform(clicked) })
}

func notify(text string) { notifyAndAct(text, func() {}) }
