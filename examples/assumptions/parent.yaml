AWSTemplateFormatVersion: "2010-09-09"
Description: Holds stuck-bucket.yaml as a nested stack.
Parameters:
  ChildUrl:
    Type: String
    Description: The https URL of stuck-bucket.yaml in S3.
Resources:
  Child:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: !Ref ChildUrl
