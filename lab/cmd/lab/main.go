// Command lab runs notebooks without a browser.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
)

// A command is a word that can follow "lab".
type command struct {
	name, usage string
	run         func(args []string, stdin io.Reader, stdout io.Writer) error
}

var commands = []command{
	{"run", "[-json] FILE\n\tRuns a Markdown notebook, or any other file as one cell. - reads a cell from standard input.", run},
	{"grade", "[-lessons DIR] FOLDER\n\tMarks a folder of downloaded lessons again, and prints a CSV. It is for homework, not exams.", grade},
}

var (
	// errReported is a failure that the command's output has already explained.
	errReported = errors.New("failed")
	// errUsage is a command line that makes no sense.
	errUsage = errors.New("bad command line")
)

func main() { os.Exit(lab(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// lab returns the exit status: 1 where something failed, and 2 for a bad command line.
func lab(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	switch err := dispatch(args, stdin, stdout); {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		printUsage(stdout)
		return 0
	case errors.Is(err, errUsage):
		_, _ = fmt.Fprintln(stderr, "lab:", err)
		printUsage(stderr)
		return 2
	case !errors.Is(err, errReported):
		_, _ = fmt.Fprintln(stderr, "lab:", err)
	}
	return 1
}

func dispatch(args []string, stdin io.Reader, stdout io.Writer) error {
	if len(args) == 0 {
		return fmt.Errorf("%w: name a command", errUsage)
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		return flag.ErrHelp
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:], stdin, stdout)
		}
	}
	return fmt.Errorf("%w: there is no command %q", errUsage, args[0])
}

func printUsage(w io.Writer) {
	for _, c := range commands {
		_, _ = fmt.Fprintf(w, "usage: lab %s %s\n", c.name, c.usage)
	}
}

// parseOperand returns a command's one operand, and takes flags from before and after it.
func parseOperand(flags *flag.FlagSet, args []string, what string) (string, error) {
	flags.SetOutput(io.Discard)
	var operands []string
	for ; ; args = flags.Args()[1:] {
		if err := flags.Parse(args); err != nil {
			return "", fmt.Errorf("%w: %w", errUsage, err)
		}
		if flags.NArg() == 0 {
			break
		}
		operands = append(operands, flags.Arg(0))
	}
	if len(operands) != 1 {
		return "", fmt.Errorf("%w: %s takes one %s, not %d", errUsage, flags.Name(), what, len(operands))
	}
	return operands[0], nil
}
