package accounts

import (
	"encoding/json"
	"errors"
	"io/fs"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

const (
	format    = 1
	maxChecks = 50
)

type file struct {
	Format int    `json:"format"`
	Checks Checks `json:"checks"`
}

// Load reads a browser's checks. A browser that never had any has no file.
func Load(path string) (Checks, error) {
	data, err := disk.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, disk.Explain(err)
	}
	var stored file
	err = json.Unmarshal(data, &stored)
	if stored.Format > format {
		return nil, fault.New(fault.Storage, "%s was written by a newer Cubby, so agents cannot act in that browser. Update Cubby.", path)
	}
	if err != nil || stored.Format < 1 || stored.Checks.Validate() != nil {
		return nil, fault.New(fault.Storage, "The account checks in %s are damaged, so agents cannot act in that browser. Restore the file, or delete it and add the checks again.", path)
	}
	return stored.Checks, nil
}

// Save writes a browser's checks.
func Save(path string, checks Checks) error {
	if err := checks.Validate(); err != nil {
		return err
	}
	return disk.Explain(disk.WriteJSON(path, file{format, append(Checks{}, checks...)}))
}

// Validate refuses checks that Cubby would not have made, as those of a backup may be.
func (cs Checks) Validate() error {
	if len(cs) > maxChecks {
		return fault.New(fault.InvalidArgument, "A browser can have %d account checks at most. Remove one in Cubby's window first.", maxChecks)
	}
	for i, c := range cs {
		if c.Site == "" || c.Site != SiteOf(c.URL) || c.Selector == "" || cs[:i].Of(c.Site) != nil {
			return fault.New(fault.InvalidArgument, "The account check of %.100q lacks its page or its selector, or is listed twice.", c.Site)
		}
	}
	return nil
}
