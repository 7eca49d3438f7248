import { AwsError } from "../../model/errors.ts";
import { arnOf } from "../../model/identities.ts";
import {
  cancelUpdateStack,
  continueUpdateRollback,
  deleteStack,
  type Request,
  rollbackStack,
} from "../../model/operations.ts";
import type { World } from "../../model/world.ts";
import { constraintError, requirePattern, text, texts } from "../params.ts";
import type { ServiceRequest } from "../service.ts";
import { findStack, type Handler, requireStack } from "./find.ts";

const SKIP_PATTERN = "[a-zA-Z0-9]+|[a-zA-Z][-a-zA-Z0-9]*\\.[a-zA-Z0-9]+";

function requestOf({ params, actor, region }: ServiceRequest, world: World): Request {
  const token = text(params, "ClientRequestToken");
  const roleArn = text(params, "RoleARN");
  if (token) requirePattern("ClientRequestToken", token, "[a-zA-Z0-9][-a-zA-Z0-9]*");
  if (token && token.length > 128) {
    throw constraintError("ClientRequestToken", token, "have length less than or equal to 128");
  }
  if (roleArn && world.identities.isDenied("iam:PassRole", region)) {
    const message = `User: ${arnOf(actor, region)} is not authorized to perform: iam:PassRole on resource: ${roleArn}`;
    throw new AwsError("AccessDenied", message, 403);
  }
  return { actor, token, roleArn };
}

export const DeleteStack: Handler = {
  parameters: ["StackName", "RetainResources", "DeletionMode", "RoleARN", "ClientRequestToken"],
  answer(request, world) {
    const mode = text(request.params, "DeletionMode") ?? "STANDARD";
    if (mode !== "STANDARD" && mode !== "FORCE_DELETE_STACK") {
      throw constraintError("DeletionMode", mode, "satisfy enum value set: [STANDARD, FORCE_DELETE_STACK]");
    }
    const deletion = {
      retain: texts(request.params, "RetainResources"),
      force: mode === "FORCE_DELETE_STACK",
    };
    const common = requestOf(request, world);
    const stack = findStack(request, world);
    if (stack) deleteStack(world, stack, { ...common, ...deletion });
    return undefined;
  },
};

export const ContinueUpdateRollback: Handler = {
  parameters: ["StackName", "ResourcesToSkip", "RoleARN", "ClientRequestToken"],
  answer(request, world) {
    const skip = texts(request.params, "ResourcesToSkip");
    for (const entry of skip ?? []) requirePattern("ResourcesToSkip", entry, SKIP_PATTERN);
    continueUpdateRollback(world, requireStack(request, world, "bracketed"), {
      ...requestOf(request, world),
      skip,
    });
    return {};
  },
};

export const RollbackStack: Handler = {
  parameters: ["StackName", "RoleARN", "ClientRequestToken"],
  answer(request, world) {
    const stack = requireStack(request, world, "bracketed");
    rollbackStack(world, stack, requestOf(request, world));
    return { StackId: stack.id, OperationId: stack.operation.id };
  },
};

export const CancelUpdateStack: Handler = {
  parameters: ["StackName", "ClientRequestToken"],
  answer(request, world) {
    cancelUpdateStack(world, requireStack(request, world, "bracketed"), requestOf(request, world));
    return undefined;
  },
};

export const UpdateTerminationProtection: Handler = {
  parameters: ["StackName", "EnableTerminationProtection"],
  answer(request, world) {
    const stack = requireStack(request, world, "bracketed");
    if (stack.parent || stack.status === "DELETE_IN_PROGRESS" || stack.status === "DELETE_COMPLETE") {
      throw new AwsError(
        "ValidationError",
        `Termination protection cannot be updated for stack [${stack.id}]`,
      );
    }
    stack.terminationProtection = request.params.EnableTerminationProtection === "true";
    return { StackId: stack.id };
  },
};
