// Run these in this folder with: hotpart check --load template.yaml -- go test -count=1 .
// Add -tags mistake to see a finding fail a test.
package baskets

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/baskets/hotparttest"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

func TestParallelTestsHaveTheirOwnTables(t *testing.T) {
	for _, product := range []string{"bread", "milk", "tea"} {
		t.Run(product, func(t *testing.T) {
			store, _ := open(t, hotparttest.Options{})

			must(t, store.Hold(t.Context(), "ada", product))

			expectProducts(t, store, product)
		})
	}
}

func TestBasketExpiresAfterAnHour(t *testing.T) {
	store, sandbox := open(t, hotparttest.Options{Clock: "manual", Now: "2025-01-01T00:00:00Z", Inject: []string{"late-ttl"}})
	must(t, store.Hold(t.Context(), "ada", "tea"))

	sandbox.AdvanceClock(59 * time.Minute)
	expectProducts(t, store, "tea")

	sandbox.AdvanceClock(2 * time.Minute)
	expectProducts(t, store)
}

func TestHoldResendsWhatWasUnprocessed(t *testing.T) {
	store, sandbox := open(t, hotparttest.Options{Inject: []string{"partial-batches"}})

	must(t, store.Hold(t.Context(), "ada", "milk", "tea"))

	expectProducts(t, store, "milk", "tea")
	expectStrike(t, sandbox, "partial-batches", "baskets.go")
}

func TestProductsFollowsEveryPage(t *testing.T) {
	store, sandbox := open(t, hotparttest.Options{Inject: []string{"partial-batches", "short-pages"}})
	var products []string
	for i := range 20 {
		products = append(products, fmt.Sprintf("product-%02d", i))
	}
	// A test's own calls meet no hazard, so this batch is written whole, and this scan is one page.
	_, err := sandbox.Client.BatchWriteItem(t.Context(), &dynamodb.BatchWriteItemInput{RequestItems: store.puts("ada", products)})
	must(t, err)
	all, err := sandbox.Client.Scan(t.Context(), &dynamodb.ScanInput{TableName: aws.String(table)})
	must(t, err)
	if len(all.Items) != len(products) {
		t.Fatalf("the table holds %d items, want %d", len(all.Items), len(products))
	}

	expectProducts(t, store, products...)
	expectStrike(t, sandbox, "short-pages", "baskets.go")
}

func open(t *testing.T, options hotparttest.Options) (Store, *hotparttest.Sandbox) {
	t.Parallel()
	sandbox := hotparttest.Open(t, options)
	return Store{Client: sandbox.Client, Now: sandbox.Now}, sandbox
}

func expectProducts(t *testing.T, store Store, want ...string) {
	t.Helper()
	got, err := store.Products(t.Context(), "ada")
	must(t, err)
	if !slices.Equal(got, want) {
		t.Errorf("the basket holds %v, want %v", got, want)
	}
}

func expectStrike(t *testing.T, sandbox *hotparttest.Sandbox, hazard, file string) {
	t.Helper()
	strikes := sandbox.Strikes()
	if !slices.ContainsFunc(strikes, func(s hotparttest.Strike) bool { return s.Hazard == hazard && s.File == file }) {
		t.Errorf("the strikes were %v, want %s in %s", strikes, hazard, file)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
