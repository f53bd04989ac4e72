package notebook

import (
	"math"
	"slices"

	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/syntax"
)

func init() {
	register(Data, Builtin{
		Signature: "slider(min, max, start, step = s)",
		Doc:       "A number that the reader drags. Outside a browser it stands at its start.",
		Example:   "σ = slider(0.5, 2.5, 1.3)\npdf(Normal(0, σ), 0)",
		run:       slider,
	})
}

func slider(c *call) (Value, error) {
	name, value, moved := c.position(c.node)
	if name == "" || c.site != nil {
		c.fail("a slider must be written out as slider(min, max, start)")
	}
	lo, hi, start := c.arg("min").number(), c.arg("max").number(), c.arg("start").number()
	switch {
	case !(lo < hi) || math.IsInf(hi-lo, 0):
		c.fail("a slider's min and max must be finite, and its min below its max: write slider(min, max, start)")
	case start < lo || start > hi:
		c.arg("start").fail("a slider's start must lie between its min and max, %s and %s", formatFloat(lo), formatFloat(hi))
	}
	// By default there are from 100 to 1000 round steps.
	step := math.Pow(10, math.Floor(math.Log10(hi-lo))-2)
	if c.has("step") {
		if step = c.arg("step").number(); !(step > 0) || step > hi-lo {
			c.arg("step").fail("a slider's step must be positive, and no longer than its range")
		}
	}
	result := c.arg("start").formula()
	if moved && !math.IsNaN(value) {
		start = min(max(value, lo), hi)
		result = formula.Const(start)
	}
	c.sliders = append(c.sliders, figure.Control{Name: name, Label: name, Min: lo, Max: hi, Step: step, Value: start})
	return result, nil
}

// sliderCalls returns the calls of the name slider in n, each after those within it.
// It leaves out those in a function that has a parameter of that name.
func sliderCalls(n syntax.Node) []*syntax.Call {
	var calls []*syntax.Call
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Lambda:
			return !slices.Contains(n.Params, "slider")
		case *syntax.Call:
			if name, ok := n.Func.(*syntax.Name); ok && name.Text == "slider" {
				for _, arg := range n.Args {
					calls = append(calls, sliderCalls(arg.Value)...)
				}
				calls = append(calls, n)
				return false
			}
		}
		return true
	})
	return calls
}

// nameSliders names a statement's sliders after what it defines, so that a saved
// position outlives edits to the cell. taken counts the names in use there.
func nameSliders(s *syntax.Statement, taken counter) map[*syntax.Call]string {
	calls := sliderCalls(s.Value)
	if calls == nil {
		return nil
	}
	name := "slider"
	if len(s.Names) == 1 {
		name = s.Names[0]
	}
	names := map[*syntax.Call]string{}
	for _, c := range calls {
		names[c] = taken.distinguish(name)
	}
	return names
}

// readSliders evaluates a statement's sliders first. One within a function is then
// a single control of this statement, wherever and however often the function is called.
func (in *execution) readSliders(value syntax.Node, env *environment) {
	if f, ok := in.globals["slider"].(*Function); !ok || f.builtin != builtins["slider"] {
		return
	}
	var params []string
	syntax.Walk(value, func(n syntax.Node) bool {
		if f, ok := n.(*syntax.Lambda); ok && sliderCalls(f) != nil {
			params = append(params, f.Params...)
		}
		return true
	})
	in.sliderValues = map[*syntax.Call]Value{}
	for _, c := range sliderCalls(value) {
		for _, name := range syntax.FreeNames(c) {
			if slices.Contains(params, name.Text) {
				in.failAt(name.Span, "a slider cannot depend on %s, a function's parameter: define the slider on a line above", name.Text)
			}
		}
		in.sliderValues[c] = in.eval(c, env)
	}
}
