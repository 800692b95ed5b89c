Resources:
  Baskets:
    Type: AWS::DynamoDB::Table
    Properties:
      TableName: Baskets
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: customer, AttributeType: S}
        - {AttributeName: product, AttributeType: S}
      KeySchema:
        - {AttributeName: customer, KeyType: HASH}
        - {AttributeName: product, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
