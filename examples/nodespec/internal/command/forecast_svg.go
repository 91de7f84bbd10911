package command

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

// The most that one picture shows.
const (
	mostDrawnPools = 12
	longestDrawn   = 90 * day
)

// drawForecast draws the budgets and the waves from the change to the roll's end, and below that each
// pool's roll if it is too short to be seen there.
func drawForecast(w io.Writer, pools []forecast.Pool, at time.Time) {
	drawn, end := poolsToDraw(pools), at
	footer := []string{"The length of a wave is an estimate. Consolidation, spot interruptions, stock and the next image are not foreseen."}
	if more := len(drawn) - mostDrawnPools; more > 0 {
		drawn, footer = drawn[:mostDrawnPools], append(footer, fmt.Sprintf("Not shown: %s, which -o json has.", output.Counted(more, "pool")))
	}
	for _, p := range drawn {
		if p.Roll != nil && p.Roll.End.After(end) {
			end = p.Roll.End
		}
	}
	length := 7 * day // of budgets alone
	if end.After(at) {
		length = min(end.Sub(at), longestDrawn) / 10 * 11
	}
	if end.Sub(at) > length {
		footer = append(footer, "The roll goes on until "+end.Format(momentLayout)+".")
	}

	var sheet panels
	whole := timelineRequest{from: at, to: at.Add(length)}
	var tracks []track
	for _, p := range drawn {
		lanes := rollTracks(p, whole)
		lanes[0].note = output.Shorten(p.Name, 24) + ": " + outcomeOfPools(p)
		tracks = append(tracks, lanes...)
	}
	sheet.add("forecast", tracks, whole)
	for _, p := range drawn {
		if p.Roll == nil || p.Roll.Waves == 0 {
			continue
		}
		if own := p.Roll.End.Sub(p.Roll.Start); own < length/4 {
			near := timelineRequest{from: p.Roll.Start.Add(-own / 10), to: p.Roll.End.Add(own / 10)}
			sheet.add("the waves of "+p.Name, rollTracks(p, near), near)
		}
	}
	sheet.write(w, "forecast", footer)
}

// poolsToDraw returns those with a roll, or else all, the largest first.
func poolsToDraw(pools []forecast.Pool) []forecast.Pool {
	drawn := slices.DeleteFunc(slices.Clone(pools), func(p forecast.Pool) bool { return p.Roll == nil })
	if len(drawn) == 0 {
		drawn = slices.Clone(pools)
	}
	slices.SortStableFunc(drawn, func(a, b forecast.Pool) int { return len(b.Nodes) - len(a.Nodes) })
	return drawn
}

// panels are timelines, one below the other.
type panels struct {
	body          strings.Builder
	width, height int
}

func (p *panels) add(title string, tracks []track, ask timelineRequest) {
	fmt.Fprintf(&p.body, `<g transform="translate(0 %d)">`+"\n", p.height)
	width, height := drawTimeline(&p.body, title, tracks, ask)
	p.body.WriteString("</g>\n")
	p.width, p.height = max(p.width, width), p.height+height
}

func (p *panels) write(w io.Writer, title string, footer []string) {
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" role="img">`+"\n",
		p.width, p.height+margin+len(footer)*legendRow)
	fmt.Fprintf(w, `<title>%s</title><rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s", escape(title), p.body.String())
	for i, line := range footer {
		fmt.Fprintf(w, `<text x="%d" y="%d">%s</text>`+"\n", margin, p.height+margin+i*legendRow, escape(line))
	}
	fmt.Fprintln(w, "</svg>")
}

// rollTracks returns a lane for the pool's budget, and one for its waves.
func rollTracks(p forecast.Pool, ask timelineRequest) []track {
	limits, err := p.NodePool.AllowedDisruptionsTimeline(ask.from, ask.to, karpenter.DisruptionReasonDrifted, p.Counted)
	if err != nil {
		limits = []nodespec.Span[int]{{From: ask.from, To: ask.to}} // Karpenter lets no node go under a budget that it cannot read
	}
	var waves []nodespec.Span[int]
	for i := 0; p.Roll != nil && i < p.Roll.Waves && p.Roll.Steps[i].From.Before(ask.to); i++ {
		wave := p.Roll.Steps[i]
		wave.To = wave.From.Add(min(wave.To.Sub(wave.From)/100*97, ask.to.Sub(wave.From))) // the gap tells two waves apart
		waves = append(waves, wave)
	}
	tracks := []track{newTrackOf("budget", limits, describeLimit), newTrack("waves", waves, func(nodes int) string { return output.Counted(nodes, "node") })}
	if p.Deleted { // no budget holds its nodes back
		tracks = tracks[1:]
	}
	for i := range tracks {
		tracks[i].label = output.Printable(output.Shorten(p.Name, 40) + ": " + tracks[i].name)
	}
	return tracks
}
