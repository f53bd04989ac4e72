package gallery

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"pushforward/lab/figure"
	"pushforward/lab/figure/scene"
	"pushforward/lab/sample"
)

func init() {
	register(Builtin{
		Signature: "timing(a, …)",
		Doc:       "How long each sample takes to draw, timed on your own machine.",
		Example:   "timing(boxmuller(1e6), polar(1e6))",
		Make:      timingScene,
	})
}

// timingRounds is how often each sample is timed. The best round counts, as
// whatever else the machine is doing can only add to a time.
const timingRounds = 3

func timingScene(c Call) (*scene.Scene, error) {
	var samples []scene.Variable
	var nanoseconds []float64
	for _, a := range c.All() {
		s := a.Values()
		if !sample.IsStream(s.Expr) {
			a.Fail("timing needs samples, such as polar(1e6), but %s is not one", s.Name)
		}
		samples, nanoseconds = append(samples, s), append(nanoseconds, math.Inf(1))
	}
	done := 0
	timeNext := func() error {
		i := done % len(samples)
		done++
		each, err := timePerDraw(samples[i])
		if err == nil {
			nanoseconds[i] = min(nanoseconds[i], each)
		}
		return err
	}
	for range samples {
		if err := timeNext(); err != nil {
			return nil, err
		}
	}
	unfinished := func() bool { return done < timingRounds*len(samples) }
	return &scene.Scene{
		Draw: func(scene.Positions) figure.Figure {
			f := timingFigure(samples, nanoseconds)
			f.Coarse = unfinished()
			return f
		},
		Step: func() bool {
			left := unfinished()
			if left {
				_ = timeNext() // it replays draws that have been made without an error
			}
			return left
		},
	}, nil
}

// timePerDraw replays a sample for one slice of time, which is long enough for
// a browser's blurred clock however small or large the sample is.
func timePerDraw(s scene.Variable) (float64, error) {
	draws, start := 0, time.Now()
	for time.Since(start) < scene.SliceTime/2 {
		reader, err := sample.Redraw(s.Expr)
		if err != nil {
			return 0, err
		}
		for i := 1; reader.Done() < reader.Len() && (i%64 != 0 || time.Since(start) < scene.SliceTime/2); i++ {
			if _, err := reader.Next(); err != nil {
				return 0, err
			}
		}
		draws += reader.Done()
	}
	return float64(time.Since(start).Nanoseconds()) / float64(draws), nil
}

func timingFigure(samples []scene.Variable, nanoseconds []float64) figure.Figure {
	const heading = "nanoseconds a draw"
	p := figure.Panel{
		Title: "Timed in this browser", Short: len(samples) <= 2,
		X: figure.Axis{Range: figure.Range{Lo: 0, Hi: 1.3 * slices.Max(nanoseconds)}, Label: heading},
		Y: figure.Axis{Range: figure.Range{Lo: 0, Hi: float64(len(samples))}, Bare: true},
	}
	if runtime.GOOS != "js" {
		p.Title = "Timed outside a browser"
	}
	f := figure.Figure{Summary: p.Title + ".", Tables: []figure.Table{{Caption: p.Title, Columns: []string{"sample", heading}}}}
	for i, s := range samples {
		row, role, text := float64(len(samples)-1-i), scene.SpareRole(i), figure.Digits(nanoseconds[i], 2)
		p.Layers = append(p.Layers,
			figure.Layer{
				Shape: figure.Region, Role: role, Opacity: 0.7,
				Points: scene.Rectangle(figure.Range{Lo: 0, Hi: nanoseconds[i]}, figure.Range{Lo: row + 0.12, Hi: row + 0.52}),
			},
			scene.Caption(figure.Point{X: 0, Y: row + 0.75}, figure.Ink, figure.After, s.Name),
			scene.Caption(figure.Point{X: nanoseconds[i], Y: row + 0.32}, role, figure.After, text+" ns"))
		f.Summary += fmt.Sprintf(" %s takes %s %s.", s.Name, text, heading)
		f.Tables[0].Rows = append(f.Tables[0].Rows, []string{s.Name, text})
	}
	f.Panels = []figure.Panel{p}
	return f
}
