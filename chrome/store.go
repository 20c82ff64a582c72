package chrome

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"cubby/assets"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Store is the set of instances in one data folder.
type Store struct {
	root string
	// committing keeps two new instances from picking one colour.
	committing sync.Mutex
}

// NewStore returns the store in the data folder root.
func NewStore(root string) *Store { return &Store{root: root} }

func (s *Store) dirOf(id string) string { return filepath.Join(s.root, "instances", id) }

func (s *Store) stagingDir() string { return filepath.Join(s.root, "staging") }

// List returns the instances by name, and an error for each record that cannot be used.
func (s *Store) List() (instances []Instance, problems []error) {
	entries, err := os.ReadDir(s.dirOf(""))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []error{disk.Explain(err)}
	}
	for _, entry := range entries {
		if !isID(entry.Name()) {
			continue
		}
		if instance, found, err := s.Get(entry.Name()); err != nil {
			problems = append(problems, err)
		} else if found {
			instances = append(instances, instance)
		}
	}
	slices.SortFunc(instances, func(a, b Instance) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return instances, problems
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

// Blueprint describes an instance to create.
type Blueprint struct {
	Name       string
	DefaultURL string
	Browser    Browser
	// Source is the local profile to copy; nil starts from the template.
	Source *ProfileCopy
}

// Create builds the instance aside and moves it into place in one step, so that a
// failure or a crash leaves no part of it.
func (s *Store) Create(ctx context.Context, plan Blueprint) (Instance, error) {
	instance := newInstance(plan, filepath.Join(s.stagingDir(), rand.Text()[:8]))
	staged := instance.dir
	defer func() { _ = disk.RemoveAll(staged) }()

	var err error
	if plan.Source != nil {
		instance.SourceProfile = plan.Source.Profile
		err = plan.Source.copyTo(ctx, instance.ProfileDir())
	} else {
		err = copyTemplate(instance.ProfileDir())
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = s.commit(&instance)
	}
	return instance, disk.Explain(err)
}

func newInstance(plan Blueprint, dir string) Instance {
	return Instance{
		Format: recordFormat, Name: strings.TrimSpace(plan.Name), DefaultURL: plan.DefaultURL, Browser: plan.Browser,
		Secret: rand.Text(), Extension: ExtensionPending, CreatedAt: time.Now().UTC().Truncate(time.Second), dir: dir,
	}
}

func (s *Store) commit(instance *Instance) error {
	s.committing.Lock()
	defer s.committing.Unlock()
	others, _ := s.List()
	instance.Color = leastUsedColor(others)
	if err := instance.Save(); err != nil {
		return err
	}
	if err := os.MkdirAll(s.dirOf(""), 0o700); err != nil {
		return err
	}
	staged := instance.dir
	instance.dir = s.dirOf(instance.ID())
	return disk.Rename(staged, instance.dir)
}

func copyTemplate(profileDir string) error {
	template, err := assets.ProfileTemplate()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(profileDir, 0o700); err != nil {
		return err
	}
	return os.CopyFS(profileDir, template)
}

// Repair gives a new record to an instance whose record is damaged, and keeps the old one beside it.
func (s *Store) Repair(plan Blueprint) (Instance, error) {
	instance := newInstance(plan, s.dirOf(IDOf(plan.Name)))
	_, damage := loadInstance(instance.dir)
	var old Instance
	unread, isUnread := errors.AsType[*fs.PathError](disk.ReadJSON(recordPath(instance.dir), &old))
	switch {
	case isUnread && !errors.Is(unread, fs.ErrNotExist):
		return Instance{}, disk.Explain(unread)
	case old.Format > recordFormat:
		return Instance{}, damage
	case damage == nil || !disk.Exists(instance.ProfileDir()):
		return Instance{}, fault.New(fault.InvalidArgument, "No damaged browser is named %q. Give the name that it was created with.", plan.Name)
	}
	if err := disk.Rename(recordPath(instance.dir), recordPath(instance.dir)+".damaged"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Instance{}, disk.Explain(err)
	}
	others, _ := s.List()
	instance.Color = leastUsedColor(others)
	// What can still be read stays. A profile of unknown origin counts as a copy, which keeps sync off.
	instance.Browser, instance.DefaultURL = cmp.Or(old.Browser, instance.Browser), cmp.Or(old.DefaultURL, instance.DefaultURL)
	if instance.SourceProfile = old.SourceProfile; old.Name == "" {
		instance.SourceProfile = "Default"
	}
	return instance, instance.Save()
}

// Discard undoes Create, for an instance that never ran.
func (s *Store) Discard(instance Instance) error {
	doomed := filepath.Join(s.stagingDir(), rand.Text()[:8])
	if err := disk.Rename(instance.dir, doomed); err != nil {
		return disk.Explain(err)
	}
	return disk.Explain(disk.RemoveAll(doomed))
}

// Retire takes the instance off the list and returns the folder that keeps its data.
// Moving the folder inside that one back into "instances" restores it.
func (s *Store) Retire(instance Instance) (string, error) {
	keep := filepath.Join(s.root, "removed", time.Now().Format("2006-01-02 150405 ")+fileStem(instance.Name))
	if err := os.MkdirAll(keep, 0o700); err != nil {
		return "", disk.Explain(err)
	}
	if err := disk.Rename(instance.dir, filepath.Join(keep, instance.ID())); err != nil {
		_ = os.Remove(keep)
		return "", disk.Explain(err)
	}
	return keep, nil
}

// Leftovers lists what creates that were killed left behind. Call it before the first Create.
func (s *Store) Leftovers() []string {
	entries, _ := os.ReadDir(s.stagingDir())
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(s.stagingDir(), entry.Name())
	}
	return paths
}
