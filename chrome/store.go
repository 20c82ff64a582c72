package chrome

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Store is the set of instances in one data folder.
type Store struct {
	root string
	// changing keeps two instances from taking one name, ID or colour.
	changing sync.Mutex
}

// NewStore returns the store in the data folder root.
func NewStore(root string) *Store { return &Store{root: root} }

func (s *Store) dirOf(id string) string { return filepath.Join(s.root, "instances", id) }

func (s *Store) stagingDir() string { return filepath.Join(s.root, "staging") }

// idsIn lists the instance folders in dir.
func idsIn(dir string) (ids []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.Explain(err)
	}
	for _, entry := range entries {
		if isID(entry.Name()) {
			ids = append(ids, entry.Name())
		}
	}
	return ids, nil
}

// List returns the instances by name, and an error for each record that cannot be used.
func (s *Store) List() (instances []Instance, problems []error) {
	ids, err := idsIn(s.dirOf(""))
	if err != nil {
		return nil, []error{err}
	}
	for _, id := range ids {
		if instance, found, err := s.Get(id); err != nil {
			problems = append(problems, err)
		} else if found {
			instances = append(instances, instance)
		}
	}
	sortByName(instances, func(instance Instance) string { return instance.Name })
	return instances, problems
}

// DamagedIDs lists the instances whose record cannot be used.
func (s *Store) DamagedIDs() []string {
	ids, _ := idsIn(s.dirOf("")) // List reports a folder that cannot be read
	return slices.DeleteFunc(ids, func(id string) bool {
		_, _, damage := s.Get(id)
		return damage == nil
	})
}

// Has reports whether an instance with this ID is on disk, whole or not.
func (s *Store) Has(id string) bool { return isID(id) && disk.Exists(s.dirOf(id)) }

// Get loads the instance with this ID.
func (s *Store) Get(id string) (instance Instance, found bool, err error) {
	if !s.Has(id) {
		return Instance{}, false, nil
	}
	instance, err = loadInstance(s.dirOf(id))
	return instance, err == nil, err
}

// Find loads the instance with this name. The error is that of a damaged record which may have the name.
func (s *Store) Find(name string) (instance Instance, found bool, err error) {
	// Most instances have the ID of their name, and cost one read.
	if instance, found, _ := s.Get(IDOf(name)); found && sameName(instance.Name, name) {
		return instance, true, nil
	}
	ids, damage := idsIn(s.dirOf(""))
	for _, id := range ids {
		instance, found, err := s.Get(id)
		if found && sameName(instance.Name, name) {
			return instance, true, nil
		}
		if err != nil && mayBeNamed(s.dirOf(id), name) {
			damage = err
		}
	}
	return Instance{}, false, damage
}

// checkFree refuses a name that is invalid or taken. ownID is that of an instance that is being renamed, or "".
func (s *Store) checkFree(name, ownID string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	other, found, err := s.Find(name)
	if found {
		return fault.New(fault.InvalidArgument, "A browser named %q exists already. Choose another name.", other.Name)
	}
	return cmp.Or(err, s.checkLook(name, ownID))
}

// Rename gives the instance another name and changes nothing else, so its browser may be open.
// The caller clears FormerName once the settings and the shortcut have followed.
func (s *Store) Rename(instance Instance, name string) (Instance, error) {
	if err := CheckName(name); err != nil {
		return instance, err
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	// A format 1 record is tied to its name, so it migrates first.
	current, err := reconcile(instance.dir)
	if err != nil {
		return instance, err
	}
	if name = strings.TrimSpace(name); name == current.Name {
		return current, nil
	}
	if !sameName(name, current.Name) {
		if err := s.checkFree(name, current.ID()); err != nil {
			return current, err
		}
	}
	renamed := current
	renamed.Name, renamed.FormerName = name, current.Name
	if err := renamed.Save(); err != nil {
		return current, err
	}
	return renamed, nil
}

// Repair gives a new record to an instance whose record is damaged, and keeps the old one beside it.
// Without a browser in plan, it takes the one that the instance had.
func (s *Store) Repair(plan Blueprint) (Instance, error) {
	s.changing.Lock()
	defer s.changing.Unlock()
	ids, err := idsIn(s.dirOf(""))
	if err != nil {
		return Instance{}, err
	}
	if _, whole, _ := s.Find(plan.Name); !whole {
		for _, id := range ids {
			instance := newInstance(plan, s.dirOf(id))
			if _, _, damage := s.Get(id); damage != nil && mayBeNamed(instance.dir, plan.Name) && disk.Exists(instance.ProfileDir()) {
				return s.replaceRecord(instance, damage)
			}
		}
	}
	return Instance{}, fault.New(fault.InvalidArgument, "No damaged browser is named %q. Give the name that it last had.", plan.Name)
}

// replaceRecord leaves Folder empty, so that Reconcile asks the profile where it has been.
func (s *Store) replaceRecord(instance Instance, damage error) (Instance, error) {
	var old Instance
	unread, isUnread := errors.AsType[*fs.PathError](disk.ReadJSON(recordPath(instance.dir), &old))
	switch {
	case isUnread && !errors.Is(unread, fs.ErrNotExist):
		return Instance{}, disk.Explain(unread)
	case old.Format > recordFormat:
		return Instance{}, damage
	}
	if instance.Browser = cmp.Or(instance.Browser, instance.formerBrowser()); instance.Browser.Kind == "" {
		return Instance{}, fault.New(fault.InvalidArgument, "Nothing tells which program %[1]q used, and another could not read its logins. Name it with chrome, edge, chromium, brave or its path, as in: cubby repair %[1]q --browser edge", instance.Name)
	}
	others, _ := s.List()
	instance.Color = cmp.Or(instance.formerColor(), leastUsedColor(others))
	if err := disk.Rename(recordPath(instance.dir), recordPath(instance.dir)+".damaged"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Instance{}, disk.Explain(err)
	}
	// What can still be read stays. A profile of unknown origin counts as a copy, which keeps sync off.
	instance.DefaultURL = cmp.Or(old.DefaultURL, instance.DefaultURL)
	instance.Note, instance.Downloads = old.Note, cmp.Or(old.Downloads, instance.formerDownloads())
	instance.Groups = old.Groups
	if instance.SourceProfile = old.SourceProfile; old.Name == "" {
		instance.SourceProfile = "Default"
	}
	return instance, instance.Save()
}
