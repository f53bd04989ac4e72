// Package worker is the mathematics behind a live page: the Queue that decides on the page's side what to ask next,
// and the Server that answers in the Web Worker. They speak in package protocol, and neither touches the browser.
package worker

import (
	"errors"
	"maps"
	"slices"
	"time"

	"pushforward/lab/document"
	"pushforward/lab/notebook"
	"pushforward/lab/practice"
	"pushforward/web/protocol"
)

// progressInterval spaces the reports on one block.
const progressInterval = 100 * time.Millisecond

// slowText is the work past which the numbers of a text would take a browser a good part of a frame.
const slowText = 1e6

// A Server answers requests. It keeps the notebook and its results between them.
type Server struct {
	session   *notebook.Session
	order     []string
	blocks    map[string]document.Block
	displays  map[string]display
	exercises map[string]*parsedExercise
	problem   *practice.Problem

	request protocol.Request
	reply   func(protocol.Reply)
	job     protocol.Job
	// reported is the block that the page last heard of.
	reported   string
	reportedAt time.Time
}

// NewServer returns the server of an empty notebook.
func NewServer() *Server {
	s := &Server{session: notebook.NewSession(), displays: map[string]display{}, reply: func(protocol.Reply) {}}
	s.exercises = map[string]*parsedExercise{}
	s.session.OnProgress = func(p notebook.Progress) { s.report(protocol.Progress{Block: p.Cell, Line: p.Line, Done: p.Done}) }
	return s
}

// Load makes the notebook consist of these blocks.
func (s *Server) Load(blocks []document.Block) {
	s.order, s.blocks = nil, map[string]document.Block{}
	for _, b := range blocks {
		s.order, s.blocks[b.ID] = append(s.order, b.ID), b
	}
	for id := range s.displays {
		if _, present := s.blocks[id]; !present {
			delete(s.displays, id)
		}
	}
	maps.DeleteFunc(s.exercises, func(id string, _ *parsedExercise) bool { return s.blocks[id].Kind != document.Exercise })
	cells := notebook.Cells(blocks)
	for i := range cells {
		cells[i].Stopped = slices.Contains(s.request.Stopped, cells[i].ID)
	}
	s.session.Load(cells, (&document.Document{Blocks: blocks}).Files())
}

// Serve does a request's jobs, and passes each reply on as soon as it is made.
func (s *Server) Serve(request protocol.Request, reply func(protocol.Reply)) {
	s.request, s.reply = request, reply
	s.session.OnProvisional = nil
	if request.Provisional {
		s.session.OnProvisional = s.sendProvisional
	}
	s.Load(s.updated(request))
	s.reported, s.reportedAt = request.Jobs[0].Block, time.Now()
	for i, job := range request.Jobs {
		s.job = job
		s.report(protocol.Progress{Block: job.Block})
		answer := s.do(job)
		answer.Done = i == len(request.Jobs)-1
		reply(answer)
	}
}

func (s *Server) updated(request protocol.Request) (blocks []document.Block) {
	changed, order := map[string]document.Block{}, request.Order
	for _, b := range request.Changed {
		changed[b.ID] = b
	}
	if order == nil {
		order = s.order
	}
	for _, id := range order {
		b, isNew := changed[id]
		if !isNew {
			b = s.blocks[id]
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// Finish does one job to the end, with all the draws of its figures.
func (s *Server) Finish(job protocol.Job) protocol.Reply {
	for refining := true; refining; {
		refining = s.session.Refine(job.Block)
	}
	return s.do(job)
}

func (s *Server) report(p protocol.Progress) {
	if _, isBlock := s.blocks[p.Block]; !isBlock {
		p.Block, p.Line = s.job.Block, 0 // a computed number of that text
	}
	if p.Block != s.reported || time.Since(s.reportedAt) > progressInterval {
		s.reported, s.reportedAt = p.Block, time.Now()
		s.reply(protocol.Reply{Progress: &p})
	}
}

func (s *Server) do(job protocol.Job) protocol.Reply {
	if job.DrawsOfLine != 0 {
		return s.export(job)
	}
	if job.Practice != nil {
		return s.practise(job)
	}
	b := s.blocks[job.Block]
	answer := response{protocol.Reply{Result: &protocol.Result{Block: job.Block}}}
	switch {
	case b.Kind == document.Cell:
		if job.Refine {
			s.session.Refine(b.ID)
		}
		s.runCell(b, &answer)
	case slices.Contains(s.request.Stopped, b.ID):
		answer.fail(errors.New("stopped"))
	case b.Kind == document.Text:
		before := s.session.Spent()
		s.computeNumbers(job, &answer)
		answer.Result.Slow = s.session.Spent()-before > slowText
	case b.Kind == document.Exercise:
		s.mark(b, job.Proofread, &answer)
	case b.Kind == document.Data:
		s.preview(b, &answer)
	}
	return answer.Reply
}
