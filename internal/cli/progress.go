package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/saddle-solver/saddle/work"
)

// quietTime is how long work runs before its progress is worth showing.
const quietTime = time.Second

// progressBar shows long work on a terminal, and nothing elsewhere.
type progressBar struct {
	terminal  io.Writer // nil if there is none
	began     time.Time
	latest    atomic.Pointer[work.Progress]
	container *mpb.Progress
	bar       *mpb.Bar
	measured  bool // the bar on show has a total
}

func newProgressBar(w io.Writer) *progressBar {
	p := &progressBar{began: time.Now()}
	if isTerminal(w) {
		p.terminal = w
	}
	return p
}

func (p *progressBar) show(progress work.Progress) {
	if p.terminal == nil || time.Since(p.began) < quietTime {
		return
	}
	p.latest.Store(&progress)
	if measured := progress.Total > 0; p.bar == nil || measured != p.measured {
		p.remove()
		p.add(measured)
	}
	p.bar.SetTotal(progress.Total, false)
	p.bar.SetCurrent(progress.Done)
}

func (p *progressBar) add(measured bool) {
	var filler mpb.BarFillerBuilder = mpb.SpinnerStyle().PositionLeft()
	if measured {
		filler = mpb.BarStyle()
	}
	began := p.began
	caption := decor.Any(func(decor.Statistics) string {
		latest := p.latest.Load()
		return fmt.Sprintf("%s: %s %s, %v ", latest.Stage, humanize.Comma(latest.Done), latest.Unit, time.Since(began).Round(time.Second))
	})
	p.measured = measured
	p.container = mpb.New(mpb.WithOutput(p.terminal), mpb.WithWidth(30))
	p.bar = p.container.New(0, filler, mpb.PrependDecorators(caption))
}

func (p *progressBar) remove() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.container.Wait()
		p.bar = nil
	}
}

// clear takes the bar off the screen, so that a result can be printed. Further work brings it back.
func (p *progressBar) clear() {
	p.remove()
	p.began = time.Now()
}

// barClearingWriter takes the progress bar off the screen before it writes.
type barClearingWriter struct {
	bar *progressBar
	to  io.Writer
}

func (w barClearingWriter) Write(data []byte) (int, error) {
	w.bar.clear()
	return w.to.Write(data)
}
