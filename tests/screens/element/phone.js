// node phone.js HOMESERVER USER PASSWORD: signs in to Element at a phone's size, then answers one JSON line for each.
const { chromium } = require("playwright-core");
const { execSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const readline = require("readline");

const [homeserver, user, password] = process.argv.slice(2);
// Element Web has no phone layout, so its side panel and its margin for read receipts are hidden.
const PHONE = `.mx_LeftPanel_outerWrapper, .mx_ResizeHandle, .mx_ToastContainer, .mx_ReadReceiptGroup,
  .mx_TopUnreadMessagesBar, .mx_MessagePanel_myReadMarker { display: none !important }
  .mx_EventTile_line { margin-right: 0 !important }`;
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run",
  "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

async function serve(page, route) {
  const url = new URL(route.request().url());
  if (url.origin !== homeserver) return route.abort();
  if (url.pathname.startsWith("/element/")) {
    const file = path.join(__dirname, "dist", url.pathname.slice("/element/".length));
    return route.fulfill(fs.existsSync(file) ? { path: file } : { status: 404 });
  }
  if (!/^\/_matrix\/media\/v3\/(download|thumbnail)/.test(url.pathname)) return route.continue();
  // Element's service worker adds the token to a download, and the host page has no such worker.
  const token = await page.evaluate(() => mxMatrixClientPeg.get().getAccessToken());
  const address = url.href.replace("/_matrix/media/v3/", "/_matrix/client/v1/media/");
  return route.fulfill({ response: await route.fetch({ url: address, headers: { Authorization: `Bearer ${token}` } }) });
}

const actions = {
  create: (page, request) => page.evaluate(async (each) => (await mxMatrixClientPeg.get().createRoom(each)).room_id, request),
  open: (page, room) => page.evaluate((id) => matrixChat.showScreen(`room/${id}`, {}), room),
  say: (page, room, text) => page.evaluate(async (args) => void (await mxMatrixClientPeg.get().sendTextMessage(...args)), [room, text]),
  events: (page, room) => page.evaluate((id) => (mxMatrixClientPeg.get().getRoom(id)?.getLiveTimeline().getEvents() ?? []).map(
    (each) => ({ id: each.getId(), type: each.getType(), sender: each.getSender(), body: each.getContent().body ?? "" })), room),
  tiles: (page) => page.$$eval(".mx_EventTile[data-event-id]", (tiles) => tiles.map(
    (each) => ({ id: each.dataset.eventId, height: each.offsetHeight + parseInt(getComputedStyle(each).marginTop) }))),
  shoot: async (page, file) => void (await page.screenshot({ path: file })),
};

async function main() {
  const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim(), args: QUIET });
  const page = await browser.newPage({ viewport: { width: 1000, height: 844 }, deviceScaleFactor: 1.5 });
  await page.route(() => true, (route) => serve(page, route));
  await page.goto(`${homeserver}/element/index.html`);
  await page.fill("#mx_LoginForm_username", user);
  await page.fill("#mx_LoginForm_password", password);
  await page.click(".mx_Login_submit");
  await page.waitForSelector(".mx_MatrixChat");
  await page.addStyleTag({ content: PHONE });
  await page.setViewportSize({ width: 390, height: 844 });
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [action, ...args] = JSON.parse(line);
    console.log(JSON.stringify((await actions[action](page, ...args)) ?? null));
  }
  await browser.close();
}

main();
