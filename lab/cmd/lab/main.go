// Command lab runs notebooks without a browser.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
)

// A command is a word that can follow "lab". Each file adds its own from init.
type command struct {
	usage string
	run   func(args []string, stdin io.Reader, stdout io.Writer) error
}

var commands = map[string]command{}

var (
	// errReported is a failure that the command's output has already explained.
	errReported = errors.New("failed")
	// errUsage is a command line that makes no sense.
	errUsage = errors.New("usage")
)

func main() { os.Exit(lab(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// lab returns the exit status: 1 where something failed, and 2 for a bad command line.
func lab(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	err := errUsage
	if len(args) > 0 {
		if c, ok := commands[args[0]]; ok {
			err = c.run(args[1:], stdin, stdout)
		} else if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
			err = flag.ErrHelp
		}
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		printUsage(stdout)
		return 0
	case errors.Is(err, errUsage):
		printUsage(stderr)
		return 2
	case !errors.Is(err, errReported):
		_, _ = fmt.Fprintln(stderr, "lab:", err)
	}
	return 1
}

func printUsage(w io.Writer) {
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		_, _ = fmt.Fprintf(w, "usage: lab %s %s\n", name, commands[name].usage)
	}
}

// parseFlags takes flags from before and after the other arguments, which it returns.
func parseFlags(flags *flag.FlagSet, args []string) (rest []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); err != nil {
			return nil, errors.Join(errUsage, err)
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}
