//go:build apps

package sheet

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func TestLibreOfficeShowsTheTextThatWasWritten(t *testing.T) {
	folder, table := t.TempDir(), column(awkward)
	data, err := XLSX(table)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "table.xlsx")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	convert := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+folder+"/profile", "--headless",
		"--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "--outdir", folder, path)
	if output, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("LibreOffice Calc has to be installed: %v\n%s", err, output)
	}
	shown, err := os.Open(filepath.Join(folder, "table.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = shown.Close() }()
	rows, err := csv.NewReader(shown).ReadAll()
	if err != nil || !slices.EqualFunc(rows, table.withHeader(), slices.Equal) {
		t.Errorf("got %.40q and %v", rows, err)
	}
}
