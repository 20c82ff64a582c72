// Package home knows the data folder: where its parts are, and which Cubby owns it.
package home

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Dir is the absolute path of a data folder.
type Dir string

// Find returns the data folder that the environment names, or the default one.
func Find() (Dir, error) {
	path := os.Getenv("CUBBY_HOME")
	if path == "" {
		var err error
		if path, err = defaultPath(); err != nil {
			return "", fault.New(fault.Storage, "Cubby cannot tell where to keep its data (%v). Set CUBBY_HOME to a folder.", err)
		}
	}
	path, err := filepath.Abs(path)
	return Dir(path), err
}

// IsDefault reports whether this is the folder that Cubby uses without CUBBY_HOME.
func (d Dir) IsDefault() bool {
	path, err := defaultPath()
	return err == nil && path == string(d)
}

func defaultPath() (string, error) {
	if runtime.GOOS == "windows" {
		localAppData, err := os.UserCacheDir()
		return filepath.Join(localAppData, "Cubby"), err
	}
	if data := os.Getenv("XDG_DATA_HOME"); data != "" {
		return filepath.Join(data, "cubby"), nil
	}
	user, err := os.UserHomeDir()
	return filepath.Join(user, ".local", "share", "cubby"), err
}

// Path joins names to the data folder.
func (d Dir) Path(names ...string) string {
	return filepath.Join(append([]string{string(d)}, names...)...)
}

// Settings is the file that the user edits.
func (d Dir) Settings() string { return d.Path("settings.json") }

// Logs is the folder of the rotated log.
func (d Dir) Logs() string { return d.Path("logs") }

// Runs is the folder of the runs' journals.
func (d Dir) Runs() string { return d.Path("runs") }

// Command returns the arguments that run a Cubby command on this folder from an
// environment that lacks CUBBY_HOME, such as a shortcut's.
func (d Dir) Command(words ...string) []string {
	if d.IsDefault() {
		return words
	}
	return append([]string{"--home", string(d)}, words...)
}

// Endpoint tells clients where the running Cubby listens.
type Endpoint struct {
	PID   int    `json:"pid"`
	Port  int    `json:"port"`
	Token string `json:"token"`
}

func (d Dir) endpointPath() string { return d.Path("endpoint.json") }

// Publish writes endpoint.json.
func (d Dir) Publish(port int, token string) error {
	return disk.Explain(disk.WriteJSON(d.endpointPath(), Endpoint{PID: os.Getpid(), Port: port, Token: token}))
}

// Endpoint returns where Cubby listens. The file of a Cubby that was killed does not
// count, since another program may have its port by now.
func (d Dir) Endpoint() (endpoint Endpoint, ok bool) {
	ok = d.Running() && disk.ReadJSON(d.endpointPath(), &endpoint) == nil
	return endpoint, ok
}

// Token returns the stored MCP token, and makes one the first time.
func (d Dir) Token() (string, error) {
	data, err := disk.Read(d.Path("token"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", disk.Explain(err)
	}
	if token := strings.TrimSpace(string(data)); len(token) >= len(rand.Text()) {
		return token, nil
	}
	return d.NewToken()
}

// NewToken replaces the stored token.
func (d Dir) NewToken() (string, error) {
	token := rand.Text()
	return token, disk.Explain(disk.Write(d.Path("token"), []byte(token+"\n"), disk.Private))
}
