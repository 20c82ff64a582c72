package docs

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cubby/internal/version"
)

const (
	manual  = "docs/users/"
	chinese = manual + "zh-CN/"
)

var (
	repository = os.DirFS("..")
	changelogs = []string{"CHANGELOG.md", "CHANGELOG.zh-CN.md"}

	fence    = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan = regexp.MustCompile("`[^`\n]*`")
	heading  = regexp.MustCompile(`(?m)^#{1,6} +(.*?)\s*$`)
	link     = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	// GitHub drops these characters when it makes an anchor from a heading.
	notInAnchor = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

// readPages gives each Markdown file's text without its code blocks. It walks the tree, because Wine has no git.
func readPages(t *testing.T, tree fs.FS) map[string]string {
	t.Helper()
	pages := map[string]string{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isHidden := name != "." && name != ".github" && strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (isHidden || name == "dist" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		if path.Ext(name) != ".md" {
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		pages[name] = fence.ReplaceAllString(string(text), "")
		return err
	})
	if err != nil || len(pages) == 0 {
		t.Fatalf("found %d pages: %v", len(pages), err)
	}
	return pages
}

// anchors gives the anchor of each heading. A repeated heading gets a number, as on GitHub.
func anchors(page string) (all []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		words := strings.ToLower(link.ReplaceAllString(match[1], ""))
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(words, ""), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor = fmt.Sprintf("%s-%d", anchor, seen[anchor]-1)
		}
		all = append(all, anchor)
	}
	return all
}

// relativeLinks gives a page's links, each with its path from the root of the repository.
func relativeLinks(t *testing.T, name, page string) (links []*url.URL) {
	t.Helper()
	for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(page, ""), -1) {
		target, err := url.Parse(match[1])
		switch {
		case err != nil:
			t.Errorf("%s: %v", name, err)
			continue
		case target.IsAbs():
			continue
		case target.Path == "":
			target.Path = name
		default:
			target.Path = path.Join(path.Dir(name), target.Path)
		}
		links = append(links, target)
	}
	return links
}

// isShipped reports whether a release has this file. It has the manual and the changelogs, at their paths in the repository.
func isShipped(name string) bool {
	return strings.HasPrefix(name, manual) || slices.Contains(changelogs, name)
}

func brokenLinks(t *testing.T, tree fs.FS) (problems []string) {
	t.Helper()
	pages := readPages(t, tree)
	for name, page := range pages {
		for _, target := range relativeLinks(t, name, page) {
			_, err := fs.Stat(tree, target.Path)
			targetPage, isPage := pages[target.Path]
			switch {
			case err != nil:
				problems = append(problems, fmt.Sprintf("%s: %s does not exist", name, target.Path))
			case isShipped(name) && !isShipped(target.Path):
				problems = append(problems, fmt.Sprintf("%s: %s is not shipped with the manual", name, target.Path))
			case isPage && target.Fragment != "" && !slices.Contains(anchors(targetPage), target.Fragment):
				problems = append(problems, fmt.Sprintf("%s: %s has no heading #%s", name, target.Path, target.Fragment))
			}
		}
	}
	slices.Sort(problems)
	return problems
}

func TestLinksResolve(t *testing.T) {
	for _, problem := range brokenLinks(t, repository) {
		t.Error(problem)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	good := "# 安装 Cubby\n## It's\n## It's\n[a](#安装-cubby) [b](a.md#its-1) [c](https://example.com) `[d](code.md)`\n```\n# Code\n```\n"
	got := brokenLinks(t, fstest.MapFS{
		"README.md":     {Data: []byte("[a](docs/users/a.md#its) ![b](gone.png)")},
		manual + "a.md": {Data: []byte(good + "[e](#code) [f](../../README.md) [g](../../CHANGELOG.md)")},
		"CHANGELOG.md":  {Data: []byte("[a](docs/users/a.md) [b](README.md)")},
	})
	want := []string{
		"CHANGELOG.md: README.md is not shipped with the manual",
		"README.md: gone.png does not exist",
		"docs/users/a.md: README.md is not shipped with the manual",
		"docs/users/a.md: docs/users/a.md has no heading #code",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUsersPagesHaveTwins(t *testing.T) {
	pages := readPages(t, repository)
	twins := map[string]string{"README.md": "README.zh-CN.md", "README.zh-CN.md": "README.md", changelogs[0]: changelogs[1], changelogs[1]: changelogs[0]}
	for name := range pages {
		switch folder, file := path.Split(name); folder {
		case manual:
			twins[name] = chinese + file
		case chinese:
			twins[name] = manual + file
		}
	}
	for name, twin := range twins {
		if own, other := len(anchors(pages[name])), len(anchors(pages[twin])); own != other {
			t.Errorf("%s has %d headings, and its twin %s has %d", name, own, twin, other)
		}
		if !slices.ContainsFunc(relativeLinks(t, name, pages[name]), func(target *url.URL) bool { return target.Path == twin }) {
			t.Errorf("%s does not link to its twin %s", name, twin)
		}
	}
}

func TestChangelogsHaveThisVersion(t *testing.T) {
	pages := readPages(t, repository)
	for _, name := range changelogs {
		if !strings.Contains(pages[name], "\n## "+version.Number) {
			t.Errorf("%s has no section for %s", name, version.Number)
		}
	}
}

func TestTheExtensionsMapIsTrue(t *testing.T) {
	page := readPages(t, repository)["docs/developers/extension.md"]
	source, err := fs.Sub(repository, "extension/src")
	if err != nil {
		t.Fatal(err)
	}
	files, err := fs.Glob(source, "*/*/*.js")
	if err != nil || len(files) == 0 {
		t.Fatalf("the extension has %d files in its folders: %v", len(files), err)
	}
	for i, file := range files {
		files[i] = path.Dir(file)
	}
	for _, folder := range slices.Compact(files) {
		if !strings.Contains(page, "`"+folder+"`") {
			t.Errorf("extension.md leaves out %s", folder)
		}
	}
	for _, named := range regexp.MustCompile("`((?:worker|page)/[\\w/.]+)`").FindAllStringSubmatch(page, -1) {
		if _, err := fs.Stat(source, named[1]); err != nil {
			t.Errorf("extension.md names what is not there: %v", err)
		}
	}
}

func TestArchitectureNamesEachPackage(t *testing.T) {
	page := readPages(t, repository)["docs/developers/architecture.md"]
	for _, pattern := range []string{"*/*.go", "internal/*/*.go"} {
		files, err := fs.Glob(repository, pattern)
		if err != nil || len(files) == 0 {
			t.Fatalf("%s matches %d files: %v", pattern, len(files), err)
		}
		for i, file := range files {
			files[i] = path.Dir(file)
		}
		for _, folder := range slices.Compact(files) {
			if !strings.Contains(page, "`"+folder+"`") {
				t.Errorf("architecture.md leaves out %s", folder)
			}
		}
	}
}
