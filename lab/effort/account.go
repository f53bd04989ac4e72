package effort

import "errors"

// StatementAllowance is what one statement may spend on all its questions, its draws and its figure.
const StatementAllowance = 3 * Allowance

// drawCredit is what a random number earns outside any question. It pays for the number and for an
// ordinary formula of it, so that a sample's own limit on its size is the one that counts.
const drawCredit = 100

// ErrStatementTooLong is the error for a statement that was abandoned.
var ErrStatementTooLong = errors.New("this statement as a whole is past the limit on work, which is about a quarter of a minute's worth: " +
	"ask for fewer values, or split it into several statements")

// An Account holds the work of one statement, which may come in several runs. The zero value has spent nothing.
type Account struct{ spent int64 }

// Run does some work on what the account has left. Each question within it keeps its own Allowance.
func (a *Account) Run(m *Meter, work func()) error {
	defer func(start int64) { a.spent += m.spent - start }(m.spent)
	if !m.finishes(StatementAllowance-max(a.spent, 0), work) {
		m.Spend(0) // the work around it may have run out too
		return ErrStatementTooLong
	}
	return nil
}

// SpendOnDraws counts the making of some random numbers.
func (m *Meter) SpendOnDraws(n int) {
	if m != nil && !m.asking {
		m.refund(int64((drawCredit + Draw) * n))
	}
	m.Spend(Draw * n)
}
