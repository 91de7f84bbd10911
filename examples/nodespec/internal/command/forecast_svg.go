package command

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

// drawForecast draws the budgets and the waves from the change to the roll's end, and below that each
// pool's roll if it is too short to be seen there.
func drawForecast(w io.Writer, pools []forecast.Pool, at time.Time) {
	const longest = 90 * day
	var rolling []forecast.Pool
	end := at
	for _, p := range pools {
		if p.Roll != nil {
			if rolling = append(rolling, p); p.Roll.End.After(end) {
				end = p.Roll.End
			}
		}
	}
	if rolling == nil {
		rolling = pools
	}
	length := 7 * day // of budgets alone
	if end.After(at) {
		length = min(end.Sub(at), longest) / 10 * 11
	}
	var panels strings.Builder
	var width, height int
	panel := func(title string, tracks []track, ask timelineRequest) {
		fmt.Fprintf(&panels, `<g transform="translate(0 %d)">`+"\n", height)
		across, down := drawTimeline(&panels, title, tracks, ask)
		panels.WriteString("</g>\n")
		width, height = max(width, across), height+down
	}
	whole := timelineRequest{from: at, to: at.Add(length)}
	var tracks []track
	for _, p := range rolling {
		lanes := rollTracks(p, whole)
		lanes[0].note = output.Shorten(p.Name+": "+outcomeOfPool(p), plotWidth/letter)
		tracks = append(tracks, lanes...)
	}
	panel("forecast", tracks, whole)
	for _, p := range rolling {
		if p.Roll == nil || p.Roll.Waves == 0 {
			continue
		}
		if own := p.Roll.End.Sub(p.Roll.Start); own < length/4 {
			near := timelineRequest{from: p.Roll.Start.Add(-own / 10), to: p.Roll.End.Add(own / 10)}
			panel("the waves of "+p.Name, rollTracks(p, near), near)
		}
	}
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n"+
		`<title>forecast</title><rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n", width, height+margin+legendRow, panels.String()+
		fmt.Sprintf(`<text x="%d" y="%d" font-family="sans-serif" font-size="12">%s</text>`+"\n", margin, height+margin,
			"The length of a wave is an estimate. Consolidation, spot interruptions and stock are not foreseen."))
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
	for i := range tracks {
		tracks[i].label = output.Printable(output.Shorten(p.Name, 40) + ": " + tracks[i].name)
	}
	return tracks
}
