Parameters:
  Stage: {Type: String}
Resources:
  Orders:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
  Audit:
    Type: AWS::Serverless::SimpleTable
    Properties:
      TableName: !Sub audit-${Stage}
  Api:
    Type: AWS::Serverless::Function
    Properties:
      Environment:
        Variables:
          ORDERS: !Ref Orders
          AUDIT_ARN: !GetAtt Audit.Arn
