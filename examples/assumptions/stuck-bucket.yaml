AWSTemplateFormatVersion: "2010-09-09"
Description: A bucket with a topic behind it. Put an object in the bucket, and the delete fails.
Parameters:
  Suffix:
    Type: String
    Default: a
    Description: Changing it replaces the bucket.
Resources:
  Behind:
    Type: AWS::SNS::Topic
  Bucket:
    Type: AWS::S3::Bucket
    DependsOn: Behind
    Properties:
      BucketName: !Sub unstick-check-${AWS::AccountId}-${Suffix}
