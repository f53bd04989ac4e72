package ordinary

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/gonum/stat"

	"pushforward/lab/notebook"
)

const drawCount = 100000

// A model is a formula Z of some variables, perhaps under a condition.
type model struct {
	variables []variable
	z         term
	condition *term
	// pairwise is set where the variables combine a pair at a time, so that Z's density can be asked.
	pairwise bool
	// isMeasured is set for a lab formula, whose support has no meaningful ends.
	isMeasured bool
	// draws are sorted.
	draws []float64
}

// typed defines Z. In a unit other than 1, it is in that unit, and so is each continuous variable.
func (m *model) typed(unit float64) string {
	s, lines := style{reversed: unit != 1}, []string{}
	for i, v := range m.variables {
		name := string(rune('A' + i))
		lines = append(lines, name+" ~ "+strings.NewReplacer("*1,", ",", "*1)", ")", "/1)", ")").Replace(v.typed(unit)))
		if unit != 1 && !v.discrete {
			name = fmt.Sprintf("(%s/%v)", name, unit)
		}
		s.names = append(s.names, name)
	}
	z := m.z.typed(s)
	if m.condition != nil {
		z = "given(" + z + ", " + m.condition.typed(s) + ")"
	}
	if unit != 1 {
		slices.Reverse(lines)
		z = fmt.Sprintf("%v*(%s)", unit, z)
	}
	return strings.Join(lines, "\n") + "\nZ = " + z + "\n"
}

// draw fills in the draws, and reports whether the condition let enough of them through.
func (m *model) draw() bool {
	x := make([]float64, len(m.variables))
	for tries := 0; len(m.draws) < drawCount; tries++ {
		if tries > 1000+20*len(m.draws) {
			return false
		}
		for i, v := range m.variables {
			x[i] = v.draw()
		}
		if m.condition == nil || m.condition.at(x) != 0 {
			m.draws = append(m.draws, m.z.at(x))
		}
	}
	slices.Sort(m.draws)
	return true
}

func (m *model) quantile(p float64) float64 { return m.draws[int(p*drawCount)] }

// below is the share of the draws under y, and atMost that of those up to it, give or take their rounding.
func (m *model) below(y float64) float64 {
	return float64(sort.SearchFloat64s(m.draws, y-1e-14*math.Abs(y))) / drawCount
}

func (m *model) atMost(y float64) float64 {
	return float64(sort.SearchFloat64s(m.draws, math.Nextafter(y+1e-14*math.Abs(y), math.Inf(1)))) / drawCount
}

func binomialError(p float64) float64 { return math.Sqrt((p*(1-p) + 2.0/drawCount) / drawCount) }

// textbook asks about a formula of two to six variables.
func (r *trial) textbook() error {
	m := &model{pairwise: true}
	var terms []term
	for i := range pick(r, 2, 2, 2, 2, 3, 3, 3, 4, 5, 6) {
		v := pick(r, r.continuous, r.continuous, r.continuous, r.discrete)()
		m.variables, terms = append(m.variables, v), append(terms, leaf(i, v))
	}
	switch form := r.IntN(10); {
	case form < 6:
		m.z = r.tree(terms)
	case form < 9 || len(terms) == 2:
		m.z = r.shared(terms)
	default:
		m.z, m.pairwise = r.tangled(terms), false
	}
	if r.IntN(8) == 0 && len(terms) > 2 {
		m.z = both(less(terms[0], terms[1]), less(terms[1], r.tree(terms[2:])))
		m.draw()
		p := 1 - m.atMost(0)
		return r.compare(m, question{"prob(Z)", 0, 0, func(got notebook.Number) error { return near(got, p, 0, binomialError(p)) }})
	}
	if r.IntN(5) == 0 {
		m.condition = new(pick(r, less(constant(0.5), terms[0]), less(terms[0], terms[1]), less(sum(terms[0], terms[1]), constant(3)), less(constant(0), m.z)))
		m.pairwise = m.pairwise && len(terms) == 2
	}
	if !m.draw() {
		m.condition, m.draws = nil, nil
		m.draw()
	}
	return r.askAbout(m)
}

// A question has a %v for its place, if it has one. Its answer goes with a power of the unit.
type question struct {
	text         string
	place, power float64
	check        func(notebook.Number) error
}

func (q question) typed(unit float64) string {
	return strings.ReplaceAll(q.text, "%v", fmt.Sprintf("%v*%v", q.place, unit))
}

func (r *trial) askAbout(m *model) error {
	spread := m.quantile(0.9) - m.quantile(0.1)
	// A place is round, or else in the bulk with just enough digits.
	place := m.quantile(0.05 + 0.9*r.Float64())
	if step := math.Pow(10, math.Floor(math.Log10(spread))-1); step > 0 {
		place, _ = asTyped(math.Round(place/step) * step)
	}
	if round := pick(r, 0.0, 1); r.IntN(2) == 0 && spread > 1e-2*math.Abs(place) {
		place = round
	}
	p := pick(r, 0.5, 0.5, 0.025, 0.1, 0.75, 0.95)
	share, strictly := m.atMost(place), m.below(place)
	questions := []question{
		{"mean(Z)", 0, 1, m.checkMean}, {"mean(Z)", 0, 1, m.checkMean}, {"sd(Z)", 0, 1, m.checkSD}, {"sd(Z)", 0, 1, m.checkSD},
		{"cdf(Z, %v)", place, 0, func(got notebook.Number) error { return m.checkShare(got, share, place) }},
		{"prob(Z >= %v)", place, 0, func(got notebook.Number) error { return m.checkShare(got, 1-strictly, place) }},
		{fmt.Sprintf("quantile(Z, %v)", p), 0, 1, func(got notebook.Number) error { return m.checkQuantile(got, p) }},
	}
	if m.condition == nil && !m.isMeasured {
		side := r.IntN(2)
		questions = append(questions, question{fmt.Sprintf("quantile(Z, %v)", side), 0, 1, func(got notebook.Number) error { return r.checkEnd(m, got, float64(2*side-1)) }})
	}
	if m.pairwise && len(slices.Compact(slices.Clone(m.draws))) > 0.95*drawCount && !m.hasAtom() {
		density := question{"pdf(Z, %v)", place, -1, func(got notebook.Number) error { return r.checkDensity(m, got, place) }}
		questions = append(questions, density, density)
		if len(m.variables) == 2 && r.IntN(3) == 0 {
			return pick(r, r.checkMode, r.checkHPD)(m)
		}
	}
	return r.compare(m, pick(r, questions...))
}

func asTyped(v float64) (rounded float64, err error) {
	_, err = fmt.Sscan(fmt.Sprintf("%.14g", v), &rounded)
	return rounded, err
}

// hasAtom looks for a run of equal draws, as a few of a narrow variable's may round alike.
func (m *model) hasAtom() bool {
	const ties = 5
	for i := ties; i < len(m.draws); i++ {
		if m.draws[i] == m.draws[i-ties] {
			return true
		}
	}
	return false
}

// compare checks an answer, and for every third cell that neither the order of terms nor the units change it.
func (r *trial) compare(m *model, q question) error {
	numbers, err := r.ask(m.typed(1) + strings.ReplaceAll(q.typed(1), "*1)", ")"))
	if err != nil {
		return err
	}
	got, verdict := numbers[0], q.check(numbers[0])
	if verdict != nil && !errors.Is(verdict, errSkipped) || r.IntN(3) > 0 {
		return verdict
	}
	unit := pick(r, 1e3, 1e-3, 2.5, 1e6, 1e-9)
	if q.text == "prob(Z)" {
		q.text = "prob(Z > 0)"
	}
	if numbers, err = r.run(m.typed(unit) + q.typed(unit)); err != nil {
		return err
	}
	other, factor := numbers[0], math.Pow(unit, -q.power)
	r.twice.Add(1)
	if (other.StdErr > 0) != (got.StdErr > 0) {
		r.lessExact.Add(1)
	}
	// Each has the contract's 1e-6. A mean, a quantile or a density that is next to 0 has it of the variable's own scale.
	scale := 1e-3 * math.Pow(m.draws[drawCount-1]-m.draws[0], q.power)
	return errors.Join(verdict, near(got, other.Value*factor, 2e-6*max(math.Abs(got.Value), scale), other.StdErr*factor))
}

func (m *model) checkMean(got notebook.Number) error {
	mean, sd := m.moments()
	return near(got, mean, 1e-13*math.Abs(mean)+m.unseen(mean, 1), sd/math.Sqrt(drawCount))
}

func (m *model) checkSD(got notebook.Number) error {
	mean, sd := m.moments()
	squares := make([]float64, drawCount)
	for i, v := range m.draws {
		squares[i] = (v - mean) * (v - mean)
	}
	variance := notebook.Number{Value: got.Value * got.Value, StdErr: 2 * got.Value * got.StdErr}
	return near(variance, sd*sd, m.unseen(mean, 2)+1e-20, stat.StdDev(squares, nil)/math.Sqrt(drawCount))
}

// moments are taken from the median, which keeps a narrow variable's digits.
func (m *model) moments() (mean, sd float64) {
	centre, changes := m.quantile(0.5), slices.Clone(m.draws)
	for i := range changes {
		changes[i] -= centre
	}
	mean, sd = stat.MeanStdDev(changes, nil)
	return centre + mean, sd
}

// unseen is what a few more draws as extreme as any would add to a moment. The draws' own spread says nothing of those.
func (m *model) unseen(mean, order float64) float64 {
	return 5 * math.Pow(max(mean-m.draws[0], m.draws[drawCount-1]-mean), order) / drawCount
}

func (m *model) checkQuantile(got notebook.Number, p float64) error {
	room := deviations * binomialError(p)
	if m.below(got.Value-deviations*got.StdErr) > p+room || m.atMost(got.Value+deviations*got.StdErr) < p-room {
		return fmt.Errorf("got %v, but the draws have %v", got, m.quantile(p))
	}
	return nil
}

// checkEnd searches for extreme values, with each variable at or near its ends, at 0, or at another's value.
func (r *trial) checkEnd(m *model, got notebook.Number, side float64) error {
	best, x := side*m.draws[int(side+1)/2*(drawCount-1)], make([]float64, len(m.variables))
	for range drawCount {
		for i, v := range m.variables {
			far := math.Pow(10, pick(r, 3.0, 6, 9, 60))
			inside := (1 - indicator(v.discrete)) / far
			x[i] = pick(r, v.draw(), max(v.lo+inside, -far), min(v.hi-inside, far), max(v.lo+inside, -far), min(v.hi-inside, far), pick(r, 0, 1, x[r.IntN(len(x))]))
			if x[i] < v.lo+inside || x[i] > v.hi-inside || v.discrete && x[i] != math.Floor(x[i]) {
				x[i] = v.draw()
			}
		}
		if z := side * m.z.at(x); z > best {
			best = z
		}
	}
	end, spread := side*got.Value, m.draws[drawCount-1]-m.draws[0]
	switch {
	case best > end+1e-6*spread:
		return fmt.Errorf("got %v, but Z reaches %v", got, side*best)
	case math.IsInf(end, 1) && best > 5*spread || end-best < 1e-3*spread:
		return nil
	case math.IsInf(end, 1) || end-best > 0.1*spread:
		return fmt.Errorf("got %v, but Z seems to end at %v", got, side*best)
	}
	return fmt.Errorf("%w: a search got only as far as %v, for %v", errSkipped, side*best, got)
}

func (m *model) densityWidth() float64 { return (m.quantile(0.75) - m.quantile(0.25)) / 25 }

// checkShare holds a probability against the draws' share on one side of a place. They cannot judge
// it where they crowd towards the place so closely that those which equal it were only rounded to it.
func (m *model) checkShare(got notebook.Number, share, place float64) error {
	err, room := near(got, share, 0, binomialError(share)), 1e-12*math.Abs(place)
	if tied := m.atMost(place) - m.below(place); err != nil && tied > 0 && m.atMost(place+room)-m.below(place-room) > 2*tied && !m.hasCounts() {
		return fmt.Errorf("%w: got %v, where draws round to %v", errSkipped, got, place)
	}
	return err
}

func (m *model) hasCounts() bool {
	return slices.ContainsFunc(m.variables, func(v variable) bool { return v.discrete })
}

// densityBeside is that of the draws on one side of a place, within a width that holds a few thousand in the bulk.
func (m *model) densityBeside(place, side float64) (density, standardError float64) {
	width := m.densityWidth()
	share := math.Abs(m.atMost(place+side*width) - m.atMost(place))
	return share / width, binomialError(share) / width
}

func (r *trial) checkDensity(m *model, got notebook.Number, place float64) error {
	left, leftError := m.densityBeside(place, -1)
	right, rightError := m.densityBeside(place, 1)
	if near(got, (left+right)/2, math.Abs(left-right)/2+0.02*max(left, right), max(leftError, rightError)) == nil && got.Value > 0.8*max(left, right) ||
		got.Value*(m.draws[drawCount-1]-m.draws[0]) < 1e-3 && left+right == 0 {
		return nil
	}
	// The density changes within the width. Probabilities, which other cells check against draws, can look closer.
	var slopes [3]float64
	for k, share := range []float64{1e-3, 1e-6, 1e-9} {
		h := share * (m.quantile(0.75) - m.quantile(0.25))
		numbers, err := r.run(m.typed(1) + fmt.Sprintf("max(prob(%v - %v < Z <= %[1]v), prob(%[1]v < Z <= %[1]v + %[2]v))/%[2]v", place, h))
		if err != nil || numbers[0].StdErr > 1e-2*numbers[0].Value {
			return fmt.Errorf("%w: got %v, and the draws have %v and %v", errSkipped, got, left, right)
		}
		slopes[k] = numbers[0].Value
		// The slopes have come to the density, or are on their way to it.
		if k == 1 && (math.Abs(got.Value-slopes[1]) <= 1e-3*slopes[1]+math.Abs(slopes[1]-slopes[0]) || math.IsInf(got.Value, 1) && slopes[1] > 1.01*slopes[0] || got.Value == 0 && slopes[1] < slopes[0]/2) {
			return nil
		}
	}
	// A density that falls to 0 as a small power of the distance has slopes in a falling geometric series.
	if first, second := slopes[1]/slopes[0], slopes[2]/slopes[1]; got.Value == 0 && first < 0.99 && math.Abs(second/first-1) < 0.005 {
		return nil
	}
	return fmt.Errorf("got %v, but the draws have %v and %v, and the cdf has slopes %v", got, left, right, slopes)
}

// checkMode demands that the draws are nowhere much denser than beside the mode.
func (r *trial) checkMode(m *model) error {
	numbers, err := r.ask(m.typed(1) + "mode(Z)")
	if err != nil && strings.Contains(err.Error(), "flat") {
		return fmt.Errorf("%w: %s", errSkipped, err.Error())
	} else if err != nil {
		return err
	}
	for _, mode := range numbers {
		left, _ := m.densityBeside(mode.Value, -1)
		right, _ := m.densityBeside(mode.Value, 1)
		// A peak narrower than the width falls half on each side.
		centred, _ := m.densityBeside(mode.Value-m.densityWidth()/2, 1)
		for p := 0.02; p < 1; p += 0.02 {
			if other, standardError := m.densityBeside(m.quantile(p), 1); 0.9*other-2*deviations*standardError > max(left, right, centred) {
				return r.checkPole(m, mode.Value, fmt.Errorf("got %v, but the draws are denser at %v", numbers, m.quantile(p)))
			}
		}
	}
	return nil
}

// checkPole excuses a mode at which the density peaks too sharply for the draws to show.
func (r *trial) checkPole(m *model, place float64, failure error) error {
	// The mode of a mixed variable is its largest point mass, which may be too rare for the draws.
	if numbers, err := r.run(m.typed(1) + fmt.Sprintf("prob(Z == %v)", place)); err == nil && numbers[0].Value > 0 && numbers[0].Value < 10.0/drawCount {
		return fmt.Errorf("%w: the mode is a point mass of %v", errSkipped, numbers[0].Value)
	}
	if numbers, err := r.run(m.typed(1) + fmt.Sprintf("pdf(Z, %v)", place)); err == nil && math.IsInf(numbers[0].Value, 1) {
		return r.checkDensity(m, numbers[0], place)
	}
	return failure
}

// checkHPD demands that the set holds its probability, and is no longer than any interval that does.
func (r *trial) checkHPD(m *model) error {
	const p = 0.9
	ends, err := r.ask(m.typed(1) + "hpd(Z, 0.9)")
	if err != nil && strings.Contains(err.Error(), "flat") {
		return fmt.Errorf("%w: %s", errSkipped, err.Error())
	} else if err != nil {
		return err
	}
	held, length, shortest := 0.0, 0.0, math.Inf(1)
	for i := 0; i < len(ends); i += 2 {
		held, length = held+m.atMost(ends[i+1].Value)-m.atMost(ends[i].Value), length+ends[i+1].Value-ends[i].Value
	}
	for i, n := 0, int((p+deviations*binomialError(p))*drawCount); i+n < drawCount; i++ {
		shortest = min(shortest, m.draws[i+n]-m.draws[i])
	}
	if math.Abs(held-p) > deviations*binomialError(p) || length > shortest {
		return fmt.Errorf("got %v, which holds %v, and an interval of length %v holds more", ends, held, shortest)
	}
	return nil
}
