package app

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"cubby/internal/documents"
	"cubby/internal/fault"
)

// Document answers an extension that reads a PDF or a file. The rule for files is that of an upload.
func (h *host) Document(id, question, subject string) (json.RawMessage, error) {
	reader := documents.Reader{CacheFolder: h.checker.Home.Path("pdf-engine")}
	if question == "pdfText" {
		return reader.PDF(base64.NewDecoder(base64.StdEncoding, strings.NewReader(subject)))
	}
	path, err := h.checker.Upload(id, subject)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, fault.New(fault.InvalidArgument, "%s is not a plain file. Give the path of one file.", subject)
	}
	if question == "fileVersion" {
		return json.Marshal(fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
	}
	return reader.File(path)
}
