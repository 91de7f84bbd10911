package output

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const (
	quietFor     = 2 * time.Second
	redrawnEvery = 200 * time.Millisecond
	eraseLine    = "\r\x1b[K"
)

// Progress says what the run is at. A total of 0 is not shown. Any goroutine may call it.
func (p *Printer) Progress(doing string, done, total int) {
	p.progress.Lock()
	defer p.progress.Unlock()
	p.progress.doing, p.progress.done, p.progress.total = doing, done, total
}

// progress keeps one line at the foot of a terminal.
type progress struct {
	sync.Mutex
	terminal    io.Writer
	doing       string
	done, total int
	timer       *time.Timer // nil when stopped
	drawn       bool
	midLine     bool // other output has begun a line
}

func newProgress(terminal io.Writer) *progress {
	return &progress{terminal: terminal, doing: "working"}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func (p *progress) start(after time.Duration) {
	p.Lock()
	defer p.Unlock()
	began := time.Now()
	p.timer = time.AfterFunc(after, func() { p.draw(time.Since(began)) })
}

func (p *progress) draw(elapsed time.Duration) {
	p.Lock()
	defer p.Unlock()
	if p.timer == nil {
		return
	}
	p.timer.Reset(redrawnEvery)
	if p.midLine {
		return
	}
	count := ""
	if p.total > 0 {
		count = fmt.Sprintf(" %d of %d", p.done, p.total)
	}
	fmt.Fprintf(p.terminal, "%s%s%s, %ds", eraseLine, p.doing, count, int(elapsed.Seconds()))
	p.drawn = true
}

func (p *progress) erase() {
	if p.drawn {
		fmt.Fprint(p.terminal, eraseLine)
		p.drawn = false
	}
}

func (p *progress) stop() {
	p.Lock()
	defer p.Unlock()
	if p.erase(); p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}

// beside returns a writer that takes the line away before it writes.
func (p *progress) beside(w io.Writer) io.Writer { return besideProgress{p, w, isTerminal(w)} }

type besideProgress struct {
	progress   *progress
	w          io.Writer
	onTerminal bool
}

func (b besideProgress) Write(data []byte) (int, error) {
	b.progress.Lock()
	defer b.progress.Unlock()
	if b.progress.erase(); len(data) > 0 && b.onTerminal {
		b.progress.midLine = data[len(data)-1] != '\n'
	}
	return b.w.Write(data)
}
