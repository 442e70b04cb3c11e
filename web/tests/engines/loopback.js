// Ports and small web servers on the loopback address.

import { once } from "node:events";
import { createServer } from "node:http";

/** @param {import("node:http").Server} server */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/** A port on which nothing listens. */
export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

/**
 * Serves one page from an origin of its own until the test ends, and gives its address.
 * @param {import("node:test").TestContext} test
 * @param {string | Buffer} html
 */
export async function serve(test, html) {
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html);
  });
  // A failed hook skips those after it, and the server must not then keep the tests running.
  server.unref();
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${await listen(server)}/`;
}
