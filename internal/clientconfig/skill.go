package clientconfig

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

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

// hasOwnSkill reports whether the file is exactly as Cubby wrote it. Only then may Cubby replace or delete it.
func (c Client) hasOwnSkill() bool {
	if c.skills == "" {
		return false
	}
	text, _ := disk.Read(c.skillFile())
	skill, _, _ := bytes.Cut(text, []byte(checksumLineStart))
	return bytes.Equal(text, sealed(skill)) || checksum(text) == unsealedSkill
}

// InstallSkill writes the skill where the client takes one. A file that the person has made their own stays.
func (c Client) InstallSkill() error {
	if c.skills == "" || disk.Exists(c.skillFile()) && !c.hasOwnSkill() {
		return nil
	}
	return disk.Explain(disk.Ensure(c.skillFile(), sealed(skills.Cubby), 0o644))
}

// RefreshSkill is InstallSkill, except that it brings back no skill that the person has deleted.
func (c Client) RefreshSkill() error {
	if !c.hasOwnSkill() {
		return nil
	}
	return c.InstallSkill()
}

// RemoveSkill deletes Cubby's own skill, and its folder if that is then empty.
func (c Client) RemoveSkill() error {
	if !c.hasOwnSkill() {
		return nil
	}
	err := os.Remove(c.skillFile())
	_ = os.Remove(filepath.Dir(c.skillFile()))
	return disk.Explain(err)
}
