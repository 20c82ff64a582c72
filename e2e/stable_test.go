//go:build linux

package e2e

import "testing"

func TestStableOutlastsASpinnerThatHasNoWords(t *testing.T) {
	a, _ := openPage(t, `<style>i { display: inline-block; padding: 6px; border: solid; animation: spin 1s infinite }
		@keyframes spin { to { rotate: 1turn } }</style><p id=out></p>
		<button onclick="out.innerHTML = '<i></i>'; setTimeout(() => out.textContent = 'The answer is 42.', 2500)">Send</button>`)
	a.click("text=Send")
	a.call("control_wait", args{"until": "stable"})
	contains(t, a.call("control_page", nil).Text, "The answer is 42.")
}
