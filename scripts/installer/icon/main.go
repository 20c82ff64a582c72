// Icon writes Cubby's icon to standard output, for the installer.
package main

import (
	"log"
	"os"

	"cubby/assets"
)

func main() {
	if _, err := os.Stdout.Write(assets.Icon{Color: assets.Brand}.ICO()); err != nil {
		log.Fatal(err)
	}
}
