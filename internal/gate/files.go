package gate

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"time"

	"cubby/internal/platform/disk"
)

// SaveScreenshot stores a picture in Cubby's folder for them, which keeps the latest ones, and returns its path.
func (g *Gate) SaveScreenshot(picture []byte, extension string) (string, error) {
	return g.save("screenshots", picture, extension)
}

// SaveText does the same for the text of a read, or for extracted rows.
func (g *Gate) SaveText(text []byte, extension string) (string, error) {
	return g.save("texts", text, extension)
}

func (g *Gate) save(kind string, content []byte, extension string) (string, error) {
	const kept = 200
	folder := g.Allowed.Home.Path(kind)
	if old, _ := os.ReadDir(folder); len(old) >= kept {
		for _, entry := range old[:len(old)-kept+1] {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one that is open stays until the next time
		}
	}
	path := filepath.Join(folder, time.Now().Format("20060102-150405.000-")+rand.Text()[:4]+"."+extension)
	return path, disk.Explain(disk.Ensure(path, content, disk.Private))
}
