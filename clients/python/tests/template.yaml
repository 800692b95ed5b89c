Transform: AWS::Serverless-2016-10-31
Parameters:
  Stage:
    Type: String
    Default: dev
Resources:
  Orders:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: customer, AttributeType: S}
        - {AttributeName: id, AttributeType: S}
      KeySchema:
        - {AttributeName: customer, KeyType: HASH}
        - {AttributeName: id, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      StreamSpecification: {StreamViewType: NEW_IMAGE}
  Notes:
    Type: AWS::Serverless::SimpleTable
    Properties:
      TableName: !Sub notes-${Stage}
  Shop:
    Type: AWS::Serverless::Function
    Properties:
      Environment:
        Variables:
          ORDERS_TABLE: !Ref Orders
          MAIN_TABLE: !Ref Orders
  Notebook:
    Type: AWS::Serverless::Function
    Properties:
      Environment:
        Variables:
          MAIN_TABLE: !Ref Notes
