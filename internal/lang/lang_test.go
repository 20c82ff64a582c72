package lang

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"cubby/assets"
	"cubby/internal/fault"
)

// formats finds the first literal of every call that makes a translatable message.
func formats(t *testing.T) map[string]bool {
	found := map[string]bool{}
	collect := func(node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		at, makesMessage := map[string]int{"&{lang T}": 0, "&{lang NewMessage}": 0, "&{fault Note}": 0, "&{fault New}": 1, "New": 1}[fmt.Sprint(call.Fun)]
		if makesMessage && at < len(call.Args) {
			if literal, ok := call.Args[at].(*ast.BasicLit); ok {
				format, _ := strconv.Unquote(literal.Value)
				found[format] = true
			}
		}
	}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return filepath.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err == nil {
			for node := range ast.Preorder(file) {
				collect(node)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

type placeholder int

func (p placeholder) Format(out fmt.State, _ rune) { _, _ = fmt.Fprintf(out, "<%d>", int(p)) }

// arguments says which arguments a format prints.
func arguments(format string) (used [6]bool) {
	filled := fmt.Sprintf(format+"%[7]v", []any{placeholder(0), placeholder(1), placeholder(2), placeholder(3), placeholder(4), placeholder(5), ""}...)
	for i := range used {
		used[i] = strings.Contains(filled, fmt.Sprintf("<%d>", i))
	}
	return used
}

func TestEveryMessageIsTranslated(t *testing.T) {
	translations := map[string]string{}
	for _, catalog := range assets.ChineseText() {
		var part map[string]string
		if err := json.Unmarshal(catalog, &part); err != nil {
			t.Fatal(err)
		}
		for format, chinese := range part {
			if translations[format] != "" {
				t.Errorf("translated in two files: %q", format)
			}
			translations[format] = chinese
		}
	}
	used := formats(t)
	for format := range used {
		if chinese := translations[format]; !regexp.MustCompile(`\p{Han}`).MatchString(chinese) || arguments(chinese) != arguments(format) {
			t.Errorf("missing, or with other arguments: %q", format)
		}
	}
	for format := range translations {
		if !used[format] {
			t.Errorf("no longer used: %q", format)
		}
	}
}

func TestNestedFailuresAreTranslatedForPeopleAlone(t *testing.T) {
	Use("zh-TW")
	defer Use(English)
	failure := fault.New(fault.InvalidArgument, "%s, line %d: %v", "a%s", 3, fault.Note("%q is given twice. Keep one.", "port"))
	if got := Error(failure); got != `a%s 第 3 行："port" 出现了两次，请只保留一个。` {
		t.Error(got)
	}
	if got := failure.Error(); got != `a%s, line 3: "port" is given twice. Keep one.` {
		t.Error(got)
	}
}
