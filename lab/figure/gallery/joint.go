package gallery

import (
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/figure"
	"pushforward/lab/figure/scene"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
)

// shadeLevels are the heights, as fractions of nearly the greatest, at which the shade of a joint density deepens.
var shadeLevels = []float64{0.02, 0.12, 0.3, 0.55, 0.85}

// A shading is the joint density of a pair over a panel.
type shading struct {
	*field
	// density is a formula of params, and top is nearly its greatest value.
	density *formula.Expr
	params  []*formula.Expr
	top     float64
}

// shadingOf fails for a pair that has no joint density, and gives nil for one that the grid cannot resolve.
func shadingOf(x, y scene.Variable, plane figure.Panel) (*shading, error) {
	if dist.EstimatesFirst(formula.Add(x.Expr, y.Expr)) {
		return nil, dist.ErrEstimateOnly
	}
	s := &shading{params: []*formula.Expr{formula.NewVar(x.Expr.Meter(), x.Name), formula.NewVar(x.Expr.Meter(), y.Name)}}
	view := [2]numeric.Interval{numeric.Interval(plane.X.Padded(gridMargin)), numeric.Interval(plane.Y.Padded(gridMargin))}
	var err error
	if s.density, err = dist.SketchPDF(x.Expr, y.Expr, s.params[0], s.params[1], view); err != nil {
		return nil, err
	}
	s.field = fieldOf(s.density, s.params, plane.X.Range, plane.Y.Range)
	heights := slices.DeleteFunc(scene.SortedFinite(slices.Concat(s.values...)), func(h float64) bool { return h <= 0 })
	if len(heights) < fieldSteps {
		return nil, nil
	}
	s.top = scene.OrderStatistic(heights, 0.995)
	return s, nil
}

func (s *shading) layers(plane figure.Panel, role figure.Role, opacity float64) (layers []figure.Layer) {
	for _, fraction := range shadeLevels {
		layers = append(layers, figure.Layer{Shape: figure.Region, Role: role, Opacity: opacity, Points: s.contour(fraction*s.top, false)})
	}
	layers[0].Name = "p" + axisNames(plane)
	return layers
}

func drawsLayer(plane figure.Panel, role figure.Role, draws []figure.Point) figure.Layer {
	return figure.Layer{Shape: figure.Cloud, Role: role, Opacity: 0.4, Name: "draws of " + axisNames(plane), Points: draws}
}

// jointLayers shades the joint density of x and y faintly, as a background. A pair that has
// none, or whose density the grid cannot resolve, is shown by draws.
func jointLayers(x, y scene.Variable, plane figure.Panel, draws []figure.Point) []figure.Layer {
	if s, _ := shadingOf(x, y, plane); s != nil { // the draws stand in, whatever the cause
		return s.layers(plane, figure.Input, 0.06)
	}
	return []figure.Layer{drawsLayer(plane, figure.Input, draws[:scene.PilotSize])}
}
