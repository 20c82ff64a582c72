// Firstrelease stands in for a relay of version 0.1.0, and has that version's own resources.
// It says that it runs, and ends with its input.
package main

import (
	"fmt"
	"io"
	"os"
)

func main() {
	fmt.Println("running")
	_, _ = io.Copy(io.Discard, os.Stdin)
}
