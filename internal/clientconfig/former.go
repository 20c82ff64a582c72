package clientconfig

import (
	"cubby/internal/textfile"
)

// Former is the client with the places that it, or Cubby, used in an earlier release. They are empty where nothing has moved.
func (c Client) Former() Client {
	return Client{ID: c.ID, File: c.formerFile, format: c.format, skills: c.formerSkills, files: c.files}
}

// LeaveFormerFile takes this relay's entry out of the client's former file. With keep, the entry moves to the present file, with the person's additions.
// It does not move where the client has imported it before, since the person may have deleted it there.
func (c Client) LeaveFormerFile(relay Entry, keep bool) error {
	former := c.Former()
	if entry, _ := former.Entry(); entry == nil || !c.IsOwn(*entry, relay) {
		return nil
	}
	if format, isJSON := c.format.(jsonFormat); isJSON && keep && (c.hasImported == nil || !c.hasImported()) {
		source, err := former.load(former.File)
		if err != nil {
			return err
		}
		_, err = c.edit(func(file textfile.File, present *Entry) ([]byte, error) {
			raw, err := format.raw(source)
			if present != nil || raw == nil {
				return file.Text, err
			}
			return file.SetMember(raw, format.section, serverKey)
		})
		if err != nil {
			return err
		}
	}
	_, err := former.Disconnect()
	return err
}
