package chrome

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"cubby/internal/platform/disk"
)

// ProfileFolderPattern matches the folder names of a person's Chrome profiles.
const ProfileFolderPattern = `^(Default|Profile [1-9]\d*)$`

// Profile is one profile of the person's own browser.
type Profile struct {
	Folder string
	Name   string
	// Browser is the title of the browser that has it.
	Browser string
}

// LocalData returns the user data folder of the person's own browser: that of the given
// kind if it has one, else the first that exists. Cubby only ever reads it.
func LocalData(kind string) string {
	if override := os.Getenv("CUBBY_SOURCE_DATA"); override != "" {
		return override
	}
	found := ""
	for _, p := range products {
		if disk.Exists(p.userData()) && (found == "" || p.kind == kind) {
			found = p.userData()
		}
	}
	return cmp.Or(found, products[0].userData())
}

// LocalProfiles lists the profiles in a user data folder, in the order of their numbers.
func LocalProfiles(userData string) []Profile {
	var state struct {
		Profile struct {
			InfoCache map[string]struct{ Name string } `json:"info_cache"`
		}
	}
	_ = disk.ReadJSON(filepath.Join(userData, "Local State"), &state) // without it, the folder names serve
	entries, _ := os.ReadDir(userData)
	isProfile := regexp.MustCompile(ProfileFolderPattern)
	var profiles []Profile
	for _, entry := range entries {
		if folder := entry.Name(); isProfile.MatchString(folder) && !entry.Type().IsRegular() {
			profiles = append(profiles, Profile{Folder: folder, Name: cmp.Or(state.Profile.InfoCache[folder].Name, folder), Browser: TitleOfData(userData)})
		}
	}
	slices.SortStableFunc(profiles, func(a, b Profile) int { return len(a.Folder) - len(b.Folder) })
	return profiles
}
