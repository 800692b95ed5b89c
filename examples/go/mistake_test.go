//go:build mistake

package baskets

import (
	"testing"

	"example.com/baskets/hotparttest"
)

// This test sees no error itself. Hotpart fails it, and names the line in mistake.go.
func TestHoldsCarelessly(t *testing.T) {
	store, _ := open(t, hotparttest.Options{Inject: []string{"partial-batches"}})

	must(t, store.HoldCarelessly(t.Context(), "ada", "milk", "tea"))
}
