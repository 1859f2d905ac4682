// A person on matrix-js-sdk. Each line of input is a call, and each line of output is its result.
// It runs in the folder where the library is installed.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// The library logs to the console, and standard output is for results.
console.log = console.info = console.debug = console.trace = console.error;

const installed = createRequire(`${process.cwd()}/`);
const load = (name) => import(pathToFileURL(installed.resolve(name)));
const sdk = await load("matrix-js-sdk");
const { OnlySignedDevicesIsolationMode, decodeRecoveryKey } = await load("matrix-js-sdk/lib/crypto-api/index.js");

const SHIELDS = ["none", "grey", "red"];
const base64 = (bytes) => Buffer.from(bytes).toString("base64").replace(/=+$/, "");
let client, recoveryKey;

async function describe(event) {
    await client.decryptEventIfNeeded(event);
    const encryption = await client.getCrypto().getEncryptionInfoForEvent(event);
    const push = client.getPushActionsForEvent(event, true);
    return {
        id: event.getId(),
        sender: event.getSender(),
        body: event.getContent().body ?? "",
        unreadable: event.decryptionFailureReason ?? "",
        shield: encryption ? SHIELDS[encryption.shieldColour] : "unencrypted",
        notifies: Boolean(push?.notify),
        highlights: Boolean(push?.notify && push.tweaks.highlight),
    };
}

const calls = {
    async logIn(baseUrl, user, password) {
        const identifier = { type: "m.id.user", user };
        const login = await sdk.createClient({ baseUrl }).loginRequest({ type: "m.login.password", identifier, password });
        client = sdk.createClient({
            baseUrl,
            userId: user,
            deviceId: login.device_id,
            accessToken: login.access_token,
            cryptoCallbacks: { getSecretStorageKey: async ({ keys }) => [Object.keys(keys)[0], recoveryKey] },
        });
        await client.initRustCrypto({ useIndexedDB: false });
        client.getCrypto().setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
        const synced = new Promise((resolve) => client.once(sdk.ClientEvent.Sync, resolve));
        await client.startClient({ initialSyncLimit: 100 });
        await synced;
    },

    async makeIdentity(password) {
        const crypto = client.getCrypto();
        const auth = { type: "m.login.password", identifier: { type: "m.id.user", user: client.getUserId() }, password };
        const key = await crypto.createRecoveryKeyFromPassphrase();
        recoveryKey = key.privateKey;
        await crypto.bootstrapCrossSigning({ authUploadDeviceSigningKeys: (upload) => upload(auth) });
        await crypto.bootstrapSecretStorage({ createSecretStorageKey: async () => key });
        return key.encodedPrivateKey;
    },

    async recover(written) {
        recoveryKey = decodeRecoveryKey(written);
        const [, description] = await client.secretStorage.getKey();
        if (!(await client.secretStorage.checkKey(recoveryKey, description))) throw new Error("wrong recovery key");
        await client.getCrypto().userHasCrossSigningKeys();
        await client.getCrypto().bootstrapCrossSigning({});
    },

    async isSigned(user, device) {
        const status = await client.getCrypto().getDeviceVerificationStatus(user, device ?? client.getDeviceId());
        return Boolean(status?.signedByOwner);
    },

    async createRoom(name, invite) {
        const encryption = { type: "m.room.encryption", state_key: "", content: { algorithm: "m.megolm.v1.aes-sha2" } };
        return (await client.createRoom({ name, invite, preset: "private_chat", initial_state: [encryption] })).room_id;
    },

    async acceptInvitation() {
        const room = client.getRooms().find((each) => each.getMyMembership() === "invite");
        return room && (await client.joinRoom(room.roomId)).roomId;
    },

    async say(room, text) {
        return (await client.sendMessage(room, { msgtype: "m.text", body: text, "m.mentions": {} })).event_id;
    },

    // As Element Web sends it: encrypted, and with its name in place of a caption.
    async sendFile(room, name, mimetype, text) {
        const key = await crypto.subtle.generateKey({ name: "AES-CTR", length: 256 }, true, ["encrypt", "decrypt"]);
        const counter = new Uint8Array(16);
        crypto.getRandomValues(counter.subarray(0, 8));
        const sealed = await crypto.subtle.encrypt({ name: "AES-CTR", counter, length: 64 }, key, Buffer.from(text));
        const upload = await client.uploadContent(Buffer.from(sealed), { includeFilename: false });
        const file = {
            v: "v2",
            url: upload.content_uri,
            key: await crypto.subtle.exportKey("jwk", key),
            iv: base64(counter),
            hashes: { sha256: base64(await crypto.subtle.digest("SHA-256", sealed)) },
        };
        const info = { mimetype, size: sealed.byteLength };
        return (await client.sendMessage(room, { msgtype: "m.file", body: name, info, file, "m.mentions": {} })).event_id;
    },

    async react(room, event_id, key) {
        const [type, content] = ["m.reaction", { "m.relates_to": { rel_type: "m.annotation", event_id, key } }];
        return (await client.sendEvent(room, type, content)).event_id;
    },

    async events(room) {
        const events = client.getRoom(room)?.getLiveTimeline().getEvents() ?? [];
        return Promise.all(events.filter((event) => !event.isState()).map(describe));
    },
};

for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...parameters] = JSON.parse(line);
    const answer = await calls[name](...parameters).then(
        (result) => ({ result: result ?? null }),
        (error) => ({ error: error.stack ?? String(error) }),
    );
    process.stdout.write(`${JSON.stringify(answer)}\n`);
}
process.exit();
