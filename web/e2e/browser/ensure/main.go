// Ensure makes sure that there is a browser to test in. Run as root, it installs Debian's Chromium if there is none.
package main

import (
	"errors"
	"log"
	"os"
	"os/exec"

	"pushforward/web/e2e/browser"
)

func main() {
	log.SetFlags(0)
	_, err := browser.Find()
	if errors.Is(err, browser.ErrNotFound) && os.Geteuid() == 0 {
		install := exec.Command("sh", "-c",
			"apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium")
		install.Stdout, install.Stderr = os.Stdout, os.Stderr
		if err := install.Run(); err != nil {
			log.Println("installing Chromium:", err)
		}
		_, err = browser.Find()
	}
	if err != nil {
		log.Fatal(err)
	}
}
