package kernel

import "math"

// These loops take a table whose rows lie one after another, and a column with a value for each row.

// Repeat fills each row with its value.
func Repeat(table, column []float64) {
	n := len(table) / len(column)
	for i, v := range column {
		row := table[i*n:][:n]
		for j := range row {
			row[j] = v
		}
	}
}

// Sums adds up each row. Long ones are added by halves, so that rounding stays within a few ulp.
func Sums(column, table []float64) {
	const short = 32
	n := len(table) / len(column)
	if n > short {
		var halves [2]float64
		for i := range column {
			row := table[i*n:][:n]
			Sums(halves[:1], row[:n/2])
			Sums(halves[1:], row[n/2:])
			column[i] = halves[0] + halves[1]
		}
		return
	}
	for i := range column {
		var even, odd float64
		row := table[i*n:][:n]
		for j := 1; j < len(row); j += 2 {
			even, odd = even+row[j-1], odd+row[j]
		}
		if n%2 == 1 {
			even += row[n-1]
		}
		column[i] = even + odd
	}
}

// Greatest finds the greatest of each row, or the least for a sign of -1. It is NaN where any value is.
func Greatest(column, table []float64, sign float64) {
	n := len(table) / len(column)
	for i := range column {
		most := sign * table[i*n]
		for _, v := range table[i*n:][:n] {
			if sign*v > most || math.IsNaN(v) {
				most = sign * v
			}
		}
		column[i] = sign * most
	}
}
