// Package service is the core of a provisioning service. It lays a customer's request over
// the organisation's defaults, and hands the result to the vendor. docs/service.md walks through it.
package service

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/nodespec/nodespec"
)

// Model is a model that has a REST body.
type Model[T any] interface {
	nodespec.Model[T]
	MarshalREST() ([]byte, []nodespec.Warning, error)
}

// Vendor sends a body to the vendor's API.
type Vendor func(ctx context.Context, body []byte) error

// Accepted is the answer to a request that went to the vendor.
type Accepted struct {
	// Warnings are the doubts about the defaults and the request, each at its place in one of them.
	Warnings nodespec.Findings `json:"warnings,omitempty"`
	// NotSent names the values for which the vendor's body has no place.
	NotSent []nodespec.Warning `json:"notSent,omitempty"`
}

// Handler takes requests for a T, in the vendor's own spelling.
func Handler[T any, M Model[T]](defaults nodespec.RawLayer, send Vendor) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
		if err != nil {
			http.Error(w, "the body must be whole, and at most 1 MiB", http.StatusBadRequest)
			return
		}
		request := nodespec.RawLayer{Name: "request", Data: data, Format: nodespec.FormatREST}
		value, warnings, err := nodespec.Compose[T, M](defaults, request)
		var notSent []nodespec.Warning
		if err == nil {
			data, notSent, err = M(value).MarshalREST()
		}
		if err == nil {
			err = send(r.Context(), data)
		}
		if findings, ok := errors.AsType[nodespec.Findings](err); ok {
			reply(w, http.StatusUnprocessableEntity, findings.Status())
		} else if err != nil {
			http.Error(w, "the vendor did not take the request", http.StatusBadGateway)
		} else {
			reply(w, http.StatusCreated, Accepted{warnings, notSent})
		}
	}
}

func reply(w http.ResponseWriter, code int, answer any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(answer) // it fails only if the client has gone
}
