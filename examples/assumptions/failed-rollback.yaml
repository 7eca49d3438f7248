AWSTemplateFormatVersion: "2010-09-09"
Description: Stage two changes a queue, adds a topic and fails after two minutes. Delete the queue meanwhile, and the rollback fails too.
Parameters:
  Stage:
    Type: String
    Default: one
    AllowedValues: [one, two]
Conditions:
  IsStageTwo: !Equals [!Ref Stage, two]
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: !If [IsStageTwo, 60, 30]
  Added:
    Type: AWS::SNS::Topic
    Condition: IsStageTwo
  Handle:
    Type: AWS::CloudFormation::WaitConditionHandle
    Condition: IsStageTwo
  NeverSignalled:
    Type: AWS::CloudFormation::WaitCondition
    Condition: IsStageTwo
    DependsOn: [Queue, Added]
    Properties:
      Handle: !Ref Handle
      Timeout: "120"
