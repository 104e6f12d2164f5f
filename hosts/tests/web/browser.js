// Headless Chromium, through ChromeDriver on loopback.
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

const ARGUMENTS = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"];
// Chromium does not start as root otherwise.
if (process.getuid?.() === 0) ARGUMENTS.push("--no-sandbox");

export class Browser {
  #driver = spawn("chromedriver", ["--port=0"], { stdio: ["ignore", "pipe", "ignore"] });
  #session = "";

  async start() {
    const port = await new Promise((resolve) => {
      this.#driver.stdout.on("data", (text) => {
        const found = /successfully on port (\d+)/.exec(String(text));
        if (found) resolve(found[1]);
      });
    });
    this.#session = `http://127.0.0.1:${port}/session`;
    const wishes = { "goog:chromeOptions": { args: ARGUMENTS }, "goog:loggingPrefs": { browser: "ALL" } };
    this.#session += `/${(await this.post("", { capabilities: { alwaysMatch: wishes } })).sessionId}`;
  }

  async stop() {
    await fetch(this.#session, { method: "DELETE" }).catch(() => {});
    this.#driver.kill();
  }

  /** @param {string} path @param {object} body @returns {Promise<any>} */
  async post(path, body = {}) {
    const { value } = await (await fetch(this.#session + path, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(value.message);
    return value;
  }

  /** @param {string} expression */
  value(expression) {
    return this.post("/execute/sync", { script: `return ${expression}`, args: [] });
  }

  /** @param {string} expression */
  async until(expression) {
    for (const end = Date.now() + 90_000; !(await this.value(expression)); await sleep(100)) {
      if (Date.now() > end)
        throw new Error(`never true: ${expression}\n${await this.value("document.body.innerText")}`);
    }
  }

  /** @param {string} selector */
  async click(selector) {
    const [id] = Object.values(await this.post("/element", { using: "css selector", value: selector }));
    await this.post(`/element/${id}/click`);
  }

  /** @param {string} keys */
  async type(keys) {
    const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    await this.post("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  /** @param {number} width @param {number} height */
  async resize(width, height) {
    const params = { width, height, deviceScaleFactor: 1, mobile: false };
    await this.post("/goog/cdp/execute", { cmd: "Emulation.setDeviceMetricsOverride", params });
  }
}
