package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nodespec/nodespec/internal/conformance/weight"
)

// timed runs a program several times. It returns the median time, and the
// highest resident memory.
func timed(runs int, environment string, program string, args ...string) (seconds, mebibytes float64) {
	var times []float64
	for range runs {
		command := exec.Command(program, args...)
		command.Env = strings.Fields(environment)
		start := time.Now()
		check(command.Run())
		times = append(times, time.Since(start).Seconds())
		mebibytes = max(mebibytes, float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
	}
	return median(times), mebibytes
}

// write puts count pools into a file, piece by piece: on Linux a child's peak
// memory starts from its parent's.
func write(path, head string, count int, pool func(i int) string) {
	file, err := os.Create(path)
	check(err)
	for i := range count {
		_, err := file.WriteString(head + pool(i))
		check(err)
		head = ""
	}
	check(file.Close())
}

func printCommand(scratch string) {
	binary, many := filepath.Join(scratch, "nodespec"), filepath.Join(scratch, "many")
	output("../..", "go", "build", "-o", binary, "./examples/nodespec")
	sample, err := os.ReadFile("../../examples/nodespec/samples/karpenter/web.yaml")
	check(err)
	pool := func(i int) string {
		return strings.Replace(string(sample), "name: web", "name: web-"+strconv.Itoa(i), 1)
	}
	inStream := func(i int) string { return "---\n" + pool(i) }
	inList := func(i int) string { return "-" + strings.ReplaceAll("\n"+pool(i), "\n", "\n  ") + "\n" }

	stream, list := filepath.Join(scratch, "stream.yaml"), filepath.Join(scratch, "list.yaml")
	write(stream, "", 10_000, inStream)
	write(list, "apiVersion: v1\nkind: List\nitems:\n", 10_000, inList)
	check(os.Mkdir(many, 0o700))
	for i := range 1000 {
		write(filepath.Join(many, strconv.Itoa(i)+".yaml"), "", 10, func(j int) string { return inStream(10*i + j) })
	}
	heading("`check` on 10,000 NodePools", "seconds", "peak MiB")
	for _, row := range [][3]string{
		{"in one file", "", stream},
		{"in one `List`", "", list},
		{"in 1,000 files, on one core", "GOMAXPROCS=1", many},
		{fmt.Sprintf("in 1,000 files, on %d cores", runtime.NumCPU()), "", many},
	} {
		seconds, mebibytes := timed(3, row[1], binary, "check", row[2])
		fmt.Printf("| %s | %.2f | %.0f |\n", row[0], seconds, mebibytes)
	}
	printBesideKubeconform(scratch, binary, many)
}

func printWeight(scratch string) {
	heading("a program that imports", "modules linked", "binary, MB", "start to exit, ms")
	for _, row := range [][2]string{{"`nodespec/karpenter`", "ours"}, {"`sigs.k8s.io/karpenter/pkg/apis/v1`", "theirs"}} {
		binary := filepath.Join(scratch, row[1])
		output(".", "go", "build", "-o", binary, "./weight/"+row[1])
		modules, err := weight.Modules("./weight/" + row[1])
		check(err)
		info, err := os.Stat(binary)
		check(err)
		seconds, _ := timed(101, "", binary)
		fmt.Printf("| %s | %d | %.1f | %.1f |\n", row[0], len(modules), float64(info.Size())/1e6, seconds*1000)
	}
}
