import type { Service } from "../wire/service.ts";

/** The services that own the resources inside stacks. */
export const SERVICES: Service[] = [];
