package notebook

// A seedValue is the value of the statement seed(k).
type seedValue int64

const defaultSeed seedValue = 0

func init() {
	register(Draws, Builtin{
		Signature: "seed(k)",
		Doc:       "Sets the seed of the draws below it. There is a fixed default, so a notebook gives the same draws each time.",
		Example:   "seed(7)\nmean(sample(Normal(0, 1), 100))",
		run: func(c *call) (Value, error) {
			if !c.isSeed || c.span != c.execution.span {
				c.fail("seed(k) is a statement of its own: put it on a line above the draws")
			}
			const exact = 1 << 53
			return seedValue(c.arg("k").whole(-exact, exact)), nil
		},
	})
}
