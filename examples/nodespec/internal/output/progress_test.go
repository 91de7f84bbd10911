package output

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressComesLateAndLeavesNoTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		p := &Printer{progress: newProgress(&terminal)}
		after := func(d time.Duration, want string) {
			t.Helper()
			time.Sleep(d)
			if synctest.Wait(); terminal.String() != want {
				t.Fatalf("got %q, want %q", terminal.String(), want)
			}
			terminal.Reset()
		}
		p.progress.start(quietFor)
		p.Progress("reading file", 3, 9)
		after(quietFor-time.Millisecond, "")
		after(time.Millisecond, eraseLine+"reading file 3 of 9, 2s")
		fmt.Fprint(besideProgress{p.progress, &terminal, true}, "half a line")
		after(time.Second, eraseLine+"half a line")
		p.progress.stop()
		after(time.Minute, "")
	})
}
