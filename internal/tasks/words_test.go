package tasks

import (
	"slices"
	"strings"
	"testing"

	"cubby/internal/lang"
)

func TestStepsInPlainWords(t *testing.T) {
	steps := stepsOf(t, `[
		{"tool": "browserIsolation_control_navigate", "arguments": {"url": "https://a.example/{{id}}"}},
		{"tool": "click", "arguments": {"selector": "row=SO-17 >> text=Edit"}, "optional": true},
		{"tool": "fill", "arguments": {"selector": "label=Note", "value": "a”\nb"}},
		{"tool": "page", "arguments": {"selector": "#total"}, "as": "total"},
		{"tool": "dialog", "arguments": {"accept": false}},
		{"tool": "later", "arguments": {"a": 1}}]`)
	defer lang.Use(lang.English)
	for language, want := range map[string][]string{
		lang.English: {
			"Go to https://a.example/{{id}}",
			"Click on “Edit” inside the row with “SO-17” (skipped if it is not there)",
			"Enter “a\"↵b” in the field “Note”",
			"Read the element “#total”, and keep the result as “total”",
			"Answer the page's dialog with Cancel",
			`Use the tool “later” with {"a":1}`,
		},
		lang.Chinese: {
			"打开 https://a.example/{{id}}",
			"点击含有“SO-17”的行中的“Edit”（没有则跳过）",
			"在“Note”栏中填入“a\"↵b”",
			"读取元素“#total”，并把结果记为“total”",
			"在页面的对话框中选择“取消”",
			`使用工具“later”，参数为 {"a":1}`,
		},
	} {
		lang.Use(language)
		if got := Describe(steps); !slices.Equal(got, want) {
			t.Error(strings.Join(got, "\n"))
		}
	}
}
