package worker

import "bufio"

// exportPiece is the size of the pieces in which a CSV file is sent.
const exportPiece = 1 << 20

func (s *Server) export(job Job) Reply {
	pieces := bufio.NewWriterSize(exporter{s}, exportPiece)
	end := &Export{Block: job.Block, End: true}
	err := s.session.WriteDraws(pieces, job.Block, job.DrawsOfLine)
	if err == nil {
		err = pieces.Flush()
	}
	if err != nil {
		end.Error = err.Error()
	}
	return Reply{Export: end}
}

// An exporter sends the page what is written to it.
type exporter struct{ server *Server }

func (e exporter) Write(piece []byte) (int, error) {
	e.server.reply(Reply{Export: &Export{Block: e.server.job.Block}, Texts: []string{string(piece)}})
	return len(piece), nil
}
