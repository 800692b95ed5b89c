// Package baskets is the application. It knows nothing of Hotpart.
package baskets

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

const (
	table        = "Baskets"
	holdFor      = time.Hour
	largestBatch = 25
)

// Store holds products for customers, for an hour.
type Store struct {
	Client *dynamodb.Client
	Now    func() time.Time
}

// Hold puts products in a customer's basket.
func (s Store) Hold(ctx context.Context, customer string, products ...string) error {
	for batch := range slices.Chunk(products, largestBatch) {
		pending := s.puts(customer, batch)
		for pause := 50 * time.Millisecond; ; pause *= 2 {
			reply, err := s.Client.BatchWriteItem(ctx, &dynamodb.BatchWriteItemInput{RequestItems: pending})
			if err != nil {
				return err
			}
			if pending = reply.UnprocessedItems; len(pending) == 0 {
				break
			}
			time.Sleep(pause)
		}
	}
	return nil
}

// Products lists what a customer still holds. DynamoDB can take days to delete what has expired.
func (s Store) Products(ctx context.Context, customer string) ([]string, error) {
	pages := dynamodb.NewQueryPaginator(s.Client, &dynamodb.QueryInput{
		TableName:                 aws.String(table),
		ConsistentRead:            aws.Bool(true),
		KeyConditionExpression:    aws.String("customer = :customer"),
		FilterExpression:          aws.String("expires > :now"),
		ExpressionAttributeValues: map[string]types.AttributeValue{":customer": text(customer), ":now": seconds(s.Now())},
	})
	var products []string
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, item := range page.Items {
			products = append(products, item["product"].(*types.AttributeValueMemberS).Value)
		}
	}
	return products, nil
}

func (s Store) puts(customer string, products []string) map[string][]types.WriteRequest {
	var requests []types.WriteRequest
	for _, product := range products {
		requests = append(requests, types.WriteRequest{PutRequest: &types.PutRequest{Item: s.item(customer, product)}})
	}
	return map[string][]types.WriteRequest{table: requests}
}

func (s Store) item(customer, product string) map[string]types.AttributeValue {
	return map[string]types.AttributeValue{
		"customer": text(customer),
		"product":  text(product),
		"expires":  seconds(s.Now().Add(holdFor)),
	}
}

func text(value string) types.AttributeValue {
	return &types.AttributeValueMemberS{Value: value}
}

func seconds(moment time.Time) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(moment.Unix(), 10)}
}
