package effort

import (
	"errors"
	"testing"
)

// meter is what all the work of these tests is charged to.
var meter = NewMeter()

// costing returns work that spends some tenths of an Allowance, and gives 1.
func costing(tenths int) func() (int, error) {
	return func() (int, error) {
		for range tenths * 100 {
			meter.Spend(int(Allowance / 1000))
		}
		return 1, nil
	}
}

// inTurn returns work that does each step, and gives how many of them succeeded.
func inTurn(steps ...func() (int, error)) func() (int, error) {
	return func() (done int, _ error) {
		for _, step := range steps {
			if _, err := step(); err == nil {
				done++
			}
		}
		return done, nil
	}
}

func under(rule func(*Meter, func() (int, error)) (int, error), work func() (int, error)) func() (int, error) {
	return func() (int, error) { return rule(meter, work) }
}

func TestWhatAQuestionMaySpend(t *testing.T) {
	const abandoned = 0
	stage := under(Progress, costing(9))
	for name, test := range map[string]struct {
		work func() (int, error)
		want int
	}{
		"within the allowance":             {costing(10), 1},
		"past it":                          {costing(11), abandoned},
		"searches share it":                {inTurn(under(Limit, costing(6)), under(Limit, costing(6))), abandoned},
		"an attempt leaves the reserve":    {inTurn(under(Attempt, costing(99)), under(Attempt, costing(1)), costing(2)), 1},
		"but not inside a search":          {under(Strictly, inTurn(under(Attempt, costing(99)), costing(1))), abandoned},
		"stages are forgiven":              {inTurn(stage, stage, stage, stage), 4},
		"but not without end":              {inTurn(stage, stage, stage, stage, stage), abandoned},
		"nor inside a search":              {under(Strictly, inTurn(stage, stage)), abandoned},
		"an error that is dropped is none": {inTurn(under(Limit, costing(11)), costing(0)), abandoned},
	} {
		if got, err := Limit(meter, test.work); got != test.want || errors.Is(err, ErrTooMuch) != (got == abandoned) {
			t.Errorf("%s: got %d, %v", name, got, err)
		}
	}
}

func TestOnceTriesAgainOnlyWithMoreToSpend(t *testing.T) {
	calls := 0
	counted := func(tenths int) func() (int, error) {
		return Once(meter, func() (int, error) { calls++; return costing(tenths)() })
	}
	modest, hopeless := counted(5), counted(11)
	if _, err := Within(meter, Allowance/10, modest); !errors.Is(err, ErrTooMuch) {
		t.Errorf("with too little to spend, got %v", err)
	}
	for range 3 {
		if got, err := modest(); got != 1 || err != nil {
			t.Errorf("with enough to spend, got %d, %v", got, err)
		}
		if _, err := hopeless(); !errors.Is(err, ErrTooMuch) {
			t.Errorf("got %v", err)
		}
	}
	if calls != 3 {
		t.Errorf("the work was started %d times", calls)
	}
}

func TestOtherPanicsPassAndLiftTheLimit(t *testing.T) {
	defer func() {
		if fault := recover(); fault != "fault" || meter.ceiling != unlimited || meter.strict {
			t.Errorf("got %v, with a ceiling of %d", fault, meter.ceiling)
		}
	}()
	_, _ = Strictly(meter, func() (int, error) { panic("fault") })
}

func TestAMeterIsNotLimitedByAnother(t *testing.T) {
	other := NewMeter()
	if got, err := Within(other, 1, costing(11)); got != 1 || err != nil || other.Spent() != 0 {
		t.Errorf("got %d, %v, and the other meter reads %d", got, err, other.Spent())
	}
}

func TestAWatchCountsForgivenWorkAndMovesNoLimit(t *testing.T) {
	m, calls := NewMeter(), 0
	m.Watch(1000*Draw, func() { calls++ })
	for range 10 {
		m.SpendOnDraws(1001)
	}
	if calls != 10 || m.Spent() != -10*1001*drawCredit {
		t.Errorf("%d calls came, and %d was spent", calls, m.Spent())
	}
	steps := 0
	_, err := Within(m, 1e6, func() (int, error) {
		for ; ; steps++ {
			m.Spend(100)
		}
	})
	if steps != 1e4 || err == nil || calls < 200 {
		t.Errorf("the work ended after %d steps and %d calls, with %v", steps, calls, err)
	}
}
