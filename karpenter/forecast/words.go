package forecast

import (
	"fmt"
	"strings"
	"time"

	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// spell writes 10m for 10m0s.
func spell(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}

func moment(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

func nameOf(pod *snapshot.Pod) string { return pod.Namespace + "/" + pod.Name }

// ownerOf names what one edits to change the pod.
func ownerOf(pod *snapshot.Pod) string {
	if pod.OwnerKind == "" {
		return "Pod " + nameOf(pod)
	}
	return pod.OwnerKind + " " + pod.Namespace + "/" + pod.OwnerName
}
