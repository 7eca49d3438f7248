import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { answer, type Gateway } from "./gateway.ts";

const LOOPBACK = "127.0.0.1";

export async function listen(port: number): Promise<{ server: Server; url: string }> {
  // Closing an idle connection races with the client's next request, which would be a fault nobody asked for.
  const server = createServer({ keepAliveTimeout: 0 }).listen(port, LOOPBACK);
  await once(server, "listening");
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}` };
}

export async function serve(
  gateway: Gateway,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    const { method = "GET", url = "/", headers } = request;
    const reply = await answer(gateway, {
      method,
      url: new URL(url, gateway.world.url),
      headers,
      body: await text(request),
    });
    if (reply === "drop") response.destroy();
    else if (reply !== "hang") response.writeHead(reply.status, reply.headers).end(reply.body);
  } catch (error) {
    response.writeHead(501).end(`The sandbox could not handle this request: ${error}`);
  }
}
