package effort

// A watch calls a function at even intervals of work. It changes no count and no limit.
type watch struct {
	interval int64
	call     func()
	// due is the count at which the next call comes.
	due int64
}

// Watch has call called after each interval of work, in the midst of that work. Unlike the limits, it counts what is
// forgiven too. The function must not work on this meter's formulas.
func (m *Meter) Watch(interval int64, call func()) {
	m.watch = watch{interval, call, m.spent + interval}
	m.setCeiling(m.ceiling)
}

func (m *Meter) setCeiling(ceiling int64) {
	m.ceiling, m.next = ceiling, min(ceiling, m.watch.due)
}

// refund takes some work off the count, and leaves the next call as near as it was.
func (m *Meter) refund(units int64) {
	m.spent -= units
	if m.watch.call != nil {
		m.watch.due -= units
		m.setCeiling(m.ceiling)
	}
}

// check is the rare part of Spend.
func (m *Meter) check() {
	if m.spent > m.ceiling {
		panic(overrun{})
	}
	m.watch.due = m.spent + m.watch.interval
	m.setCeiling(m.ceiling)
	m.watch.call()
}

// NewProvisionalMeter returns the meter of a quick first pass, in which draws stand in for exact methods that may be slow.
func NewProvisionalMeter() *Meter {
	m := NewMeter()
	m.provisional = true
	return m
}

// IsProvisional reports whether the meter is of such a pass.
func (m *Meter) IsProvisional() bool { return m != nil && m.provisional }

// OfferEstimate says that draws could stand in for the work that comes next, and reports whether they should.
func (m *Meter) OfferEstimate() bool {
	if m == nil || m.strict {
		return false
	}
	m.offers++
	return m.provisional
}

// Offers counts the calls of OfferEstimate. Where it has not risen, a provisional pass would be no quicker.
func (m *Meter) Offers() int { return m.offers }
