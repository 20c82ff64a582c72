package mcp

import (
	"io/fs"
	"os"
	"path/filepath"
)

// maxFolderEntries bounds the files and folders that are checked inside one folder.
const maxFolderEntries = 2000

// resolveUploads passes on the paths that were checked, not the links that led to them.
// It adds `folders`, which has the number of files in each path that is a folder.
func resolveUploads(c *call) error {
	var resolved []string
	folders := map[string]int{}
	for _, given := range c.args.texts("paths") {
		path, err := c.gate.UploadPath(c.args.text(instanceName.name), given)
		if err != nil {
			return err
		}
		switch info, err := os.Stat(path); {
		case err == nil && info.IsDir():
			if folders[path], err = c.checkFolder(path); err != nil {
				return err
			}
		case err != nil || !info.Mode().IsRegular():
			return invalid("%s is not a plain file. Give each file's own path.", given)
		}
		resolved = append(resolved, path)
	}
	c.args["paths"], c.args["folders"] = resolved, folders
	return nil
}

// checkFolder applies the rule for one file to everything in a folder, since the browser hands all of it over.
func (c *call) checkFolder(folder string) (files int, err error) {
	entries := 0
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return invalid("%s cannot be read, so nothing was uploaded. Give a folder without it.", path)
		}
		if entries++; entries > maxFolderEntries+1 {
			return invalid("%s holds more than %d files and folders. Upload it in parts.", folder, maxFolderEntries)
		}
		resolved, err := c.gate.UploadPath(c.args.text(instanceName.name), path)
		if err != nil || entry.IsDir() {
			return err
		}
		if info, err := os.Stat(resolved); err != nil || !info.Mode().IsRegular() {
			return invalid("%s is a link to a folder, or no plain file, so nothing was uploaded. Give a folder without it.", path)
		}
		files++
		return nil
	})
	if err == nil && files == 0 {
		err = invalid("%s holds no file. Give a folder with files.", folder)
	}
	return files, err
}
