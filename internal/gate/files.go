package gate

import (
	"cubby/chrome"
	"cubby/internal/platform/disk"
)

// SaveFile stores a new file in the download folder of the call's browser, and returns its path.
// The file is the person's, so Cubby never deletes it. Agents may upload it in that browser.
func (p *Pass) SaveFile(stem, extension string, content []byte) (string, error) {
	supervisor, err := p.supervisor(p.call.Browsers[0])
	if err != nil {
		return "", err
	}
	instance, err := supervisor.Instance()
	if err != nil {
		return "", err
	}
	folder, err := instance.DownloadFolder()
	if err != nil {
		return "", err
	}
	path, err := disk.Create(folder, chrome.FileName(stem, ""), extension, content)
	if err != nil {
		return "", disk.Explain(err)
	}
	return path, p.gate.Allowed.Own.Add(supervisor.ID(), path)
}

// UploadPath returns path with its links resolved, if agents may upload that file in the named browser.
func (g *Gate) UploadPath(browser, path string) (string, error) {
	id := "" // a name that no browser has is refused when the call is admitted
	if supervisor, err := g.registry.Find(browser); err == nil {
		id = supervisor.ID()
	}
	return g.Allowed.Upload(id, path)
}
