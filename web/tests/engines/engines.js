// How each browser engine is started under WebDriver.

import { existsSync, readdirSync } from "node:fs";
import { findProgram } from "./programs.js";

/**
 * @typedef {object} Engine
 * @property {string} name
 * @property {(port: number) => string[]} command Starts the engine's WebDriver server.
 * @property {(downloads: string) => object} capabilities Asks that server for a browser.
 * @property {RegExp | null} uncaught Matches a line that the browser prints for an uncaught error or rejection.
 * @property {boolean} canDownload Whether the browser saves a download without asking where.
 */

/** @type {Engine} */
const chromium = {
  name: "chromium",
  command: (port) => [findProgram("CHROMEDRIVER", "chromedriver"), `--port=${port}`, "--enable-chrome-logs"],
  capabilities: (downloads) => ({
    "goog:chromeOptions": {
      binary: findProgram("CHROMIUM", "chromium"),
      args: [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-extensions",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        // Chromium's sandbox refuses to start as root.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
      prefs: { "download.default_directory": downloads },
    },
  }),
  uncaught: /:CONSOLE.*"Uncaught /,
  canDownload: true,
};

/** @type {Engine} */
const firefox = {
  name: "firefox",
  command: (port) => [findProgram("GECKODRIVER", "geckodriver"), `--port=${port}`, "--websocket-port=0"],
  capabilities: (downloads) => ({
    "moz:firefoxOptions": {
      binary: findProgram("FIREFOX", "firefox-esr", "firefox"),
      args: ["--headless"],
      prefs: {
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
        "browser.download.alwaysOpenPanel": false,
        "browser.newtab.preload": false,
        "browser.newtabpage.enabled": false,
        "dom.ipc.processPrelaunch.enabled": false,
        // WebDriver turns off updates and telemetry, and whatever remains can look up no name.
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
      },
    },
  }),
  // Firefox reports the errors of its own scripts in the same way, from addresses of other schemes.
  uncaught: /^JavaScript error: (file:|http:|blob:|data:|about:srcdoc|, line 0: uncaught)/,
  canDownload: true,
};

/** Debian keeps WebKit's browser off the path, in a folder that is named for the processor. */
function installedMiniBrowsers() {
  const folders = readdirSync("/usr/lib").filter((name) => name.includes("-linux-"));
  return folders.map((name) => `/usr/lib/${name}/webkit2gtk-4.1/MiniBrowser`).filter((file) => existsSync(file));
}

/** @type {Engine} */
const webkit = {
  name: "webkit",
  // WebKit has no headless mode, so it is given a screen that nobody sees.
  command: (port) => [
    findProgram("XVFB_RUN", "xvfb-run"),
    "--auto-servernum",
    "--server-args=-screen 0 1920x1200x24",
    findProgram("WEBKIT_DRIVER", "WebKitWebDriver"),
    `--port=${port}`,
  ],
  capabilities: () => ({
    "webkitgtk:browserOptions": {
      binary: findProgram("MINIBROWSER", "MiniBrowser", ...installedMiniBrowsers()),
      args: ["--automation"],
    },
  }),
  // WebKit prints nothing of a page under automation.
  uncaught: null,
  canDownload: false,
};

/** The engines that `$ENGINES` lists between commas, or else all three. */
export function chosenEngines() {
  const all = [chromium, firefox, webkit];
  if (!process.env.ENGINES) return all;
  return process.env.ENGINES.split(",").map((name) => {
    const engine = all.find((each) => each.name === name.trim());
    if (!engine) throw new Error(`$ENGINES names "${name}", but the engines are chromium, firefox and webkit.`);
    return engine;
  });
}
