// Site builds the course as static files. It runs every cell and every exercise's solution, and on any fault it names
// the file and the line and writes nothing. Run it from the top of the repository, by make site.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"time"
)

func main() {
	log.SetFlags(0)
	lessons := flag.String("lessons", "lessons", "the `folder` of the course")
	assets := flag.String("assets", filepath.Join("web", "assets"), "the `folder` of the styles and scripts")
	out := flag.String("out", filepath.Join("dist", "site"), "the `folder` to write")
	flag.Parse()

	start := time.Now()
	if err := build(*lessons, *assets, *out); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Built %s in %.1f s\n", *out, time.Since(start).Seconds())
}

func build(lessons, assetsDir, out string) error {
	c, err := readCourse(lessons)
	if err != nil {
		return err
	}
	if err := c.addReference(); err != nil {
		return err
	}
	script, err := bundleTeX(assetsDir)
	if err != nil {
		return err
	}
	tex, err := newTeX(script)
	if err != nil {
		return err
	}
	c.cache, err = openPageCache(script)
	if err != nil {
		return err
	}
	var (
		site     = files{}
		urls     assetURLs
		bundling = make(chan error)
	)
	go func() {
		var err error
		urls, err = addAssets(site, assetsDir)
		bundling <- err
	}()
	if err := errors.Join(c.render(tex), <-bundling); err != nil {
		return err
	}
	if err := c.addPages(site, urls); err != nil {
		return err
	}
	if err := addServiceWorker(site, assetsDir); err != nil {
		return err
	}
	return site.write(out)
}
