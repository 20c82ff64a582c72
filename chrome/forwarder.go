package chrome

import (
	"path/filepath"

	"cubby/internal/platform/disk"
)

// Forwarder records how a browser whose proxy needs a password was last started. The browser may outlive Cubby.
type Forwarder struct {
	// Port is the one on the browser's command line.
	Port int `json:"port"`
	// Proxy is as the settings had it, with a reference in place of the password.
	Proxy string `json:"proxy"`
}

// ForwarderPath is the file of the instance's Forwarder.
func (i Instance) ForwarderPath() string { return filepath.Join(i.dir, "forwarder.json") }

// Forwarder reads the record. It fails with fs.ErrNotExist if the browser was started without one.
func (i Instance) Forwarder() (record Forwarder, err error) {
	err = disk.ReadJSON(i.ForwarderPath(), &record)
	return record, err
}

// SaveForwarder writes the record.
func (i Instance) SaveForwarder(record Forwarder) error {
	return disk.Explain(disk.WriteJSON(i.ForwarderPath(), record))
}
