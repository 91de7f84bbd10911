package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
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

func TestNoProgressWithoutATerminal(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	reader, pipe, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	for _, stderr := range []io.Writer{file, pipe, new(strings.Builder)} {
		if New(io.Discard, stderr).progress.timer != nil {
			t.Errorf("%v would get progress", stderr)
		}
	}
	if err := errors.Join(file.Close(), reader.Close(), pipe.Close()); err != nil {
		t.Error(err)
	}
}
