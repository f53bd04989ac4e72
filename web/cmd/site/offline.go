package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"

	"github.com/evanw/esbuild/pkg/api"
)

// addServiceWorker adds sw.js, which lists every other file of the site. So it changes with each new deploy, and that is
// what makes a browser store the course anew.
func addServiceWorker(site files, assetsDir string) error {
	integrity := map[string]string{}
	for name, content := range site {
		sum := sha256.Sum256(content)
		integrity[(&url.URL{Path: name}).String()] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
	}
	list, err := json.Marshal(integrity)
	if err != nil {
		return err
	}
	options := bundleOptions(assetsDir, api.FormatIIFE, "offline/sw.ts")
	options.Define = map[string]string{"DEPLOY": fmt.Sprintf(`{"version": "%.8x", "files": %s}`, sha256.Sum256(list), list)}
	site["sw.js"], err = bundleOne(options)
	return err
}
