package chrome

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cubby/assets"
	"cubby/internal/platform/disk"
)

// Blueprint describes an instance to create.
type Blueprint struct {
	Name       string
	DefaultURL string
	Browser    Browser
	// Source is the local profile to copy; nil starts from the template.
	Source *ProfileCopy
}

// Create makes an instance from the template, or from a copy of a local profile.
func (s *Store) Create(ctx context.Context, plan Blueprint) (Instance, error) {
	return s.build(ctx, plan, func(instance *Instance) error {
		instance.Unopened = true
		if plan.Source == nil {
			return copyTemplate(instance.ProfileDir())
		}
		instance.SourceProfile = plan.Source.Profile
		return plan.Source.copyTo(ctx, instance.ProfileDir())
	})
}

// build has fill make the instance aside, and moves it into place in one step, so that a
// failure or a crash leaves no part of it.
func (s *Store) build(ctx context.Context, plan Blueprint, fill func(*Instance) error) (Instance, error) {
	if err := s.checkFree(plan.Name, ""); err != nil {
		return Instance{}, err
	}
	staged := filepath.Join(s.stagingDir(), rand.Text()[:8])
	defer func() { _ = disk.RemoveAll(staged) }()
	instance := newInstance(plan, filepath.Join(staged, s.newID(plan.Name)))
	err := cmp.Or(fill(&instance), ctx.Err())
	if err == nil {
		err = s.commit(&instance)
	}
	return instance, disk.Explain(err)
}

// newID avoids the IDs of removed instances too, because their rules are kept by ID.
func (s *Store) newID(name string) string {
	id := IDOf(name)
	if s.Has(id) || slices.ContainsFunc(s.Removed(), func(removed Removed) bool { return removed.id == id }) {
		return randomID()
	}
	return id
}

func newInstance(plan Blueprint, dir string) Instance {
	return Instance{
		Format: recordFormat, Name: strings.TrimSpace(plan.Name), DefaultURL: plan.DefaultURL, Browser: plan.Browser,
		Secret: rand.Text(), Extension: ExtensionPending, CreatedAt: time.Now().UTC().Truncate(time.Second), dir: dir,
	}
}

func (s *Store) commit(instance *Instance) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	// The name may have been taken during a long copy.
	if err := s.checkFree(instance.Name, ""); err != nil {
		return err
	}
	if err := os.MkdirAll(s.dirOf(""), 0o700); err != nil {
		return err
	}
	if err := s.giveDownloadFolder(instance); err != nil {
		return err
	}
	others, _ := s.List()
	instance.Color = cmp.Or(instance.Color, leastUsedColor(others))
	instance.Folder = filepath.Join(realPath(s.dirOf("")), instance.ID())
	if err := instance.Save(); err != nil {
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

// Discard undoes Create, for an instance that never ran.
func (s *Store) Discard(instance Instance) error {
	if err := instance.awaitExit(); err != nil {
		return err
	}
	doomed := filepath.Join(s.stagingDir(), rand.Text()[:8])
	if err := disk.Rename(instance.dir, doomed); err != nil {
		return disk.Explain(err)
	}
	return disk.Explain(disk.RemoveAll(doomed))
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
