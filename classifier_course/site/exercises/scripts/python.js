// One Python for the whole page. It runs in a worker, which can always be ended.
const STATIC = new URL(".", document.currentScript.src);
const STALLED = 60_000; // milliseconds without a byte

class DownloadError extends Error {}
class StoppedError extends Error {}

const python = {
  worker: null,
  ready: null,
  queue: Promise.resolve(),
  failed: false,
  onProgress: () => {}, // gets the share that has arrived, and null once it is over

  start() {
    this.ready ??= new Promise((resolve, reject) => {
      let timer;
      const finish = (loaded) => {
        clearTimeout(timer);
        this.failed = !loaded;
        this.onProgress(null);
        if (loaded) return resolve();
        this.stop();
        reject(new DownloadError());
      };
      const progress = (share) => {
        clearTimeout(timer);
        timer = setTimeout(finish, STALLED, false);
        this.onProgress(share);
      };
      this.worker = new Worker(new URL(SETTINGS.worker, STATIC), { type: "module" });
      this.worker.onerror = () => finish(false);
      this.worker.onmessage = ({ data }) =>
        "share" in data ? progress(data.share) : finish(data.loaded);
      // After a failure, the browser's cache may hold the bad copy.
      this.worker.postMessage({ ...SETTINGS.python, afresh: this.failed });
      progress(0);
    });
    return this.ready;
  },

  stop() {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.ready = null;
  },

  // One at a time, so that a runaway answer costs no other check its turn.
  // The arguments are those of in_page.check.
  check(...question) {
    const result = this.queue.then(() => this.start()).then(() => this.ask(question));
    this.queue = result.catch(() => {});
    return result;
  },

  ask(question) {
    return new Promise((resolve, reject) => {
      const giveUp = (why) => {
        clearTimeout(timer);
        this.stop();
        reject(new StoppedError(why));
      };
      // Python stops most loops itself, at half of this.
      const timer = setTimeout(giveUp, 2000 * SETTINGS.seconds, "slow");
      this.worker.onerror = () => giveUp("crashed");
      this.worker.onmessage = ({ data }) => {
        if (!data.feedback) return giveUp("crashed");
        clearTimeout(timer);
        resolve(JSON.parse(data.feedback));
      };
      this.worker.postMessage(question);
    });
  },
};
