package notebook

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"pushforward/lab/syntax"
)

// synonyms are what other languages and books call a built-in, where spelling would not find it.
var synonyms = map[string]string{
	"gaussian": "Normal", "gauss": "Normal", "std": "sd", "stdev": "sd", "average": "mean", "avg": "mean",
	"variance": "var", "length": "len", "infinity": "inf", "oo": "inf", "factorial": "gamma", "sigmoid": "logistic",
	"arcsin": "asin", "arccos": "acos", "arctan": "atan", "diff": "derivative", "hist": "plot", "histogram": "plot",
	"pmf": "prob", "pr": "prob", "ppf": "quantile", "random": "sample", "rand": "sample",
}

// maxSuggestions bounds the definitions that are searched for a near miss, nearest first.
const maxSuggestions = 200

func (s *Session) explainUnknown(name string, st *statement) string {
	switch {
	case slices.Contains(st.Names, name):
		return "unknown name " + name + ": a definition cannot use itself, only what is defined above it"
	case s.definitions[name] != nil:
		return "unknown name " + name + ": it is defined below, and must be moved above its first use"
	}
	var known []string
	syntax.Walk(st.Value, func(n syntax.Node) bool {
		if f, ok := n.(*syntax.Lambda); ok {
			known = append(known, f.Params...)
		}
		return len(known) < maxSuggestions
	})
	for _, above := range slices.Backward(s.names[max(st.names-maxSuggestions, 0):st.names]) {
		known = append(known, above)
	}
	return explainUnknown(name, append(known, slices.Sorted(maps.Keys(builtins))...))
}

// explainUnknown suggests the nearest of the known names, the earliest where several are as near.
func explainUnknown(name string, known []string) string {
	name = syntax.Excerpt(name)
	message, folded := "unknown name "+name+": ", strings.ToLower(name)
	// A name further off than this is no slip of the finger.
	nearest, distance := "", utf8.RuneCountInString(name)/2+1
	for _, candidate := range known {
		if candidate == name || len(candidate) > 2*len(name)+4 {
			continue
		}
		if d := levenshtein.ComputeDistance(folded, strings.ToLower(candidate)); d < distance {
			nearest, distance = candidate, d
		}
	}
	if synonym := synonyms[folded]; distance > 0 && slices.Contains(known, synonym) {
		nearest = synonym
	}
	product := asProduct(name, known)
	switch {
	case nearest != "" && product != "":
		return message + "did you mean " + product + ", or " + nearest + "?"
	case nearest != "" && utf8.RuneCountInString(name) == 1:
		return message + "did you mean " + nearest + "? For a function of " + name + ", write " + name + " -> …"
	case nearest != "" || product != "":
		return message + "did you mean " + nearest + product + "?"
	}
	return message + "define it above, or write " + name + " -> … for a function of it"
}

// asProduct spells out a name such as xy or πσ that is two known ones run together.
func asProduct(name string, known []string) string {
	isFactor := func(part string) bool {
		if b := Lookup(part); b != nil {
			return b.run == nil
		}
		return slices.Contains(known, part)
	}
	for i := range name {
		if i > 0 && isFactor(name[:i]) && isFactor(name[i:]) {
			return name[:i] + "*" + name[i:]
		}
	}
	return ""
}
