package exercise

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pushforward/lab/formula"
	"pushforward/lab/notebook"
	"pushforward/lab/syntax"
)

// maxAnswerLength is in bytes, for each field.
const maxAnswerLength = 2000

var errTooLong = fmt.Errorf("the answer is longer than the limit of %d bytes", maxAnswerLength)

// Reading typesets what has been typed in a field, as a MathML math element, so
// that the reader sees how it will be understood. It computes nothing. Of an
// empty field it is empty.
func (e *Exercise) Reading(field Field, text string) (string, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return "", nil
	case len(text) > maxAnswerLength:
		return "", errTooLong
	case field == SupportField:
		text = asCondition(text, e.Variable)
	default:
		text = rightSide(text)
	}
	node, err := syntax.ParseExpr(text)
	if err != nil {
		return "", err
	}
	return syntax.MathML(node), nil
}

// rightSide drops the "p(y) =" that a reader may type before a formula.
func rightSide(text string) string {
	tokens := syntax.Scan(text)
	isEquals := func(t syntax.Token) bool { return t.Kind == syntax.KindOperator && t.Text == "=" }
	if i := slices.IndexFunc(tokens, isEquals); i >= 0 && !strings.Contains(text[:tokens[i].Start], ",") {
		return text[tokens[i].End:]
	}
	return text
}

// readAnswer reads the main field as a formula of the variables.
func readAnswer(text string, variables ...*formula.Expr) (*formula.Expr, error) {
	if len(text) > maxAnswerLength {
		return nil, errTooLong
	}
	if text = rightSide(text); strings.TrimSpace(text) == "" {
		return nil, errors.New("the answer is empty")
	}
	return readFormula(text, variables...)
}

// readFormula knows only the variables and the elementary functions, so an answer cannot ask the engine.
func readFormula(text string, variables ...*formula.Expr) (*formula.Expr, error) {
	scope := notebook.NewElementaryScope()
	for _, variable := range variables {
		scope.Define(variable.Name(), variable)
	}
	v, err := scope.Eval(text)
	if err != nil {
		return nil, err
	}
	if e, ok := v.(*formula.Expr); ok {
		if _, isList, _ := formula.Length(e); !isList {
			return e, nil
		}
	}
	if len(variables) == 0 {
		return nil, errors.New("write one number, or a formula for it such as ln(2)/3")
	}
	return nil, fmt.Errorf("write one formula in %[1]s, such as 2%[1]s^3", variables[0].Name())
}
