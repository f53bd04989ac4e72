package simulate

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/kernel"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/sample"
)

// One draw of a statistic is an experiment: a whole sample is drawn, and reduced. Experiments are made in batches,
// with all their items in one run of memory, so that small samples and large ones are both evaluated in long loops.

// batchItems keeps a batch's items in the processor's second cache.
const batchItems = 8192

// A column has a value for each experiment of a batch or, if it is itemwise, n in a row for each.
type column struct {
	variable *Expr
	n        int
	values   []float64
}

// A plan is the steps that fill some columns, in order.
type plan struct {
	// rows is the number of experiments in a batch.
	rows    int
	columns map[uint64]*column
	steps   []func() error
	err     error
}

// largeSample is the size past which statistics are drawn from their own laws, where those are known.
const largeSample = 1000

var errSampleHere = errors.New("a statistic of a random sample cannot be drawn as the parameter of another variable")

// drawFormulas is drawSources for formulas that may have statistics. It returns them too, in terms of the leaves.
func drawFormulas(shared bool, formulas ...*Expr) (all sampler, leaves, drawn []*Expr, err error) {
	whole := formula.Bundle(formulas...)
	if slices.ContainsFunc(whole.Vars(), func(v *Expr) bool { return model.Is[*model.IID](v) && model.As[*model.IID](v).Size() > largeSample }) {
		if resolved := exact.Resolved(whole); len(model.Factors(model.Sources(resolved))) == 0 {
			whole = resolved
		}
	}
	if !model.HasIID(whole) {
		all, leaves, err = drawSources(whole.Args()...)
		return all, leaves, whole.Args(), err
	}
	all, leaves, err = drawExperiments(formulas, shared)
	return all, leaves, leaves, err
}

// Cost is about the number of plain draws that take as long as one of X.
func Cost(X *Expr) float64 {
	all, _, _, _ := drawFormulas(false, X)
	if X.Contains(func(part *Expr) bool { return model.FitOf(part) != nil }) {
		all.cost *= 2*gridSteps + goldenSteps
	}
	return max(1, all.cost)
}

// drawExperiments draws formulas of statistics. Each formula is a column, which a new variable names.
func drawExperiments(formulas []*Expr, shared bool) (all sampler, names []*Expr, err error) {
	var parts, variables []*Expr
	whole := formula.Bundle(formulas...)
	outer := whole.Replace(func(part *Expr) *Expr {
		if !model.IsStatistic(part) && !(part.IsVar() && model.IsRandom(part)) {
			return nil
		}
		parts, variables = append(parts, part), append(variables, formula.NewVar(whole.Meter(), "statistic"))
		return variables[len(variables)-1]
	})
	functions := make([]sample.Function, len(formulas))
	for i, e := range formulas {
		if model.IsItemwise(e) {
			return all, nil, model.RefuseLists(e)
		}
		functions[i], names = stable.CompileForDraws(outer.Args()[i], variables...), append(names, formula.NewVar(whole.Meter(), "experiment"))
	}
	if all, err = drawStatistics(parts); err != nil {
		return all, nil, err
	}
	if shared {
		all.Generator = sample.Recorded(all.Generator, formula.Bundle(parts...).Key())
	}
	g := sample.Map(all.Generator, functions...)
	all.Generator = sample.Generator{Columns: g.Columns, Start: func(stream *sample.Stream) sample.Fill {
		fill := g.Start(stream)
		return func(columns ...*sample.Block) error {
			err := fill(columns...)
			for i := 0; i < len(columns) && err == nil; i++ {
				if kernel.FirstNaN(columns[i][:]) >= 0 {
					err = undefinedIn(columns[i][:])
				}
			}
			return err
		}
	}}
	return all, names, nil
}

// drawStatistics has a column for each of some statistics and ordinary sources.
func drawStatistics(formulas []*Expr) (all sampler, err error) {
	var parents []sample.Generator
	var samples, others []*Expr
	largest := 1
	for _, leaf := range model.Sources(formula.Bundle(formulas...)) {
		node := model.As[*model.IID](leaf)
		if node == nil {
			others = append(others, leaf)
			continue
		}
		parent, err := drawSum(node.Of, 1)
		if err != nil {
			return all, err
		}
		samples, parents = append(samples, leaf), append(parents, parent.Generator)
		all.cost, largest = all.cost+parent.cost*float64(node.Size()), max(largest, node.Size())
	}
	rest, others, err := drawSources(others...)
	if err != nil {
		return all, err
	}
	rows := sample.BlockSize
	for rows > 1 && rows*largest > batchItems {
		rows /= 2
	}
	all.cost = max(all.cost, rest.cost)
	all.Generator = sample.Generator{Columns: len(formulas), Start: func(stream *sample.Stream) sample.Fill {
		p := &plan{rows: rows, columns: map[uint64]*column{}}
		p.draw(rest.Generator, stream, 1, others...)
		for i, leaf := range samples {
			p.draw(parents[i], stream, model.As[*model.IID](leaf).Size(), leaf)
		}
		results := make([]*column, len(formulas))
		for i, e := range formulas {
			results[i] = p.evaluate(e, 1)
		}
		return func(columns ...*sample.Block) error {
			for done := 0; done < sample.BlockSize; done += rows {
				if err := p.run(); err != nil {
					return err
				}
				for i, result := range results {
					copy(columns[i][done:], result.values)
				}
			}
			return nil
		}
	}}
	return all, nil
}

func undefinedIn(values []float64) error {
	failed := 0
	for _, v := range values {
		failed += kernel.Count(math.IsNaN(v))
	}
	return fmt.Errorf("%w for some of the samples that were drawn (%d in a run of %d)", sample.ErrUndefined, failed, len(values))
}

func (p *plan) run() error {
	for i := 0; i < len(p.steps) && p.err == nil; i++ {
		p.err = p.steps[i]()
	}
	return p.err
}

func (p *plan) newColumn(e *Expr, n int) *column {
	c := &column{e, n, make([]float64, p.rows*n)}
	if !e.IsVar() {
		c.variable = formula.NewVar(e.Meter(), "statistic")
	}
	p.columns[c.variable.Key()] = c
	return c
}

// draw adds the columns of a generator, with n draws for each experiment.
func (p *plan) draw(g sample.Generator, stream *sample.Stream, n int, leaves ...*Expr) {
	read, values := sample.Buffered(g, stream), make([][]float64, len(leaves))
	for i, leaf := range leaves {
		values[i] = p.newColumn(leaf, n).values
	}
	p.steps = append(p.steps, func() error { return read(values...) })
}

// evaluate adds the steps for a formula, with n values for each experiment.
func (p *plan) evaluate(e *Expr, n int) *column {
	e = e.Replace(func(part *Expr) *Expr {
		if model.IsStatistic(part) {
			return p.statistic(part).variable
		}
		if n > 1 && !part.IsVar() && p.isSameForAllItems(part) {
			return p.named(part, 1)
		}
		return nil
	})
	if c := p.columns[e.Key()]; c != nil && e.IsVar() && c.n == n {
		return c
	}
	var variables []*Expr
	var inputs [][]float64
	for _, v := range e.Vars() {
		if c := p.columns[v.Key()]; c != nil {
			variables, inputs = append(variables, v), append(inputs, p.spread(c, n))
		}
	}
	program, result := stable.CompileForDraws(e, variables...), &column{n: n, values: make([]float64, p.rows*n)}
	p.steps = append(p.steps, func() error {
		program.Block(result.values, inputs...)
		return nil
	})
	return result
}

// isSameForAllItems reports whether a formula of the columns has one value for each experiment.
func (p *plan) isSameForAllItems(e *Expr) bool {
	return slices.ContainsFunc(e.Vars(), func(v *Expr) bool { return p.columns[v.Key()] != nil }) && !model.IsItemwise(e) &&
		!slices.ContainsFunc(e.Vars(), func(v *Expr) bool { c := p.columns[v.Key()]; return c != nil && c.n > 1 && !model.Is[*model.IID](v) })
}

// named evaluates a formula into a column of its own, and returns the variable that stands for that.
func (p *plan) named(e *Expr, n int) *Expr {
	c := &column{formula.NewVar(e.Meter(), "part"), n, p.evaluate(e, n).values}
	p.columns[c.variable.Key()] = c
	return c.variable
}

// spread repeats an experiment's one value for each of its items.
func (p *plan) spread(c *column, n int) []float64 {
	if c.n == n || p.rows == 1 {
		return c.values
	}
	repeated := make([]float64, p.rows*n)
	p.steps = append(p.steps, func() error {
		kernel.Repeat(repeated, c.values)
		return nil
	})
	return repeated
}

func (p *plan) statistic(e *Expr) *column {
	if c := p.columns[e.Key()]; c != nil {
		return c
	}
	result := p.newColumn(e, 1)
	p.columns[e.Key()] = result
	if fit := model.FitOf(e); fit != nil {
		p.fit(*fit, result.values)
		return result
	}
	s := model.StatisticOf(e)
	n, k, err := s.Numbers()
	if err != nil {
		p.err = err
		return result
	}
	items, reduce, price := p.evaluate(s.Of, n).values, kernel.Sums, effort.BlockValue
	switch {
	case s.By == model.Picked:
		reduce, price = eachRow(func(row []float64) float64 { return row[k-1] }), 0
	case s.By == model.Ranked && k == 1:
		reduce = func(column, table []float64) { kernel.Greatest(column, table, -1) }
	case s.By == model.Ranked && k == n:
		reduce = func(column, table []float64) { kernel.Greatest(column, table, 1) }
	case s.By == model.Ranked:
		scratch := make([]float64, n)
		reduce, price = eachRow(func(row []float64) float64 {
			if kernel.FirstNaN(row) >= 0 {
				return math.NaN()
			}
			copy(scratch, row)
			return numeric.Select(scratch, k-1)
		}), effort.Value
	}
	p.steps = append(p.steps, func() error {
		e.Meter().Spend(price * len(items))
		reduce(result.values, items)
		return nil
	})
	return result
}

func eachRow(reduce func(row []float64) float64) func(column, table []float64) {
	return func(column, table []float64) {
		n := len(table) / len(column)
		for i := range column {
			column[i] = reduce(table[i*n:][:n])
		}
	}
}
