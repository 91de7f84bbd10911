// Command verbs writes zz_generated.verbs.go: for each variable of the type cloud
// in package palette, the methods of its pool. Go has no generic methods, and a
// promoted one would see neither a nil pool nor the cloud's own fields.
package main

import (
	_ "embed"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"text/template"
)

//go:embed verbs.go.tmpl
var verbs string

var declaration = regexp.MustCompile(`(?m)^var (\w+) = cloud\[(\w+),`)

type cloud struct{ Var, Type string }

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	files, err := filepath.Glob("*.go")
	if err != nil {
		return err
	}
	var clouds []cloud
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		for _, match := range declaration.FindAllStringSubmatch(string(source), -1) {
			clouds = append(clouds, cloud{Var: match[1], Type: match[2]})
		}
	}
	out, err := os.Create("zz_generated.verbs.go")
	if err != nil {
		return err
	}
	if err := template.Must(template.New("").Parse(verbs)).Execute(out, clouds); err != nil {
		return err
	}
	return out.Close()
}
