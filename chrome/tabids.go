package chrome

import (
	"math"
	"path/filepath"
	"strconv"
)

// The browser counts its tab ids on from this entry of Local State, which it saves only every ten seconds.
// After a kill it would give the latest ids again, to other tabs.
const lastIDKey = "session_id_generator_last_value"

// unsavedIDs is far more than a browser can use between two saves. The ids wrap round after some 20,000 starts.
const unsavedIDs = 100_000

// skipUsedTabIDs makes a closed browser's next tabs differ in their ids from all of its last run.
func (i Instance) skipUsedTabIDs() error {
	path := filepath.Join(i.ProfileDir(), "Local State")
	state, err := readPrefs(path)
	stored, _ := state[lastIDKey].(string)
	last, _ := strconv.ParseInt(stored, 10, 64)
	if last <= 0 {
		return err // the browser then starts at a random id
	}
	state[lastIDKey] = strconv.FormatInt((last+unsavedIDs)%math.MaxInt32+1, 10)
	return state.write(path)
}
