package code

import (
	"fmt"
	"slices"
	"strings"

	"pushforward/lab/document"
)

// FitColumns returns a cell that fits a line to two columns of a file. A third, if it is given, has the error bars.
func FitColumns(file string, headings []string, blocks []document.Block) string {
	name := func(heading string) string {
		name := VariableFor(heading, file, blocks)
		blocks = append(slices.Clip(blocks), document.Block{Kind: document.Cell, Source: name + " = 0"})
		return name
	}
	var names, texts []string
	for _, heading := range headings {
		names, texts = append(names, name(heading)), append(texts, quoted(heading))
	}
	arguments := names[0] + ", " + names[1]
	if len(names) > 2 {
		arguments += ", errors = " + names[2]
	}
	return fmt.Sprintf("%s = data(%s, [%s])\n%s = fit((x, a, b) -> a + b*x, %s)\n%[4]s\n# a and b as variables: a formula of them, such as -%[6]s/%[7]s, shows its uncertainty\n%[6]s, %[7]s = %[4]s",
		strings.Join(names, ", "), quoted(file), strings.Join(texts, ", "), name("best"), arguments, name("A"), name("B"))
}

func namesAnError(heading string) bool {
	heading = strings.ToLower(heading)
	words := strings.FieldsFunc(heading, func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc([]string{"err", "uncert", "sigma", "σ", "δ", "±"}, func(part string) bool { return strings.Contains(heading, part) }) ||
		slices.ContainsFunc([]string{"unc", "sd", "std", "se", "u"}, func(word string) bool { return slices.Contains(words, word) })
}

// GuessFit picks from some headings those of x, y and its errors. Each is "" if there is none.
func GuessFit(headings []string) (guess [3]string) {
	var values, errors []string
	for i, heading := range headings {
		// The error of V may be called dV.
		isError := namesAnError(heading) || slices.ContainsFunc(headings[:i], func(of string) bool { return nameOf(heading) == "d"+nameOf(of) })
		if isError && len(values) > 0 && len(headings) > 2 {
			errors = append(errors, heading)
		} else {
			values = append(values, heading)
		}
	}
	if len(values) < 2 {
		values, errors = headings, nil
	}
	copy(guess[:2], values)
	// Of two columns of errors, that of y comes after it, and after that of x.
	for _, heading := range errors {
		if at := slices.Index(headings, heading); at > slices.Index(headings, guess[1]) && (len(values) == 2 || at < slices.Index(headings, values[2])) {
			guess[2] = heading
		}
	}
	return guess
}
