import { validationError } from "../../model/errors.ts";
import { isOwnEvent, type Stack, type StackEvent } from "../../model/stack.ts";
import type { World } from "../../model/world.ts";
import { newestFirstPageOf } from "../paging.ts";
import { text } from "../params.ts";
import type { ServiceRequest } from "../service.ts";
import { type Handler, requireStack, stacksIn, viewOf } from "./find.ts";

const PAGE_SIZE = 100;

function fieldsOf(stack: Stack, event: StackEvent): object {
  return {
    StackId: stack.id,
    EventId: event.id,
    LogicalResourceId: event.logicalId,
    PhysicalResourceId: event.physicalId,
    ResourceType: event.type,
    Timestamp: new Date(event.time),
    ResourceStatus: event.status,
    ResourceStatusReason: event.reason,
    ResourceProperties: event.properties && JSON.stringify(event.properties),
    ClientRequestToken: event.operation.token,
  };
}

export const DescribeStackEvents: Handler = {
  parameters: ["StackName", "NextToken"],
  answer(request, world) {
    const { stack, events } = viewOf(request, world, requireStack(request, world, "bracketed"));
    const page = newestFirstPageOf(events, text(request.params, "NextToken"), PAGE_SIZE, request.paging);
    const stackEvents = page.items.map((event) => ({
      ...fieldsOf(stack, event),
      StackName: stack.name,
      OperationId: world.hasOperationIds ? event.operation.id : undefined,
    }));
    return { StackEvents: stackEvents, NextToken: page.nextToken };
  },
};

function operationEventsOf(stack: Stack, event: StackEvent, onlyFailed: boolean): object[] {
  const operation = { OperationId: event.operation.id, OperationType: event.operation.type };
  const validations = (event.validations ?? []).map(({ name, logicalId, type, path, reason }, index) => ({
    ...operation,
    StackId: stack.id,
    EventId: `${event.id}-${index}`,
    EventType: "VALIDATION_ERROR",
    LogicalResourceId: logicalId,
    ResourceType: type,
    Timestamp: new Date(event.time),
    ValidationFailureMode: "FAIL",
    ValidationName: name,
    ValidationStatus: "FAILED",
    ValidationStatusReason: reason,
    ValidationPath: path,
  }));
  const hasFailed = event.status.endsWith("_FAILED");
  if (onlyFailed && !hasFailed) return validations;
  const resourceEventType = hasFailed ? "PROVISIONING_ERROR" : "PROGRESS_EVENT";
  const EventType = isOwnEvent(stack, event) ? "STACK_EVENT" : resourceEventType;
  return [...validations, { ...fieldsOf(stack, event), ...operation, EventType }];
}

function stackOfOperation({ region }: ServiceRequest, world: World, operationId: string | undefined): Stack {
  if (!operationId)
    throw validationError("One of StackName, ChangeSetName or OperationId must be specified.");
  const ran = ({ events }: Stack): boolean => events.some(({ operation }) => operation.id === operationId);
  const stack = stacksIn(world, region).find(ran);
  if (!stack) throw validationError(`Operation [${operationId}] does not exist`);
  return stack;
}

export const DescribeEvents: Handler = {
  parameters: ["StackName", "OperationId", "Filters", "Filters.FailedEvents", "NextToken"],
  answer(request, world) {
    const { params, paging } = request;
    const operationId = text(params, "OperationId");
    const stack = text(params, "StackName")
      ? requireStack(request, world, "bracketed")
      : stackOfOperation(request, world, operationId);
    const events = viewOf(request, world, stack)
      .events.filter(({ operation }) => (operationId ?? operation.id) === operation.id)
      .flatMap((event) => operationEventsOf(stack, event, params["Filters.FailedEvents"] === "true"));
    const { items, nextToken } = newestFirstPageOf(events, text(params, "NextToken"), PAGE_SIZE, paging);
    return { OperationEvents: items, NextToken: nextToken };
  },
};
