package model

import (
	"slices"

	"pushforward/lab/formula"
)

// An Item is one of several variables that a condition keeps together. The formula of its Condition is their list.
// The items share a factor, which only says that they are dependent.
type Item struct {
	Base
	Condition *Condition
	Index     int
}

// GivenTogether returns new variables, distributed together as the items of a list are where a condition holds.
func GivenTogether(list, condition *Expr) ([]*Expr, error) {
	if err := RefuseLists(condition); err != nil {
		return nil, err
	}
	n, _, err := formula.Length(list)
	if err != nil {
		return nil, err
	}
	whole, items := &Condition{Of: list, Holds: condition}, make([]*Expr, n)
	for i := range items {
		items[i] = New(formula.MeterOf(list, condition), "given", &Item{Condition: whole, Index: i})
	}
	NewFactor(slices.Clone(items), zero)
	return items, nil
}

// Parents implements Node.
func (i *Item) Parents() []*Expr { return i.Condition.Parents() }

// Rebuild implements Node.
func (*Item) Rebuild(p []*Expr) ([]*Expr, error) { return GivenTogether(p[0], p[1]) }

// ConditionOf returns the condition that defines a source, alone or with others, or nil.
func ConditionOf(leaf *Expr) *Condition {
	if item := As[*Item](leaf); item != nil {
		return item.Condition
	}
	return As[*Condition](leaf)
}

// AsCondition writes a formula of items that one condition keeps together as a single formula given that condition.
// For any other formula it is nil. A copy of an item has the same Condition, but a factor of its own.
func AsCondition(e *Expr) *Condition {
	leaves := Sources(e)
	isApart := func(leaf *Expr) bool { return !Is[*Item](leaf) || SourceOf(leaf).Factor != SourceOf(leaves[0]).Factor }
	if len(leaves) == 0 || slices.ContainsFunc(leaves, isApart) {
		return nil
	}
	whole := ConditionOf(leaves[0])
	items, err := formula.Items(whole.Of)
	if err != nil {
		return nil
	}
	originals := make([]*Expr, len(leaves))
	for i, leaf := range leaves {
		originals[i] = items[As[*Item](leaf).Index]
	}
	return &Condition{Of: e.SubstituteAll(leaves, originals), Holds: whole.Holds}
}
