import { functionArn } from "../services/lambda.ts";
import { writeLog } from "../services/logs.ts";
import { unanswered } from "../services/response-bucket.ts";
import {
  aws,
  type Behaviour,
  createStack,
  days,
  deleteStack,
  getAtt,
  minutes,
  role,
  type Scenario,
  seconds,
} from "./kit.ts";

const FUNCTION = "search-index-provider";
const LOG_GROUP = `/aws/lambda/${FUNCTION}`;

/** Logs its request, as most handlers do, and dies before it answers. */
const crashes: Behaviour = (step) => {
  const { world } = step;
  const { request, outcome } = unanswered(step);
  const error = { errorType: "Error", errorMessage: "getaddrinfo ENOTFOUND search.internal.example.com" };
  // Lambda tries an asynchronous invocation three times.
  for (const delay of [1, 62, 185]) {
    const at = world.now() + seconds(delay);
    const prefix = `${new Date(at).toISOString()}\t${world.random.uuid()}`;
    writeLog(world, LOG_GROUP, `${prefix}\tINFO\tREQUEST RECEIVED: ${JSON.stringify(request)}`, at);
    writeLog(world, LOG_GROUP, `${prefix}\tERROR\tInvoke Error \t${JSON.stringify(error)}`, at + 200);
  }
  return outcome;
};

export const hungCustomResource: Scenario = {
  id: "hung-custom-resource",
  title: "A custom resource never answers",
  story:
    "The provider crashed on its Delete request, so CloudFormation waits a full hour for an answer that will not come. The request is in the provider's logs.",
  stackName: "search",
  build(world) {
    world.ago(days(20));
    const stack = createStack(world, "search", {
      resources: {
        ProviderRole: role("lambda"),
        Provider: aws(
          "Lambda::Function",
          { Role: getAtt("ProviderRole"), Timeout: 60 },
          { physicalId: FUNCTION },
        ),
        Index: {
          type: "Custom::SearchIndex",
          properties: { ServiceToken: functionArn(world, FUNCTION), AdminPassword: "correct-horse-battery" },
          dependsOn: ["Provider"],
          physicalId: "products-v3",
          onDelete: crashes,
        },
      },
    });
    world.ago(minutes(22));
    deleteStack(world, stack);
  },
  fix: (world) => world.finishPending(world.resource("search", "Index")),
};
