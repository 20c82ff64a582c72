//go:build linux

package e2e

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
)

func TestRenameRemoveAndRestore(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, "through the proxy") }))
	defer proxy.Close()
	c, s := newCubby(t), newSite(t)
	c.writeSettings(`{"instances": {"Work": {"proxy": "` + proxy.URL + `"}}}`)
	general := c.start().agent("sse")
	a, created := general.open("Work", "about:blank")
	s.signIn(a, "ada")
	c.mustRun("note", "Work", "Ada's mail")
	c.mustRun("read-only", "Work", "on")
	expectWhole := func(name string) {
		t.Helper()
		a := general.in(name)
		eventually(t, name+" is connected", func() bool { return a.try("control_tabs", nil).Error.Code == "" })
		equal(t, c.record(name).dir, filepath.Dir(created.ProfileDir))
		equal(t, c.record(name).Note, "Ada's mail")
		a.fail("control_exec", args{"expression": "1"}, "forbidden", "read-only")
		c.mustRun("read-only", name, "off")
		s.expectUser(a, "ada")
		equal(t, a.call("control_research_query", args{"url": "http://proxied.test/", "waitMs": 0}).Text, "through the proxy")
		c.mustRun("read-only", name, "on")
	}

	t.Log("an open browser is renamed")
	c.mustRun("rename", "Work", "工作")
	equal(t, general.connected(), []string{"工作"})
	a.fail("control_tabs", nil, "unknown_instance")
	expectWhole("工作")
	equal(t, len(c.browserStarts()), 1)

	t.Log("a closed one is renamed, and its shortcut opens it")
	c.mustRun("close", "工作")
	c.mustRun("rename", "工作", "Mail")
	equal(t, entries(c.desktop), []string{"Mail (Cubby).desktop"})
	c.clickShortcut("Mail")
	expectWhole("Mail")

	t.Log("it is removed, and a new browser of its first name inherits nothing")
	_, output := c.run("remove", "Mail")
	contains(t, output, "Close it first")
	c.mustRun("close", "Mail")
	c.mustRun("remove", "Mail")
	equal(t, entries(c.desktop), nil)
	eventually(t, "its processes have ended", func() bool { return len(c.processes()) == 0 })
	equal(t, entries(filepath.Join(c.home, "instances")), nil)
	fresh, _ := general.create("Work", "about:blank")
	s.signIn(fresh, "lin")
	lacks(t, c.browserStarts()[len(c.browserStarts())-1], "--proxy-server")

	t.Log("it is restored")
	c.mustRun("restore", "mail")
	equal(t, entries(c.desktop), []string{"Mail (Cubby).desktop", "Work (Cubby).desktop"})
	c.clickShortcut("Mail")
	expectWhole("Mail")
	s.expectUser(fresh, "lin")
	_, output = c.run("rename", "Mail", "WORK")
	contains(t, output, "exists already")
	_, output = c.run("restore", "Mail")
	contains(t, output, "No removed browser")
}

func TestKillsDuringARename(t *testing.T) {
	t.Parallel()
	c := newKilledCubby(t)
	copyFolder(t, "testdata/format-1", c.home)
	c.writeSettings(`{"instances": {"Paused": {"proxy": "127.0.0.1:9"}}}`)
	c.start().agent("http").call("local_materialize", nil)
	c.awaitExtensions()
	c.quit()
	dir, wasReported, unfinished := c.record("Paused").dir, false, 0
	record := "put instances/" + filepath.Base(dir) + "/instance.json"
	tried := c.killAtEachStep(killedWork{
		do: func(func() bool) { wasReported = c.order("rename", args{"name": "Paused", "text": "Later"}) },
		check: func(step string) {
			var left storedRecord
			decode(t, readFile(t, filepath.Join(dir, "instance.json")), &left)
			name := left.Name
			if wasReported {
				equal(t, name, "Later")
			} else if step == record+" #1" {
				equal(t, name, "Paused")
			}
			if left.FormerName != "" {
				unfinished++
			}

			a := c.start().agent("http").in(name)
			eventually(t, "the rename is finished", func() bool { return c.record(name).FormerName == "" })
			equal(t, c.record(name).dir, dir)
			a.fail("local_launch", nil, "paused")
			equal(t, readFile(t, filepath.Join(c.home, "settings.json")), `{"instances": {"`+name+`": {"proxy": "127.0.0.1:9"}}}`)
			equal(t, len(c.records()), 2)
			equal(t, readFile(t, filepath.Join(dir, "cubby"+filepath.Base(dir), "Default", "marker")), "kept\n")
			c.expectShortcuts(name, "工作")
			contains(t, c.tryShortcut(name), "127.0.0.1:9")
			contains(t, readFile(t, filepath.Join(c.desktop, name+" (Cubby).desktop")), "Name="+name+"\n")
		},
	})
	c.expectKilledBefore(tried, record+" #1", "put settings.json #1", "put desktop/Later (Cubby).desktop #1", record+" #2")
	atLeast(t, "kills in the middle", unfinished, 3)
}
