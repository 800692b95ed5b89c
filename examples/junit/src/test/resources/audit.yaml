Transform: AWS::Serverless-2016-10-31
Resources:
  AuditLog:
    Type: AWS::Serverless::SimpleTable
  Auditor:
    Type: AWS::Serverless::Function
    Properties:
      Runtime: java21
      Handler: shop.Auditor
      Environment:
        Variables:
          AUDIT_TABLE: !Ref AuditLog
