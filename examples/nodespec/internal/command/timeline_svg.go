package command

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

// The picture's measures, in pixels.
const (
	margin     = 16
	plotWidth  = 840
	plotTop    = 64
	laneHeight = 28
	lanePitch  = 36
	legendRow  = 22
	letter     = 7 // a generous width of one character
)

const day = 24 * time.Hour

// colours stay apart for the colour-blind, and take black text.
var colours = []string{"#56b4e9", "#e69f00", "#5fc9a6", "#f0e442", "#cc79a7", "#b3a2f0", "#f28e6b", "#a6c84c"}

// idle holds the values that stand for "nothing happens". They are grey.
var idle = map[string]bool{"off": true, "0 nodes": true, "none": true}

type picture struct {
	body   strings.Builder
	ask    timelineRequest
	left   int
	legend []string          // the values, as they first appear
	fills  map[string]string // by value
	used   int               // colours
}

// drawTimeline writes an SVG with a lane for each track, day marks and a legend. It returns the size.
func drawTimeline(w io.Writer, title string, tracks []track, ask timelineRequest) (width, height int) {
	p := &picture{ask: ask, fills: map[string]string{}}
	for _, t := range tracks {
		p.left = max(p.left, 2*margin+letter*len(t.label))
	}
	bottom := plotTop + len(tracks)*lanePitch
	p.dayMarks(bottom) // under the lanes, where they cross no label
	for i, t := range tracks {
		p.lane(t, plotTop+i*lanePitch)
	}
	bottom = p.drawLegend(bottom + 12)
	for _, note := range notesOf(tracks) {
		bottom += legendRow
		p.text(float64(p.left), bottom, "start", note)
	}
	width, height = p.left+plotWidth+margin, bottom+margin

	const layout = "2006-01-02 15:04"
	heading := escape(fmt.Sprintf("%s: %s to %s %s", output.Shorten(title, 60), ask.from.Format(layout), ask.to.Format(layout), ask.zone()))
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" role="img">`+"\n", width, height)
	fmt.Fprintf(w, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", heading)
	fmt.Fprintf(w, `<text x="%d" y="24" font-size="14" font-weight="bold">%s</text>`+"\n%s</svg>\n", margin, heading, p.body.String())
	return width, height
}

func (p *picture) x(t time.Time) float64 {
	return float64(p.left) + plotWidth*t.Sub(p.ask.from).Seconds()/p.ask.to.Sub(p.ask.from).Seconds()
}

func (p *picture) text(x float64, y int, anchor, text string) {
	fmt.Fprintf(&p.body, `<text x="%.1f" y="%d" text-anchor="%s">%s</text>`+"\n", x, y, anchor, escape(text))
}

func (p *picture) lane(t track, top int) {
	baseline := top + laneHeight/2 + 4
	p.text(float64(p.left-margin/2), baseline, "end", t.label)
	for span := range t.spans {
		words, left := span.Value.words, p.x(span.From)
		width := p.x(span.To) - left
		fmt.Fprintf(&p.body, `<rect x="%.2f" y="%d" width="%.3f" height="%d" fill="%s"><title>%s</title></rect>`+"\n",
			left, top, width, laneHeight, p.fill(words), escape(words+", from "+span.From.In(p.ask.zone()).Format(p.ask.layout())))
		if width >= float64(letter*len(words)+4) {
			p.text(left+width/2, baseline, "middle", words)
		}
	}
}

func (p *picture) fill(value string) string {
	if p.fills[value] == "" {
		p.legend, p.fills[value] = append(p.legend, value), "#dcdcdc"
		if !idle[value] {
			p.fills[value] = colours[p.used%len(colours)]
			p.used++
		}
	}
	return p.fills[value]
}

// dayMarks marks each midnight, or fewer if their labels would collide.
func (p *picture) dayMarks(bottom int) {
	const mostMarks = 10
	length := p.ask.to.Sub(p.ask.from)
	minutes, layout := 24*60*int((length/day+mostMarks)/mostMarks), "Mon 2 Jan"
	switch {
	case length <= 90*time.Minute:
		minutes, layout = 10, "Mon 15:04"
	case length <= 9*time.Hour:
		minutes, layout = 60, "Mon 15:04"
	case length <= day:
		minutes, layout = 3*60, "Mon 15:04"
	case length > 366*day:
		layout = time.DateOnly
	}
	year, month, date := p.ask.from.Date()
	for minute := 0; ; minute += minutes {
		t := time.Date(year, month, date, 0, minute, 0, 0, p.ask.zone()) // by the clock, since a local day may have 23 hours
		if t.Hour() == 23 && minute%(24*60) == 0 {
			t = t.Add(time.Hour) // the clock skipped that midnight
		}
		if !t.Before(p.ask.to) {
			return
		}
		if x := p.x(t); !t.Before(p.ask.from) {
			fmt.Fprintf(&p.body, `<path d="M%.1f %dV%d" stroke="#000" stroke-opacity=".5"/>`+"\n", x, plotTop-22, bottom)
			if x+float64(letter*len(layout)) < float64(p.left+plotWidth+margin) {
				p.text(x+4, plotTop-10, "start", t.Format(layout))
			}
		}
	}
}

// drawLegend returns where it ends.
func (p *picture) drawLegend(top int) int {
	const swatch = 14
	x := p.left
	for _, value := range p.legend {
		label := output.Shorten(value, plotWidth/letter-4)
		width := swatch + 6 + letter*utf8.RuneCountInString(label) + margin
		if x > p.left && x+width > p.left+plotWidth {
			x, top = p.left, top+legendRow
		}
		fmt.Fprintf(&p.body, `<rect x="%d" y="%d" width="%d" height="%[3]d" fill="%s"/>`+"\n", x, top, swatch, p.fills[value])
		p.text(float64(x+swatch+6), top+swatch-3, "start", label)
		x += width
	}
	return top + swatch
}

// escape keeps a user's text text, in the picture and in a terminal that shows its source.
func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(nodespec.Finding{Message: text}.String())) // a Builder does not fail
	return b.String()
}
