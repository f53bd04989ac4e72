// A course's saved work, as the work.Storage of Go: a copy in memory that answers at once, written through to IndexedDB.
// localStorage would hold only 5 MB, and Chromium leaves it off the disk for so long that a crash loses work.
import { createStore, entries, get, keys, promisifyRequest } from "idb-keyval";

const retryMilliseconds = 5000;
/** The browser finishes the write of a text up to this long even after its page has gone. */
const shortText = 10_000;

/** Courses on one origin have a database each. */
const name = `pushforward ${new URL(".", location.href).pathname}`;
const database = createStore(name, "work");

export class Storage {
  /** Is called with the key when another tab has changed it, and with "" when a write of this tab has ended. */
  onChange = (_key: string) => {};

  private readonly texts = new Map<string, string>();
  /** The latest write of each key that the database does not have yet, and why it was refused, if it was. */
  private readonly unwritten = new Map<string, { refusal?: string }>();
  private readonly tabs = new BroadcastChannel(name);
  private blocked = "";

  static async open(): Promise<Storage> {
    const storage = new Storage();
    try {
      for (const [key, text] of await entries(database)) storage.texts.set(String(key), String(text));
    } catch {
      storage.blocked = "this browser blocks the site’s storage";
      return storage;
    }
    storage.tabs.onmessage = ({ data }: MessageEvent<string>) => storage.reread(data);
    // A page that comes back from the browser's history has missed the messages.
    addEventListener("pageshow", async ({ persisted }) => {
      if (!persisted) return;
      for (const key of new Set([...storage.keys(), ...(await keys<string>(database))])) await storage.reread(key);
    });
    return storage;
  }

  keys(): string[] {
    return [...this.texts.keys()];
  }

  get(key: string): string {
    return this.texts.get(key) ?? "";
  }

  /** An empty text removes the key. */
  set(key: string, text: string): void {
    this.remember(key, text);
    // What could not be read must not be overwritten.
    if (this.blocked) this.unwritten.set(key, { refusal: this.blocked });
    else void this.write(key, text);
  }

  isWriting(): boolean {
    return [...this.unwritten.values()].some(({ refusal }) => !refusal);
  }

  /** Whether leaving the page now would lose work. */
  isAtRisk(): boolean {
    return [...this.unwritten].some(([key, { refusal }]) => refusal || this.get(key).length > shortText);
  }

  /** Why work cannot be saved, or "". */
  problem(): string {
    return [...this.unwritten.values()].find(({ refusal }) => refusal)?.refusal ?? this.blocked;
  }

  private remember(key: string, text: string): void {
    if (text) this.texts.set(key, text);
    else this.texts.delete(key);
  }

  private async write(key: string, text: string, attempt: { refusal?: string } = {}): Promise<void> {
    const isLatest = () => this.unwritten.get(key) === attempt;
    this.unwritten.set(key, attempt);
    try {
      await database("readwrite", (store) => {
        if (text) store.put(text, key);
        else store.delete(key);
        store.transaction.commit(); // now, as the tab may be closing
        return promisifyRequest(store.transaction);
      });
      if (isLatest()) this.unwritten.delete(key);
      this.tabs.postMessage(key);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      attempt.refusal = `this browser’s storage for the site ${isFull ? "is full" : "has failed"}`;
      setTimeout(() => isLatest() && this.write(key, text, attempt), retryMilliseconds);
    }
    this.onChange("");
  }

  private async reread(key: string): Promise<void> {
    const text = String((await get(key, database)) ?? "");
    if (this.unwritten.has(key) || text === this.get(key)) return;
    this.remember(key, text);
    this.onChange(key);
  }
}
