package clientconfig

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"cubby/internal/platform/disk"
	"cubby/skills"
)

const (
	checksumLineStart = "\n<!-- Cubby keeps this file up to date until you edit it. Checksum: "
	// unsealedSkill is the checksum of the skill of version 0.2.0, which had no such line.
	unsealedSkill = "88b0b542ea67ceaa"
)

func checksum(text []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(text)) }

// sealed ends a skill with its checksum, by which any later version can tell whether the person has edited it.
func sealed(skill []byte) []byte {
	return fmt.Appendf(nil, "%s%s%s -->\n", skill, checksumLineStart, checksum(skill))
}

func (c Client) skillFile() string { return filepath.Join(c.skills, serverKey, "SKILL.md") }

// skillState says what is at the place of a client's skill.
type skillState int

const (
	noSkill skillState = iota
	// ownSkill is exactly as Cubby wrote it. Only then may Cubby replace or delete it.
	ownSkill
	editedSkill
)

func (c Client) skillState() skillState {
	if c.skills == "" {
		return noSkill
	}
	text, err := c.storage().Read(c.skillFile())
	skill, _, _ := bytes.Cut(text, []byte(checksumLineStart))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return noSkill
	case bytes.Equal(text, sealed(skill)) || checksum(text) == unsealedSkill:
		return ownSkill
	}
	return editedSkill
}

// InstallSkill writes the skill where the client takes one. A file that the person has made their own stays, and gets no rival.
func (c Client) InstallSkill() error {
	former := c.Former()
	if c.skills == "" || former.skillState() == editedSkill {
		return nil
	}
	if c.skillState() != editedSkill {
		if err := c.storage().Write(c.skillFile(), sealed(skills.Cubby)); err != nil {
			return disk.Explain(err)
		}
	}
	return former.RemoveSkill()
}

// RefreshSkill is InstallSkill, except that it brings back no skill that the person has deleted.
func (c Client) RefreshSkill() error {
	if c.skillState() != ownSkill && c.Former().skillState() != ownSkill {
		return nil
	}
	return c.InstallSkill()
}

// RemoveSkill deletes Cubby's own skill, and its folder if that is then empty. It stays while one of the others reads it and has Cubby.
func (c Client) RemoveSkill(others ...Client) error {
	if c.formerSkills != "" {
		if err := c.Former().RemoveSkill(); err != nil {
			return err
		}
	}
	needsIt := func(other Client) bool {
		if other.ID == c.ID || other.skills != c.skills {
			return false
		}
		entry, _ := other.Entry()
		return entry != nil
	}
	if c.skillState() != ownSkill || slices.ContainsFunc(others, needsIt) {
		return nil
	}
	return disk.Explain(c.storage().Remove(c.skillFile()))
}
