// Command refresh writes the built-in table of instance types anew. Run it in
// scheduling/fit/ec2:
//
//	aws ec2 describe-instance-types --region us-east-1 |
//	  go run ./internal/refresh -source "describe-instance-types in us-east-1"
package main

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"time"

	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2/internal/table"
)

func main() {
	source := flag.String("source", "", "where the figures come from (required)")
	date := flag.String("date", time.Now().UTC().Format(time.DateOnly), "the day on which they were taken")
	flag.Parse()
	log.SetFlags(0)
	if err := refresh(*date, *source); err != nil {
		log.Fatal(err)
	}
}

func refresh(date, source string) error {
	if _, err := time.Parse(time.DateOnly, date); err != nil || source == "" {
		return errors.New("give -source, and -date as in 2026-03-01")
	}
	described, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	catalog, err := fit.ReadCatalog(described)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := table.Write(&text, catalog, date, source); err != nil {
		return err
	}
	return os.WriteFile("types.csv", text.Bytes(), 0o644)
}
