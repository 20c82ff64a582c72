package tasks

import (
	"strings"
	"unicode"

	"cubby/internal/lang"
)

// Describe gives each step in plain words, in the person's language.
func Describe(steps []Step) []string {
	lines := make([]string, len(steps))
	for i, step := range steps {
		lines[i] = step.Describe().Local()
	}
	return lines
}

// Describe says what the step does, as one line. Nothing is cut short, since a person may approve the step by it.
func (s Step) Describe() lang.Message {
	words := s.action()
	if s.As != "" {
		words = lang.NewMessage("%v, and keep the result as %v", words, quote(s.As))
	}
	if s.Optional {
		words = lang.NewMessage("%v (skipped if it is not there)", words)
	}
	return words
}

func (s Step) quoted(argument string) string { return quote(textOf(s.Arguments[argument])) }

func (s Step) has(argument string) bool { return s.Arguments[argument] != nil }

func (s Step) action() lang.Message {
	target := s.target("selector")
	switch s.ShortTool() {
	case "navigate":
		return lang.NewMessage("Go to %v", oneLine(s.text("url")))
	case "research_query":
		return lang.NewMessage("Go to %v and read %v", oneLine(s.text("url")), target)
	case "page":
		return s.reading(target)
	case "extract":
		return s.extraction(target)
	case "click":
		return s.withModifiers(lang.NewMessage("Click on %v", target))
	case "fill":
		return s.filling(target)
	case "choose":
		return lang.NewMessage("Choose %v in %v", s.quotedList("options"), target)
	case "press":
		if s.has("selector") {
			return lang.NewMessage("Press the key %v in %v", s.quoted("key"), target)
		}
		return lang.NewMessage("Press the key %v", s.quoted("key"))
	case "upload":
		return lang.NewMessage("Upload %v through %v", s.quotedList("paths"), target)
	case "exec":
		return lang.NewMessage("Run a script, which can do anything on the page: %v", oneLine(s.text("expression")))
	case "screenshot":
		return lang.NewMessage("Take a picture of %v", target)
	case "logs":
		if s.has("request") {
			return lang.NewMessage("Read what the site answered to the page's request %v", s.quoted("request"))
		}
		return lang.NewMessage("Read the browser's log %v", s.quoted("kind"))
	case "dialog":
		return s.answer()
	case "wait":
		return s.waiting()
	case "tab":
		return s.tabAction()
	case "mouse":
		return s.withModifiers(s.mouseAction())
	}
	return s.verbatim()
}

// verbatim is for a step that has no words of its own.
func (s Step) verbatim() lang.Message {
	return lang.NewMessage("Use the tool %v with %v", quote(s.Tool), oneLine(textOf(s.Arguments)))
}

func (s Step) reading(target any) lang.Message {
	switch {
	case s.has("file"):
		return lang.NewMessage("Read the file %v", s.quoted("file"))
	case s.has("output"):
		return lang.NewMessage("Save %v to a file", target)
	case s.has("query"):
		return lang.NewMessage("Look for %v in %v", s.quoted("query"), target)
	}
	return lang.NewMessage("Read %v", target)
}

func (s Step) extraction(target any) lang.Message {
	if s.has("next") {
		return lang.NewMessage("Collect the rows of %v, turning pages with a click on %v", target, s.target("next"))
	}
	return lang.NewMessage("Collect the rows of %v", target)
}

func (s Step) filling(target any) lang.Message {
	switch {
	case s.has("find"):
		return lang.NewMessage("Replace %v with %v in %v", s.quoted("find"), s.quoted("value"), target)
	case s.text("mode") == "insert":
		return lang.NewMessage("Add %v to %v", s.quoted("value"), target)
	case s.text("value") == "":
		return lang.NewMessage("Clear %v", target)
	}
	return lang.NewMessage("Enter %v in %v", s.quoted("value"), target)
}

func (s Step) answer() lang.Message {
	switch accept := s.Arguments["accept"]; {
	case accept == false:
		return lang.NewMessage("Answer the page's dialog with Cancel")
	case accept != true:
		return lang.NewMessage("Answer the page's dialog with OK or Cancel, as %v says", s.quoted("accept"))
	case s.has("text"):
		return lang.NewMessage("Answer the page's dialog with %v and OK", s.quoted("text"))
	}
	return lang.NewMessage("Answer the page's dialog with OK")
}

func (s Step) waiting() lang.Message {
	switch s.text("until") {
	case "load":
		return lang.NewMessage("Wait until the page has loaded")
	case "selector":
		return lang.NewMessage("Wait until %v appears", s.target("value"))
	case "gone":
		return lang.NewMessage("Wait until %v is gone", s.target("value"))
	case "text":
		return lang.NewMessage("Wait until the page says %v", s.quoted("value"))
	case "url":
		return lang.NewMessage("Wait until the address contains %v", s.quoted("value"))
	case "stable":
		return lang.NewMessage("Wait until %v stops changing", s.target("value"))
	}
	return s.verbatim()
}

func (s Step) tabAction() lang.Message {
	switch s.text("action") {
	case "back":
		return lang.NewMessage("Go back to the page before")
	case "forward":
		return lang.NewMessage("Go forward to the next page")
	case "reload":
		return lang.NewMessage("Load the page again")
	case "close":
		return lang.NewMessage("Close the tab")
	case "activate":
		return lang.NewMessage("Bring the tab to the front")
	case "resize":
		return lang.NewMessage("Make the page %v pixels wide and %v high", textOf(s.Arguments["width"]), textOf(s.Arguments["height"]))
	}
	return s.verbatim()
}

func (s Step) mouseAction() lang.Message {
	place := s.spot("selector", "x", "y")
	switch s.text("action") {
	case "hover":
		return lang.NewMessage("Move the pointer to %v", place)
	case "click":
		return lang.NewMessage("Click on %v", place)
	case "doubleClick":
		return lang.NewMessage("Double-click on %v", place)
	case "rightClick":
		return lang.NewMessage("Right-click on %v", place)
	case "drag":
		return lang.NewMessage("Drag %v to %v", place, s.spot("toSelector", "toX", "toY"))
	case "scroll":
		return lang.NewMessage("Scroll in %v", place)
	}
	return s.verbatim()
}

func (s Step) withModifiers(action lang.Message) lang.Message {
	if keys := s.quotedList("modifiers"); s.has("modifiers") && keys != "" {
		action = lang.NewMessage("%v while holding %v", action, keys)
	}
	if ms := textOf(s.Arguments["holdMs"]); ms != "" && ms != "0" {
		action = lang.NewMessage("%v, with the button down for %v ms", action, oneLine(ms))
	}
	return action
}

func (s Step) spot(selector, x, y string) any {
	if s.has(x) {
		return lang.NewMessage("the point (%v, %v)", textOf(s.Arguments[x]), textOf(s.Arguments[y]))
	}
	return s.target(selector)
}

// target names what a selector finds, from the inside out.
func (s Step) target(argument string) (words any) {
	if s.text(argument) == "" {
		return lang.NewMessage("the page")
	}
	for _, part := range splitSelector(s.text(argument)) {
		var inner any = lang.NewMessage("the element %v", quote(strings.TrimSpace(part.source)))
		switch part.kind {
		case "text":
			inner = quote(part.words)
		case "label":
			inner = lang.NewMessage("the field %v", quote(part.words))
		case "row":
			inner = lang.NewMessage("the row with %v", quote(part.words))
		}
		if words != nil {
			inner = lang.NewMessage("%v inside %v", inner, words)
		}
		words = inner
	}
	return words
}

func (s Step) quotedList(argument string) string {
	list, isList := s.Arguments[argument].([]any)
	if !isList {
		return s.quoted(argument)
	}
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = quote(textOf(item))
	}
	return strings.Join(texts, ", ")
}

// quote keeps a text from closing its own quotes, by which it could pass for the rest of the sentence.
func quote(text string) string {
	return "“" + strings.NewReplacer("“", `"`, "”", `"`).Replace(oneLine(text)) + "”"
}

// oneLine shows line breaks, and the characters that would hide or reorder the text around them.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\u2028' || r == '\u2029':
			return '↵'
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
