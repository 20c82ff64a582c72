package chrome

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// The size of a headless run's window, which version 0.1.0 left to every new browser.
const hiddenWidth, hiddenHeight = 780, 580

// placement returns the window's bounds as the profile has saved them, or nil.
func (i Instance) placement() prefs {
	content, _ := readPrefs(i.inProfile("Preferences")) // the browser could not read it either
	return content.at("browser", "window_placement")
}

// setPlacement saves the bounds of a closed browser's window. With nil, the browser chooses them itself.
func (i Instance) setPlacement(placement prefs) error {
	path := i.inProfile("Preferences")
	content, err := readPrefs(path)
	if content.at("browser") == nil {
		return err
	}
	if content.at("browser")["window_placement"] = placement; placement == nil {
		delete(content.at("browser"), "window_placement")
	}
	return content.write(path)
}

func isHiddenSize(placement prefs) bool {
	at := func(side string) int64 {
		number, _ := placement[side].(json.Number)
		value, _ := number.Int64()
		return value
	}
	return at("right")-at("left") == hiddenWidth && at("bottom")-at("top") == hiddenHeight && placement["maximized"] != true
}

// placeWindow lets a closed browser choose its size if the person has not, and returns the flags that keep it off the last new one.
func (i Instance) placeWindow() []string {
	placement := i.placement()
	if i.Running() || placement != nil && (!isHiddenSize(placement) || i.setPlacement(nil) != nil) {
		return nil
	}
	// A browser's own choice is as high as the screen, so it moves sideways alone.
	const margin, step, places = 10, 40, 8
	siblings, _ := os.ReadDir(filepath.Dir(i.dir))
	if place := (len(siblings) - 1) % places; place > 0 {
		return []string{fmt.Sprintf("--window-position=%d,%d", margin+place*step, margin)}
	}
	return nil
}
