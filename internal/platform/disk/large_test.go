package disk

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestAKillLeavesNothingOfALargeFile(t *testing.T) {
	if path := os.Getenv("LARGE_FILE"); path != "" {
		_ = WriteLarge(path, func(file io.Writer) error {
			_, err := file.Write([]byte("a part"))
			fmt.Println("written", err)
			time.Sleep(time.Minute)
			return err
		})
		return
	}
	dir := t.TempDir()
	program, _ := os.Executable()
	writer := exec.Command(program, "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), "LARGE_FILE="+filepath.Join(dir, "large"))
	output, _ := writer.StdoutPipe()
	if err := writer.Start(); err != nil {
		t.Fatal(err)
	}
	said, _ := bufio.NewReader(output).ReadString('\n')
	_ = writer.Process.Kill()
	_ = writer.Wait()
	// Windows may close a killed process's files just after its end.
	left, _ := os.ReadDir(dir)
	for end := time.Now().Add(30 * time.Second); len(left) > 0 && time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		left, _ = os.ReadDir(dir)
	}
	if said != "written <nil>\n" || len(left) > 0 {
		t.Errorf("the writer said %q, and left %v", said, left)
	}
}
