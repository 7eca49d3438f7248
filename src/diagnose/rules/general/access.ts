import { NESTED_STACK } from "../../../evidence/ids.ts";
import { aws, change, inspect, note } from "../advice.ts";
import { allOf, anyOf, hasCode, hasHandlerCode, hasHttpStatus, isType, says } from "../match.ts";
import type { Rule } from "../rule.ts";
import { kind } from "./kind.ts";

const denied = kind(
  "access-denied",
  (subject) => ({
    summary:
      "A permission is missing: for the role that CloudFormation acts as, or for a role or service that this resource uses.",
    outlook: "repairable",
    steps: [
      inspect("Find who was refused which action. Where the message does not say, CloudTrail does."),
      ...(says(/encoded authorization failure/)(subject)
        ? [
            inspect(
              "Decode the ENCODED_MESSAGE at the end of the reason.",
              aws`sts decode-authorization-message --encoded-message ENCODED_MESSAGE`,
            ),
          ]
        : []),
      note(
        "It need not be IAM. Check the target's own policy (key, bucket, queue), and that it exists: S3 and KMS deny what is not there.",
      ),
      change(
        "Grant that one action and try again. If this same deployment grants it, make the resource depend on the policy.",
      ),
    ],
    prevention: ["Deploy to a test account with the same role and guardrails first."],
  }),
  {
    wording: {
      matches: says(
        /\b(?:not (?:been |currently |authenticated or )?|un)authorized\b|\bnot (?:be )?authenticated|\baccess (?:is |was |has been )?denied|\baccess ?denied\b|\bpermissions? (?:is |was )?denied|\bdenied access\b/,
        /\bnot (?:have|grant|include|provide|contain) (?:\S{1,60} ){0,4}(?:permissions?|access|privileges?|rights|authorization)\b/,
        /\b(?:insufficient|not sufficient|missing|lacks?|lacking|inadequate|no|without) (?:\S{1,40} ){0,3}(?:permissions?|privileges?)\b(?! statement| found)/,
        /\bpermissions? (?:is|are) (?:missing|required|insufficient|needed)|\b(?:requires?|needs?) (?:\S{1,60} ){0,2}permissions?\b/,
        /\b(?:not|cannot be) (?:allowed|permitted) to (?:access|perform|call|assume|use|invoke|read|write|describe|be used with)\b/,
        /\b(?:ensure|make sure|verify|check|confirm)\b.{0,140}\b(?:permissions?|(?:has|have) access|(?:bucket|key|resource|trust|access) policy|trust relationships?)\b/,
        /\b(?:unable to|not able to|could not|cannot|failed to) (?:access|assume)\b|\bcannot be assumed|\bnot accessible/,
        /\bforbidden\b|\bauthorization (?:error|fail)|\bincorrect .{0,20}policy is detected|\bpolicy (?:does not|must) (?:allow|grant|permit)/,
        /unable to validate the following destination|\bnot (?:been )?granted\b|\bcross.?account pass role|^# pass role is not allowed/,
        /\bpermissions? (?:error|issue|problem|failure)|\binsufficient .{0,30}\b(?:policy|access)|\bnot opted in|\baccess to .{1,80} is (?:not allowed|denied|restricted|blocked)/,
        /\b(?:allows?|give|given|grant|granted) .{0,80}\b(?:to assume|permissions? (?:to|for))\b/,
        /\b(?:could not|unable to|cannot|failed to) (?:write to|invoke|publish to|deliver test message|execute the lambda|decrypt)/,
        /\b(?:enable|activate) (?:organizations|trusted|service) access|\bnot (?:an? |the )(?:\w{1,12} ){0,2}(?:administrator|management account|master account|owner)\b/,
        /\bnot (?:allowlisted|whitelisted|entitled)|\bdoes not match the credentials|\bmust (?:enable|create) a service linked role/,
        /\bpublic policies are (?:blocked|prevented)|\bblockpublic(?:policy|acls?) /,
        /\baccount (?:must be verified|is (?:currently )?(?:blocked|suspended))|needs a subscription for the service|accept terms and subscribe/,
      ),
      examples: [
        "The execution role does not have permissions to call CreateNetworkInterface on EC2",
        "You are not authorized to perform this operation. Encoded authorization failure message: Zm9v",
        "Access Denied for bucket: shop-logs. Please check S3bucket permission",
      ],
      nearMisses: ["Authorizer name must be unique."],
    },
    code: {
      matches: hasCode(
        /AccessDenied|Unauthorized|NotAuthorized|Authorization(?:Error|Exception)|AuthFailure|Forbidden|Permissions?(?:Denied|Exception|Error)|Insufficient\w{0,30}(?:Polic|Permission|Privilege|Access)|OptInRequired|SubscriptionRequired|KeyNotAccessible/,
        /Denied|NoAuthorization|MissingPermission|PermissionIssue|AccessNotEnabled|Not\w{0,12}(?:Management|Master)Account|BlockedBy\w{0,20}Policy|Unauthenticated|Authentication(?:Failed|Token)|PendingVerification|AccountSuspended|UnableToAccess/,
      ),
      examples: [
        "null (Service: AmazonConfig; Status Code: 400; Error Code: InsufficientDeliveryPolicyException)",
      ],
      nearMisses: ["null (Service: AmazonEC2; Status Code: 400; Error Code: InvalidPermission.Duplicate)"],
    },
    hint: {
      matches: anyOf(
        hasHandlerCode("AccessDenied", "UnauthorizedTaggingOperation"),
        hasHttpStatus(401, 403),
        says(/\bdenied\b/),
      ),
      examples: ["null (Service: Kafka, Status Code: 403, Request ID: null)"],
      nearMisses: ["Rate exceeded (Service: Kafka, Status Code: 403, Request ID: null)"],
    },
  },
);

const roleUnavailable = kind(
  "role-unavailable",
  ({ stack }) => ({
    summary: "A role or credentials that this operation runs on are gone, expired, or cannot be assumed.",
    outlook: "repairable",
    steps: [
      inspect(
        "Check that the role in the message, or else the stack's own, exists and trusts whoever must assume it.",
        aws`cloudformation describe-stacks --stack-name ${stack} --query Stacks[].RoleARN`,
      ),
      change("Restore the role under the same name, or correct its trust policy. Then try again."),
    ],
    prevention: ["Keep roles that deployments run on in a stack of their own, and delete that stack last."],
  }),
  {
    wording: {
      matches: anyOf(
        says(
          /\bis invalid or cannot be assumed|\bshould have \S{1,100} role with trust relationship/,
          /\bcloudformation .{0,40}(?:assume|assuming) .{0,20}role/,
          /\b(?:credentials?|session|token) (?:has |have |is |are )?expired|^request has expired|\bexpired (?:credentials|token|session)/,
          /\b(?:invalid|no valid) (?:security token|credentials provided)|not able to validate the provided access credentials/,
          /access key id .{0,30}does not exist|\bprovided token is malformed|\bsecurity token included in the req/,
        ),
        // A role that a resource hands to its own service is a matter of permissions.
        allOf(
          isType(NESTED_STACK, "AWS::CloudFormation::StackSet"),
          says(/\b(?:unable to|could not|cannot|failed to) assume\b|\bcannot be assumed/),
        ),
      ),
      examples: [
        "Account 444455556666 should have 'AWSCloudFormationStackSetExecutionRole' role with trust relationship to Role 'AWSCloudFormationStackSetAdministrationRole'.",
        "The AWS Access Key Id you provided does not exist in our records.",
      ],
      nearMisses: ["The certificate has expired"],
    },
    code: {
      matches: hasCode(
        /InvalidClientTokenId|UnrecognizedClient|InvalidAccessKeyId|^InvalidToken$|TokenRefreshRequired/,
      ),
      examples: ["null (Service: AmazonSNS; Status Code: 403; Error Code: InvalidClientTokenId)"],
      nearMisses: ["null (Service: AmazonSNS; Status Code: 400; Error Code: InvalidNextToken)"],
    },
    hint: {
      matches: hasHandlerCode("InvalidCredentials"),
      examples: [
        'Resource handler returned message: "null" (RequestToken: 1, HandlerErrorCode: InvalidCredentials)',
      ],
      nearMisses: ['Resource handler returned message: "null" (RequestToken: 1, HandlerErrorCode: Unknown)'],
    },
  },
);

export const ACCESS_RULES: Rule[] = [...denied, ...roleUnavailable];
