package documents

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"time"

	"cubby/internal/fault"
	"cubby/internal/pdf"
)

const (
	// command is the first argument of the process that parses. It is no part of the command line that people use.
	command = "parse-document"
	// parseTime is what one document may take, apart from the engine's compilation.
	parseTime = 25 * time.Second
	// startTime is what that compilation may take on a slow and busy computer.
	startTime = 2 * time.Minute
	// starting and started are lines that the process sends around it.
	starting, started = "starting\n", "started\n"
)

// turns lets two processes run at a time.
var turns = make(chan struct{}, 2)

// Reader has documents parsed by a process of this program.
type Reader struct {
	// CacheFolder keeps the compiled PDF engine.
	CacheFolder string
	// limit replaces parseTime in tests.
	limit time.Duration
}

// File gives the Document in a file, as JSON.
func (r Reader) File(path string) (json.RawMessage, error) { return r.run(nil, path) }

// PDF gives the Document of a PDF's bytes, as JSON.
func (r Reader) PDF(content io.Reader) (json.RawMessage, error) { return r.run(content) }

// outcome is the last line that the process sends.
type outcome struct {
	Document json.RawMessage `json:",omitempty"`
	Code     fault.Code
	Message  string
}

func (r Reader) run(input io.Reader, path ...string) (json.RawMessage, error) {
	turns <- struct{}{}
	defer func() { <-turns }()
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ctx, end := context.WithCancel(context.Background())
	defer end()
	// On Windows this opens no console, since Cubby's exe is a windowed program.
	process := exec.CommandContext(ctx, program, append([]string{command, r.CacheFolder}, path...)...)
	process.Stdin = input
	output, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return nil, fault.New(fault.Internal, "Cubby could not start itself to read the document (%v). Ask the user to restart Cubby.", err)
	}
	if r.limit == 0 {
		r.limit = parseTime
	}
	deadline := time.AfterFunc(r.limit, end)
	defer deadline.Stop()
	lines := bufio.NewReader(output)
	line, _ := lines.ReadBytes('\n')
	for ; string(line) == starting || string(line) == started; line, _ = lines.ReadBytes('\n') {
		deadline.Reset(map[string]time.Duration{starting: startTime, started: r.limit}[string(line)])
	}
	exit := process.Wait()
	var result outcome
	switch isWhole := json.Unmarshal(line, &result) == nil; {
	case isWhole && result.Code != "":
		return nil, fault.Relayed(result.Code, result.Message)
	case isWhole:
		return result.Document, nil
	case ctx.Err() != nil:
		return nil, fault.New(fault.InvalidArgument, "The document was not read within %v, so it is too large or damaged. Ask for a smaller part of it.", r.limit)
	}
	return nil, fault.New(fault.InvalidArgument, "The document is damaged, or too large for this computer's memory: its reader ended with %v.", exit)
}

// Serve is the parsing process, if args ask for that.
func Serve(args []string) (isAsked bool) {
	if len(args) < 2 || args[0] != command {
		return false
	}
	// If Cubby is killed meanwhile, nobody else ends this process.
	time.AfterFunc(startTime+2*parseTime, func() { os.Exit(1) })
	debug.SetMemoryLimit(320 << 20)
	p := parser{func() (*pdf.Engine, error) {
		fmt.Print(starting)
		defer fmt.Print(started)
		return pdf.Start(args[1])
	}}
	var document Document
	var err error
	if len(args) > 2 {
		document, err = p.file(args[2])
	} else {
		var content bytes.Buffer
		if _, err = content.ReadFrom(io.LimitReader(os.Stdin, pdf.MaxBytes+1)); err == nil {
			document, err = p.pdf(content.Bytes())
		}
	}
	var result any = struct{ Document Document }{document}
	if err != nil {
		known := fault.From(err)
		result = outcome{Code: known.Code, Message: known.Error()}
	}
	_ = json.NewEncoder(os.Stdout).Encode(result) // Cubby reports an outcome that is cut short
	return true
}
