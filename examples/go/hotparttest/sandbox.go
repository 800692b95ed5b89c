// Package hotparttest gives each test a DynamoDB of its own, on the server that `hotpart check` runs.
// Copy it into a folder directly below your module's root.
package hotparttest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

// Options that are left out are those of the server.
type Options struct {
	Inject []string `json:"inject,omitempty"`
	Seed   *int64   `json:"seed,omitempty"`
	Clock  string   `json:"clock,omitempty"`
	Now    string   `json:"now,omitempty"`
}

// Strike is a hazard that struck a call.
type Strike struct {
	Hazard string
	File   string
	Line   int
}

// Sandbox starts as a copy of the server's tables, and has its own clock, hazards and report.
type Sandbox struct {
	// Client serves both the application and the test.
	Client *dynamodb.Client
	t      testing.TB
	url    string
}

// Open starts a sandbox that ends with the test, and fails the test if the advisor found an error in it.
func Open(t testing.TB, options Options) *Sandbox {
	t.Helper()
	endpoint := os.Getenv("HOTPART_ENDPOINT")
	if endpoint == "" {
		t.Fatal("HOTPART_ENDPOINT is not set. Run these tests under `hotpart check`.")
	}
	request := struct {
		Options
		Name string `json:"name"`
	}{options, t.Name()}
	var opened struct{ ID string }
	sandboxes := endpoint + "/_hotpart/sandboxes"
	call(t, http.MethodPost, sandboxes, request, &opened)
	sandbox := &Sandbox{Client: newClient(endpoint, opened.ID), t: t, url: sandboxes + "/" + opened.ID}
	t.Cleanup(sandbox.end)
	return sandbox
}

// Now is the time in the sandbox. Give it to the application in place of time.Now.
func (s *Sandbox) Now() time.Time {
	var clock struct{ NowMillis int64 }
	call(s.t, http.MethodGet, s.url+"/clock", nil, &clock)
	return time.UnixMilli(clock.NowMillis)
}

// AdvanceClock returns once the work that fell due is done.
func (s *Sandbox) AdvanceClock(by time.Duration) {
	call(s.t, http.MethodPost, s.url+"/clock", map[string]int64{"advanceMillis": by.Milliseconds()}, &struct{}{})
}

// Strikes lists the hazards that have struck so far.
func (s *Sandbox) Strikes() []Strike {
	var report struct{ Strikes []Strike }
	call(s.t, http.MethodGet, s.url+"/report", nil, &report)
	return report.Strikes
}

func (s *Sandbox) end() {
	var report struct{ Failure, Replay string }
	call(s.t, http.MethodDelete, fmt.Sprintf("%s?failed=%t", s.url, s.t.Failed()), nil, &report)
	if report.Failure != "" {
		s.t.Error(report.Failure)
	}
	if s.t.Failed() && report.Replay != "" {
		s.t.Log(report.Replay)
	}
}

func call(t testing.TB, method, url string, body, reply any) {
	t.Helper()
	if err := exchange(method, url, body, reply); err != nil {
		t.Fatalf("%s %s: %v", method, url, err)
	}
}

func exchange(method, url string, body, reply any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, url, &encoded)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s %s", response.Status, answer)
	}
	return json.Unmarshal(answer, reply)
}
