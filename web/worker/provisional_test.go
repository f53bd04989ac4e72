package worker

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pushforward/lab/document"
	"pushforward/web/protocol"
)

const skewed = "X ~ Gamma(2, 1)\nY ~ LogNormal(0, 0.5)\nZ ~ Exponential(1)"

// replies runs the last of some cells, and returns what came before its result, and that.
func replies(s *Server, provisional bool, cells ...document.Block) (estimates []*protocol.Result, final protocol.Reply) {
	request := protocol.Request{Changed: cells, Provisional: provisional, Jobs: []protocol.Job{{Block: cells[len(cells)-1].ID}}}
	for _, c := range cells {
		request.Order = append(request.Order, c.ID)
	}
	s.Serve(request, func(reply protocol.Reply) {
		if final = reply; reply.Provisional != nil {
			estimates = append(estimates, reply.Provisional)
		}
	})
	return estimates, final
}

func TestASlowCellIsEstimatedFirstAndEndsAsItWouldHave(t *testing.T) {
	cells := []document.Block{cell("a", skewed), cell("b", "mean(X)\nmedian(X*Y + Z)\nplot(X*Y + Z)\nmean(sample(X*Y, 100))\ncheck(X, x -> x*exp(-x))")}
	with, without := NewServer(), NewServer()
	estimates, final := replies(with, true, cells...)
	unasked, plain := replies(without, false, cells...)
	if len(estimates) == 0 || len(unasked) > 0 {
		t.Fatalf("%d estimates came when asked for, and %d when not", len(estimates), len(unasked))
	}
	if !reflect.DeepEqual(throughJSON(t, final), throughJSON(t, plain)) || !slices.Equal(final.Texts, plain.Texts) || with.session.Spent() != without.session.Spent() {
		t.Errorf("the estimates changed the result or its work: %+v, and without them %+v", final.Result, plain.Result)
	}
	if slices.ContainsFunc(final.Result.Outputs, func(o protocol.Output) bool { return o.Provisional }) {
		t.Error("the result has a provisional output")
	}

	shown := estimates[0].Outputs
	if len(shown) != 4 {
		t.Fatalf("got %+v, want all but the mark", shown)
	}
	if shown[0].Provisional || shown[0].Text != "2" {
		t.Errorf("the finished statement shows %+v", shown[0])
	}
	var value, standardError float64
	_, _ = fmt.Sscanf(shown[1].Text, "%g ± %g", &value, &standardError)
	if exact, _ := strconv.ParseFloat(final.Result.Outputs[1].Text, 64); !shown[1].Provisional || !(math.Abs(value-exact) < 4*standardError) {
		t.Errorf("%g was estimated as %+v", exact, shown[1])
	}
	if plot := shown[2]; !plot.Provisional || plot.HasDraws || !strings.Contains(plot.Figure.Summary, "histogram") {
		t.Errorf("the plot was shown as %+v", plot)
	}
}

func TestAnEstimateLeavesAloneWhatAnEditDoesNotChange(t *testing.T) {
	s := NewServer()
	if estimates, _ := replies(s, true, cell("a", skewed), cell("b", "mean(X + Y)")); len(estimates) > 0 {
		t.Errorf("a quick cell was estimated: %+v", estimates[0])
	}
	estimates, _ := replies(s, true, cell("a", skewed), cell("b", "m = median(X*Y + Z)\n2*m\nmean(X + Y)"))
	if len(estimates) != 1 {
		t.Fatalf("%d estimates came, want one", len(estimates))
	}
	if shown := estimates[0].Outputs; len(shown) != 2 || !shown[0].Provisional || !strings.Contains(shown[0].Text, "±") || shown[1].Provisional {
		t.Errorf("got %+v, want an estimate and then the earlier result", shown)
	}
}
