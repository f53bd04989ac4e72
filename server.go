// The server serves the built course from a folder. The site is static, so any other file server would do too.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"pushforward/web/serve"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "server:", err)
		os.Exit(1)
	}
}

func run() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	dir := flag.String("dir", filepath.Join(filepath.Dir(program), "site"), "the `folder` of the built site")
	host := flag.String("host", "127.0.0.1", "the `address` to listen on; 0.0.0.0 lets other machines in")
	port := flag.Int("port", 8080, "the port; 0 takes any free one")
	base := flag.String("path", "/", "the sub-`path` to serve under, such as /course/")
	flag.Parse()

	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected %q: name the site's folder with -dir", flag.Arg(0))
	}
	if _, err := os.Stat(filepath.Join(*dir, "index.html")); err != nil {
		return fmt.Errorf("there is no built site in %s: run make site, and name its folder with -dir", *dir)
	}
	return serve.Run(*host, *port, *base, serve.Site(*dir, *base))
}
