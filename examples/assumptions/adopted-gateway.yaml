AWSTemplateFormatVersion: "2010-09-09"
Description: Declares an attachment that already exists. Deleting this stack may detach the gateway, so use a throwaway VPC.
Parameters:
  VpcId:
    Type: AWS::EC2::VPC::Id
  GatewayId:
    Type: String
Resources:
  Attachment:
    Type: AWS::EC2::VPCGatewayAttachment
    Properties:
      VpcId: !Ref VpcId
      InternetGatewayId: !Ref GatewayId
