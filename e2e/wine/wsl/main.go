// Wsl stands in for wsl.exe under Wine, which cannot wait for a Linux program. It has the test at TEST_WSL_URL run the stand-in script.
package main

import (
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
)

func main() {
	response, err := http.Post(os.Getenv("TEST_WSL_URL")+"?"+url.Values{"arg": os.Args[1:]}.Encode(), "text/plain", os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	_, _ = io.Copy(os.Stdout, response.Body)
	_ = response.Body.Close()
	if response.StatusCode != http.StatusOK {
		os.Exit(1)
	}
}
