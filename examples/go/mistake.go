//go:build mistake

package baskets

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

// HoldCarelessly ignores UnprocessedItems, and so loses products when DynamoDB is busy.
func (s Store) HoldCarelessly(ctx context.Context, customer string, products ...string) error {
	_, err := s.Client.BatchWriteItem(ctx, &dynamodb.BatchWriteItemInput{RequestItems: s.puts(customer, products)})
	return err
}
