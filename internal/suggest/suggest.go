// Package suggest finds the known word that a mistyped one was meant to be.
package suggest

import (
	"strconv"
	"strings"
)

// Respelled returns the known word that differs from word only in letter case,
// in separators or in a plural ending, or "".
func Respelled(word string, known []string) string {
	for _, reduce := range []func(string) string{fold, singular} {
		want := reduce(word)
		for _, k := range known {
			if reduce(k) == want {
				return k
			}
		}
	}
	return ""
}

// Nearest returns the known word that is closest to word, or "" if none is close.
func Nearest(word string, known []string) string {
	if k := Respelled(word, known); k != "" {
		return k
	}
	for _, k := range known {
		if strings.HasPrefix(k, word+"_in_") { // only its unit is missing: max_cpu is not max_gpu
			return k
		}
	}
	word = fold(word)
	best, limit := "", min((len(word)+1)/4, 4)
	for _, k := range known {
		folded := fold(k)
		if max(len(folded)-len(word), len(word)-len(folded)) > limit {
			continue
		}
		if d := distance(word, folded); d <= limit {
			best, limit = k, d-1
		}
	}
	return best
}

// DidYouMean returns a clause that offers the nearest known word, or "".
func DidYouMean(word string, known []string) string {
	if k := Nearest(word, known); k != "" {
		return "; did you mean " + strconv.Quote(k) + "?"
	}
	return ""
}

func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(word))
}

// singular evens out the plural names that Pulumi gives to Terraform's blocks.
func singular(word string) string {
	word = fold(word)
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(word, "s")
}

// distance counts insertions, deletions, changes and swaps of neighbours.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(old[j]+1, row[j-1]+1, old[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
