AWSTemplateFormatVersion: "2010-09-09"
Description: Fails two minutes after its bucket exists. Put an object in the bucket meanwhile, and the rollback fails too.
Resources:
  Behind:
    Type: AWS::SNS::Topic
  Bucket:
    Type: AWS::S3::Bucket
    DependsOn: Behind
    Properties:
      BucketName: !Sub unstick-check-${AWS::AccountId}-a
  Handle:
    Type: AWS::CloudFormation::WaitConditionHandle
  NeverSignalled:
    Type: AWS::CloudFormation::WaitCondition
    DependsOn: Bucket
    Properties:
      Handle: !Ref Handle
      Timeout: "120"
