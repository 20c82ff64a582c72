//go:build apps

package sheet

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLibreOfficeShowsTheTextThatWasWritten(t *testing.T) {
	table := column(awkward)
	data, err := XLSX(table)
	if err != nil {
		t.Fatal(err)
	}
	if rows := shownByLibreOffice(t, data); !slices.EqualFunc(rows, table.withHeader(), slices.Equal) {
		t.Errorf("got %.40q", rows)
	}
}

func TestLibreOfficeShowsNumbersAsTheyAreRead(t *testing.T) {
	var cells strings.Builder
	codes := []string{"General"}
	for _, c := range likeLibreOffice {
		fmt.Fprintf(&cells, `<row><c><v>1</v></c><c s="%d"><v>%v</v></c></row>`, len(codes), c.number)
		codes = append(codes, c.code)
	}
	rows := shownByLibreOffice(t, formattedBook("", cells.String(), codes...))
	for i, c := range likeLibreOffice {
		if got := strings.TrimSpace(rows[i][1]); got != c.want {
			t.Errorf("%v in %s is %q, want %q", c.number, c.code, got, c.want)
		}
	}
}

func shownByLibreOffice(t *testing.T, data []byte) [][]string {
	folder := t.TempDir()
	path := filepath.Join(folder, "table.xlsx")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	convert := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+folder+"/profile", "--headless",
		"--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true", "--outdir", folder, path)
	if output, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("LibreOffice Calc has to be installed: %v\n%s", err, output)
	}
	shown, err := os.Open(filepath.Join(folder, "table.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = shown.Close() }()
	rows, err := csv.NewReader(shown).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}
