package dist

func estimateProbability(*Expr) (*Expr, error)             { return nil, ErrEstimateOnly }
func estimateMean(_ *Expr, cause error) (*Expr, error)     { return nil, cause }
func estimateVariance(*Expr) (*Expr, error)                { return nil, ErrEstimateOnly }
func estimateQuantile(*Expr, float64, bool) (*Expr, error) { return nil, ErrEstimateOnly }
