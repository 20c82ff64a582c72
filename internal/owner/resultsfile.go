package owner

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/sheet"
)

// SaveResults is the method of Owner with the same name.
var SaveResults = operation("save-results", (*Owner).SaveResults)

// ResultsFile says where a run's results go. The file's extension says in which form.
type ResultsFile struct {
	Run  string `json:"run"`
	File string `json:"file"`
}

// CheckResultsFile refuses a path that SaveResults would, so that a command can say so before its run.
func CheckResultsFile(path string) error {
	if err := checkFullPath(path); err != nil {
		return err
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fault.New(fault.InvalidArgument, "There is no folder %s. Choose one that exists.", filepath.Dir(path))
	}
	info, err := os.Lstat(path)
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".csv" && extension != ".xlsx" || err == nil && !info.Mode().IsRegular() {
		return fault.New(fault.InvalidArgument, "The results cannot be saved as %s. Give the name of a plain file that ends in .csv or .xlsx.", path)
	}
	return nil
}

// SaveResults writes a run's results as one table, in place of any file of that name.
func (o *Owner) SaveResults(_ context.Context, r ResultsFile) (None, error) {
	if err := CheckResultsFile(r.File); err != nil {
		return None{}, err
	}
	run, err := o.c.Runs.Get(person(), r.Run)
	if err != nil {
		return None{}, err
	}
	var content []byte
	if strings.EqualFold(filepath.Ext(r.File), ".csv") {
		content = sheet.CSV(run.Table(true))
	} else if content, err = sheet.XLSX(run.Table(true)); err != nil {
		return None{}, err
	}
	return None{}, disk.Explain(disk.Write(r.File, content, disk.Document))
}
