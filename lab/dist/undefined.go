package dist

import (
	"errors"
	"fmt"

	"pushforward/lab/formula"
	"pushforward/lab/sample"
	"pushforward/lab/wide"
)

// undefinedPart is the error for a formula that has no value on part of the support.
type undefinedPart struct {
	mass wide.Float
	why  string
	// unsure is set where the formula has too many cases to look at them all.
	unsure bool
}

func (u *undefinedPart) Error() string {
	probability, ok := u.mass.Decimal(6)
	if !ok {
		probability = "next to 0"
	}
	return fmt.Sprintf("the formula is undefined on part of the support%s, which has probability %s", because(u.why), probability)
}

func (u *undefinedPart) add(mass wide.Float, why string) {
	if u.mass = u.mass.Add(mass); u.why == "" {
		u.why = why
	}
}

// orNil is the error, if any mass was added.
func (u *undefinedPart) orNil() error {
	if u.mass.IsZero() {
		return nil
	}
	return u
}

// verdict is orNil once all of X has been looked at. Where that was not sure, draws have the last word.
func (u *undefinedPart) verdict(X *Expr) error {
	if u.unsure && u.mass.IsZero() {
		if _, err := drawsFor(X); errors.Is(err, sample.ErrUndefined) {
			return err
		}
	}
	return u.orNil()
}

// isUndefined reports whether an error says that a formula has no value on part of the support.
func isUndefined(err error) bool {
	return errors.As(err, new(*undefinedPart)) || errors.Is(err, sample.ErrUndefined)
}

func (v valued) isDefined(undefined *undefinedPart) bool {
	switch {
	case v.err != nil:
		undefined.add(v.mass, v.err.Error())
	case v.value.IsInf():
		undefined.add(v.mass, "it is infinite there")
	}
	return v.value.IsFinite()
}

// checkDefined finds the probability that X has no value, where it can.
func checkDefined(X *Expr) error {
	if formula.WhereDefined(X, zero) == zero {
		for _, leaf := range Sources(X) {
			if s := sourceOf(leaf); s.of != nil && s.condition == nil {
				if err := checkDefined(s.of); err != nil {
					return err
				}
			} else if s.formula != nil {
				if err := findUndefined(leaf); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return findUndefined(X)
}

func findUndefined(X *Expr) error {
	var undefined undefinedPart
	err := (&splitter{}).scenariosOf(X, func(s scenario) error {
		for _, a := range s.atoms {
			a.isDefined(&undefined)
		}
		return s.dispatch(func(l *line) error { return l.checkDefined(&undefined) }, func(sf *surface) error { return sf.checkDefined(&undefined) })
	})
	if errors.Is(err, ErrEstimateOnly) {
		undefined, err = undefinedPart{unsure: true}, nil
	}
	if err != nil {
		return err
	}
	return undefined.verdict(X)
}
