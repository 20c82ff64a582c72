package clients

import (
	"bytes"
	"os"
	"path/filepath"

	"cubby/internal/platform/disk"
	"cubby/skills"
)

// skillMark is in a skill that Cubby may replace or delete. The file itself tells the person how to keep their changes.
const skillMark = "Cubby replaces this file on an upgrade."

func (c Client) skillFile() string { return filepath.Join(c.skills, serverKey, "SKILL.md") }

func (c Client) hasOwnSkill() bool {
	if c.skills == "" {
		return false
	}
	text, _ := disk.Read(c.skillFile())
	return bytes.Contains(text, []byte(skillMark))
}

// InstallSkill writes the skill where the client takes one. A file that the person has made their own stays.
func (c Client) InstallSkill() error {
	if c.skills == "" || disk.Exists(c.skillFile()) && !c.hasOwnSkill() {
		return nil
	}
	return disk.Explain(disk.Ensure(c.skillFile(), skills.Cubby, 0o644))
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
