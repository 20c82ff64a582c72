package gate

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"time"

	"cubby/internal/platform/disk"
)

// SaveScreenshot stores a picture in Cubby's folder for them, which keeps the latest ones, and returns its path.
// Agents may upload it in the named browser.
func (g *Gate) SaveScreenshot(browser string, picture []byte, extension string) (string, error) {
	return g.save(browser, "screenshots", picture, extension)
}

// SaveText does the same for the text of a read, or for extracted rows.
func (g *Gate) SaveText(browser string, text []byte, extension string) (string, error) {
	return g.save(browser, "texts", text, extension)
}

func (g *Gate) save(browser, kind string, content []byte, extension string) (string, error) {
	const kept = 200
	folder := g.Allowed.Home.Path(kind)
	if old, _ := os.ReadDir(folder); len(old) >= kept {
		for _, entry := range old[:len(old)-kept+1] {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one that is open stays until the next time
		}
	}
	path := filepath.Join(folder, time.Now().Format("20060102-150405.000-")+rand.Text()[:4]+"."+extension)
	if err := disk.Ensure(path, content, disk.Private); err != nil {
		return "", disk.Explain(err)
	}
	if supervisor, err := g.registry.Find(browser); err == nil {
		return path, g.Allowed.Own.Add(supervisor.ID(), path)
	}
	return path, nil // the browser has just been renamed
}

// UploadPath returns path with its links resolved, if agents may upload that file in the named browser.
func (g *Gate) UploadPath(browser, path string) (string, error) {
	id := "" // a name that no browser has is refused when the call is admitted
	if supervisor, err := g.registry.Find(browser); err == nil {
		id = supervisor.ID()
	}
	return g.Allowed.Upload(id, path)
}
