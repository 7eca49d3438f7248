// Something stands in the way of a delete: contents, a dependant or a lock.
import { CHECK_HOLDERS, change, destroy, inspect, KEEP_IT, lookAtResource, note } from "../advice.ts";
import { allOf, anyOf, hasCode, isDelete, not, says } from "../match.ts";
import type { Rule } from "../rule.ts";
import { kind } from "./kind.ts";

export const speaksOfRemoval = anyOf(
  isDelete,
  says(/\b(?:delet|remov|destroy|detach|disassociat|deregister|deprovision|releas|terminat)/),
);

const notEmpty = kind(
  "not-empty",
  (subject) => ({
    summary:
      "It still holds contents that the stack did not put there, and AWS deletes it only when it is empty.",
    outlook: "repairable",
    steps: [
      inspect("See what is inside, and whose it is.", lookAtResource(subject)),
      KEEP_IT,
      destroy("Only if none of it is needed, stop whatever adds to it, empty it, and retry the delete."),
    ],
    prevention: [
      "Give it `DeletionPolicy: Retain` if its contents matter, or empty it as part of the teardown.",
    ],
  }),
  {
    wording: {
      matches: allOf(
        speaksOfRemoval,
        says(
          /\bis not empty|\bnon ?empty|\bmust be empty(?: before| to| in order|\.|$)|\bnot empty\b/,
          /\b(?:still|it|which|that) (?:contains|holds)\b/,
          /\b(?:contains?|has|have|with) (?:\w{1,20} ){0,3}(?:objects|images|packages|records|backups|recovery points|tables|files|items|documents|messages|archives|allocations|provisions|cidrs|rules|data|streams|indexes|entries)\b/,
          /\b(?:provisions|allocations|cidrs) .{0,40}(?:exist|outside|remain)/,
          /\b(?:delete|remove) all (?:the |of the )?(?:objects|images|tables|files|packages|contents|data|records)\b/,
        ),
      ),
      examples: [
        "The table bucket that you tried to delete is not empty.",
        "Domain cannot be deleted because it contains repositories.",
      ],
      nearMisses: ["The list of subnets must be non-empty"],
    },
    code: {
      matches: hasCode(/NotEmpty|NonEmpty/),
      examples: [
        "Refused (Service: AWSOrganizations; Status Code: 400; Error Code: OrganizationalUnitNotEmptyException)",
      ],
      nearMisses: ["Refused (Service: Sns; Status Code: 400; Error Code: EmptyBatchRequest)"],
    },
  },
);

const inUse = kind(
  "in-use",
  (subject) => ({
    summary: "Something still depends on this resource, is attached to it or is a member of it.",
    outlook: "repairable",
    steps: [
      inspect("Find what holds it and who owns that. The message often names it.", lookAtResource(subject)),
      CHECK_HOLDERS,
      note(
        "If the holder was just deleted, retry in a few minutes. If it is needed, keep (retain) this resource.",
      ),
      destroy("Only if the holder is not needed, detach or delete it through whatever owns it. Then retry."),
    ],
    prevention: [
      "Declare the dependency, with `DependsOn` or an import, so that CloudFormation removes things in order.",
    ],
  }),
  {
    wording: {
      matches: anyOf(
        says(
          /\b(?:is|are|still|currently|being|while|been) (?:\w{1,12} )?in use\b/,
          /\bin use (?:by|and|with)\b/,
          /\b(?:being|still|currently|is|are) (?:used|referenced) (?:by|in|as)\b/,
          /\b(?:is|are) being (?:used|referenced)\b/,
          /\b(?:has|have|with|of) (?:\w{1,12} ){0,2}dependen(?:t|cies|ts)\b/,
          /dependency violation|\bstill (?:\w{1,12} )?(?:attached|associated|referenced|members?|registered|mapped|linked|has|have|uses?|using|depends?)\b/,
          /\b(?:is|are) currently (?:attached|associated|referenced)/,
          /active stages pointing to|\bhas (?!no\b)(?:\w{1,30} ){1,3}(?:attached|associated)(?:[.;,]|$| to it| with it)/,
        ),
        allOf(
          speaksOfRemoval,
          says(
            /\b(?:attached|associated|referenced|linked|registered|assigned|subscribed|mapped|bound|shared) (?:to|with|by|in|from|as)\b/,
            /\b(?:has|have|with|there (?:is|are)) (?:\S{1,30} ){0,4}(?:attached|associated|associations?|attachments?|targets|members|children|child|replicas?|subscriptions|consumers|references?|connections|mappings)\b/,
            /\b(?:has|have|with|there (?:is|are)) (?:an? |any |some |\d{1,6} |one or more )?(?:active|existing|running|non deleted|associated|attached|registered|live)\b/,
            /\b(?:depends?|dependent) on\b|\b(?:used|referenced|referred to) by\b|\breferenc(?:es|ing) (?:it|this)\b|\bmember of\b/,
            /\b(?:delete|remove|detach|disassociate|deregister|unlink|unassign|disconnect)d?\b.{0,120}\b(?:first|before (?:you )?(?:can )?(?:delet|remov|attempt|try|retry)|prior to delet)/,
            /\bplease (?:remove|delete|detach|disassociate|move) (?:all|any|them)\b/,
          ),
        ),
      ),
      examples: [
        "Target group 'shop-web' is currently in use by a listener or a rule",
        "One or more database instances are still members of this parameter group, so the group cannot be deleted",
        "You must detach every mount target before deleting the file system",
      ],
      nearMisses: ["Priority '10' is currently in use", "The subnet must be associated with a route table"],
    },
    code: {
      matches: hasCode(
        /InUse|DependencyViolation|DeleteConflict|DependentResource|AssociatedItem|ClusterContains|Has(?:Active|Depend|Assoc|Child)|StillAttached|NotDisabled/,
      ),
      examples: ["Refused (Service: AmazonEFS; Status Code: 409; Error Code: FileSystemInUse)"],
      nearMisses: [
        "Refused (Service: AmazonElasticLoadBalancing; Status Code: 400; Error Code: PriorityInUse)",
      ],
    },
    hint: {
      matches: allOf(
        says(
          /\bcannot (?:be )?(?:delete|remove)d?\b.{0,160}\b(?:because|since|as|while|when|until) (?:it|there|they|the \w{1,30}) (?:has|have|are|is used)\b/,
          /\bcannot (?:be )?(?:delete|remove)d?\b.{0,160}\b(?:exists?|present|active)\b/,
          /\bin use\b/,
        ),
        not(says(/\bnot (?:exist|in use)/)),
      ),
      examples: ["The portfolio cannot be deleted because it has products"],
      nearMisses: ["The default rule cannot be deleted"],
    },
  },
);

const isProtected = kind(
  "deletion-protected",
  (subject) => ({
    summary:
      "A lock or a protection forbids this. Somebody decided that the resource should not be removed or changed.",
    outlook: "safeguard",
    steps: [
      inspect(
        "Find the lock, who set it and when it ends. Ask whether this change was meant.",
        lookAtResource(subject),
      ),
      change(
        "To free the stack and leave the lock alone, retain the resource in a delete, or skip it in a rollback.",
      ),
      destroy("Only its owner should lift it. A compliance lock cannot be lifted at all before it ends."),
    ],
    prevention: [
      "Give locked resources `DeletionPolicy: Retain`, and keep them out of stacks that get torn down.",
    ],
  }),
  {
    wording: {
      matches: says(
        /\b(?:protected|prevented|blocked) by (?:an? |the )?(?:\w{1,12} )?(?:object lock|vault lock|lock|retention)/,
        /\b(?:under|has|have|active) (?:an? )?(?:legal hold|retention lock|vault lock)|worm protected/,
        /\b(?:vault|snapshot|rule|recovery point) is locked|\blocked (?:vault|snapshot)/,
        /\b(?:is|are) (?:\w{1,10} )?protected\b|protected role/,
        /\b(?:change|stop|update) ?protection (?:is )?(?:enabled|on|activ)/,
      ),
      examples: ["Access Denied because object protected by object lock."],
      nearMisses: ["Object Lock configuration cannot be enabled on existing buckets"],
    },
    code: {
      matches: hasCode(/(?:Deletion|Termination)Protect|ProtectedResource|ObjectLocked/),
      examples: ["EventDataStoreTerminationProtectedException"].map(
        (code) => `Refused (Service: AWSCloudTrail; Status Code: 400; Error Code: ${code})`,
      ),
      nearMisses: ["Refused (Service: AWSWAFV2; Status Code: 400; Error Code: WAFOptimisticLockException)"],
    },
  },
);

export const HELD_RULES: Rule[] = [...notEmpty, ...inUse, ...isProtected];
