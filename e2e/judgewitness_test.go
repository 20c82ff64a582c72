//go:build linux

package e2e

import (
	_ "embed"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"cubby/e2e/judge"
)

//go:embed judge/observer.js
var observerScript string

// witness looks at a tab through the DevTools port, past Cubby. The judges take their truth from it.
type witness struct {
	devToolsSession
	lastID int
	seen   sightings
}

// sightings is what the observers have told.
type sightings struct {
	// pointedIn is the observer that last saw the pointer move.
	pointedIn int
	hadInput  bool
	// changedByItself is set if the page changed before any input, and changed if it did at any time.
	changedByItself, changed bool
	texts                    []judge.Passing
}

func (s *sightings) add(message string, observer int) {
	switch kind, text, _ := strings.Cut(message, " "); kind {
	case "pointer":
		s.pointedIn, s.hadInput = observer, true
	case "input":
		s.hadInput = true
	case "change":
		s.changed, s.changedByItself = true, s.changedByItself || !s.hadInput
	case "text":
		if element, text, _ := strings.Cut(text, "\t"); s.hadInput {
			s.texts = append(s.texts, judge.Passing{Element: element, Text: text})
		}
	}
}

func newWitness(d devTools, page target) *witness {
	w := &witness{devToolsSession: d.attach(page)}
	d.t.Cleanup(w.close)
	must(d.t, errors.Join(
		w.ask("Page.enable", nil, nil),
		w.ask("Runtime.enable", nil, nil),
		w.ask("Runtime.addBinding", args{"name": "tellJudge", "executionContextName": "judge"}, nil),
		w.ask("Page.addScriptToEvaluateOnNewDocument", args{"source": "{" + observerScript + "}", "worldName": "judge"}, nil),
	))
	return w
}

// ask sends a command, and takes in the observers' news that come before its answer. It fails if a navigation gets in the way.
func (w *witness) ask(method string, params args, result any) error {
	w.lastID++
	must(w.t, w.socket.WriteJSON(args{"id": w.lastID, "method": method, "params": params}))
	must(w.t, w.socket.SetReadDeadline(time.Now().Add(3*patience)))
	for {
		var message struct {
			ID     int
			Method string
			Result json.RawMessage
			Error  *struct{ Message string }
			Params struct {
				Payload            string
				ExecutionContextID int
			}
		}
		must(w.t, w.socket.ReadJSON(&message))
		switch {
		case message.Method == "Runtime.bindingCalled":
			w.seen.add(message.Params.Payload, message.Params.ExecutionContextID)
		case message.Method == "Page.javascriptDialogOpening":
			// A dialog would hold up the answer. It may be closed already, so this command's own answer is of no interest.
			must(w.t, w.socket.WriteJSON(args{"id": 0, "method": "Page.handleJavaScriptDialog", "params": args{"accept": false}}))
		case message.ID != w.lastID:
		case message.Error != nil:
			return errors.New(message.Error.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(message.Result, result)
		}
	}
}

func (w *witness) page() *judge.Page {
	var snapshot judge.Snapshot
	eventually(w.t, "Chrome gives a snapshot", func() bool {
		return w.ask("DOMSnapshot.captureSnapshot", args{"computedStyles": judge.Styles}, &snapshot) == nil && len(snapshot.Documents) > 0
	})
	return judge.NewPage(snapshot)
}

func (w *witness) accessibilityTree(p *judge.Page) (nodes []judge.Accessible) {
	for _, frame := range p.Frames {
		var tree struct{ Nodes []judge.Accessible }
		// A frame may have gone since the snapshot.
		if w.ask("Accessibility.getFullAXTree", args{"frameId": frame}, &tree) == nil {
			nodes = append(nodes, tree.Nodes...)
		}
	}
	return nodes
}

// news returns what the observers have told since the last call.
func (w *witness) news() (seen sightings) {
	_ = w.ask("Runtime.evaluate", args{"expression": "0"}, nil)
	seen, w.seen = w.seen, sightings{}
	return seen
}

// awaitAnimations lets the short animations end. A navigation ends them too.
func (w *witness) awaitAnimations() {
	_ = w.ask("Runtime.evaluate", args{"awaitPromise": true, "expression": `Promise.race([
		Promise.allSettled(document.getAnimations().filter((one) => one.effect.getComputedTiming().endTime < 1500).map((one) => one.finished)),
		new Promise((resolve) => setTimeout(resolve, 1500))])`}, nil)
}

// find gives the node that an expression evaluates to, or nil.
func (w *witness) find(p *judge.Page, evaluation args) *judge.Node {
	var value struct{ Result struct{ ObjectID string } }
	var described struct{ Node struct{ BackendNodeID int } }
	if w.ask("Runtime.evaluate", evaluation, &value) != nil || w.ask("DOM.describeNode", args{"objectId": value.Result.ObjectID}, &described) != nil {
		return nil
	}
	return p.Node(described.Node.BackendNodeID)
}

// pointed gives the node to which the pointer has moved since the last news, or nil.
func (w *witness) pointed(p *judge.Page) *judge.Node {
	if observer := w.news().pointedIn; observer != 0 {
		return w.find(p, args{"expression": "pointed", "contextId": observer})
	}
	return nil
}

// selected follows the CSS selector of a json read through shadow roots and frames.
func (w *witness) selected(p *judge.Page, selector string) *judge.Node {
	parts, _ := json.Marshal(strings.Split(selector, ">>>"))
	return w.find(p, args{"expression": string(parts) + ".reduce((at, part) => (at.contentDocument ?? at.shadowRoot ?? at).querySelector(part), document)"})
}

// run calls a function with a node as this, and says whether it returned true.
func (w *witness) run(n *judge.Node, function string) bool {
	var resolved struct{ Object struct{ ObjectID string } }
	var answer struct{ Result struct{ Value any } }
	return w.ask("DOM.resolveNode", args{"backendNodeId": n.ID}, &resolved) == nil &&
		w.ask("Runtime.callFunctionOn", args{"objectId": resolved.Object.ObjectID, "functionDeclaration": function}, &answer) == nil &&
		answer.Result.Value == true
}

// isExposed says whether a person's pointer could reach a node.
func (w *witness) isExposed(n *judge.Node) bool {
	return w.run(n, `function () {
		this.scrollIntoView({ block: "center", behavior: "instant" });
		const { x, y, width, height } = this.getBoundingClientRect();
		const isOnTop = this.contains(this.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
		return isOnTop && window === top && !this.closest(":disabled, [aria-disabled=true]");
	}`)
}

func (w *witness) scrollToEnd(list *judge.Node) {
	w.run(list, `function () {
		for (let pane = this; pane; pane = pane.parentElement) pane.scrollTo({ left: pane.scrollWidth, top: pane.scrollHeight, behavior: "instant" });
	}`)
}
