package numeric

import "math"

// GaussRule returns the n nodes and weights of Gaussian quadrature for a symmetric probability distribution, whose
// orthonormal polynomials obey b(k+1)·p[k+1] = x·p[k] - b(k)·p[k-1]. The nodes of each order lie between those of the next.
func GaussRule(n int, b func(k float64) float64) (nodes, weights []float64) {
	// at returns p[order](x), and the sum of the squares of the polynomials before it.
	at := func(order int, x float64) (p, squares float64) {
		before := 0.0
		p = 1
		for k := range order {
			squares += p * p
			before, p = p*b(float64(k+1)), (x*p-before)/b(float64(k+1))
		}
		return p, squares
	}
	for order := 1; order <= n; order++ {
		ends := append(append([]float64{math.Inf(-1)}, nodes...), math.Inf(1))
		nodes = make([]float64, order)
		for i := range nodes {
			sign := float64(1 - 2*((order-1-i)%2))
			nodes[i] = Root(func(x float64) float64 {
				p, _ := at(order, x)
				return sign * p
			}, max(ends[i], -float64(2*n)), min(ends[i+1], float64(2*n)))
		}
	}
	for _, x := range nodes {
		_, squares := at(n, x)
		weights = append(weights, 1/squares)
	}
	return nodes, weights
}

// Legendre is the recurrence of the uniform distribution from -1 to 1.
func Legendre(k float64) float64 { return k / math.Sqrt(4*k*k-1) }
