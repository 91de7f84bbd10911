// Command figures measures all that docs/performance.md shows, and prints its
// tables. Run it in internal/conformance, on an idle Linux machine:
//
//	go run ./figures
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
)

func main() {
	scratch, err := os.MkdirTemp("", "figures")
	check(err)
	defer func() { check(os.RemoveAll(scratch)) }()

	measured := runBenchmarks(scratch)
	measured.printSpeed()
	measured.printGrowth()
	printCommand(scratch)
	printWeight(scratch)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// output runs a program in a folder, and returns what it prints.
func output(folder, program string, args ...string) string {
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = folder, os.Stderr
	out, err := command.Output()
	if err != nil {
		log.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

func median(values []float64) float64 {
	if len(values) == 0 {
		log.Fatal("a benchmark did not run")
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func heading(columns ...string) {
	fmt.Print("\n|")
	for _, column := range columns {
		fmt.Printf(" %s |", column)
	}
	fmt.Print("\n|")
	for range columns {
		fmt.Print("---|")
	}
	fmt.Println()
}
