package chrome

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// removedStamp starts the name of each folder in "removed". It is local time, for a person who looks there.
const removedStamp = "2006-01-02 150405 "

const exitWait = 20 * time.Second

// Removed is an instance that Restore can bring back.
type Removed struct {
	Name string
	// Dir is the folder that keeps its data, as Retire returned it.
	Dir       string
	RemovedAt time.Time
	// Note and Groups help to tell two of one name apart.
	Note   string
	Groups []string

	id string
}

func (r Removed) instanceDir() string { return filepath.Join(r.Dir, r.id) }

// Key tells it from every other removed instance.
func (r Removed) Key() string { return filepath.Base(r.Dir) + "/" + r.id }

// Is reports whether it has this name, and this key unless that is "".
func (r Removed) Is(name, key string) bool {
	return sameName(r.Name, name) && (key == "" || key == r.Key())
}

func (s *Store) removedDir() string { return filepath.Join(s.root, "removed") }

// Retire takes the instance off the list and returns the folder that keeps its data.
func (s *Store) Retire(instance Instance) (string, error) {
	if err := instance.awaitExit(); err != nil {
		return "", err
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	first := filepath.Join(s.removedDir(), time.Now().Format(removedStamp)+fileStem(instance.Name))
	keep := first
	for n := 2; disk.Exists(keep); n++ {
		keep = fmt.Sprint(first, " ", n)
	}
	if err := os.MkdirAll(keep, 0o700); err != nil {
		return "", disk.Explain(err)
	}
	if err := disk.Rename(instance.dir, filepath.Join(keep, instance.ID())); err != nil {
		_ = os.Remove(keep)
		return "", disk.Explain(err)
	}
	return keep, nil
}

// awaitExit lets a browser that is closing finish. Its last writes would bring back a part of a folder that was moved.
func (i Instance) awaitExit() error {
	ctx, cancel := context.WithTimeout(context.Background(), exitWait)
	defer cancel()
	if poll(ctx, func() (bool, error) { return !i.hasProcesses(), nil }) != nil {
		return fault.New(fault.BrowserRunning, "%q is open. Close it first, then remove it.", i.Name)
	}
	return nil
}

// Removed lists the removed instances, newest first.
func (s *Store) Removed() (all []Removed) {
	entries, _ := os.ReadDir(s.removedDir())
	for _, entry := range slices.Backward(entries) {
		keep := Removed{Name: entry.Name(), Dir: filepath.Join(s.removedDir(), entry.Name())}
		stamp := keep.Name[:min(len(keep.Name), len(removedStamp))]
		if at, err := time.ParseInLocation(removedStamp, stamp, time.Local); err == nil {
			keep.Name, keep.RemovedAt = keep.Name[len(stamp):], at
		}
		ids, _ := idsIn(keep.Dir)
		for _, id := range ids {
			removed := keep
			removed.id = id
			if instance, err := loadInstance(removed.instanceDir()); err == nil {
				removed.Name, removed.Note, removed.Groups = instance.Name, instance.Note, instance.Groups
			}
			all = append(all, removed)
		}
	}
	slices.SortStableFunc(all, func(a, b Removed) int { return b.RemovedAt.Compare(a.RemovedAt) })
	return all
}

// Restore brings back the instance of this name that was removed last. It keeps its ID, unless another has that now.
func (s *Store) Restore(name string) (Instance, error) { return s.RestoreByKey(name, "") }

// RestoreByKey is Restore for the one of this name that has the key.
func (s *Store) RestoreByKey(name, key string) (Instance, error) {
	s.changing.Lock()
	defer s.changing.Unlock()
	all := s.Removed()
	index := slices.IndexFunc(all, func(removed Removed) bool { return removed.Is(name, key) })
	if index < 0 {
		return Instance{}, fault.New(fault.UnknownInstance, "No removed browser is named %q. The removed ones are in %s.", name, s.removedDir())
	}
	if other, found, err := s.Find(name); err != nil {
		return Instance{}, err
	} else if found {
		return Instance{}, fault.New(fault.InvalidArgument, "A browser named %q exists already. Rename that one, then restore the removed one.", other.Name)
	}
	removed := all[index]
	id, err := s.idToRestore(removed)
	if err == nil {
		err = os.MkdirAll(s.dirOf(""), 0o700)
	}
	if err == nil {
		err = disk.Rename(removed.instanceDir(), s.dirOf(id))
	}
	if err != nil {
		return Instance{}, disk.Explain(err)
	}
	_ = os.Remove(removed.Dir) // it stays if the person has put something there
	instance, err := reconcile(s.dirOf(id))
	if err != nil {
		return Instance{}, err
	}
	return instance, instance.Save() // a new ID needs the spare name
}

// idToRestore returns a free ID that the removed instance's profile folder is named after.
func (s *Store) idToRestore(removed Removed) (string, error) {
	instance, err := loadInstance(removed.instanceDir())
	if err != nil {
		// It returns as it is, because only an instance on the list can be repaired.
		if s.Has(removed.id) {
			return "", err
		}
		return removed.id, nil
	}
	id := instance.profileID()
	if !s.Has(id) {
		return id, nil
	}
	// A format 1 record would count as damaged under another ID.
	instance.Format = recordFormat
	if err := instance.Save(); err != nil {
		return "", err
	}
	fresh := randomID()
	return fresh, disk.Rename(filepath.Join(instance.dir, profilePrefix+id), filepath.Join(instance.dir, profilePrefix+fresh))
}

// profileID is the ID in the profile folder's name. It differs from ID only after a Restore that was killed.
func (i Instance) profileID() string {
	if !disk.Exists(i.ProfileDir()) {
		entries, _ := os.ReadDir(i.dir)
		for _, entry := range entries {
			if id, ok := strings.CutPrefix(entry.Name(), profilePrefix); ok && isID(id) {
				return id
			}
		}
	}
	return i.ID()
}
